#include "pg/table/shape.h"

extern "C" {
#include <access/transam.h>
}

namespace dst::pg {

constexpr int max_distinct_parts = 1500;  // A row has no more columns.

::Node* without_casts(::Node* node) {
  if (const auto* label = DST_AS(RelabelType, node)) return without_casts(as_node(label->arg));
  const auto* call = DST_AS(FuncExpr, node);
  const bool is_cast =
      call != nullptr && call->funcid < FirstGenbkiObjectId &&
      (call->funcformat == COERCE_EXPLICIT_CAST || call->funcformat == COERCE_IMPLICIT_CAST);
  if (!is_cast || list_length(call->args) != 1) return node;
  const Oid from = exprType(node_at(call->args, 0));
  const Oid to = call->funcresulttype;
  const bool is_whole = from == INT2OID || from == INT4OID || from == INT8OID;
  const bool keeps_value = (to == NUMERICOID || to == FLOAT8OID || (to == INT8OID && is_whole)) &&
                           (is_whole || from == NUMERICOID || from == FLOAT8OID);
  return keeps_value ? without_casts(node_at(call->args, 0)) : node;
}

char* text_of(const ::Node* node) {
  using ::text;
  const auto* constant = DST_AS(Const, node);
  const bool is_text =
      constant != nullptr && !constant->constisnull && constant->consttype == TEXTOID;
  return is_text ? TextDatumGetCString(constant->constvalue) : nullptr;
}

int index_in(List*& list, void* item) {
  for (int i = 0; i < list_length(list); ++i) {
    if (equal(list_nth(list, i), item)) return i;
  }
  if (list_length(list) == max_distinct_parts) {
    refuse_shape(
        psprintf("the query has more than %d different parts, or values of a joined column",
                 max_distinct_parts),
        "Give a long list of values as one array, or add the joined table to the lens.");
  }
  list = lappend(list, item);
  return list_length(list) - 1;
}

void refuse_shape(const char* what, const char* hint) {
  ereport(ERROR, (errcode(ERRCODE_FEATURE_NOT_SUPPORTED), errmsg("%s", what), errhint("%s", hint)));
  pg_unreachable();
}

void refuse_rows() {
  refuse_shape(
      "a lens's table gives groups, and this query reads its rows",
      "Read each metric with sum(), in the SELECT that names the table. Apply joins, windows, "
      "ORDER BY and LIMIT to those groups. For a preview, use just SELECT ... LIMIT n.");
}

}  // namespace dst::pg
