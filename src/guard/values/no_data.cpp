#include "guard/values/no_data.h"

#include <utility>
#include <variant>

#include "base/database.h"
#include "sql/side/side_queries.h"
#include "text/words.h"

namespace dst::guard {
namespace {

bool is_false(ValueProbe& probe, lens::EntityId entity, const std::string& sql) {
  const Outcome<Rows> result = probe.database().run(probe.lens(), sql, 1);
  const Rows* rows = std::get_if<Rows>(&result);
  if (rows == nullptr) probe.unread().insert(entity);
  return rows != nullptr && !rows->rows.empty() && rows->rows[0].at(0) == "false";
}

}  // namespace

NonAnswer no_data(std::string message) {
  return {.status = Status::declined, .reason = "no_data", .message = std::move(message)};
}

std::string entity_words(const lens::Lens& lens, lens::EntityId entity) {
  return text::singular(text::name_words(lens.entities[entity].name));
}

std::string member_words(const lens::Lens& lens, MemberRef column) {
  return text::name_words(lens.entities[column.entity].members[column.member].name);
}

std::optional<NonAnswer> empty_entity(ValueProbe& probe, lens::EntityId entity) {
  if (!is_false(probe, entity, sql::any_row_sql(probe.lens(), entity))) return std::nullopt;
  return no_data("There is no " + entity_words(probe.lens(), entity) +
                 " data at all, or none that you may see, so there is no figure to give. Ask again "
                 "once it is loaded.");
}

std::optional<NonAnswer> empty_measure(ValueProbe& probe, const query::Measure& measure) {
  const lens::Lens& lens = probe.lens();
  if (!is_false(probe, measure.entity, sql::any_value_sql(lens, measure))) return std::nullopt;
  if (std::optional<NonAnswer> no_rows = empty_entity(probe, measure.entity)) return no_rows;
  std::string name = text::name_words(measure.name);
  for (const lens::Member& member : lens.entities[measure.entity].members) {
    if (&member.sql == measure.sql) name = text::name_words(member.name);
  }
  return no_data("There is " + entity_words(lens, measure.entity) +
                 " data, but no row of it has a value for " + name +
                 ", so the figure is unknown, not zero. Ask again once it is loaded.");
}

}  // namespace dst::guard
