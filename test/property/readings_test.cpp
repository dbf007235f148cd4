// Random Plans on the demo shop. PLANS and SEED in the environment change how many, and which.
#include <gtest/gtest.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "plan/translate.h"
#include "query/forms/json.h"
#include "random_plans.h"
#include "read/resolver.h"
#include "sql/statement.h"
#include "text/tokens.h"

namespace dst::property {
namespace {

class WholeDictionary : public read::Dictionary {
 public:
  explicit WholeDictionary(Tables& tables) {
    for (EntityId id = 0; id < tables.lens.entities.size(); ++id) {
      const std::vector<lens::Member>& members = tables.lens.entities[id].members;
      for (lens::MemberId member = 0; member < members.size(); ++member) {
        if (!members[member].dimension) continue;
        const Data& cells = tables.column(id, member);
        for (const Datum& value : std::set(cells.begin(), cells.end())) {
          const std::string stored = print(value);
          if (!value.is_null()) values_.push_back({text::value_key(stored), id, member, stored});
        }
      }
    }
  }

  std::vector<read::StoredValue> find(const lens::Lens&,
                                      const std::vector<std::string>& keys) override {
    const std::set wanted(keys.begin(), keys.end());
    std::vector<read::StoredValue> found = values_;
    std::erase_if(found,
                  [&](const read::StoredValue& value) { return !wanted.contains(value.key); });
    return found;
  }

 private:
  std::vector<read::StoredValue> values_;
};

class RandomPlan : public testing::TestWithParam<const char*> {
 protected:
  // None where the Plan is declined.
  std::optional<std::vector<Data>> run(const plan::Plan& plan) {
    const Outcome<query::Query> query = plan::to_query(lens, plan);
    if (std::holds_alternative<NonAnswer>(query)) return std::nullopt;
    const Outcome<sql::Statement> written =
        sql::write_sql(lens, std::get<query::Query>(query), {.today = today});
    if (std::holds_alternative<NonAnswer>(written)) return std::nullopt;
    std::vector<Data> rows = server.query(std::get<sql::Statement>(written).sql);
    std::ranges::sort(rows);
    return rows;
  }

  [[nodiscard]] std::string json(const plan::Plan& plan) const {
    const Outcome<query::Query> query = plan::to_query(lens, plan);
    if (const auto* declined = std::get_if<NonAnswer>(&query)) return declined->message;
    return query::to_json(lens, std::get<query::Query>(query)).dump();
  }

  const calendar::Date today = std::chrono::year(2025) / 6 / 30;
  Connection server;
  lens::Lens lens = server.applied_lens(GetParam());
  Tables tables{lens};
  RandomPlans plans{tables, setting("SEED", 1)};
  const unsigned count = setting("PLANS", 250);
};

// The resolver has one form for Plans that say the same, such as filters in another order. So the
// first trip must keep the rows, and from then on the Plan itself must come back.
TEST_P(RandomPlan, IsReadBackFromItsReading) {
  const read::Resolver resolver(std::make_shared<lens::Lens>(lens));
  WholeDictionary dictionary(tables);
  const auto read_back = [&](const plan::Plan& plan) -> std::optional<plan::Plan> {
    const read::Question question{resolver.reading(plan), "", today};
    const auto result = resolver.resolve(question, dictionary).result;
    if (const auto* answer = std::get_if<NonAnswer>(&result)) {
      ADD_FAILURE() << question.text << "\n" << answer->message;
      return std::nullopt;
    }
    return std::get<plan::Plan>(result);
  };
  const auto both = [&](const plan::Plan& from, const plan::Plan& to) {
    return resolver.reading(from) + "\n" + json(from) + "\n" + json(to);
  };
  unsigned answered = 0;
  for (unsigned i = 0; i < count; ++i) {
    const plan::Plan plan = plans.next_askable();
    const auto rows = run(plan);
    answered += rows ? 1 : 0;
    const std::optional<plan::Plan> read = rows ? read_back(plan) : std::nullopt;
    if (!read || *read == plan) continue;
    const auto read_rows = run(*read);
    EXPECT_TRUE(read_rows == rows) << both(plan, *read);
    if (const auto again = read_back(*read)) {
      EXPECT_TRUE(*again == *read) << both(*read, *again);
    }
  }
  EXPECT_GT(answered, count * 3 / 4);
}

INSTANTIATE_TEST_SUITE_P(Shop, RandomPlan, testing::Values("sales", "finance", "inventory"),
                         [](const auto& lens) { return std::string(lens.param); });

}  // namespace
}  // namespace dst::property
