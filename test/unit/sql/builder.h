// Queries by name, on the test shop or on a lens of a test's own.
#pragma once

#include <gmock/gmock.h>

#include <chrono>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/strings.h"
#include "sql/statement.h"
#include "support/shop.h"

namespace dst::query {

using namespace std::chrono_literals;
using sql::Statement;
using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;

inline auto lacks(const char* part) { return testing::Not(HasSubstr(part)); }

class QueryTest : public testing::Test {
 protected:
  // Each is a whole entity or relationship file; each table as test::table takes it.
  void use(const std::vector<std::string>& assets, const std::vector<std::string>& tables) {
    lens::Files files;
    for (const std::string& asset : assets) {
      const std::string folder = asset.starts_with("{left") ? "relationships/" : "entities/";
      files["semantic/" + folder + std::to_string(files.size()) + ".yaml"] = asset;
    }
    lens = test::load_lens(files, tables);
  }

  [[nodiscard]] EntityId id(const std::string& name) const { return test::entity_id(lens, name); }
  lens::Entity& entity(const std::string& name) { return lens.entities[id(name)]; }

  // "entity", "entity.member" or "time".
  [[nodiscard]] Field field(const std::string& name, Grain grain = Grain::none) const {
    if (name == "time") return {.grain = grain};
    const std::vector<std::string> parts = split(name, '.');
    if (parts.size() == 1) return {id(name)};
    return {id(parts[0]), test::member_id(lens, parts[0], parts[1]), grain};
  }

  [[nodiscard]] Key key(const std::string& name, Grain grain = Grain::none) const {
    return {{field(name, grain)}};
  }

  [[nodiscard]] Value metric(const std::string& name) const {
    const std::vector<std::string> parts = split(name, '.');
    return {Metric{id(parts[0]), test::metric_id(lens, parts[0], parts[1])}};
  }

  [[nodiscard]] Value count(const std::string& name) const {
    return {Aggregate{Function::count, id(name)}};
  }

  [[nodiscard]] Value of(Function function, const std::string& member) const {
    return {Aggregate{function, id(split(member, '.').front()), Value{field(member)}}};
  }

  [[nodiscard]] query::Test is(const std::string& member,
                               const std::vector<std::string>& values) const {
    return {OneOf{field(member), values}};
  }

  static query::Test is_not(const query::Test& test) { return {Not{test}}; }

  [[nodiscard]] query::Test some(const std::string& rows, const query::Test& test) const {
    return {Some{field(rows), test}};
  }

  static Value share_of_total(const Value& figure) {
    return {Arithmetic{Arithmetic::Operator::share, figure, Value{Total{figure}}}};
  }

  static calendar::Period year(std::chrono::year year) {
    return {year / 1 / 1, (year + std::chrono::years(1)) / 1 / 1};
  }

  static query::Test during(const calendar::Period& period, const Field& time = {}) {
    return {During{time, period}};
  }

  [[nodiscard]] Statement statement(const Query& asked, const sql::StaleRows& stale = {}) const {
    Outcome<Statement> written = sql::write_sql(lens, asked, {today, stale});
    if (const auto* stopped = std::get_if<NonAnswer>(&written))
      throw std::logic_error(stopped->message);
    return std::get<Statement>(std::move(written));
  }

  [[nodiscard]] std::string sql(const Query& asked) const { return statement(asked).sql; }

  // Of a count of that entity's rows.
  [[nodiscard]] std::string filtered(const std::string& name,
                                     const std::vector<query::Test>& filters) const {
    return sql({.figures = {count(name)}, .where = filters});
  }

  [[nodiscard]] NonAnswer non_answer(const Query& asked) const {
    return std::get<NonAnswer>(sql::write_sql(lens, asked, {today}));
  }

  // The reason that it gives for being not expressible.
  [[nodiscard]] std::string declined(const Query& asked) const {
    const NonAnswer answer = non_answer(asked);
    EXPECT_EQ(answer.status, Status::declined);
    EXPECT_EQ(answer.reason, "not_expressible");
    return answer.message;
  }

  [[nodiscard]] std::vector<std::string> column_names(const Query& asked) const {
    std::vector<std::string> names;
    for (const query::Output& column : statement(asked).columns) names.push_back(column.name);
    return names;
  }

  const calendar::Date today = 2025y / 6 / 18;
  lens::Lens lens = test::shop_lens();
};

}  // namespace dst::query
