// Tests, as the printer spells them. A Scope holds them in order, and nothing else.
#include <algorithm>

#include "language/en/names.h"
#include "read/formal/verbatim.h"

namespace dst::read {
namespace {

void give_one(Build& build, Test test, int strain = 0) {
  build.give(Scope{{std::move(test)}}, strain);
}

void tests_in_turn(Build& build, const Scope& first, const Scope& rest) {
  Scope all = first;
  all.tests.insert(all.tests.end(), rest.tests.begin(), rest.tests.end());
  build.give(std::move(all));
}

template <class Node>
void node_of(Build& build, const Scope* said) {
  give_one(build, {Node{said != nullptr ? said->tests : Tests{}}});
}

void unless(Build& build, const Scope& said, const Label* denied) {
  give_one(build, denied != nullptr ? Test{query::Not{said.tests[0]}} : said.tests[0]);
}

void compares(Build& build, const Exact& left, const Bound& sign, const Exact& right) {
  give_one(build, {query::Compare{left.value, sign.op, right.value}});
}

// Text that is stored in another spelling is for the everyday rules, which put it right.
bool is_misspelt(const Build& build, const Field& field, const std::string& text) {
  bool is_stored = false;
  for (const Span& span : build.context.lattice) {
    if (span.category != Category::quoted || span.typed != text) continue;
    for (const StoredValue& stored : span.values) {
      if (stored.entity != field.entity || stored.member != field.member) continue;
      if (stored.value == text) return false;
      is_stored = true;
    }
  }
  return is_stored;
}

void is_one_of(Build& build, const Rows& column, const Ask& literals) {
  query::OneOf test{column.field};
  Field shown = column.field;
  if (shown.entity && !shown.member) shown.member = build.lens.entities[*shown.entity].display;
  for (const Value& literal : literals.columns) {
    test.values.push_back(literal.as<query::Constant>()->text);
    if (is_misspelt(build, shown, test.values.back())) return;
  }
  give_one(build, {test}, 1);
  // A display is spoken of by its entity.
  if (shown != column.field) give_one(build, {query::OneOf{shown, test.values}});
}

void has_text(Build& build, const Rows& column, const Label& where, const Said& text) {
  using enum query::Matches::Part;
  const auto part = where == "starts" ? starts_with : where == "ends" ? ends_with : contains;
  give_one(build, {query::Matches{column.field, part, text->typed}});
}

void is_missing(Build& build, const Exact& exact) {
  give_one(build, {query::Missing{exact.value}});
}

// A reading has exact dates, so "the start of the month" is no period there.
void just_the_period(Build& build, const Said& said) {
  for (const calendar::Period& reading : said->period.readings) {
    if (has_exact_date(*said.span, reading)) build.give(Days{{{reading}}});
  }
}

// Any empty period would do.
void all_or_no_days(Build& build, const Label& which) {
  const calendar::Period none{calendar::Date(), calendar::Date()};
  build.give(Days{{{which == "all" ? calendar::Period{} : none}}});
}

void is_during(Build& build, const Rows& time, const Days& days) {
  give_one(build, {query::During{time.field, days.stretches[0].period}});
}

void named_term(Build& build, const Said& said) {
  for (const Sense& sense : said->senses) {
    const bool is_term = sense.kind == Sense::Kind::term || sense.kind == Sense::Kind::term_thing;
    if (is_term && said->typed == term_words(build.lens.terms[sense.index]))
      give_one(build, {query::Term{sense.index}});
  }
}

void term_by_way_of(Build& build, const Scope& said, const Rows& stop) {
  query::Term term = *said.tests[0].as<query::Term>();
  term.via.push_back(*stop.field.entity);
  give_one(build, {term});
}

Test all_said(const Scope* said) { return said != nullptr ? query::all_of(said->tests) : Test{}; }

void some_row(Build& build, const Rows& rows, const Scope* said) {
  if (rows.field.entity && !rows.field.member)
    give_one(build, {query::Some{rows.field, all_said(said)}});
}

void every_row(Build& build, const Rows& rows, const Scope& holds, const Scope* among) {
  if (rows.field.entity && !rows.field.member)
    give_one(build, {query::Every{rows.field, all_said(among), all_said(&holds)}});
}

void is_among(Build& build, const Rows& column, const Ask& ask) {
  if (const std::optional<Query> inner = verbatim_query(build, ask, query::Standing::inner))
    give_one(build, {query::Among{column.field, *inner}});
}

}  // namespace

bool has_exact_date(const Span& span, const calendar::Period& period) {
  const std::optional<calendar::Date> bound = period.from ? period.from : period.until;
  return bound && span.typed.find(calendar::iso_date(*bound)) != std::string::npos;
}

Constructors verbatim_test_constructors() {
  return {{"in_turn", tests_in_turn},
          {"all_hold", node_of<query::All>},
          {"any_holds", node_of<query::Any>},
          {"hold_together", node_of<query::Together>},
          {"unless", unless},
          {"compares", compares},
          {"is_one_of", is_one_of},
          {"has_text", has_text},
          {"is_missing", is_missing},
          {"just_days", just_the_period},
          {"just_days", all_or_no_days},
          {"is_during", is_during},
          {"named_term", named_term},
          {"by_way_of", term_by_way_of},
          {"some_row", some_row},
          {"every_row", every_row},
          {"is_among", is_among}};
}

}  // namespace dst::read
