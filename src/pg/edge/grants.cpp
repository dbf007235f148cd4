#include "pg/edge/grants.h"

#include <string>

#include "base/error.h"
#include "base/strings.h"
#include "pg/edge/encoding.h"
#include "pg/edge/extension.h"
#include "pg/edge/spi.h"

namespace dst::pg {
namespace {

void require_grant(Oid function) {
  if (query_as_caller("SELECT dst.granted_by_name($1)", {function}).rows[0][0] == "true") return;
  const std::string name = from_server(server([&] { return get_func_name(function); }));
  throw Error(sqlstate::insufficient_privilege, "permission denied for function " + name,
              "Run GRANT EXECUTE ON FUNCTION " + name +
                  " for a role that has no such grant, and make " + in_quotes(caller_name()) +
                  " a member of it.",
              "A grant on all functions in its schema does not count.");
}

}  // namespace

void require_named_grant(const Call& call) {
  require_same_version();
  require_grant(call.info()->flinfo->fn_oid);
}

void require_right_to_apply(const Call& call) {
  require_same_version();
  const Rows apply = query_as_caller(
      "SELECT apply.oid FROM pg_proc AS own JOIN pg_proc AS apply USING (pronamespace, proowner)"
      " WHERE own.oid = $1 AND apply.proname = 'dst_apply' AND apply.probin = own.probin",
      {call.info()->flinfo->fn_oid});
  require_grant(static_cast<Oid>(std::stoul(apply.rows.at(0).at(0).value())));
}

}  // namespace dst::pg
