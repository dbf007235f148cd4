#include "read/meaning/scopes.h"

#include <algorithm>

#include "base/lists.h"
#include "base/parse.h"
#include "base/strings.h"
#include "language/en/traits.h"
#include "lens/links/graph.h"
#include "query/expressions.h"
#include "query/fields.h"
#include "read/meaning/links.h"
#include "read/meaning/period_shifts.h"

namespace dst::read {
namespace {

bool leave_no_room(const query::Compare& floor, const query::Compare& ceiling) {
  const auto number = [](const query::Compare& test) {
    const auto* constant = test.right.as<query::Constant>();
    return constant != nullptr ? parse_number<double>(constant->text) : std::nullopt;
  };
  const bool are_bounds = floor.op != Comparison::less && floor.op != Comparison::at_most &&
                          ceiling.op <= Comparison::at_most;
  return are_bounds && floor.left == ceiling.left && number(floor) && number(ceiling) &&
         number(floor) > number(ceiling);
}

bool clash(const Test& left, const Test& right) {
  if (const auto* denial = left.as<query::Not>()) {
    const auto* some = right.as<query::Some>();
    return *denial->test == right ||
           (some != nullptr && *denial->test == Test{query::Some{some->rows, query::all_of({})}});
  }
  if (left.as<query::Compare>() && right.as<query::Compare>())
    return leave_no_room(*left.as<query::Compare>(), *right.as<query::Compare>());
  const auto* values = right.as<query::OneOf>();
  if (const auto* missing = left.as<query::Missing>())
    return values != nullptr && missing->value == Value{values->field};
  if (const auto* ours = left.as<query::OneOf>()) {
    return values != nullptr && ours->field == values->field &&
           std::ranges::find_first_of(ours->values, values->values) == ours->values.end();
  }
  const auto* ours = left.as<query::During>();
  const auto* theirs = right.as<query::During>();
  return ours != nullptr && theirs != nullptr && ours->time == theirs->time &&
         !calendar::overlaps(ours->period, theirs->period);
}

// "2024 revenue in May": a month with no year takes the one that is stated, and its place.
bool add_period(Build& build, std::vector<Days>& into, Days days) {
  for (Days& other : into) {
    if (other.time != days.time || other.stretches.empty() || days.stretches.empty()) continue;
    Days* months = other.stretches[0].yearless ? &other : &days;
    const Days year = months == &other ? days : other;
    if (!months->stretches[0].yearless || year.stretches.size() != 1 || year.excluded ||
        !lasts_a_year(year.stretches[0].period))
      continue;
    for (Stretch& stretch : months->stretches)
      stretch = in_year_of(build, stretch, year.stretches[0]);
    if (months->excluded) continue;
    other = *months;
    return true;
  }
  const auto is_apart = [&](const Days& other) {
    return other.time == days.time && !other.excluded && !days.excluded &&
           other.stretches.size() == 1 && days.stretches.size() == 1 &&
           !other.stretches[0].yearless && !days.stretches[0].yearless &&
           !calendar::overlaps(other.stretches[0].period, days.stretches[0].period);
  };
  if (std::ranges::any_of(into, is_apart)) return false;
  add_once(into, std::move(days));
  return true;
}

// "the top 3 cities with the most visits" is one ranking.
bool add_ranking(std::vector<Ranking>& into, const Ranking& more) {
  if (into.empty()) {
    into.push_back(more);
    return true;
  }
  const Degree counted = into[0].degree;
  if (into[0].by || !into[0].figure.empty() || more.degree.count || !counted.names.empty() ||
      counted.kind != Degree::Kind::size || !counted.descending)
    return false;
  into[0] = more;
  into[0].degree.count = counted.count;
  into[0].degree.cut = counted.cut;
  return true;
}

}  // namespace

Test denial_of(const Test& test) {
  const auto* denial = test.as<query::Not>();
  return denial != nullptr ? *denial->test : Test{query::Not{test}};
}

bool contradict(const Tests& tests) {
  return std::ranges::any_of(tests, [&](const Test& left) {
    return std::ranges::any_of(
        tests, [&](const Test& right) { return &left != &right && clash(left, right); });
  });
}

bool merge(Build& build, Scope& into, const Scope& more) {
  if (more.dated_rows) return false;
  // "clients in all shops" are in each one, but "the top client in all shops" need not be.
  const auto is_link = [](const Test& test) { return test.as<query::Some>() != nullptr; };
  if (more.is_in_all && into.ranking.empty() && std::ranges::any_of(more.tests, is_link))
    return false;
  into.is_in_all = into.is_in_all || more.is_in_all;
  for (const Test& test : more.tests) add_once(into.tests, test);
  for (Days days : more.days) {
    if (!days.time) days.time = into.time;
    if (!days.time && into.is_undated && days.use < Days::Use::now) return false;
    if (!add_period(build, into.days, std::move(days))) return false;
  }
  if (more.time && (more.is_verbs_time || !into.is_verbs_time)) {
    into.time = more.time;
    into.is_verbs_time = more.is_verbs_time;
  }
  if (!more.cases.empty() && !into.cases.empty()) {
    // Only a list that may mean "any" can be put out of the way.
    if (into.joined != Joined::by_and) return false;
    Tests each;
    for (const Scope& one : into.cases) each.push_back(query::all_of(one.tests));
    into.tests.push_back(any_of(each));
  }
  if (!more.cases.empty()) {
    into.cases = more.cases;
    into.joined = more.joined;
    into.is_versus = more.is_versus;
  }
  into.is_undated = into.is_undated || more.is_undated;
  into.is_tested_first = into.is_tested_first || (!more.groups.empty() && !into.tests.empty());
  for (const Rows& group : more.groups) add_once(into.groups, group);
  return (more.ranking.empty() || add_ranking(into.ranking, more.ranking[0])) &&
         !contradict(into.tests);
}

bool lies_behind_a_denial(Build& build, std::optional<EntityId> rows, const Scope& before,
                          const Scope& said) {
  const auto* denial = before.tests.empty() ? nullptr : before.tests.back().as<query::Not>();
  const auto* none = denial != nullptr ? denial->test->as<query::Some>() : nullptr;
  const auto* some = said.tests.empty() ? nullptr : said.tests.front().as<query::Some>();
  return none != nullptr && some != nullptr && rows &&
         leads_through(build, *rows, some->rows, *none->rows.entity);
}

std::optional<Tests> settled(Build& build, const Scope& scope, const Dated& dated) {
  if (!scope.groups.empty() || !scope.ranking.empty() || scope.dated_rows ||
      (scope.is_versus && !scope.cases.empty()))
    return std::nullopt;
  Tests tests = scope.tests;
  Tests each;
  for (Scope one : scope.cases) {
    for (Days& days : one.days) days.time = days.time ? days.time : scope.time;
    const std::optional<Tests> own = settled(build, one, dated);
    if (!own) return std::nullopt;
    each.push_back(one.denied ? Test{query::Not{query::all_of(*own)}} : query::all_of(*own));
  }
  if (scope.joined != Joined::both && !each.empty()) each = {any_of(each)};
  for (Test& test : query::conjuncts(each)) tests.push_back(std::move(test));
  for (const Days& days : scope.days) {
    if (!add_days(build, days, dated, tests)) return std::nullopt;
  }
  return contradict(tests) ? std::nullopt : std::optional(std::move(tests));
}

std::optional<Test> as_test(Build& build, const Scope& scope) {
  const Subject& subject = build.subject;
  if (!subject.entity && (!scope.days.empty() || !scope.cases.empty())) return std::nullopt;
  std::optional<Tests> tests = settled(
      build, scope, {subject.entity.value_or(0), subject.figure ? &*subject.figure : nullptr});
  if (!tests || tests->empty()) return std::nullopt;
  return query::all_of(std::move(*tests));
}

Test of_some_row(Build& build, const Subject& subject, const Test& test) {
  if (!subject.key || !subject.entity || subject.kind != Subject::Kind::rows) return test;
  const Field& key = *subject.key;
  const std::vector<Field> read = query::fields_read(test);
  const bool is_of_key = !read.empty() && std::ranges::count(read, key) == std::ssize(read);
  if (is_of_key || is_display(build, key) || query::identifies_row(build.lens, key)) return test;
  const Field own{key.entity, key.member, key.grain};
  return {query::Among{own, Query{subject.entity,
                                  true,
                                  {{{own}}},
                                  {},
                                  query::conjuncts({in_order(query::conjuncts({test}))})}}};
}

EntityId holder_of(Build& build, std::size_t term) {
  const lens::Term& defined = build.lens.terms[term];
  const std::vector<EntityId> read = query::entities_read(*defined.predicate);
  for (const EntityId entity : read) {
    const auto is_reached = [&](EntityId other) { return reaches_one(build, entity, other); };
    if (std::ranges::all_of(read, is_reached)) return entity;
  }
  return !read.empty() ? read.front() : defined.about.value_or(lens::Reference{}).entity;
}

std::optional<Field> key_of(const Subject& subject) {
  if (subject.key) return Field{subject.key->entity, subject.key->member, subject.key->grain};
  return subject.entity ? std::optional(Field{subject.entity}) : std::nullopt;
}

std::optional<Field> member_called(Build& build, EntityId entity, Label names) {
  for (const std::string& name : split(names, ',')) {
    std::vector<Sense> senses;
    for (const Sense& sense : build.context.vocabulary.senses(name)) {
      if (sense.entity == entity && sense.kind == Sense::Kind::member &&
          (sense.singular == name || !name.ends_with("ing")))
        senses.push_back(sense);
    }
    prefer(senses, [](const Sense& sense) { return sense.origin != Sense::Origin::last_word; });
    if (senses.size() == 1) return Field{entity, senses[0].index};
    if (!senses.empty()) return std::nullopt;
  }
  // A row that only gives a person a part has that person's age and height.
  if (has_text_display(build.lens.entities[entity])) return std::nullopt;
  for (const lens::Join* join : joins_from(build.lens, entity)) {
    if (join->right_is_one && is_bare_person(build.lens.entities[join->right]) &&
        join->right != entity)
      return member_called(build, join->right, names);
  }
  return std::nullopt;
}

bool is_measure(const Build& build, const Field& field) {
  return field.member && field.grain == Grain::none && is_amount(build.member(field)->type) &&
         !is_identifier(build.lens, *field.entity, *field.member) && !is_years(build, field) &&
         !build.member(field)->name.ends_with("_code");
}

std::optional<Value> metric_named_for(const Build& build, const Field& column) {
  if (!is_measure(build, column)) return std::nullopt;
  std::vector<Value> metrics;
  for (const std::string& name : names_of_summaries(*build.member(column))) {
    for (const Sense& sense : build.context.vocabulary.senses(name)) {
      if (sense.kind == Sense::Kind::metric && sense.entity == column.entity)
        add_once(metrics, Value{query::Metric{sense.entity, sense.index}});
    }
  }
  return metrics.size() == 1 ? std::optional(metrics[0]) : std::nullopt;
}

bool starts_from(const Build& build, const lens::Join& join, const Field& member) {
  return join.left == member.entity && join.left_columns.size() == 1 &&
         join.left_columns[0] == build.member(member)->column;
}

std::optional<Field> referent_of(const Build& build, const Field& key) {
  if (!key.member || key.grain != Grain::none || words_of(build.member(key)->name).size() != 1 ||
      text::fold(build.member(key)->name).ends_with("id"))
    return std::nullopt;
  for (const lens::Join* join : joins_from(build.lens, *key.entity)) {
    if (starts_from(build, *join, key)) return Field{join->right};
  }
  return std::nullopt;
}

std::optional<Field> namesake_category(Build& build, EntityId entity) {
  const lens::Entity& rows = build.lens.entities[entity];
  const std::optional<Field> column = member_called(build, entity, rows.name);
  const bool is_category = column && build.member(*column)->type == Type::text &&
                           words_of(build.member(*column)->name) == words_of(rows.name) &&
                           !query::identifies_row(build.lens, *column) &&
                           rows.members.size() == 2 && rows.key.size() == 1 &&
                           rows.members[rows.key[0]].type == Type::text;
  return is_category ? column : std::nullopt;
}

bool is_display(const Build& build, const Field& field) {
  return field.member && build.lens.entities[*field.entity].display == field.member;
}

}  // namespace dst::read
