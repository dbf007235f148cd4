// The value guards on the invented shop, with a dictionary and a database that a test fills.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "base/database.h"
#include "guard/inspection.h"
#include "guard/values/absence.h"
#include "guard/values/survey.h"
#include "guard/values/values.h"
#include "query/literals.h"
#include "sql/statement.h"
#include "support/shop.h"

namespace dst::guard {

using Strings = std::vector<std::string>;

// Gives the results that a test has queued, in order. One read too many fails the test.
class ScriptedDatabase : public Database {
 public:
  std::deque<Outcome<Rows>> results;
  Strings statements;

  void will_list(const Strings& values) {
    Rows rows;
    for (const std::string& value : values) rows.rows.push_back({value, "false"});
    results.emplace_back(rows);
  }
  void will_give(const std::vector<Cell>& row) { results.emplace_back(Rows{.rows = {row}}); }
  void will_fail() { results.emplace_back(NonAnswer{Status::error, "timeout"}); }

  Outcome<std::shared_ptr<const Inspection>> inspect(const lens::Lens&,
                                                     const std::string&) override {
    return std::make_shared<const Inspection>();
  }

  Outcome<Rows> run(const lens::Lens&, const std::string& sql, std::size_t) override {
    statements.push_back(sql);
    if (results.empty()) {
      ADD_FAILURE() << "an unexpected read: " << sql;
      will_fail();
    }
    Outcome<Rows> result = std::move(results.front());
    results.pop_front();
    return result;
  }
};

class FakeSavedValues : public SavedValues {
 public:
  std::map<MemberRef, Survey> surveys;

  std::vector<read::StoredValue> find(const lens::Lens&, const Strings&) override { return {}; }

  Coverage coverage(const lens::Lens&, MemberRef column) override {
    if (!surveys.contains(column)) return Coverage::none;
    return surveys[column].complete ? Coverage::complete : Coverage::partial;
  }

  Strings with_key(const lens::Lens& lens, MemberRef column, const std::string& key) override {
    Strings values;
    if (!surveys.contains(column)) return values;
    for (const auto& entry : dictionary_entries(lens.entities[column.entity], surveys[column])) {
      if (entry.key == key) values.push_back(entry.value);
    }
    return values;
  }

  Strings all(const lens::Lens&, MemberRef column) override {
    return surveys.contains(column) ? surveys[column].values : Strings();
  }

  ColumnTraits traits(const lens::Lens&, MemberRef) override { return {}; }

  std::optional<std::map<std::string, std::string>> merged(const lens::Lens&, MemberRef) override {
    return std::nullopt;
  }
};

class ValueGuard : public testing::Test {
 protected:
  void TearDown() override { EXPECT_TRUE(database.results.empty()) << "a read was not made"; }

  [[nodiscard]] MemberRef column(const std::string& name) const {
    const std::string entity = name.substr(0, name.find('.'));
    return {test::entity_id(lens, entity),
            test::member_id(lens, entity, name.substr(entity.size() + 1))};
  }

  void save(const std::string& name, Strings values, bool complete = true) {
    saved.surveys[column(name)] = {column(name).member, std::move(values), complete};
  }

  [[nodiscard]] query::Field field(const std::string& name) const {
    return {column(name).entity, column(name).member};
  }

  [[nodiscard]] query::Test is(const std::string& name, Strings values) const {
    return {query::OneOf{field(name), std::move(values)}};
  }

  static query::Test negated(query::Test test) { return {query::Not{std::move(test)}}; }

  void count_orders(std::vector<query::Test> tests) {
    asked = query::Query{
        .figures = {{query::Aggregate{query::Function::count, test::entity_id(lens, "order")}}},
        .where = std::move(tests)};
  }

  [[nodiscard]] Strings literals_of(const query::Query& query) const {
    Strings texts;
    for (const query::Literal& literal : query::text_literals(lens, query))
      texts.push_back(literal.text);
    return texts;
  }

  // A comparison of a column of the orders with literals that `sql` spells.
  Comparison& compare(const std::string& name, const Strings& literals, Type type = Type::text) {
    Comparison comparison{.columns = {{"public", "orders", "o", name}}, .bare = true};
    for (const std::string& text : literals) {
      comparison.literals.push_back({text, type, sql.find("'" + text + "'"), text.size() + 2});
    }
    return inspection.comparisons.emplace_back(comparison);
  }

  Subject subject() {
    if (!asked) return {question, sql, inspection, nullptr, nullptr, certified};
    statement = std::get<sql::Statement>(sql::write_sql(lens, *asked, {today}));
    const auto phrase = [this](const query::Substitutions& values) {
      const query::Query picked = query::substituted(lens, *asked, values);
      const bool is_negated = picked.where.at(0).as<query::Not>() != nullptr;
      return (is_negated ? "orders not in " : "orders in ") + literals_of(picked).at(0);
    };
    return {question,  statement.sql, inspection, &*asked, &statement,
            certified, phrase,        false,      today};
  }

  query::Query repaired(const ValueVerdict& verdict) {
    return query::substituted(lens, asked.value(), std::get<Repair>(verdict).substitutions);
  }

  ValueVerdict before() { return check_values(probe, subject(), findings); }

  ValueVerdict after(std::vector<std::vector<Cell>> rows) {
    const std::vector<Column> columns(rows.empty() ? 1 : rows[0].size());
    return investigate(probe, subject(), {columns, std::move(rows)}, today, findings);
  }

  static bool carries_on(const ValueVerdict& verdict) { return verdict.index() == 0; }

  // "pass", "fail" or, if the check was not made, "none".
  [[nodiscard]] std::string check(const std::string& name) const {
    const auto found = std::ranges::find(findings.checks, name, &Check::name);
    if (found == findings.checks.end()) return "none";
    return found->passed ? "pass" : "fail";
  }

  static Strings labels(const NonAnswer& question) {
    Strings labels;
    for (const Option& option : question.options) labels.push_back(option.label);
    return labels;
  }

  const lens::Lens& lens = test::shop_lens();
  const calendar::Date today = std::chrono::year(2025) / 11 / 14;
  ScriptedDatabase database;
  FakeSavedValues saved;
  ValueProbe probe{lens, database, saved};
  Findings findings;

  std::string question = "orders";
  std::optional<query::Query> asked;
  sql::Statement statement;
  std::string sql;
  Inspection inspection;
  bool certified = false;
};

}  // namespace dst::guard
