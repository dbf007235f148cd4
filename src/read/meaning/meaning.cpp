#include "read/meaning/meaning.h"

namespace dst::read {
namespace {

Subject subject_of_rows(const Rows& rows) {
  Subject subject{rows.field.entity};
  if (rows.field.member || !rows.field.entity) subject.key = rows.field;
  if (rows.is_deed) subject.kind = Subject::Kind::deed;
  subject.lead = rows.lead;
  subject.is_anyone = rows.is_anyone;
  return subject;
}

}  // namespace

bool Shared::operator==(const Shared& other) const {
  return held == other.held || (held && other.held && *held == *other.held);
}

bool Meaning::operator==(const Meaning& other) const { return kind == other.kind; }

std::optional<EntityId> root_of(const Ask& ask) {
  for (const Rows& topic : ask.topic) {
    for (const Ranking& ranking : topic.scope.ranking) {
      if (!ranking.figure.empty()) return ranking.figure.front().entity;
    }
  }
  if (!ask.figures.empty()) return ask.figures.front().entity;
  if (!ask.topic.empty()) return ask.topic.front().field.entity;
  const auto* field = ask.columns.empty() ? nullptr : ask.columns.front().as<Field>();
  return field != nullptr ? field->entity : std::nullopt;
}

Subject subject_of(const lens::Lens& lens, const Shared& meaning) {
  if (const auto* subject = meaning.as<Subject>()) return *subject;
  if (const auto* rows = meaning.as<Rows>()) {
    Subject subject = subject_of_rows(*rows);
    if (rows->join) subject.toward = lens.joins[*rows->join].right;
    return subject;
  }
  if (const auto* exact = meaning.as<Exact>())
    return {.entity = exact->entity, .kind = Subject::Kind::figure, .figure = exact->value};
  const auto* ask = meaning.as<Ask>();
  if (ask == nullptr) return {};
  if (ask->of_topic) {
    if (!ask->topic.empty() && ask->topic.front().field.entity)
      return subject_of_rows(ask->topic.front());
    for (const Scope* scope :
         {&ask->scope, ask->figures.empty() ? nullptr : &ask->figures[0].scope}) {
      if (scope != nullptr && !scope->groups.empty() && scope->groups.front().field.entity)
        return {scope->groups.front().field.entity};
    }
  }
  Subject subject{root_of(*ask)};
  if (ask->of_groups) {
    subject.kind = Subject::Kind::groups;
  } else if (!ask->figures.empty() ||
             (!ask->topic.empty() && subject.entity != ask->topic[0].field.entity)) {
    subject.kind = Subject::Kind::figure;
  }
  subject.is_column = ask->is_of_values && !ask->columns.empty();
  if (!ask->figures.empty()) subject.figure = ask->figures.front().value;
  // What is said of a count is said of the rows that it counts.
  if (!ask->of_groups && ask->figures.size() == 1 &&
      ask->figures[0].counted == Field{subject.entity})
    subject.kind = Subject::Kind::rows;
  return subject;
}

bool is_empty(const Scope& scope) {
  return scope.tests.empty() && scope.days.empty() && scope.cases.empty() && scope.groups.empty() &&
         scope.ranking.empty();
}

}  // namespace dst::read
