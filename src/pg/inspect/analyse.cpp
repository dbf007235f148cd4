// The server's analyser, kept from running anyone's code.
#include "pg/edge/boundary.h"
#include "pg/inspect/inspect.h"

extern "C" {
#include <access/transam.h>
#include <catalog/objectaccess.h>
#include <catalog/pg_proc.h>
#include <parser/analyze.h>
}

namespace dst::pg {
namespace {

object_access_hook_type outer_access_hook = nullptr;

// Reading a literal such as '{a}'::some_domain[] runs the domain's checks during analysis, which is
// before any guard has seen the query.
void forbid_user_code(ObjectAccessType access, Oid catalog, Oid object, int part, void* detail) {
  if (access == OAT_FUNCTION_EXECUTE &&
      (object >= FirstGenbkiObjectId || func_volatile(object) != PROVOLATILE_IMMUTABLE)) {
    ereport(ERROR, (errcode(ERRCODE_INSUFFICIENT_PRIVILEGE),
                    errmsg("a literal in the query would run function %s", get_func_name(object))));
  }
  if (outer_access_hook != nullptr) outer_access_hook(access, catalog, object, part, detail);
}

}  // namespace

::Query* analyse_safely(RawStmt* statement, const char* sql) {
  struct Restore {
    ~Restore() { object_access_hook = outer_access_hook; }
  } const restore;
  outer_access_hook = object_access_hook;
  object_access_hook = forbid_user_code;
  return server([&] { return parse_analyze_fixedparams(statement, sql, nullptr, 0, nullptr); });
}

}  // namespace dst::pg
