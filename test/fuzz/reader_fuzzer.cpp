// The input is a question on the shop, perhaps with the reading that it follows on a second line.
#include <cstddef>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "base/error.h"
#include "read/resolver.h"
#include "require.h"
#include "sql/statement.h"
#include "support/shop.h"

namespace {

using namespace dst;
using test::require;

// Knows a few values; one is in two columns, and one reads as grammar.
class FewValues final : public read::Dictionary {
 public:
  std::vector<read::StoredValue> find(const lens::Lens& lens,
                                      const std::vector<std::string>& keys) override {
    std::vector<read::StoredValue> found;
    for (const std::string& key : keys) {
      const auto add = [&](const char* entity, const char* member) {
        found.push_back(
            {key, test::entity_id(lens, entity), test::member_id(lens, entity, member), key});
      };
      if (key == "peru") add("order", "ship_country");
      if (key == "peru" || key == "new zealand") add("customer", "country");
      if (key == "web" || key == "app") add("order", "channel");
      if (key == "top") add("product", "name");
    }
    return found;
  }
};

void check(const read::Resolver& resolver, const read::Resolution& resolution) {
  if (const auto* stop = std::get_if<NonAnswer>(&resolution.result)) {
    require(stop->status != Status::answered && !stop->message.empty());
  } else if (const auto* asked = std::get_if<query::Query>(&resolution.result)) {
    require(!resolution.reading.empty());
    const auto written = sql::write_sql(resolver.lens(), *asked, {});
    const auto* statement = std::get_if<sql::Statement>(&written);
    require(statement == nullptr || !statement->columns.empty());
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const read::Resolver resolver(test::shared_shop_lens());
  const std::string input(reinterpret_cast<const char*>(data), size);
  const std::size_t line_end = input.find('\n');
  const read::Question question{
      .text = input.substr(0, line_end),
      .follows = line_end == std::string::npos ? "" : input.substr(line_end + 1),
      .today = std::chrono::year(2025) / 3 / 10};
  FewValues dictionary;
  try {
    check(resolver, resolver.resolve(question, dictionary));
  } catch (const Error& error) {
    require(error.code == sqlstate::limit_exceeded);
  }
  return 0;
}
