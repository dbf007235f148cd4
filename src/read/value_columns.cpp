#include "read/value_columns.h"

#include "read/grammar.h"
#include "read/nouns.h"

namespace dst::read {
namespace {

constexpr int far_value_cost = 3;

// Columns that share a name or an alias are one concept; but every entity's display is its own.
bool same_concept(const Binder& binder, const Field& left, const Field& right) {
  if (is_display(binder, left) || is_display(binder, right)) return false;
  const auto names = [&](const Field& field) {
    std::vector<std::string> all{text::name_words(binder.member(field)->name)};
    for (const std::string& alias : binder.member(field)->aliases)
      all.push_back(text::name_words(alias));
    return all;
  };
  const std::vector<std::string> ours = names(left);
  return std::ranges::find_first_of(ours, names(right)) != ours.end();
}

// Keeps the nearest of each concept. Where a nearer column of the concept lacks the value, either
// may be meant.
Fields nearest_of_each_concept(Binder& binder, const Fields& columns, EntityId anchor) {
  const auto nearer = [&](const Field& left, const Field& right) {
    const auto distance = binder.paths.distance(anchor, *left.entity);
    return distance && distance < binder.paths.distance(anchor, *right.entity) &&
           same_concept(binder, left, right);
  };
  Fields kept;
  for (const Field& column : columns) {
    const auto beats = [&](const Field& other) { return nearer(other, column); };
    if (std::ranges::none_of(columns, beats)) kept.push_back(column);
  }
  if (kept.size() != 1 || is_display(binder, kept.front())) return kept;
  std::vector<std::string> names = binder.member(kept.front())->aliases;
  names.push_back(binder.member(kept.front())->name);
  for (const std::string& name : names) {
    for (const Sense& sense : binder.vocabulary.senses(name)) {
      const Field other{sense.entity, sense.index};
      if (sense.kind == Sense::Kind::member && binder.paths.reaches_one(anchor, sense.entity) &&
          binder.member(other)->type == Type::text && nearer(other, kept.front())) {
        return {other, kept.front()};
      }
    }
  }
  return kept;
}

// A foreign key holds the same value as the key that it refers to, and needs no join.
void drop_referenced_keys(Binder& binder, Fields& columns, EntityId from) {
  const Fields all = columns;
  const auto table = [&](EntityId entity) {
    return binder.lens.entities[entity].role_of.value_or(entity);
  };
  std::erase_if(columns, [&](const Field& key) {
    return key.entity != from &&
           std::ranges::any_of(binder.lens.joins, [&](const lens::Join& join) {
             const auto refers = [&](const Field& other) {
               return other.entity == join.left &&
                      join.left_columns == std::vector{binder.member(other)->column};
             };
             return table(join.right) == table(*key.entity) &&
                    join.right_columns == std::vector{binder.member(key)->column} &&
                    binder.paths.reaches_one(from, join.left) && std::ranges::any_of(all, refers);
           });
  });
}

// "live in X": whether the way to a column starts with the link that the verb before X names.
bool lies_past_verb(Binder& binder, EntityId from, const Field& column, const Node& value) {
  const auto& paths = binder.paths.between(from, *column.entity);
  if (paths.empty() || paths[0].empty()) return false;
  return std::ranges::any_of(binder.lattice, [&](const Span& span) {
    return span.end + 1 == value.begin && std::ranges::any_of(span.senses, [&](const Sense& sense) {
             return sense.kind == Sense::Kind::verb && sense.index == paths[0][0].join;
           });
  });
}

// A thing is "from" the place of the firm that made it, but is not "in" that place.
bool is_place_of_another(Binder& binder, EntityId thing, const Field& column) {
  const lens::Entity& holder = binder.lens.entities[*column.entity];
  return column.entity != thing && is_party(holder) && !is_party(binder.lens.entities[thing]) &&
         !is_display(binder, column) &&
         std::ranges::any_of(holder.members, [](const lens::Member& member) {
           return text::name_words(member.name).ends_with("name");
         });
}

Fields likely_columns(Binder& binder, Fields columns, const Node& value, const Near& near) {
  std::ranges::sort(columns, {},
                    [](const Field& column) { return std::pair(column.entity, column.member); });
  columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
  if (near.empty()) return columns;
  const auto anchor = std::ranges::find_if(near, [&](EntityId entity) {
    return std::ranges::any_of(columns, [&](const Field& column) {
      return binder.paths.reaches_one(entity, *column.entity);
    });
  });
  const EntityId from = anchor != near.end() ? *anchor : near.front();
  if (anchor == near.end()) binder.cost += far_value_cost;
  prefer(columns, [&](const Field& column) {
    return binder.paths.distance(from, *column.entity).has_value();
  });
  prefer(columns,
         [&](const Field& column) { return binder.paths.reaches_one(from, *column.entity); });
  prefer(columns, [&](const Field& column) {
    return binder.member(column)->dimension || is_display(binder, column);
  });
  drop_referenced_keys(binder, columns, from);
  prefer(columns, [&](const Field& column) { return lies_past_verb(binder, from, column, value); });
  columns = nearest_of_each_concept(binder, columns, from);
  for (Field& column : columns) {
    if (binder.paths.reaches_one(from, *column.entity)) column.via = {from};
  }
  return columns;
}

// What is said of a role is of the role's own row, but "the mentor of Ann" is not Ann. Where no
// role is named, none is meant.
void settle_roles(Binder& binder, Fields& columns, const Near& near, bool possessive) {
  const auto original = near.empty() ? std::nullopt : original_of(binder.lens, near.front());
  const auto is_possessor = [&](const Field& column) {
    return possessive && is_display(binder, column) &&
           binder.paths.reaches_one(*original, near.front());
  };
  for (Field& column : columns) {
    const bool of_original = original && column.entity == original;
    if (of_original && !is_possessor(column) && binder.lens.entities[near.front()].role_of)
      column.entity = near.front();
  }
  prefer(columns, [&](const Field& column) {
    return original && column.entity == near.front() && !is_possessor(column);
  });
  prefer(columns, [&](const Field& column) { return !original_of(binder.lens, *column.entity); });
}

// "from" and "to" pick the column or the role that is named for that end of a journey.
void follow_direction(const Binder& binder, const std::string& lead, Fields& columns) {
  if (lead != "from" && lead != "to") return;
  const auto is_that_end = [&](const std::string& name) { return journey_end(name) == lead; };
  Fields at_that_end;
  for (const Field& column : columns) {
    if (is_that_end(binder.member(column)->name)) at_that_end.push_back(column);
    for (EntityId role = 0; role < binder.lens.entities.size(); ++role) {
      const lens::Entity& copy = binder.lens.entities[role];
      if (copy.role_of == column.entity && is_that_end(copy.role))
        at_that_end.push_back({role, column.member});
    }
  }
  if (!at_that_end.empty()) columns = at_that_end;
}

// An ordinary word before a noun is a value only of that noun's own columns: "new members".
void keep_own_columns(const Binder& binder, Fields& columns, const Near& near) {
  std::erase_if(columns, [&](const Field& column) {
    return near.empty() || column.entity != near.front() || is_display(binder, column);
  });
}

}  // namespace

bool is_display(const Binder& binder, const Field& field) {
  return binder.lens.entities[*field.entity].display == field.member;
}

bool holds(const Binder& binder, const Field& field, const StoredValue& value) {
  const auto table = [&](EntityId entity) {
    return binder.lens.entities[entity].role_of.value_or(entity);
  };
  return field.entity && field.member == value.member &&
         table(*field.entity) == table(value.entity);
}

bool holds(const Binder& binder, const Field& field, const Node& item) {
  return std::ranges::any_of(item.span->values,
                             [&](const StoredValue& value) { return holds(binder, field, value); });
}

Fields columns_holding(const Binder& binder, const Items& items) {
  Fields columns;
  for (const StoredValue& value : items.front()->span->values) {
    const Field column{value.entity, value.member};
    const auto held = [&](const Node* item) { return holds(binder, column, *item); };
    if (std::ranges::count(columns, column) == 0 && std::ranges::all_of(items, held)) {
      columns.push_back(column);
    }
  }
  return columns;
}

Field display_of(const Binder& binder, Field entity) {
  entity.member = binder.lens.entities[*entity.entity].display;
  if (!entity.member) throw Misread{};
  return entity;
}

Field column_of_bare(Binder& binder, const Node& test, const Items& items, const Near& near) {
  Fields columns = columns_holding(binder, items);
  if (test.category == Category::modifier && items.front()->category == Category::plain_value) {
    keep_own_columns(binder, columns, near);
  }
  // A client is not female by having a female agent.
  std::erase_if(columns, [&](const Field& column) {
    return !near.empty() && column.entity != near.front() && holds_sex(*binder.member(column)) &&
           std::ranges::count(binder.mentioned, near.front()) > 0 &&
           !binder.paths.reaches_one(near.front(), *column.entity);
  });
  if (const Node* event = test.part(Category::event)) {
    std::erase_if(columns, [&](const Field& column) {
      return std::ranges::none_of(event->span->senses, [&](const Sense& sense) {
        return sense.entity == column.entity && sense.index == column.member;
      });
    });
  }
  const bool quoted = items.front()->category == Category::quoted;
  if (columns.empty() && quoted && !near.empty()) {
    const Fields of_first = columns_holding(binder, {items.front()});
    if (!of_first.empty()) {
      columns = of_first;
    } else {
      Field display = display_of(binder, {near.front()});
      if (is_numeric(type_of(binder, display))) throw Misread{};
      return display;
    }
  }
  // What things are "by", "of" or "from" is not their own name, nor is what "does" have them.
  const std::size_t before = std::max<std::size_t>(items.front()->begin, 1) - 1;
  const std::string& lead = binder.sentence.words[before].text;
  const bool relates =
      (is_preposition(lead) || is_any(lead, {"do", "does", "did"})) && before > 0 &&
      binder.sentence.words[before - 1].text != binder.sentence.words[before - 1].singular;
  if (relates && !near.empty() && !original_of(binder.lens, near.front()) &&
      std::ranges::count(binder.mentioned, near.front()) > 0) {
    prefer(columns, [&](const Field& column) {
      return column.entity != near.front() || !is_display(binder, column);
    });
  }
  settle_roles(binder, columns, near,
               lead == "of" || lead == "for" || test.category == Category::modifier);
  if (test.category != Category::modifier)
    follow_direction(binder, word_before(binder.sentence, items.front()->begin), columns);
  Fields likely = likely_columns(binder, columns, *items.front(), near);
  if (lead == "in" && near.size() > 1 && likely.size() == 1 && near.front() != near.back() &&
      is_place_of_another(binder, near.front(), likely[0])) {
    if (columns.size() > 1)
      std::erase_if(columns, [&](const Field& other) { return other.entity == likely[0].entity; });
    likely = likely_columns(binder, columns, *items.front(), {near.back()});
  }
  return binder.choose(items.front()->span, likely);
}

}  // namespace dst::read
