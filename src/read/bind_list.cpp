// The subject and the columns of a list.
#include <algorithm>

#include "base/strings.h"
#include "read/asked.h"
#include "read/nouns.h"
#include "text/words.h"

namespace dst::read {
namespace {

// The entity whose rows hold all of the columns.
EntityId subject_of(Draft& draft, const std::vector<Field>& columns,
                    std::optional<EntityId> named) {
  Near candidates;
  if (named) candidates.push_back(*named);
  for (const Field& column : columns) {
    if (!column.via.empty() && column.member) candidates.push_back(column.via.back());
    if (column.entity) candidates.push_back(*column.entity);
  }
  for (const EntityId candidate : candidates) {
    const auto holds = [&](const Field& column) {
      return !column.entity || draft.binder.paths.reaches_one(candidate, *column.entity);
    };
    if (std::ranges::all_of(columns, holds)) return candidate;
  }
  // Two things that meet in a third are listed in pairs.
  for (EntityId entity = 0; entity < draft.binder.lens.entities.size() && columns.size() > 1;
       ++entity) {
    const auto holds = [&](const Field& column) {
      return column.entity &&
             draft.binder.paths.distance(entity, *column.entity) <= query::Distance{0, 1, false} &&
             draft.binder.paths.reaches_one(entity, *column.entity);
    };
    if (std::ranges::all_of(columns, holds)) return entity;
  }
  throw Misread{candidates.empty() ? "Say what to measure or to list."
                                   : "These cannot be shown in one list."};
}

// "the phone of a branch" is not the phone of each of its members.
void check_ownership(Draft& draft, const Placed& attribute, const Field& field) {
  Binder& binder = draft.binder;
  if (draft.near.empty() || !field.member || attribute.node->span == nullptr ||
      binder.paths.reaches_one(draft.near.front(), *field.entity)) {
    return;
  }
  const std::size_t next = attribute.node->end;
  const bool possessed =
      next < binder.sentence.words.size() && binder.sentence.words[next].text == "of";
  const bool names_entity = text::name_words(binder.member(field)->name)
                                .starts_with(text::singular(binder.spoken(*field.entity)));
  if (possessed && !names_entity) {
    throw Misread{"The lens has no " + in_quotes(binder.typed(*attribute.node)) + " for " +
                  binder.spoken(draft.near.front()) + "."};
  }
}

std::vector<Field> listed_columns(Draft& draft, const Nouns& asked) {
  Binder& binder = draft.binder;
  std::vector<Field> columns;
  Near near = draft.near;
  if (draft.plan.subject) near.insert(near.begin(), *draft.plan.subject);
  for (const Placed* noun : asked) {
    if (noun->holder) continue;
    if (const auto owner = qualifier_of(binder, *noun->node);
        owner && draft.head_thing() == nullptr) {
      near.insert(near.begin(), *owner);
    }
    columns.push_back(field_of(binder, *noun->node, near));
    if (!is_thing(*noun->node)) check_ownership(draft, *noun, columns.back());
    if (const auto referent = referent_of(binder, columns.back())) columns.push_back(*referent);
  }
  if (const auto person = person_asked(draft, asked)) columns.push_back(*person);
  return columns;
}

// "when" asks for the time of the event that the question names, else of the row.
Field time_asked(Draft& draft) {
  for (const Placed& condition : draft.frame.conditions) {
    if (condition.node->meaning == Meaning::happened) {
      return event_time(draft.binder, *condition.node->parts.front(), {draft.root});
    }
  }
  const std::optional<Field> time = draft.ranking && draft.ranking->field
                                        ? draft.ranking->field
                                        : time_of(draft.binder, draft.root);
  if (!time || !(is_time(type_of(draft.binder, *time)) || holds_years(draft.binder, *time)))
    throw Misread{};
  return *time;
}

void add_time_asked(Draft& draft) {
  const Field time = time_asked(draft);
  if (!draft.ranking || draft.ranking->count > 1 || !draft.frame.groups.empty()) {
    draft.add_group(time);
    return;
  }
  using Kind = plan::Measure::Kind;
  draft.plan = {.measures = {{draft.ranking->descending ? Kind::maximum : Kind::minimum,
                              *time.entity, *time.member}}};
  draft.root = *time.entity;
  draft.ranking.reset();
  draft.ranking_spent = true;
}

}  // namespace

void add_list(Draft& draft) {
  Binder& binder = draft.binder;
  plan::Plan& plan = draft.plan;
  const Frame& frame = draft.frame;
  const Nouns asked = asked_nouns(draft);
  if (frame.marker(Meaning::how_much) != nullptr && asked.empty())
    throw Misread{"Say what to measure."};
  std::vector<Field> columns = listed_columns(draft, asked);
  const bool by_key = frame.conditions.size() == 1 && frame.conditions[0].node->detail == "alone";
  const bool wants_row =
      by_key || frame.marker(Meaning::details) != nullptr || frame.marker(Meaning::when) != nullptr;
  if (columns.empty() && wants_row && !draft.near.empty()) columns.push_back({draft.near.front()});
  if (columns.empty() && draft.base == nullptr) throw Misread{"Say what to measure or to list."};

  std::optional<EntityId> named = plan.subject;
  if (const Placed* thing = draft.head_thing()) named = entity_of(binder, *thing->node);
  if (draft.base != nullptr && (named != plan.subject || !frame.groups.empty())) throw Misread{};
  for (const Placed& group : frame.groups) {
    if (is_thing(*group.node) && !named) named = entity_of(binder, *group.node);
    const Near near = named ? Near{*named} : columns[0].entity ? Near{*columns[0].entity} : Near{};
    columns.push_back(field_of(binder, *group.node, near));
  }
  plan.subject = draft.root = subject_of(draft, columns, named);

  const bool shows = frame.marker(Meaning::showing) != nullptr && draft.base == nullptr;
  if (shows) columns.erase(columns.begin());
  if (!shows && columns.size() == 1 && !columns[0].member && columns[0].entity == draft.root) {
    columns = default_columns(binder.lens, draft.root);
  }
  for (Field& column : columns) {
    if (!column.entity && column.bucket == plan::Bucket::none) column = time_asked(draft);
    draft.add_group(column);
  }
  if (frame.marker(Meaning::details) != nullptr) {
    const std::vector<lens::Member>& members = binder.lens.entities[draft.root].members;
    for (lens::MemberId member = 0; member < members.size(); ++member) {
      if (!members[member].internal) draft.add_group({draft.root, member});
    }
  }
  if (draft.base != nullptr) return;

  // "which cities", "list the tiers": values, where no row is asked for.
  const auto is_category = [&](const Field& column) {
    return column.bucket != plan::Bucket::none ||
           (column.member && binder.member(column)->dimension &&
            binder.lens.entities[*column.entity].display != column.member);
  };
  const Node* which = frame.marker(Meaning::which);
  const bool asks_which = which != nullptr && !asked.empty() && asked[0]->node->begin == which->end;
  const bool of_values =
      !shows && std::ranges::all_of(plan.groups, is_category) && !draft.ranking &&
      (asks_which || !named || (is_plural(binder, *asked[0]->node) && named != draft.root));
  const bool has_row = std::ranges::any_of(plan.groups, [&](const Field& column) {
    return !column.member && column.entity == draft.root;
  });
  plan.distinct = of_values || (frame.marker(Meaning::distinct) != nullptr && !has_row);
  if (frame.marker(Meaning::when) != nullptr) add_time_asked(draft);
}

std::vector<Field> default_columns(const lens::Lens& lens, EntityId entity) {
  const lens::Entity& rows = lens.entities[entity];
  std::vector<Field> columns{{entity}};
  if (!rows.list.empty()) {
    for (const lens::MemberRef shown : rows.list) {
      if (shown.entity != entity || shown.member != rows.display) {
        columns.push_back({shown.entity, shown.member});
      }
    }
    return columns;
  }
  if (rows.display && rows.members[*rows.display].type == Type::text) return columns;
  // A bare key says little, so the row's date and amounts go with it.
  for (lens::MemberId member = 0; member < rows.members.size(); ++member) {
    const bool is_amount =
        is_numeric(rows.members[member].type) && !is_identifier(lens, entity, member);
    if (!rows.members[member].internal && member != rows.display &&
        (member == rows.time || is_amount)) {
      columns.push_back({entity, member});
    }
  }
  return columns;
}

}  // namespace dst::read
