#include "pg/edge/grants.h"

#include <string>

#include "base/error.h"
#include "base/strings.h"
#include "pg/edge/encoding.h"
#include "pg/edge/extension.h"
#include "pg/edge/spi.h"

namespace dst::pg {

void require_named_grant(const Call& call) {
  require_same_version();
  const Oid function = call.info()->flinfo->fn_oid;
  if (query_as_caller("SELECT dst.granted_by_name($1)", {function}).rows[0][0] == "true") return;
  const std::string name = from_server(server([&] { return get_func_name(function); }));
  throw Error(sqlstate::insufficient_privilege, "permission denied for function " + name,
              "Run GRANT EXECUTE ON FUNCTION " + name +
                  " for a role that has no such grant, and make " + in_quotes(caller_name()) +
                  " a member of it.",
              "A grant on all functions in its schema does not count.");
}

}  // namespace dst::pg
