// Random Queries on test/fixtures/workshop.sql. QUERIES and SEED in the environment change how many
// for each lens, and which.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <iostream>
#include <nlohmann/json.hpp>

#include "base/quote.h"
#include "coverage.h"
#include "differences.h"
#include "language/en/prose/prose.h"
#include "naive.h"
#include "query/check.h"
#include "query/forms/json.h"
#include "query/walk.h"
#include "random_queries.h"
#include "shrink.h"
#include "sql/statement.h"

namespace dst::property {
namespace {

// The only reasons for which a valid Query may have no SQL.
constexpr std::array allowed_declines = {
    "a constant is no breakdown",        // Arithmetic over a Per with no keys.
    "ask for each figure with its own",  // A test that only some of the aggregates could mean.
    "are not whole months",              // Going back by months along a calendar table.
    "has not begun",                     // There is no figure yet.
    "a limit cannot start again",        // In a Summary, under keys.
    "a computed breakdown has no list",  // Fill::members in a Summary, under such a key.
    "in this way only over one period",  // An earlier measure along time, over several.
};

struct Trial {
  enum class Result { empty, telling, declined, close_call, wrong_decline, error, wrong_rows };

  Result result = Result::empty;
  std::string detail;
  std::string sql;
};

bool has_evidence(const std::vector<Data>& rows) {
  const auto tells = [](const Datum& cell) { return !cell.is_null() && print(cell) != "0"; };
  return rows.size() > 1 || (rows.size() == 1 && std::ranges::any_of(rows[0], tells));
}

class RandomQuery : public testing::TestWithParam<const char*> {
 protected:
  // The SQL must not depend on these.
  RandomQuery() {
    server.query("SET TIME ZONE 'Pacific/Kiritimati'; SET standard_conforming_strings = off");
  }

  // Large tables get other SQL, which must give the same rows.
  void draw_setting(unsigned turn) {
    today = queries.today();
    for (EntityId id = 0; id < lens.entities.size(); ++id) {
      lens.entities[id].magnitude = turn % 2 == 0 ? tables.size(id) * 10'000 : 0;
    }
  }

  Trial try_out(const query::Query& query) {
    using enum Trial::Result;
    const Outcome<sql::Statement> written = sql::write_sql(lens, query, {.today = today});
    if (const auto* answer = std::get_if<NonAnswer>(&written)) {
      for (const char* why : allowed_declines) {
        if (answer->message.find(why) != std::string::npos) return {declined, why};
      }
      return {wrong_decline, answer->message};
    }
    const std::string& sql = std::get<sql::Statement>(written).sql;
    try {
      const std::vector<Data> got = server.query(sql, lens.timezone);
      NaiveRows rows(tables, today);
      close_calls = 0;
      const std::string wrong = differences(got, NaiveTable(rows, query).lines(), query.limit);
      if (wrong.empty()) return {has_evidence(got) ? telling : empty};
      return {close_calls > 0 ? close_call : wrong_rows, wrong, sql};
    } catch (const std::exception& failure) {
      return {error, failure.what(), sql};
    }
  }

  std::string shrunk_report(const query::Query& query, const Trial& first) {
    const auto fails_alike = [&](const query::Query& smaller) {
      if (query::find_fault(lens, smaller)) return false;
      const Trial trial = try_out(smaller);
      return trial.result == first.result &&
             (trial.result == Trial::Result::wrong_rows ||
              trial.detail.substr(0, 45) == first.detail.substr(0, 45));
    };
    const query::Query small = shrink(query, fails_alike);
    const Trial trial = try_out(small);
    return "as of " + calendar::iso_date(today) + ": " + json(small) + "\n" + trial.detail + "\n" +
           trial.sql;
  }

  [[nodiscard]] std::string json(const query::Query& query) const {
    return query::to_json(lens, query).dump();
  }

  // Of the first figure. None where the Query is declined.
  std::optional<Datum> sum_of_rows(const query::Query& query) {
    const Outcome<sql::Statement> written = sql::write_sql(lens, query, {.today = today});
    const auto* statement = std::get_if<sql::Statement>(&written);
    if (statement == nullptr) return std::nullopt;
    Data figures = {number(0)};
    for (const Data& row : server.query(statement->sql))
      figures.push_back(row.at(query.keys.size()));
    return aggregate(query::Function::sum, figures);
  }

  Connection server;
  lens::Lens lens = server.applied_lens(GetParam());
  Tables tables{lens};
  RandomQueries queries{tables,
                        setting("SEED", 1) * 1000 + static_cast<unsigned>(lens.name.size())};
  calendar::Date today;
  const unsigned count = setting("QUERIES", 600);
};

TEST_P(RandomQuery, GivesTheRowsOfANaiveEvaluation) {
  using enum Trial::Result;
  std::map<Trial::Result, unsigned> results;
  std::map<std::string, unsigned> declines;
  std::set<std::string> unseen = all_features(lens);
  unsigned drawn = 0;
  unsigned failures = 0;
  // A rare feature may take some more draws.
  for (; (drawn < count || (!unseen.empty() && drawn < count + 3000)) &&
         failures < setting("FAILURES", 5);
       ++drawn) {
    const query::Query query = queries.next();
    draw_setting(drawn);
    const std::set<std::string> features = features_of(lens, query);
    const auto is_unseen = [&](const std::string& one) { return unseen.contains(one); };
    if (drawn >= count && std::ranges::none_of(features, is_unseen)) continue;
    const auto fault = query::find_fault(lens, query);
    ASSERT_FALSE(fault) << *fault << "\nin Query " << drawn;
    const Trial trial = try_out(query);
    ++results[trial.result];
    if (trial.result == declined) ++declines[trial.detail];
    if (trial.result == telling) {
      for (const std::string& one : features) unseen.erase(one);
    } else if (trial.result > close_call) {
      ++failures;
      ADD_FAILURE() << "Query " << drawn << " " << shrunk_report(query, trial);
    }
  }
  std::cout << lens.name << ": " << results[telling] << " telling, " << results[empty] << " empty, "
            << results[declined] << " declined, " << results[close_call] << " left to rounding\n";
  for (const auto& [why, times] : declines)
    std::cout << "  " << times << " with \"" << why << "\"\n";
  if (failures > 0) return;
  EXPECT_EQ(unseen, std::set<std::string>()) << "no Query with these gave telling rows";
  EXPECT_GT(results[telling], count / 2);
  EXPECT_LE(results[declined], count / 8);
  EXPECT_LE(results[close_call], 1 + count / 100);
}

TEST_P(RandomQuery, ComesBackFromItsJson) {
  for (unsigned i = 0; i < count; ++i) {
    const query::Query query = queries.next();
    const std::string text = json(query);
    const std::string stored = server.query("SELECT " + quote_literal(text) + "::jsonb")[0][0].text;
    for (const std::string& form : {text, stored}) {
      Outcome<query::Query> read;
      ASSERT_NO_THROW(read = query::from_json(lens, form)) << form;
      ASSERT_TRUE(std::holds_alternative<query::Query>(read)) << form << "\n"
                                                              << std::get<NonAnswer>(read).message;
      ASSERT_TRUE(std::get<query::Query>(read) == query) << form << "\n"
                                                         << json(std::get<query::Query>(read));
    }
  }
}

// The guards must have nothing against the writer's SQL.
TEST_P(RandomQuery, IsServedOnRequest) {
  unsigned answered = 0;
  for (unsigned i = 0; i < count / 4; ++i) {
    const query::Query query = queries.next();
    today = queries.today();
    if (std::holds_alternative<NonAnswer>(sql::write_sql(lens, query, {.today = today}))) continue;
    const std::string call = "SELECT dst_query(" + quote_literal(json(query)) + ", " +
                             quote_literal(lens.name) + ", '" + calendar::iso_date(today) +
                             " 12:00Z')";
    nlohmann::json response;
    ASSERT_NO_THROW(response = nlohmann::json::parse(server.query(call)[0][0].text)) << call;
    if (response["status"] == "answered") {
      ++answered;
    } else {
      // A value may be that of a row outside the population.
      const bool is_absent = response["answer"].dump().find("in the data is") != std::string::npos;
      EXPECT_TRUE(response["reason"] == "no_data" || is_absent)
          << json(query) << "\n"
          << response["status"] << response["reason"] << response["answer"];
    }
  }
  EXPECT_GT(answered, count / 8);
}

// With one part taken out, at any depth: a test, a denial, a cut, or what changes a figure's
// context.
std::vector<query::Query> each_lacking_a_part(const query::Query& whole) {
  std::vector<query::Query> lesser;
  for (int chosen = 0;; ++chosen) {
    query::Query copy = whole;
    int at = 0;
    const auto is_next = [&](bool is_there) { return is_there && at++ == chosen; };
    const auto drop_one = [&](std::vector<query::Test>& tests) {
      std::erase_if(tests, [&](const query::Test&) { return is_next(true); });
    };
    query::walk(copy,
                query::Overloaded{
                    [&](query::Query& one) {
                      drop_one(one.where);
                      drop_one(one.having);
                      if (is_next(one.top.has_value())) one.top.reset();
                      if (is_next(one.limit.has_value())) one.limit.reset();
                      return at <= chosen;
                    },
                    [&](query::Test& test) {
                      if (const auto* denial = test.as<query::Not>(); is_next(denial != nullptr))
                        test = query::Test(*denial->test);
                      return at <= chosen;
                    },
                    [&](query::Value& value) {
                      std::optional<query::Value> bare;
                      std::visit(query::Overloaded{
                                     [&]<query::Is<query::Only, query::Total, query::Moved> Node>(
                                         const Node& node) { bare = *node.of; },
                                     [](const auto&) {}},
                                 value.node);
                      if (is_next(bare.has_value())) value = *bare;
                      return at <= chosen;
                    },
                    [](query::Field&) { return true; }});
    if (at <= chosen) return lesser;
    lesser.push_back(std::move(copy));
  }
}

TEST_P(RandomQuery, HasASentenceThatDropsNothing) {
  for (unsigned i = 0; i < count; ++i) {
    const query::Query whole = queries.next();
    const auto sql_of = [&](const query::Query& query) {
      const auto written = sql::write_sql(lens, query, {.today = queries.today()});
      const auto* statement = std::get_if<sql::Statement>(&written);
      return statement != nullptr ? statement->sql : "";
    };
    const std::string sql = sql_of(whole);
    if (sql.empty()) continue;
    const std::string said = en::Prose(lens, true).say(whole);
    for (const query::Query& lesser : each_lacking_a_part(whole)) {
      if (query::find_fault(lens, lesser) || en::Prose(lens, true).say(lesser) != said) continue;
      const std::string other = sql_of(lesser);
      EXPECT_TRUE(other.empty() || other == sql) << said << "\n"
                                                 << json(whole) << "\n"
                                                 << json(lesser);
    }
  }
}

TEST_P(RandomQuery, HasATotalThatIsTheSumOfItsBreakdown) {
  unsigned checked = 0;
  for (unsigned i = 0; i < count / 2; ++i) {
    const query::Query drawn = queries.next();
    draw_setting(i);
    const query::Aggregate* first = drawn.rows ? nullptr : drawn.figures[0].as<query::Aggregate>();
    if (!drawn.rows && first == nullptr) continue;
    const bool sums = first != nullptr && first->function == query::Function::sum;
    const query::Aggregate counted{.entity = drawn.rows ? *drawn.rows : first->entity};
    const query::Query total{.figures = {{sums ? *first : counted}}, .where = drawn.where};
    query::Query breakdown = total;
    NaiveRows rows(tables, today);
    for (const query::Key& key : drawn.keys) {
      // Across a link to many rows, one row is in several groups.
      Links links;
      rows.add_links({counted.entity, tables.time_of(counted.entity)}, key.value, links);
      if (links.empty()) breakdown.keys.push_back({key.value});
    }
    const auto parts = breakdown.keys.empty() ? std::nullopt : sum_of_rows(breakdown);
    if (!parts) continue;
    const Datum whole = sum_of_rows(total).value();
    EXPECT_TRUE(*parts == whole) << print(*parts) << " is not " << print(whole) << ": "
                                 << json(breakdown);
    ++checked;
  }
  EXPECT_GT(checked, count / 20);
}

INSTANTIATE_TEST_SUITE_P(Workshop, RandomQuery, testing::Values("fiscal", "four_four_five"),
                         [](const auto& lens) { return std::string(lens.param); });

}  // namespace
}  // namespace dst::property
