// Any bytes, as a request: an Error that names the cause, a non-answer whose options are requests,
// or a Query. One that passes the checker has words and SQL, and comes back from its JSON.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <string_view>

#include "base/error.h"
#include "base/json.h"
#include "language/en/printer.h"
#include "language/en/vocabulary.h"
#include "query/check.h"
#include "query/forms/json.h"
#include "query/forms/request.h"
#include "sql/statement.h"
#include "support/shop.h"

namespace {

using namespace dst;

constexpr calendar::Date today = std::chrono::year(2025) / 6 / 15;

void require(bool holds) {
  if (!holds) std::abort();
}

void check_query(const lens::Lens& lens, const query::Query& asked) {
  if (query::find_fault(lens, asked)) return;
  static const en::Vocabulary vocabulary(lens);
  require(!en::Printer(lens, vocabulary).say(asked).empty());
  const Outcome<sql::Statement> written = sql::write_sql(lens, asked, {.today = today});
  const auto* stop = std::get_if<NonAnswer>(&written);
  require(stop == nullptr || !stop->message.empty());
  const auto back = query::from_json(lens, print_ordered_json(to_json(lens, asked)));
  require(std::get<query::Query>(back) == asked);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const lens::Lens& lens = test::shop_lens();
  lens::CalendarSource calendars;
  Outcome<query::Query> result;
  try {
    const auto json = query::parse_request({reinterpret_cast<const char*>(data), size});
    result = query::read_request(lens, *json, {{today, calendars}}).result;
  } catch (const Error& error) {
    require(error.code == sqlstate::invalid_parameter || error.code == sqlstate::limit_exceeded);
    return 0;
  }
  if (const auto* stop = std::get_if<NonAnswer>(&result)) {
    require(!stop->message.empty());
    for (const Option& option : stop->options) require(parse_json(option.question).is_object());
  } else {
    check_query(lens, std::get<query::Query>(result));
  }
  return 0;
}
