#include "read/tests.h"

#include <algorithm>

#include "base/strings.h"
#include "read/comparisons.h"
#include "read/date_tests.h"
#include "read/filters.h"
#include "read/nouns.h"
#include "read/value_tests.h"
#include "text/words.h"

namespace dst::read {
namespace {

using Kind = Filter::Kind;

Filter term_test(Binder& binder, const Span& span) {
  const std::size_t term = binder.choose(&span, span.senses).index;
  binder.cite("term", binder.lens.terms[term].name);
  return {.kind = Kind::term, .term = term};
}

Filter flag_test(Binder& binder, const Node& flag, const Near& near) {
  const Sense& sense = flag.span->senses.front();
  const Field field =
      is_thing(flag) ? Field{sense.entity, sense.index} : field_of(binder, flag, near);
  if (!near.empty() && std::ranges::none_of(near, [&](EntityId entity) {
        return binder.paths.reaches_one(entity, *field.entity);
      })) {
    binder.cost += 5;
  }
  if (is_time(type_of(binder, field))) return {.kind = Kind::missing, .field = field};  // "unsent"
  const Filter set = type_of(binder, field) == Type::boolean
                         ? Filter{.kind = Kind::one_of, .field = field, .values = {"true"}}
                         : Filter{Kind::compare, field, plan::Comparison::greater, {"0"}};
  return sense.kind == Sense::Kind::opposite_flag ? negated(set) : set;
}

// To have no discount is also to have one of zero.
Filter lacks(const Binder& binder, const Field& field) {
  Filter missing{.kind = Kind::missing, .field = field};
  const Type type = type_of(binder, field);
  if (type == Type::boolean)
    return negated({.kind = Kind::one_of, .field = field, .values = {"true"}});
  if (!is_numeric(type) || is_identifier(binder.lens, *field.entity, *field.member)) return missing;
  return combined(Kind::any, {missing, {.kind = Kind::one_of, .field = field, .values = {"0"}}});
}

Filter missing_test(Binder& binder, const Node& test, const Near& near) {
  const Node* event = test.part(Category::event);
  const Field field = event != nullptr ? event_time(binder, *event, near)
                                       : field_of(binder, *test.part(Category::attribute), near);
  if (!field.member || field.bucket != plan::Bucket::none) throw Misread{};
  if (event != nullptr && !is_participle(binder.sentence.words[event->begin])) throw Misread{};
  const bool says_null = event == nullptr &&
                         (test.parts.front()->begin == test.begin ||
                          test.part(Category::be) != nullptr || binder.first_word(test) == "where");
  if (says_null) return {.kind = Kind::missing, .field = field};
  Filter filter = lacks(binder, field);
  const auto holds_it = [&](EntityId entity) {
    return binder.paths.reaches_one(entity, *field.entity);
  };
  if (near.empty() || std::ranges::any_of(near, holds_it)) return filter;
  // A basket has no discount when none of its lines has one.
  return negated(linked_to({field.entity}, {negated(filter)}));
}

Filter of_parts(Binder& binder, const Node& test, Kind kind, Near near) {
  const Node* list = test.part(Category::tests);
  std::vector<Filter> filters;
  for (const Node* part : list != nullptr ? list->items() : test.parts) {
    if (part->category == Category::thing) {
      filters = descriptions_of(binder, *part);
      // "excluding parcels to Rome", but not "excluding red parcels in May".
      const bool goes_on = part != test.parts.back();
      if (filters.empty() != goes_on) throw Misread{};
      near.insert(near.begin(), entity_of(binder, *part));
    } else if (part->category == Category::flag || part->category >= Category::test ||
               part->category == Category::term) {
      if (part->meaning == Meaning::among || part->meaning == Meaning::contrasted ||
          part->detail == "alone" || asks_for_both(*part)) {
        throw Misread{};
      }
      filters.push_back(test_of(binder, *part, near));
    }
  }
  return combined(kind, filters);
}

Filter positive_test(Binder& binder, const Node& test, const Near& near) {
  if (test.span != nullptr) {
    if (test.span->senses[0].kind == Sense::Kind::value_alias) {
      const StoredValue& kind = test.span->values.front();
      return {.kind = Kind::one_of, .field = {kind.entity, kind.member}, .values = {kind.value}};
    }
    const bool is_flag =
        test.span->category == Category::flag || test.span->senses[0].kind == Sense::Kind::flag;
    return is_flag ? flag_test(binder, test, near) : term_test(binder, *test.span);
  }
  switch (test.meaning) {
    case Meaning::valued:
    case Meaning::named:
      return value_test(binder, test, near);
    case Meaning::keyed: {
      const std::size_t noun = test.part(Category::entity)->begin;
      const std::string& article = binder.sentence.words[noun > 0 ? noun - 1 : 0].text;
      if (article == "a" || article == "an") throw Misread{};
      Field key = field_of(binder, *test.part(Category::entity), near);
      const lens::Entity& entity = binder.lens.entities[*key.entity];
      if (entity.key.size() != 1 || entity.members[entity.key[0]].type != Type::integer)
        throw Misread{};
      key.member = entity.key[0];
      return {.kind = Kind::one_of, .field = key, .values = {number_of(*test.parts.back()).value}};
    }
    case Meaning::dated:
      return dated_tests(binder, test, near);
    case Meaning::first_or_last:
      return first_or_last_test(binder, test, near);
    case Meaning::compared:
    case Meaning::ranged:
    case Meaning::against_average:
    case Meaning::against_field:
    case Meaning::against_rows:
      return comparison_test(binder, test, near);
    case Meaning::matched:
      return text_test(binder, test, near);
    case Meaning::missing:
      return missing_test(binder, test, near);
    case Meaning::present:
    case Meaning::happened:
      return negated(missing_test(binder, test, near));
    case Meaning::either:
      return of_parts(binder, test, Kind::any, near);
    case Meaning::together:
    case Meaning::contrasted:
      return of_parts(binder, test, Kind::all, near);
    case Meaning::negated:
    case Meaning::but_not:
      return negated(of_parts(binder, test, Kind::all, near));
    default:
      throw Misread{};
  }
}

}  // namespace

Filter test_of(Binder& binder, const Node& test, const Near& near) {
  Filter filter = positive_test(binder, test, near);
  const Node* is = test.part(Category::is);
  const bool denied =
      (test.meaning != Meaning::negated && test.part(Category::negation) != nullptr) ||
      (is != nullptr && is->meaning == Meaning::unequal);
  return denied ? negated(std::move(filter)) : filter;
}

std::vector<Filter> descriptions_of(Binder& binder, const Node& thing) {
  const Near near{entity_of(binder, thing)};
  std::vector<Filter> filters;
  const Node* rest = &thing;
  for (; rest->meaning == Meaning::modified; rest = rest->parts.back()) {
    filters.push_back(test_of(binder, *rest->parts.front(), near));
  }
  if (rest->span == nullptr) throw Misread{};
  if (rest->span->category == Category::term_thing) filters.push_back(test_of(binder, *rest, near));
  return filters;
}

bool asks_for_both(const Node& test) { return test.part(Category::both) != nullptr; }

}  // namespace dst::read
