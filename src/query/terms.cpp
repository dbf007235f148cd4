#include "query/terms.h"

#include <algorithm>

#include "base/lists.h"
#include "calendar/phrases/periods.h"
#include "query/days.h"
#include "query/fields.h"
#include "query/measures.h"
#include "query/stop.h"
#include "query/walk.h"

namespace dst::query {
namespace {

calendar::Period narrowed(calendar::Period days, const std::vector<Test>& tests,
                          const lens::Term& term) {
  for (const Test& test : conjuncts(tests)) {
    const auto* during = test.as<During>();
    if (during != nullptr &&
        (!during->time.entity || !term.about || during->time.entity == term.about->entity)) {
      days = overlap(days, during->period);
    }
  }
  return days;
}

bool reads_period(const lens::Lens& lens, const Query& query, const lens::Term& term) {
  const calendar::Period asked = narrowed({}, query.where, term);
  if (query.rows) return overlaps(asked, *term.period);
  return std::ranges::any_of(Measures(lens, query).all(), [&](const Measure& measure) {
    calendar::Period read = narrowed(asked, measure.tests, term);
    if (!measure.moves.empty() || is_held(measure)) read.from.reset();
    return overlaps(read, *term.period);
  });
}

}  // namespace

Query with_terms_in_period(const lens::Lens& lens, const Query& asked,
                           std::vector<std::string>& notes) {
  Query query = asked;
  const auto drop = [&](Test& test) {
    const auto* used = test.as<Term>();
    if (used == nullptr) return true;
    const lens::Term& term = lens.terms[used->index];
    if (!term.period || reads_period(lens, asked, term)) return false;
    add_once(notes, "The definition of " + spoken(term.name) + " holds only " +
                        calendar::describe(*term.period) + ", so it was not applied.");
    test = {};
    return false;
  };
  // An inner Query is judged by what it reads itself, when its turn comes.
  walk(query, Overloaded{drop, [&](Query& inner) { return &inner == &query; },
                         [](Value& value) { return value.as<Per>() == nullptr; },
                         [](Field&) { return false; }});
  return query;
}

}  // namespace dst::query
