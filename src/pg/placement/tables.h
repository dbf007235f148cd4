// The tables of an analysed query, alike in every version of the server. Call these inside
// server().
#pragma once

#include "pg/inspect/tree.h"

extern "C" {
#include <access/sysattr.h>
#include <commands/defrem.h>
#include <foreign/foreign.h>
#include <parser/parse_relation.h>
}

namespace dst::pg {

inline bool is_postgres_fdw(Oid server) {
  const Oid handler = GetForeignDataWrapper(GetForeignServer(server)->fdwid)->fdwhandler;
  return handler != InvalidOid && strcmp(get_func_name(handler), "postgres_fdw_handler") == 0;
}

inline const char* option_or(const List* options, const char* name, const char* otherwise) {
  for (int i = 0; i < list_length(options); ++i) {
    DefElem* option = list_nth_node(DefElem, options, i);
    if (strcmp(option->defname, name) == 0) return defGetString(option);
  }
  return otherwise;
}

// What records the columns that are read of a table, and with whose rights.
inline const auto* rights_on([[maybe_unused]] ::Query* query, RangeTblEntry* table) {
#if PG_VERSION_NUM >= 160000
  return getRTEPermissionInfo(query->rteperminfos, table);
#else
  return table;
#endif
}

inline bool is_among(const Bitmapset* columns, int column) {
  return bms_is_member(column - FirstLowInvalidHeapAttributeNumber, columns);
}

// False with the whole row, or a system column, among them.
inline bool are_plain(const Bitmapset* columns) {
  const int first = bms_next_member(columns, -1);
  return first < 0 || first + FirstLowInvalidHeapAttributeNumber > 0;
}

// Adds the query and all those within it, the innermost first.
inline bool add_queries(::Node* node, List** queries) {
  if (node == nullptr) return false;
  walk_children(node, add_queries, queries);
  if (IsA(node, Query)) *queries = lappend(*queries, node);
  return false;
}

inline List* queries_in(::Query* query) {
  List* queries = NIL;
  add_queries(reinterpret_cast<::Node*>(query), &queries);
  return queries;
}

}  // namespace dst::pg
