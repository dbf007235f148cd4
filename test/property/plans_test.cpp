// Random Plans on the demo shop. PLANS and SEED in the environment change how many, and which.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "base/quote.h"
#include "lens/compiled.h"
#include "naive.h"
#include "plan/json.h"
#include "random_plans.h"
#include "read/resolver.h"
#include "sql/statement.h"
#include "support/zone_rules.h"
#include "text/tokens.h"

namespace dst::property {
namespace {

unsigned setting(const char* name, unsigned otherwise) {
  const char* text = std::getenv(name);
  return text == nullptr ? otherwise : static_cast<unsigned>(std::stoul(text));
}

// The server's rows in the same form, where a group's key is not to be seen.
std::vector<ResultRow> as_results(const std::vector<Row>& rows, const plan::Statement& statement) {
  std::vector<ResultRow> results;
  for (const Row& row : rows) {
    ResultRow& result = results.emplace_back();
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (statement.columns.at(i).role == plan::Output::Role::group) {
        result.key.push_back({std::nullopt, row[i]});
      } else {
        result.figures.push_back(row[i] ? Figure(std::stod(*row[i])) : std::nullopt);
      }
    }
  }
  return results;
}

bool is_same(const ResultRow& a, const ResultRow& b) {
  const auto is_close = [](Figure x, Figure y) {
    return x && y ? std::abs(*x - *y) <= 1e-6 * std::max(1.0, std::abs(*x)) : x == y;
  };
  return std::ranges::equal(a.key, b.key, {}, &Label::shown, &Label::shown) &&
         std::ranges::equal(a.figures, b.figures, is_close);
}

std::string describe(const ResultRow& row) {
  std::string text;
  for (const Label& label : row.key) text += label.shown.value_or("NULL") + " | ";
  for (const Figure figure : row.figures)
    text += (figure ? std::to_string(*figure) : "NULL") + " | ";
  return text + "\n";
}

// Empty where the rows are the same, in any order.
std::string differences(std::vector<ResultRow> got, const std::vector<ResultRow>& expected) {
  std::string text;
  for (const ResultRow& row : expected) {
    const auto match =
        std::ranges::find_if(got, [&](const ResultRow& other) { return is_same(row, other); });
    if (match == got.end()) {
      text += "missing: " + describe(row);
    } else {
      got.erase(match);
    }
  }
  for (const ResultRow& row : got) text += "unexpected: " + describe(row);
  return text.substr(0, 500);
}

bool has_evidence(const std::vector<ResultRow>& rows) {
  return rows.size() > 1 || (rows.size() == 1 && (!rows[0].key.empty() || rows[0].figures[0] > 0));
}

// The only Plans of ours that have no sound SQL.
bool may_decline(const plan::Plan& plan) {
  const auto is_hour = [](const plan::Field& group) { return group.bucket == plan::Bucket::hour; };
  return plan.derived.kind == plan::Derived::Kind::share ||
         plan.derived.kind == plan::Derived::Kind::running_total ||
         std::ranges::any_of(plan.groups, is_hour);
}

class WholeDictionary : public read::Dictionary {
 public:
  explicit WholeDictionary(Tables& tables) {
    for (EntityId id = 0; id < tables.lens.entities.size(); ++id) {
      const std::vector<lens::Member>& members = tables.lens.entities[id].members;
      for (lens::MemberId member = 0; member < members.size(); ++member) {
        if (!members[member].dimension) continue;
        const std::vector<Cell>& cells = tables.column(id, member);
        for (const Cell& value : std::set(cells.begin(), cells.end())) {
          if (value) values_.push_back({text::value_key(*value), id, member, *value});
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
  lens::Lens load_lens() {
    const std::string sql =
        "SELECT compiled FROM dst.stored_lens WHERE name = " + quote_literal(GetParam());
    return lens::from_compiled(server.query(sql).at(0).at(0).value()).value();
  }

  // None where the Plan is declined.
  std::optional<std::vector<ResultRow>> run(const plan::Plan& plan) {
    const Outcome<plan::Statement> written = plan::write_sql(lens, plan);
    const auto* statement = std::get_if<plan::Statement>(&written);
    if (statement == nullptr) return std::nullopt;
    return as_results(server.query(statement->sql), *statement);
  }

  // Large tables get other SQL, which must give the same rows.
  void pretend_sizes(bool large) {
    for (EntityId id = 0; id < lens.entities.size(); ++id) {
      lens.entities[id].magnitude = large ? tables.size(id) * 10'000 : 0;
    }
  }

  void let_populations_cascade(bool cascade) {
    for (lens::Join& join : lens.joins) {
      if (lens.entities[join.right].population_filter) join.population_cascades = cascade;
    }
  }

  double sum_of_rows(const plan::Plan& plan) {
    const std::vector<ResultRow> rows = run(plan).value();
    double sum = 0;
    for (const ResultRow& row : rows) sum += row.figures.front().value_or(0);
    return sum;
  }

  Connection server;
  lens::Lens lens = load_lens();
  Tables tables{lens};
  RandomPlans plans{tables, setting("SEED", 1)};
  const unsigned count = setting("PLANS", 250);
};

TEST_P(RandomPlan, GivesTheRowsOfANaiveEvaluation) {
  server.query(
      "SET TIME ZONE 'Pacific/Kiritimati'; SET standard_conforming_strings = off; SET jit = off");
  unsigned telling = 0;
  for (unsigned i = 0; i < count; ++i) {
    const plan::Plan plan = plans.next();
    pretend_sizes(i % 2 == 0);
    let_populations_cascade(i % 3 > 0);
    SCOPED_TRACE(plan::to_json(lens, plan).dump());
    const Outcome<plan::Statement> written = plan::write_sql(lens, plan);
    if (const auto* declined = std::get_if<NonAnswer>(&written)) {
      EXPECT_TRUE(may_decline(plan)) << declined->message;
      continue;
    }
    const auto& statement = std::get<plan::Statement>(written);
    SCOPED_TRACE(statement.sql);
    std::vector<Row> rows;
    EXPECT_NO_THROW(rows = server.query(statement.sql));
    std::vector<ResultRow> expected;
    EXPECT_NO_THROW(expected = evaluate(tables, plan));
    const std::string wrong = differences(as_results(rows, statement), expected);
    EXPECT_TRUE(wrong.empty()) << wrong;
    telling += has_evidence(expected) ? 1 : 0;
  }
  EXPECT_GT(telling, count / 2) << "too many Plans were declined or found nothing";
}

TEST_P(RandomPlan, HasATotalThatIsTheSumOfItsBreakdown) {
  unsigned checked = 0;
  for (unsigned i = 0; i < count; ++i) {
    const plan::Plan drawn = plans.next();
    if (drawn.measures.empty() || drawn.groups.empty()) continue;
    pretend_sizes(i % 2 == 0);
    let_populations_cascade(i % 3 > 0);
    const plan::Measure count_of_rows{plan::Measure::Kind::count, drawn.measures.front().entity};
    const plan::Plan total{.measures = {count_of_rows}, .filters = drawn.filters};
    plan::Plan breakdown = total;
    // Across a link to many rows, one row is in several groups.
    std::ranges::copy_if(
        drawn.groups, std::back_inserter(breakdown.groups), [&](const auto& group) {
          return !group.entity ||
                 std::ranges::none_of(tables.route(count_of_rows.entity, *group.entity),
                                      &Hop::to_many);
        });
    if (breakdown.groups.empty() || !run(breakdown)) continue;
    EXPECT_EQ(sum_of_rows(breakdown), sum_of_rows(total)) << plan::to_json(lens, breakdown).dump();
    ++checked;
  }
  EXPECT_GT(checked, count / 10);
}

// The resolver has one form for Plans that say the same, such as filters in another order. So the
// first trip must keep the rows, and from then on the Plan itself must come back.
TEST_P(RandomPlan, IsReadBackFromItsReading) {
  const read::Resolver resolver(std::make_shared<lens::Lens>(lens));
  WholeDictionary dictionary(tables);
  const auto read_back = [&](const plan::Plan& plan) -> std::optional<plan::Plan> {
    const read::Question question{resolver.reading(plan), "", std::chrono::year(2025) / 6 / 30};
    const auto result = resolver.resolve(question, dictionary).result;
    if (const auto* answer = std::get_if<NonAnswer>(&result)) {
      ADD_FAILURE() << question.text << "\n" << answer->message;
      return std::nullopt;
    }
    return std::get<plan::Plan>(result);
  };
  const auto both = [&](const plan::Plan& from, const plan::Plan& to) {
    return resolver.reading(from) + "\n" + plan::to_json(lens, from).dump() + "\n" +
           plan::to_json(lens, to).dump();
  };
  for (unsigned i = 0; i < count; ++i) {
    const plan::Plan plan = plans.next_askable();
    const auto rows = run(plan);
    const std::optional<plan::Plan> read = rows ? read_back(plan) : std::nullopt;
    if (!read || *read == plan) continue;
    const auto read_rows = run(*read);
    EXPECT_TRUE(read_rows && differences(*read_rows, *rows).empty()) << both(plan, *read);
    if (const auto again = read_back(*read)) {
      EXPECT_TRUE(*again == *read) << both(*read, *again);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Shop, RandomPlan, testing::Values("sales", "finance", "inventory"),
                         [](const auto& lens) { return std::string(lens.param); });

}  // namespace
}  // namespace dst::property
