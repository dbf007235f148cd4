#include "pg/edge/function.h"

#include <cstdlib>

#include "base/error.h"
#include "pg/edge/datum.h"
#include "pg/edge/encoding.h"

extern "C" {
#include <funcapi.h>
#include <utils/timestamp.h>
#include <utils/tuplestore.h>
}

namespace dst::pg {
namespace {

HeapTuple make_tuple(TupleDesc description, const std::vector<Cell>& cells) {
  if (cells.size() != static_cast<std::size_t>(description->natts)) {
    throw Error("42804", "the result has " + std::to_string(cells.size()) + " columns, but " +
                             std::to_string(description->natts) + " were expected");
  }
  std::vector<Datum> values(cells.size());
  const auto nulls = std::make_unique<bool[]>(cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const FormData_pg_attribute* column = TupleDescAttr(description, i);
    nulls[i] = !cells[i];
    if (cells[i]) values[i] = to_datum(*cells[i], column->atttypid, column->atttypmod);
  }
  return server([&] { return heap_form_tuple(description, values.data(), nulls.get()); });
}

}  // namespace

Cell Call::optional_text(int argument) const {
  if (is_null(argument)) return std::nullopt;
  const Oid type = server([&] {
    Oid* types = nullptr;
    int count = 0;
    get_func_signature(info_->flinfo->fn_oid, &types, &count);
    return types[argument];
  });
  return Printer(type)(info_->args[argument].value);
}

std::optional<Instant> Call::optional_instant(int argument) const {
  if (is_null(argument)) return std::nullopt;
  return to_instant(DatumGetTimestampTz(info_->args[argument].value));
}

std::string Call::text(int argument) const {
  if (Cell value = optional_text(argument)) return std::move(*value);
  const char* function = server([&] { return get_func_name(info_->flinfo->fn_oid); });
  throw Error("22004", "argument " + std::to_string(argument + 1) + " of " + from_server(function) +
                           " cannot be null");
}

double Call::number(int argument) const { return std::strtod(text(argument).c_str(), nullptr); }

Datum Call::result(const Cell& value) {
  info_->isnull = !value;
  if (!value) return 0;
  return to_datum(*value, server([&] { return get_func_rettype(info_->flinfo->fn_oid); }));
}

TupleDesc Call::result_description() const {
  TupleDesc description = nullptr;
  if (server([&] { return get_call_result_type(info_, nullptr, &description); }) !=
      TYPEFUNC_COMPOSITE) {
    throw Error("0A000", "function returning record called in context that cannot accept it",
                "Call it in FROM, with a column definition list.");
  }
  return description;
}

std::vector<Column> Call::result_columns() const { return columns_of(result_description()); }

Datum Call::record(const std::vector<Cell>& cells) {
  TupleDesc description = result_description();
  server([&] { BlessTupleDesc(description); });
  HeapTuple tuple = make_tuple(description, cells);
  return server([&] { return HeapTupleGetDatum(tuple); });
}

Datum Call::rows(const std::vector<std::vector<Cell>>& values) {
  server([&] { InitMaterializedSRF(info_, MAT_SRF_USE_EXPECTED_DESC | MAT_SRF_BLESS); });
  const auto* set = reinterpret_cast<const ReturnSetInfo*>(info_->resultinfo);
  for (const std::vector<Cell>& row : values) {
    check_interrupts();
    HeapTuple tuple = make_tuple(set->setDesc, row);
    server([&] { tuplestore_puttuple(set->setResult, tuple); });
    heap_freetuple(tuple);
  }
  return nothing();
}

}  // namespace dst::pg
