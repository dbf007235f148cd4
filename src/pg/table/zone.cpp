#include "pg/table/zone.h"

#include "pg/inspect/tree.h"

extern "C" {
#include <access/transam.h>
#include <catalog/pg_collation.h>
#include <catalog/pg_proc.h>
#include <parser/parse_func.h>
#include <utils/fmgroids.h>
#include <utils/timestamp.h>
}

namespace dst::pg {
namespace {

bool is_instant(::Node* node, void* /*state*/) {
  if (node == nullptr || IsA(node, CaseWhen)) return false;
  if (IsA(node, List)) return walk_children<void>(node, is_instant, nullptr);
  return exprType(node) == TIMESTAMPTZOID || exprType(node) == TIMESTAMPTZARRAYOID;
}

bool reads_zone(::Node* node) {
  const auto is_stable = [](Oid function, void*) {
    return func_volatile(function) == PROVOLATILE_STABLE;
  };
  return check_functions_in_node(node, is_stable, nullptr) &&
         (is_instant(node, nullptr) || walk_children<void>(node, is_instant, nullptr));
}

::Node* call_of(Oid function, List* arguments) {
  return as_node(makeFuncExpr(function, get_func_rettype(function), arguments, InvalidOid,
                              DEFAULT_COLLATION_OID, COERCE_EXPLICIT_CALL));
}

// AT TIME ZONE: an instant as the zone's clock shows it, or the other way round.
::Node* at_zone(::Node* time, const char* zone) {
  if (exprType(time) == DATEOID) time = call_of(F_TIMESTAMP_DATE, lappend(NIL, time));
  Const* name =
      makeConst(TEXTOID, -1, DEFAULT_COLLATION_OID, -1, CStringGetTextDatum(zone), false, false);
  return call_of(
      exprType(time) == TIMESTAMPOID ? F_TIMEZONE_TEXT_TIMESTAMP : F_TIMEZONE_TEXT_TIMESTAMPTZ,
      lappend(lappend(NIL, name), time));
}

List* on_the_clock(const List* arguments, const char* zone) {
  List* local = NIL;
  for (int i = 0; i < list_length(arguments); ++i) {
    ::Node* argument = node_at(arguments, i);
    local =
        lappend(local, exprType(argument) == TIMESTAMPTZOID ? at_zone(argument, zone) : argument);
  }
  return local;
}

List* built_in(char* name) {
  return lappend(lappend(NIL, makeString(pstrdup("pg_catalog"))), makeString(name));
}

bool may_print_zone(const FuncExpr* call) {
  if (call->funcid != F_TO_CHAR_TIMESTAMPTZ_TEXT) return false;
  const char* pattern = text_of(node_at(call->args, 1));
  return pattern == nullptr || strcasestr(pattern, "TZ") != nullptr ||
         strcasestr(pattern, "OF") != nullptr;
}

// These give the function or the operator of the same name for a `timestamp`; null if there is
// none.
::Node* local_call(FuncExpr* call, const char* zone) {
  const Oid id = call->funcid;
  if (id == F_TIMESTAMPTZ_DATE || id == F_TIMESTAMPTZ_TIMESTAMP) return node_at(call->args, 0);
  if (id == F_TIMESTAMP_TIMESTAMPTZ) return at_zone(node_at(call->args, 0), zone);
  List* arguments = on_the_clock(call->args, zone);
  if (id >= FirstGenbkiObjectId || equal(arguments, call->args) || may_print_zone(call))
    return nullptr;
  auto* types = static_cast<Oid*>(palloc(sizeof(Oid) * list_length(arguments)));
  for (int i = 0; i < list_length(arguments); ++i) types[i] = exprType(node_at(arguments, i));
  const Oid twin = LookupFuncName(built_in(get_func_name(id)), list_length(arguments), types, true);
  return OidIsValid(twin) ? call_of(twin, arguments) : nullptr;
}

::Node* local_operation(const OpExpr* operation, const char* zone) {
  List* sides = on_the_clock(operation->args, zone);
  if (operation->opno >= FirstGenbkiObjectId || list_length(sides) != 2) return nullptr;
  const Oid twin = OpernameGetOprid(built_in(get_opname(operation->opno)),
                                    exprType(node_at(sides, 0)), exprType(node_at(sides, 1)));
  if (!OidIsValid(twin)) return nullptr;
  return as_node(make_opclause(twin, get_op_rettype(twin), false,
                               static_cast<Expr*>(linitial(sides)),
                               static_cast<Expr*>(lsecond(sides)), InvalidOid, InvalidOid));
}

// Of `instant + interval`, where the interval is a constant.
const Interval* span_added(const OpExpr* operation) {
  const auto* span = DST_AS(Const, llast(operation->args));
  const bool is_span = span != nullptr && span->consttype == INTERVALOID && !span->constisnull;
  return is_span ? DatumGetIntervalP(span->constvalue) : nullptr;
}

bool is_same_in_any_zone(::Node* node) {
  if (const auto* operation = DST_AS(OpExpr, node)) {
    const Interval* span = span_added(operation);
    return span != nullptr && span->month == 0 && span->day == 0;
  }
  const auto* call = DST_AS(FuncExpr, node);
  if (call == nullptr) return false;
  if (call->funcid != F_EXTRACT_TEXT_TIMESTAMPTZ && call->funcid != F_DATE_PART_TEXT_TIMESTAMPTZ)
    return call->funcid == F_DATE_TRUNC_TEXT_TIMESTAMPTZ_TEXT;
  const char* part = text_of(node_at(call->args, 0));
  return part != nullptr && pg_strcasecmp(part, "epoch") == 0;
}

::Node* name_zone(::Node* node, const char* zone) {
  if (node == nullptr) return nullptr;
  node = mutate_children(node, name_zone, zone);
  if (!reads_zone(node) || is_same_in_any_zone(node)) return node;
  const bool gives_instant = exprType(node) == TIMESTAMPTZOID;
  ::Node* local = IsA(node, FuncExpr) ? local_call(castNode(FuncExpr, node), zone) : nullptr;
  if (const auto* operation = DST_AS(OpExpr, node)) {
    // Days go by the clock, and hours by the time that passes.
    const Interval* span = span_added(operation);
    if (!gives_instant || (span != nullptr && span->time == 0))
      local = local_operation(operation, zone);
  }
  if (local == nullptr) {
    refuse_shape("an expression depends on the session's time zone, which is not the lens's",
                 "Cast its times to timestamp, or SET timezone to the lens's.");
  }
  return gives_instant ? at_zone(local, zone) : local;
}

}  // namespace

::Node* with_zone_named(::Node* expression, const char* zone) {
  // AT TIME ZONE takes a name such as CET for a fixed offset, unless a colon marks it as a zone's.
  const bool may_be_offset = strpbrk(zone, "/0123456789") == nullptr && strcmp(zone, "UTC") != 0;
  return name_zone(expression, may_be_offset ? psprintf(":%s", zone) : zone);
}

}  // namespace dst::pg
