// Taking analysed queries apart and making small ones, alike in every version of the server. Call
// these inside server().
#pragma once

#include "pg/inspect/tree.h"

extern "C" {
#include <parser/parse_relation.h>
}

namespace dst::pg {

// What records the columns that are read of a table, and with whose rights.
inline const auto* rights_on([[maybe_unused]] ::Query* query, RangeTblEntry* table) {
#if PG_VERSION_NUM >= 160000
  return getRTEPermissionInfo(query->rteperminfos, table);
#else
  return table;
#endif
}

// The query and all those within it, the innermost first.
List* queries_in(::Query* query);

// Whose columns an expression or a subquery reads, of those that it does not make itself.
struct Reads {
  Bitmapset* tables = nullptr;  // Of the query that it stands in.
  bool outer = false;
};

Reads reads_of(void* node);

List* conjuncts(::Node* condition);

// Null for none.
::Node* conjunction(List* conditions);

// With no columns yet. `source` may be null.
::Query* select_from(RangeTblEntry* source, List* conditions);

TargetEntry* add_target(::Query* query, void* value, const char* name);

}  // namespace dst::pg
