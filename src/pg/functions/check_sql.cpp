// dst.check_sql(): the guards' verdict on SQL that is not run.
#include "base/error.h"
#include "base/strings.h"
#include "guard/shape/shape.h"
#include "pg/edge/function.h"
#include "pg/execute/database.h"
#include "pg/store/lenses.h"

namespace dst::pg {
namespace {

guard::Author author_named(const std::string& name) {
  if (name == "model") return guard::Author::model;
  if (name == "certifier") return guard::Author::certifier;
  if (name == "code") return guard::Author::code;
  throw Error(sqlstate::invalid_parameter, "unrecognized author " + in_quotes(name),
              R"(The author is "model", "certifier" or "code".)");
}

std::vector<Cell> verdict(const NonAnswer& stop) {
  return {stop.reason, stop.term.empty() ? Cell() : stop.term, stop.message};
}

}  // namespace

DST_FUNCTION(dst_check_sql, call) {
  const std::shared_ptr<const lens::Lens> lens = find_lens(call.text(0));
  const guard::Author author = author_named(call.text(2));
  const auto inspected = database().inspect(*lens, call.text(1));
  if (const auto* failure = std::get_if<NonAnswer>(&inspected)) {
    return call.record(verdict(*failure));
  }
  Findings findings;
  const auto stop = guard::check_sql(lens, *std::get<0>(inspected), author, database(), findings);
  if (stop) return call.record(verdict(*stop));
  const Check& shape = findings.checks.front();
  return call.record({shape.passed ? "passed" : "ungoverned", std::nullopt, shape.reason});
}

}  // namespace dst::pg
