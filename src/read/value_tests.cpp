#include "read/value_tests.h"

#include <algorithm>
#include <functional>

#include "base/strings.h"
#include "read/comparisons.h"
#include "read/nouns.h"
#include "read/value_columns.h"
#include "text/spelling.h"
#include "text/unicode.h"

namespace dst::read {
namespace {

// A stored value of one column is seldom meant as a literal for another.
constexpr int foreign_value_cost = 25;

void add_value(Filter& filter, const std::string& value) {
  if (std::ranges::count(filter.values, value) == 0) filter.values.push_back(value);
}

void add_stored(Binder& binder, Filter& filter, const Node& item) {
  std::vector<StoredValue> found = item.span->values;
  std::erase_if(found,
                [&](const StoredValue& value) { return !holds(binder, filter.field, value); });
  const std::string typed = binder.typed(item);
  const auto narrow = [&](auto keep) {
    if (std::ranges::any_of(found, keep)) std::erase_if(found, std::not_fn(keep));
  };
  const bool quoted = item.category == Category::quoted;
  const std::string spelling = text::spelling_key(typed);
  const auto is_spelling = [&](const StoredValue& value) {
    return text::spelling_key(value.value) == spelling;
  };
  if (quoted) narrow(is_spelling);
  narrow([&](const StoredValue& value) { return text::fold(value.value) == text::fold(typed); });
  // Other accents than those typed make another word, but none at all may be the same one.
  if (!text::is_ascii(typed) && std::ranges::any_of(found, is_spelling)) {
    narrow([&](const StoredValue& value) {
      return is_spelling(value) || text::is_ascii(value.value);
    });
  }
  // The value guard knows whether several spellings are one value or several codes, and whether a
  // sign matters. It gets what was typed.
  const auto loses_marks = [&](const StoredValue& value) {
    return !value.other_name &&
           text::meaningful_marks(value.value) != text::meaningful_marks(typed);
  };
  if (quoted && std::ranges::all_of(found, loses_marks)) return add_value(filter, typed);
  if (std::ranges::count_if(found, is_spelling) > 1) {
    std::erase_if(found, is_spelling);
    add_value(filter, typed);
  }
  for (const StoredValue& value : found) {
    add_value(filter, value.value);
    if (value.other_name || (quoted && value.value != typed))
      binder.note(in_quotes(typed) + " was read as " + in_quotes(value.value) + ".");
  }
}

Filter one_of(Binder& binder, const Field& field, const Items& items) {
  Filter filter{.kind = Filter::Kind::one_of, .field = field};
  const Type type = type_of(binder, field);
  for (const Node* item : items) {
    const bool is_number = item->category == Category::number;
    if (is_number && is_count(binder, *item)) throw Misread{};
    if (type != Type::text &&
        !(is_numeric(type) ? is_number : item->category == Category::quoted)) {
      if (!holds(binder, field, *item)) throw Misread{};
    }
    if (holds(binder, field, *item)) {
      add_stored(binder, filter, *item);
      continue;
    }
    if (item->category == Category::plain_value) throw Misread{};
    const auto is_year = [&](const Span& span) {
      return span.category == Category::period && span.begin == item->begin &&
             span.end == item->end;
    };
    // "the spring term of 2024" names no term 2024.
    const bool is_dated = is_number && type == Type::text &&
                          word_before(binder.sentence, item->begin) == "of" &&
                          std::ranges::any_of(binder.lattice, is_year);
    // 'the author of "X"' is not called X, where X is known to be something else.
    const bool is_owner = item->category == Category::quoted && !item->span->values.empty() &&
                          word_before(binder.sentence, item->begin) == "of";
    if (item->category == Category::value || is_dated || is_owner)
      binder.cost += foreign_value_cost;
    if (is_number && (item->span->number.percent || !item->span->number.currency.empty())) {
      throw Misread{};
    }
    add_value(filter, is_numeric(type) ? item->span->number.value : binder.typed(*item));
  }
  return filter;
}

// "brand X": the display, or else another of the entity's columns that holds it.
Filter entity_test(Binder& binder, const Field& entity, const Items& items, bool display_only) {
  const lens::Entity& owner = binder.lens.entities[*entity.entity];
  Fields columns;
  for (lens::MemberId member = 0; member < owner.members.size(); ++member) {
    const Field column{entity.entity, member, {}, entity.via};
    if (holds(binder, column, *items.front())) columns.push_back(column);
  }
  prefer(columns, [&](const Field& column) { return is_display(binder, column); });
  if (display_only && (columns.empty() || !is_display(binder, columns.front())) &&
      items.front()->category != Category::quoted) {
    throw Misread{};
  }
  if (columns.empty() && items.front()->category == Category::number) throw Misread{};
  if (columns.empty()) return one_of(binder, display_of(binder, entity), items);
  return one_of(binder, binder.choose(items.front()->span, columns), items);
}

Filter attribute_test(Binder& binder, const Node& attribute, const Items& items, const Near& near) {
  const Field named = field_of(binder, attribute, near);
  // "whose mentor is Ann": the key stands for the row that it refers to.
  if (const auto referent = referent_of(binder, named);
      referent && !holds(binder, named, *items.front())) {
    const Field name = display_of(binder, *referent);
    if (holds(binder, name, *items.front())) return one_of(binder, name, items);
  }
  Fields columns{named};
  const bool unqualified = attribute.span != nullptr;
  if (unqualified && !holds(binder, named, *items.front())) {
    for (const Field& other : columns_holding(binder, items)) {
      const bool shares_name = std::ranges::any_of(attribute.span->senses, [&](const Sense& sense) {
        return sense.entity == other.entity && sense.index == other.member;
      });
      if (shares_name && !is_display(binder, other)) columns.push_back(other);
    }
  }
  if (columns.size() == 1) return one_of(binder, named, items);
  const int cost = binder.cost;
  Filter filter = one_of(binder, binder.choose(items.front()->span, columns), items);
  binder.cost = cost;
  return filter;
}

Items items_of(const Node& test) {
  Items items;
  for (const Node* part : test.parts) {
    if (part->category == Category::values || part->category == Category::literals) {
      for (const Node* item : part->items()) items.push_back(item);
    } else if (part->category == Category::value || part->category == Category::quoted ||
               part->category == Category::plain_value) {
      items.push_back(part);
    }
  }
  return items;
}

Filter bare_test(Binder& binder, const Node& test, const Items& items, const Near& near) {
  const Field column = column_of_bare(binder, test, items, near);
  const bool quoted = items.front()->category == Category::quoted;
  Filter filter{.kind = Filter::Kind::one_of, .field = column};
  for (const Node* item : items) {
    if (holds(binder, column, *item)) {
      add_stored(binder, filter, *item);
    } else {
      add_value(filter, quoted ? binder.typed(*item) : item->span->values.front().value);
    }
  }
  return filter;
}

}  // namespace

Filter value_test(Binder& binder, const Node& test, const Near& near) {
  const Items items = items_of(test);
  if (test.meaning == Meaning::named) {
    if (near.empty()) throw Misread{};
    return entity_test(binder, {near.front()}, items, false);
  }
  if (const Node* entity = test.part(Category::entity)) {
    const lens::Entity& named = binder.lens.entities[entity_of(binder, *entity)];
    const bool possessed =
        binder.sentence.words[entity->end - (entity->end == test.end ? 1 : 0)].text == "of";
    if (possessed && (named.role_of || names_people(named))) throw Misread{};
    // "a book that is not fiction" says what kind it is.
    const Node* is = test.part(Category::is);
    if (is != nullptr && is_any(binder.first_word(*is), {"that", "which", "who"}))
      binder.cost += foreign_value_cost;
    const bool follows_value = entity->begin > items.front()->begin;
    const bool as_is =
        test.part(Category::is) != nullptr || items.front()->category != Category::value;
    return entity_test(binder, field_of(binder, *entity, near), items, follows_value || !as_is);
  }
  const Node* attribute = test.part(Category::attribute);
  if (attribute == nullptr) attribute = test.part(Category::member);
  if (attribute == nullptr) return bare_test(binder, test, items, near);
  Filter filter = attribute_test(binder, *attribute, items, near);
  if (attribute->begin > items.front()->begin && !holds(binder, filter.field, *items.front()) &&
      items.front()->category != Category::quoted) {
    throw Misread{};
  }
  return filter;
}

}  // namespace dst::read
