// Foreign servers and their options. Call these inside server().
#pragma once

#include "pg/edge/postgres.h"

extern "C" {
#include <commands/defrem.h>
#include <foreign/foreign.h>
}

namespace dst::pg {

// A wrapper can be renamed, so its handler tells.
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

}  // namespace dst::pg
