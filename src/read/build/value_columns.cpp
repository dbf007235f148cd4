#include "read/build/value_columns.h"

#include <algorithm>

#include "base/lists.h"
#include "language/en/traits.h"
#include "lens/links/graph.h"
#include "read/build/values.h"
#include "read/meaning/scopes.h"

namespace dst::read {
namespace {

using Fields = std::vector<Field>;

constexpr int unstored_name_strain = 4;

Words names_of_column(const Build& build, const Field& column) {
  Words names{text::name_words(build.member(column)->name)};
  for (const std::string& alias : build.member(column)->aliases)
    names.push_back(text::name_words(alias));
  return names;
}

// With each role of their entities.
Fields columns_holding(const Build& build, const Literals& values) {
  const auto graph = lens::graph_of(build.lens);
  Fields columns;
  std::vector<bool> has_column(build.lens.entities.size());
  for (const Span* item : values.spans) {
    for (const StoredValue& value : item->values) {
      const auto fits = [&](const Span* other) {
        return other == item || holds(build, {value.entity, value.member}, *other) ||
               (other->category == Category::quoted && other->values.empty());
      };
      if (!std::ranges::all_of(values.spans, fits)) continue;
      const auto take = [&](EntityId id) {
        const Field column{id, value.member};
        has_column[id] ? add_once(columns, column) : columns.push_back(column);
        has_column[id] = true;
      };
      take(value.entity);
      std::ranges::for_each(graph->roles[value.entity], take);
    }
  }
  return columns;
}

// A foreign key holds the same value as the key that it refers to, and needs no join.
void drop_referenced_keys(Build& build, Fields& columns, EntityId from) {
  const Fields all = columns;
  const auto graph = lens::graph_of(build.lens);
  std::erase_if(columns, [&](const Field& key) {
    const auto leads_to_key = [&](const lens::Step& step) {
      const lens::Join& join = build.lens.joins[step.join];
      const auto refers = [&](const Field& other) { return starts_from(build, join, other); };
      return join.right == key.entity && join.right_columns.size() == 1 &&
             join.right_columns[0] == build.member(key)->column &&
             reaches_one(build, from, join.left) && std::ranges::any_of(all, refers);
    };
    return key.entity != from && std::ranges::any_of(graph->steps[*key.entity], leads_to_key);
  });
}

// Where a nearer column of the concept lacks the value, either may be meant.
Fields nearest_of_each_concept(Build& build, const Fields& columns, EntityId from) {
  const auto is_nearer = [&](const Field& left, const Field& right) {
    return link_strain(build, from, *left.entity) < link_strain(build, from, *right.entity) &&
           are_one_concept(build, left, right);
  };
  Fields kept;
  for (const Field& column : columns) {
    if (std::ranges::none_of(columns, [&](const Field& other) { return is_nearer(other, column); }))
      kept.push_back(column);
  }
  if (kept.size() != 1 || is_display(build, kept.front())) return kept;
  for (const std::string& name : names_of_column(build, kept.front())) {
    for (const Sense& sense : build.context.vocabulary.senses(name)) {
      const Field other{sense.entity, sense.index};
      if (sense.kind == Sense::Kind::member && reaches_one(build, from, sense.entity) &&
          build.member(other)->type == Type::text && is_nearer(other, kept.front()))
        return {other, kept.front()};
    }
  }
  return kept;
}

// What the verb or the preposition before a value says of its column.
void follow_lead(Build& build, Fields& columns) {
  const Subject& subject = build.subject;
  const EntityId from = *subject.entity;
  const auto entity = [&](const Field& column) -> const lens::Entity& {
    return build.lens.entities[*column.entity];
  };
  if (subject.kind == Subject::Kind::deed && subject.key) {
    std::erase_if(columns, [&](const Field& column) {
      return column != Field{subject.key->entity, subject.key->member};
    });
  }
  if (subject.lead == "from" || subject.lead == "to") {
    prefer(columns, [&](const Field& column) {
      return reaches_one(build, from, *column.entity) &&
             (journey_end(build.member(column)->name) == subject.lead ||
              journey_end(entity(column).role) == subject.lead);
    });
  }
  if (subject.toward && !subject.lead.empty() && subject.lead != "doer") {
    prefer(columns, [&](const Field& column) {
      return reaches_one(build, *subject.toward, *column.entity);
    });
  }
  // What things are "by", "of" or "from" is not their own name.
  const bool relates = !subject.lead.empty() && subject.kind != Subject::Kind::deed &&
                       !subject.key &&
                       (subject.kind == Subject::Kind::rows || subject.lead == "has");
  if (relates)
    prefer(columns, [&](const Field& column) {
      return column.entity != from || !is_display(build, column);
    });
}

}  // namespace

bool are_one_concept(const Build& build, const Field& left, const Field& right) {
  const auto table = [&](const Field& column) {
    return build.lens.entities[*column.entity].role_of.value_or(*column.entity);
  };
  if (table(left) == table(right)) return left.member == right.member;
  if (is_display(build, left) || is_display(build, right)) return false;
  const Words ours = names_of_column(build, left);
  return std::ranges::find_first_of(ours, names_of_column(build, right)) != ours.end();
}

std::vector<Strained<Field>> columns_of_value(Build& build, const Literals& values, Label place) {
  Fields columns = columns_holding(build, values);
  const Subject& subject = build.subject;
  const auto is_role = [&](const Field& column) {
    return build.lens.entities[*column.entity].role_of.has_value();
  };
  const auto is_category = [&](const Field& column) {
    return build.member(column)->dimension || is_display(build, column);
  };
  std::vector<Strained<Field>> found;
  if (!subject.entity) {
    std::erase_if(columns, is_role);
    for (const Field& column : columns) found.push_back({column, is_category(column) ? 0 : 1});
    return found;
  }
  const EntityId from = *subject.entity;
  if (columns.empty() && values.spans.front()->category == Category::quoted) {
    const EntityId named = subject.toward.value_or(from);
    const Field name = subject.kind == Subject::Kind::deed && subject.key
                           ? *subject.key
                           : Field{named, build.lens.entities[named].display};
    if (name.member && build.member(name)->type == Type::text)
      found.push_back({name, unstored_name_strain});
    return found;
  }
  // With a category of its own, those that it does not lead to stand no chance.
  if (subject.lead.empty() && subject.kind != Subject::Kind::deed) {
    const auto is_own = [&](const Field& column) {
      return column.entity == from && is_category(column) && !is_display(build, column);
    };
    if (std::ranges::any_of(columns, is_own))
      std::erase_if(columns,
                    [&](const Field& column) { return !reaches_one(build, from, *column.entity); });
  }
  std::erase_if(columns, [&](const Field& column) {
    const bool is_own = column.entity == from || (subject.kind == Subject::Kind::figure &&
                                                  reaches_one(build, from, *column.entity));
    const bool is_linked =
        link_strain(build, from, *column.entity) || build.lens.entities[from].role_of;
    const bool is_remote = place == "own" && subject.kind == Subject::Kind::rows &&
                           link_strain(build, from, *column.entity) > 3 &&
                           !reaches_one(build, from, *column.entity);
    // A client is not female by having a female agent.
    return !is_linked || is_remote ||
           (place == "ordinary" && (!is_own || is_display(build, column))) ||
           (!is_own && holds_sex(*build.member(column)) &&
            !reaches_one(build, from, *column.entity));
  });
  // On a link from an entity to itself, the verb decides which side its object is on.
  if (subject.lead == "object" && subject.toward &&
      build.lens.entities[*subject.toward].role_of == from) {
    for (const Field& column : columns) {
      if (is_display(build, column) && (column.entity == from || column.entity == subject.toward))
        found.push_back({column});
    }
    if (!found.empty()) return found;
  }
  follow_lead(build, columns);
  prefer(columns, [&](const Field& column) { return reaches_one(build, from, *column.entity); });
  prefer(columns, [&](const Field& column) { return column.entity == from || !is_role(column); });
  prefer(columns, is_category);
  drop_referenced_keys(build, columns, from);
  if (place == "own")
    prefer(columns, [&](const Field& column) {
      return column.entity == from && !is_display(build, column);
    });
  for (const Field& column : nearest_of_each_concept(build, columns, from))
    found.push_back({column});
  return found;
}

}  // namespace dst::read
