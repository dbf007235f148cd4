// Plans by name, on the test shop or on a lens of a test's own.
#pragma once

#include <gmock/gmock.h>

#include <chrono>
#include <string>
#include <vector>

#include "base/strings.h"
#include "plan/translate.h"
#include "support/shop.h"

namespace dst::plan {

using namespace std::chrono_literals;
using sql::Statement;
using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class PlanTest : public testing::Test {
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

  // "entity" or "entity.member".
  [[nodiscard]] Field field(const std::string& name, Bucket bucket = Bucket::none) const {
    const std::vector<std::string> parts = split(name, '.');
    if (parts.size() == 1) return {id(name)};
    return {id(parts[0]), test::member_id(lens, parts[0], parts[1]), bucket};
  }

  [[nodiscard]] Measure metric(const std::string& name) const {
    const std::vector<std::string> parts = split(name, '.');
    return {Measure::Kind::metric, id(parts[0]), test::metric_id(lens, parts[0], parts[1])};
  }

  [[nodiscard]] Measure count(const std::string& name) const {
    return {Measure::Kind::count, id(name)};
  }

  [[nodiscard]] Measure of(Measure::Kind kind, const std::string& member) const {
    return {kind, *field(member).entity, *field(member).member};
  }

  [[nodiscard]] Filter is(const std::string& member, const std::vector<std::string>& values) const {
    return {.kind = Filter::Kind::one_of, .field = field(member), .values = values};
  }

  static Filter is_not(const Filter& filter) {
    return {.kind = Filter::Kind::negation, .children = {filter}};
  }

  static calendar::Period year(std::chrono::year year) {
    return {year / 1 / 1, (year + std::chrono::years(1)) / 1 / 1};
  }

  static Filter during(const calendar::Period& period, const Field& time = {}) {
    return {.kind = Filter::Kind::period, .field = time, .period = period};
  }

  [[nodiscard]] Statement statement(const Plan& plan, const sql::StaleRows& stale = {}) const {
    Outcome<Statement> written = write_sql(lens, plan, {today, stale});
    if (const auto* stopped = std::get_if<NonAnswer>(&written))
      throw std::logic_error(stopped->message);
    return std::get<Statement>(std::move(written));
  }

  [[nodiscard]] std::string sql(const Plan& plan) const { return statement(plan).sql; }

  // Of a count of that entity's rows.
  [[nodiscard]] std::string filtered(const std::string& name,
                                     const std::vector<Filter>& filters) const {
    return sql({.measures = {count(name)}, .filters = filters});
  }

  [[nodiscard]] NonAnswer non_answer(const Plan& plan) const {
    return std::get<NonAnswer>(write_sql(lens, plan, {today}));
  }

  // The reason that it gives for being not expressible.
  [[nodiscard]] std::string declined(const Plan& plan) const {
    const NonAnswer answer = non_answer(plan);
    EXPECT_EQ(answer.status, Status::declined);
    EXPECT_EQ(answer.reason, "not_expressible");
    return answer.message;
  }

  [[nodiscard]] std::vector<std::string> column_names(const Plan& plan) const {
    std::vector<std::string> names;
    for (const query::Output& column : statement(plan).columns) names.push_back(column.name);
    return names;
  }

  const calendar::Date today = 2025y / 6 / 18;
  lens::Lens lens = test::shop_lens();
};

}  // namespace dst::plan
