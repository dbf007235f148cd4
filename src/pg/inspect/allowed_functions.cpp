#include "pg/inspect/allowed_functions.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"
#include "guard/scope/functions.h"
#include "pg/edge/datum.h"
#include "pg/edge/encoding.h"
#include "pg/edge/function.h"
#include "pg/edge/spi.h"
#include "pg/edge/transaction.h"

extern "C" {
#include <commands/trigger.h>
#include <utils/regproc.h>
#include <utils/rel.h>
}

namespace dst::pg {
namespace {

bool is_listed(const guard::FunctionUse& function) {
  return !bookkeep_latest("SELECT FROM dst.allowed_function WHERE signature = $1",
                          {function.signature})
              .rows.empty();
}

// With its schema and argument types, as an inspection names it; none if there is no such function.
std::optional<std::string> full_signature(const std::string& written) {
  std::string signature;
  const auto failure = attempt([&] {
    const bool has_arguments = written.find('(') != std::string::npos;
    const Oid function =
        DatumGetObjectId(to_datum(written, has_arguments ? REGPROCEDUREOID : REGPROCOID));
    signature = from_server(server([&] { return format_procedure_qualified(function); }));
  });
  return failure ? std::nullopt : std::optional(signature);
}

}  // namespace

std::shared_ptr<const guard::Inspection> with_allowed_functions(
    const std::shared_ptr<const guard::Inspection>& inspection) {
  if (std::all_of(inspection->functions.begin(), inspection->functions.end(), guard::is_allowed)) {
    return inspection;
  }
  const auto both = std::make_shared<std::pair<guard::Inspection, std::shared_ptr<const void>>>(
      *inspection, inspection);
  for (guard::FunctionUse& function : both->first.functions) {
    if (function.oid != InvalidOid && !guard::is_allowed(function) && is_listed(function)) {
      function.kind = guard::FunctionUse::Kind::allowed;
    }
  }
  return {both, &both->first};
}

void require_known_functions(const lens::Lens& lens,
                             const std::vector<guard::FunctionUse>& functions) {
  for (const guard::FunctionUse& function : functions) {
    const auto is_its_function = [&](const lens::Gate& gate) {
      const auto named = gate.settings.find("function");
      return named != gate.settings.end() && function.signature.ends_with("(pg_catalog.jsonb)") &&
             split(named->second, '.').back() == function.name;
    };
    if (std::ranges::binary_search(lens.functions, function.signature) ||
        std::ranges::any_of(lens.gates, is_its_function) || is_listed(function))
      continue;
    throw Error("42501", "function " + function.signature + " is not allowed");
  }
}

// An unknown function is only a warning: a dump may list one that has since been dropped.
DST_FUNCTION(dst_qualify_signature, call) {
  if (!CALLED_AS_TRIGGER(call.info())) throw Error("39P01", "not called as a trigger");
  const auto* trigger = reinterpret_cast<const TriggerData*>(call.info()->context);
  HeapTuple row =
      TRIGGER_FIRED_BY_UPDATE(trigger->tg_event) ? trigger->tg_newtuple : trigger->tg_trigtuple;
  TupleDesc description = RelationGetDescr(trigger->tg_relation);
  int column = 1;
  bool is_null = false;
  Datum value = heap_getattr(row, column, description, &is_null);
  if (is_null) return PointerGetDatum(row);

  const std::string written = Printer(TEXTOID)(value);
  const std::optional<std::string> signature = full_signature(written);
  if (!signature) {
    warning(in_quotes(written) + " does not name exactly one function, so it allows nothing",
            "Write the function with its argument types, as in public.vat(numeric).");
    return PointerGetDatum(row);
  }
  value = to_datum(*signature, TEXTOID);
  return PointerGetDatum(server(
      [&] { return heap_modify_tuple_by_cols(row, description, 1, &column, &value, &is_null); }));
}

}  // namespace dst::pg
