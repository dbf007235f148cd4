#include "answer/readable.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <variant>

#include "base/error.h"
#include "base/lists.h"
#include "base/strings.h"
#include "guard/values/survey.h"
#include "lens/render.h"
#include "sql/side/side_queries.h"
#include "sql/statement.h"

namespace dst::answer {
namespace {

// None if its population needs a join that is blocked.
std::optional<std::string> population_sql(const lens::Lens& lens, lens::EntityId entity) {
  try {
    return sql::any_row_sql(lens, entity);
  } catch (const Error& error) {
    if (error.code != sqlstate::wrong_state) throw;
    return std::nullopt;
  }
}

}  // namespace

Readable::Readable(const lens::Lens& lens, MayRead may_read, calendar::Date today)
    : lens_(lens), may_read_(std::move(may_read)), today_(today) {
  const auto passes = [&](const std::optional<std::string>& sql) { return sql && may_read_(*sql); };
  for (lens::EntityId id = 0; id < lens.entities.size(); ++id) {
    entities_.push_back(passes(population_sql(lens, id)));
    std::vector<bool>& members = members_.emplace_back();
    for (const lens::Member& member : lens.entities[id].members) {
      check_interrupts();
      members.push_back(entity(id) && !member.internal &&
                        passes(guard::dictionary_source(lens, {id, members.size()})));
    }
  }
}

// Some metrics have no SQL until a request groups them, as by their currency.
bool Readable::metric(lens::MetricRef at) const {
  if (!lens_.metric(at).selected || !entity(at.entity)) return false;
  const Outcome<sql::Statement> written = sql::write_sql(lens_, {.figures = {{at}}}, {today_});
  const auto* statement = std::get_if<sql::Statement>(&written);
  return statement == nullptr ? parts_of(at) : may_read_(statement->sql);
}

bool Readable::parts_of(lens::MetricRef at) const {
  check_interrupts();
  const lens::Metric& metric = lens_.metric(at);
  const auto all_pass = [&](const std::vector<lens::Expression>& list) {
    return std::ranges::all_of(list, [&](const lens::Expression& sql) { return expression(sql); });
  };
  return entity(at.entity) && (!metric.value || expression(*metric.value)) &&
         all_pass(metric.filters) && all_pass(metric.distinct_on) &&
         std::ranges::all_of(metric.operands, [&](lens::MetricRef part) { return parts_of(part); });
}

bool Readable::reference(const lens::Reference& target) const {
  if (target.metric) return metric({target.entity, *target.metric});
  return target.member ? member({target.entity, *target.member}) : entity(target.entity);
}

bool Readable::expression(const lens::Expression& sql) const {
  std::vector<std::string> tables;
  for (const lens::Expression::Piece& piece : sql.pieces) {
    if (!piece.alias) continue;
    if (!entity(*piece.alias)) return false;
    add_once(tables, lens::aliased_table(lens_.entities[*piece.alias]));
  }
  return may_read_("SELECT " + lens::render(sql, lens_) + (tables.empty() ? "" : " FROM ") +
                   join(tables, ", "));
}

}  // namespace dst::answer
