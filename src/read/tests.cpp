#include "read/tests.h"

#include <algorithm>

#include "base/strings.h"
#include "read/calendar.h"
#include "read/comparisons.h"
#include "read/filters.h"
#include "read/nouns.h"
#include "read/value_tests.h"
#include "text/words.h"

namespace dst::read {
namespace {

using Kind = Filter::Kind;

// "March and April 2024", "2024, excluding March": a month with no year takes the one stated.
text::Period with_stated_year(const Binder& binder, const Span& span, text::Period period) {
  const Span* nearest = nullptr;
  const auto gap = [&](const Span& other) {
    return other.begin >= span.end ? 2 * (other.begin - span.end)
                                   : 2 * (span.begin - other.end) + 1;
  };
  for (const Span& other : binder.lattice) {
    const bool apart = other.begin >= span.end || other.end <= span.begin;
    if (other.category != Category::period || !apart || other.period.yearless ||
        other.period.readings.size() != 1) {
      continue;
    }
    if (nearest == nullptr || gap(other) < gap(*nearest)) nearest = &other;
  }
  if (nearest == nullptr) return period;
  const text::Period& stated = nearest->period.readings.front();
  const auto year = [](const text::Period& of) { return year_of(of.from ? *of.from : *of.until); };
  // "March compared with last year" states no year for March.
  const bool relative = binder.sentence.words[nearest->end - 1].text == "year";
  if (relative && std::ranges::any_of(binder.sentence.words, [](const Word& word) {
        return word.text.starts_with("compare") || word.text == "vs" || word.text == "versus";
      })) {
    return period;
  }
  return shifted(period, 12 * (year(stated) - year(period)));
}

text::Period period_of(Binder& binder, const Node& node) {
  const Span& span = *node.span;
  const auto is_longer = [&](const Span& other) {
    return other.category == Category::period && other.covers(span) && other.size() > span.size();
  };
  if (std::ranges::any_of(binder.lattice, is_longer)) throw Misread{};
  if (span.period.readings.empty()) {
    throw Misread{in_quotes(binder.typed(node)) + " is not a date, or a range that runs forward."};
  }
  const text::Period period = binder.choose(&span, span.period.readings);
  return span.period.yearless ? with_stated_year(binder, span, period) : period;
}

Filter dated_test(Binder& binder, const Node& test, const Near& near) {
  Field time;
  if (const Node* event = test.part(Category::event)) time = event_time(binder, *event, near);
  if (const Node* attribute = test.part(Category::attribute)) {
    time = field_of(binder, *attribute, near);
    // "by month in 2024" is a breakdown and a period.
    const bool stated = test.part(Category::be) != nullptr;
    if (time.bucket != plan::Bucket::none && !stated) throw Misread{};
    time.bucket = plan::Bucket::none;
  }
  const bool of_years = holds_years(binder, time);
  if (!is_time(type_of(binder, time)) && !of_years) throw Misread{};

  if (const Node* weekdays = test.part(Category::weekdays)) {
    if (of_years) throw Misread{};
    time.bucket = plan::Bucket::weekday;
    Filter filter{.kind = Kind::one_of, .field = time};
    for (const Node* weekday : weekdays->items()) {
      for (const std::string& day : split(weekday->detail, ',')) filter.values.push_back(day);
    }
    return filter;
  }
  std::vector<Filter> filters;
  for (const Node* item : test.part(Category::periods)->items()) {
    const text::Period period = period_of(binder, *item);
    filters.push_back(of_years ? year_test(time, period)
                               : Filter{.kind = Kind::period, .field = time, .period = period});
  }
  return combined(Kind::any, filters);
}

// "whose first visit was in May": there is one in May, and none before it.
Filter first_or_last_test(Binder& binder, const Node& test, const Near& near) {
  const Meaning end = test.part(Category::superlative)->meaning;
  const Node& thing = *test.part(Category::thing);
  const std::vector<const Node*> periods = test.part(Category::periods)->items();
  const Field rows{entity_of(binder, thing)};
  const bool is_theirs =
      binder.first_word(test) == "whose" ||
      is_any(word_before(binder.sentence, test.part(Category::superlative)->begin),
             {"their", "its"});
  if (!is_theirs || !is_temporal(end) || periods.size() > 1 || thing.span == nullptr ||
      thing.span->category != Category::entity || near.empty() ||
      binder.paths.reaches_one(near.front(), *rows.entity))
    throw Misread{};
  const text::Period period = period_of(binder, *periods.front());
  const text::Period beyond = end == Meaning::latest ? text::Period{.from = period.until}
                                                     : text::Period{.until = period.from};
  const auto any_in = [&](const text::Period& days) {
    return linked_to(rows, {{.kind = Kind::period, .period = days}});
  };
  std::vector<Filter> filters{any_in(period)};
  if (beyond.from || beyond.until) filters.push_back(negated(any_in(beyond)));
  const bool of_parent =
      near.front() != near.back() && binder.paths.reaches_one(near.back(), near.front());
  return of_parent ? linked_to({near.front()}, filters) : combined(Kind::all, filters);
}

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

// "opened and closed in May" dates both.
Filter dated_tests(Binder& binder, const Node& test, const Near& near) {
  if (std::ranges::count(test.parts, Category::event, &Node::category) < 2)
    return dated_test(binder, test, near);
  Node second = test;
  second.parts.erase(second.parts.begin());
  return combined(Kind::all, {dated_test(binder, test, near), dated_test(binder, second, near)});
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

Filter year_test(const Field& field, const text::Period& period) {
  std::vector<Filter> bounds;
  const auto bound = [&](text::Date date, plan::Comparison op) {
    const text::Period rest_of_year{date, shifted({date}, 12).from};
    if (bucket_of(rest_of_year) != plan::Bucket::year) throw Misread{};
    bounds.push_back({Kind::compare, field, op, {std::to_string(year_of(date))}});
  };
  if (period.from) bound(*period.from, plan::Comparison::at_least);
  if (period.until) bound(*period.until, plan::Comparison::less);
  if (bucket_of(period) != plan::Bucket::year) return combined(Kind::all, bounds);
  return {.kind = Kind::one_of, .field = field, .values = bounds.front().values};
}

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
