#include "read/build/values.h"

#include <algorithm>

#include "base/lists.h"
#include "base/strings.h"
#include "language/en/traits.h"
#include "language/en/word_lists.h"
#include "lens/links/graph.h"
#include "query/types.h"
#include "read/build/value_columns.h"
#include "read/build/words.h"
#include "read/meaning/links.h"
#include "read/meaning/namesakes.h"
#include "read/meaning/scopes.h"
#include "text/spelling.h"
#include "text/unicode.h"

namespace dst::read {
namespace {

// A stored value of one column is seldom meant as a literal for another.
constexpr int foreign_value_strain = 16;
constexpr int unstored_strain = 4;

bool is_stored_in(const lens::Lens& lens, const Field& column, const StoredValue& value) {
  const auto table = [&](EntityId id) { return lens.entities[id].role_of.value_or(id); };
  return column.member == value.member && table(*column.entity) == table(value.entity);
}

std::vector<std::string> stored_texts(Build& build, const Field& column, const Span& item) {
  std::vector<StoredValue> found = item.values;
  std::erase_if(found,
                [&](const StoredValue& value) { return !is_stored_in(build.lens, column, value); });
  const std::string& typed = item.typed;
  const bool quoted = item.category == Category::quoted;
  const std::string spelling = text::spelling_key(typed);
  const auto is_spelling = [&](const StoredValue& value) {
    return text::spelling_key(value.value) == spelling;
  };
  if (quoted) prefer(found, is_spelling);
  prefer(found,
         [&](const StoredValue& value) { return text::fold(value.value) == text::fold(typed); });
  // Other accents than those typed make another word, but none at all may be the same one.
  if (!text::is_ascii(typed) && std::ranges::any_of(found, is_spelling))
    prefer(found, [&](const StoredValue& value) {
      return is_spelling(value) || text::is_ascii(value.value);
    });
  // The value guard knows whether several spellings are one value or several codes, and whether a
  // sign matters. It gets what was typed.
  const auto loses_marks = [&](const StoredValue& value) {
    return !value.other_name &&
           text::meaningful_marks(value.value) != text::meaningful_marks(typed);
  };
  if (quoted && std::ranges::all_of(found, loses_marks)) return {typed};
  std::vector<std::string> texts;
  if (std::ranges::count_if(found, is_spelling) > 1) {
    std::erase_if(found, is_spelling);
    texts.push_back(typed);
  }
  for (const StoredValue& value : found) {
    add_once(texts, value.value);
    if (value.other_name || (quoted && value.value != typed))
      build.note(in_quotes(typed) + " was read as " + in_quotes(value.value) + ".");
  }
  return texts;
}

bool is_a_year(const Build& build, const Span& number) {
  return std::ranges::any_of(build.context.lattice, [&](const Span& span) {
    return span.category == Category::period && span.covers(number);
  });
}

// Those on one side of a value, in the order that the lens or the enum gives them.
Words values_from(const lens::Member& member, const std::string& value, Comparison side) {
  const Words& order = member.order.empty() ? member.labels : member.order;
  const auto place = std::ranges::find(order, value);
  if (place == order.end()) return {};
  const bool is_upward = side == Comparison::greater || side == Comparison::at_least;
  const auto edge = place + (side == Comparison::greater || side == Comparison::at_most ? 1 : 0);
  return is_upward ? Words(edge, order.end()) : Words(order.begin(), edge);
}

std::optional<Strained<Scope>> one_of(Build& build, const Field& column, const Literals& values) {
  const Type type = query::type_of(build.lens, column).type;
  Strained<Scope> result;
  Tests each;
  for (const Span* item : values.spans) {
    const bool is_number = item->category == Category::number;
    query::OneOf test{column};
    if (holds(build, column, *item)) {
      test.values = stored_texts(build, column, *item);
      if (item->category != Category::quoted && is_a_year(build, *item)) result.strain += 3;
    } else if ((is_number && (item->number.percent || !item->number.currency.empty())) ||
               item->category == Category::plain_value ||
               (type != Type::text && !is_number && item->category != Category::quoted)) {
      return std::nullopt;
    } else {
      test.values = {is_number && is_numeric(type) ? item->number.value : item->typed};
      // "the spring term of 2024" names no term 2024.
      const bool is_foreign =
          !item->values.empty() || (is_number && type == Type::text && is_a_year(build, *item));
      result.strain += is_foreign ? foreign_value_strain : type == Type::text ? unstored_strain : 0;
    }
    if (!query::fits(type, test.values.front())) return std::nullopt;
    if (values.onwards) {
      if (!column.member) return std::nullopt;
      test.values = values_from(*build.member(column), test.values.front(), *values.onwards);
      if (test.values.empty()) return std::nullopt;
    }
    each.push_back({std::move(test)});
  }
  Scope& scope = result.meaning;
  // "male and female" leaves nobody out, so it asks for each.
  const bool is_each =
      values.joined == Joined::versus ||
      (values.joined == Joined::by_and && column.member && holds_sex(*build.member(column)));
  if (!is_each && values.joined != Joined::by_or) {
    scope.joined = values.joined;
    for (Test& test : each) scope.cases.push_back({{std::move(test)}});
    return result;
  }
  scope.tests = {any_of(each)};
  if (is_each) {
    const Field key =
        is_display(build, column) ? Field{.entity = column.entity, .via = column.via} : column;
    scope.groups = {{.field = key, .quantity = Rows::Quantity::each}};
  }
  return result;
}

// What a foreign key refers to, where it holds no such value itself: "whose mentor is Ann".
std::optional<Field> name_of_referent(const Build& build, const Field& key) {
  for (const lens::Join* join : joins_from(build.lens, *key.entity)) {
    if (starts_from(build, *join, key) && build.lens.entities[join->right].display)
      return Field{join->right, build.lens.entities[join->right].display};
  }
  return std::nullopt;
}

// Rows that a value picks out, with no word for its column.
void stored(Build& build, const Literals& values, const Label* place) {
  // "low sales" are not the sales of what is called low.
  if (place != nullptr && build.subject.kind == Subject::Kind::figure &&
      is_word_of_degree(text::fold(values.spans[0]->typed)))
    return;
  // In "were closed in May", the period is that of the closing, and "closed" is no state.
  if (is_dated_verb(build, *values.spans.back())) build.extra_strain += 6;
  std::vector<Strained<Field>> columns =
      columns_of_value(build, values, place != nullptr ? *place : Label());
  const auto entity_of = [](const Strained<Field>& column) { return *column.meaning.entity; };
  const std::vector<EntityId> samples = build.subject.entity
                                            ? std::vector<EntityId>()
                                            : keep_likely(build.context, columns, entity_of);
  for (const auto& [column, strain] : columns) {
    build.is_sample = std::ranges::count(samples, column.entity) > 0;
    if (auto test = one_of(build, column, values))
      build.give(Rows{.field = {column.entity},
                      .scope = std::move(test->meaning),
                      .named = true,
                      .by_value = true},
                 strain + (is_a_year(build, *values.spans[0]) ? 3 : 0));
  }
}

// "brand X": the display, or else another of the entity's columns that holds it.
void called(Build& build, const Rows& rows, const Literals& values, const Label* by_name) {
  const lens::Entity& entity = build.lens.entities[*rows.field.entity];
  const Span& first = *values.spans.front();
  std::vector<Field> columns;
  for (lens::MemberId member = 0; member < entity.members.size(); ++member) {
    if (holds(build, {rows.field.entity, member}, first))
      columns.push_back({rows.field.entity, member});
  }
  prefer(columns, [&](const Field& column) { return is_display(build, column); });
  if (columns.empty() || (by_name != nullptr && first.category == Category::quoted)) {
    if (!entity.display || (first.category == Category::number && by_name == nullptr)) return;
    columns = {{rows.field.entity, entity.display}};
  }
  const bool is_ordinary = first.category == Category::plain_value &&
                           on_the_same_words(build, first, Category::number) == nullptr;
  for (const Field& column : columns) {
    const bool is_other = !is_display(build, column);
    const auto test = is_other && is_ordinary ? std::nullopt : one_of(build, column, values);
    Rows named = rows;
    named.named = true;
    if (const auto plays = query::plays_role(build.lens, *rows.field.entity))
      std::erase(named.scope.tests, *plays);
    if (test && merge(build, named.scope, test->meaning))
      build.give(std::move(named), test->strain + (is_other ? 2 : 0));
  }
}

// "pay by card" says no more than the method of payment.
void by_means(Build& build, const Said& verb, const Rows& rows) {
  const auto* values =
      rows.scope.tests.size() == 1 ? rows.scope.tests[0].as<query::OneOf>() : nullptr;
  if (values == nullptr || date_of_first_word(build, *verb.span, *rows.field.entity)) return;
  const std::string plain = base_form(text::singular(text::fold(verb->typed)));
  const Words name = words_of(build.member(values->field)->name);
  if (plain.size() > 2 && name.size() > 1 && name[0] != plain && name[0].starts_with(plain))
    build.give(rows);
}

// "the city of Oslo" is Oslo, but "the mentor of Ann" is not Ann.
void no_role(Build& build, const Rows& rows) {
  if (!build.lens.entities[*rows.field.entity].role_of) build.give(rows);
}

// "invoice 7"
void numbered(Build& build, const Rows& rows, const Said& number, const Said* other) {
  const lens::Entity& entity = build.lens.entities[*rows.field.entity];
  // A number after a breakdown is no key.
  if (build.subject.lead == "by") return;
  if (entity.key.size() != 1 || !is_numeric(entity.members[entity.key[0]].type)) return;
  Literals numbers{{number.span}};
  if (other != nullptr) numbers.spans.push_back(other->span);
  const auto test = one_of(build, {rows.field.entity, entity.key[0]}, numbers);
  const auto is_stored = [&](const Span& span) {
    return span.covers(*number.span) &&
           std::ranges::count(span.values, rows.field.entity, &StoredValue::entity) > 0;
  };
  if (!test || std::ranges::any_of(build.context.lattice, is_stored)) return;
  Rows named = rows;
  named.named = true;
  if (merge(build, named.scope, test->meaning))
    build.give(std::move(named), is_a_year(build, *number.span) ? 6 : 0);
}

// "city Oslo"
void valued(Build& build, const Rows& column, const Literals& values, const Label* held) {
  if (!column.field.member || column.field.grain != Grain::none) return;
  const Field own{column.field.entity, column.field.member};
  give_values_test(build, own, values, held != nullptr,
                   [&](const Scope& scope, const Field& field, int strain) {
                     Rows rows{.field = {field.entity}, .named = true, .by_value = true};
                     if (field.entity == own.entity) {
                       rows.field.via = column.field.via;
                       rows.scope = column.scope;
                     }
                     if (merge(build, rows.scope, scope)) build.give(std::move(rows), strain);
                   });
}

}  // namespace

bool holds(const Build& build, const Field& column, const Span& value) {
  return std::ranges::any_of(
      value.values, [&](const StoredValue& one) { return is_stored_in(build.lens, column, one); });
}

void give_values_test(Build& build, const Field& column, const Literals& values, bool must_hold,
                      const std::function<void(Scope, const Field&, int)>& give) {
  const Span& first = *values.spans.front();
  std::vector<Field> columns{column};
  if (column.member && !holds(build, column, first)) {
    const std::optional<Field> name = name_of_referent(build, column);
    if (name && holds(build, *name, first)) {
      columns = {*name};
    } else if (must_hold && first.category != Category::quoted) {
      return;
    } else if (first.category != Category::quoted) {
      // Only a farther column of the same name holds it, so either may be meant.
      for (const StoredValue& value : first.values) {
        const Field other{value.entity, value.member};
        if (build.subject.entity && are_one_concept(build, column, other) &&
            reaches_one(build, *build.subject.entity, value.entity))
          add_once(columns, other);
      }
    }
  }
  for (const Field& one : columns) {
    if (auto test = one_of(build, one, values))
      give(std::move(test->meaning), one, columns.size() > 1 ? 0 : test->strain);
  }
}

Constructors value_constructors() {
  return {{"stored", stored},     {"called", called},     {"no_role", no_role},
          {"by_means", by_means}, {"numbered", numbered}, {"valued", valued}};
}

}  // namespace dst::read
