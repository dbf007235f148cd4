#include "read/build/rankings.h"

#include <algorithm>

#include "base/lists.h"
#include "language/en/traits.h"
#include "query/columns.h"
#include "query/fields.h"
#include "query/measures.h"
#include "query/stop.h"
#include "query/types.h"
#include "read/build/figures.h"
#include "read/build/finish.h"
#include "read/build/words.h"
#include "read/build/yardsticks.h"
#include "read/meaning/links.h"
#include "read/meaning/scopes.h"

namespace dst::read {
namespace {

using query::Function;
using Better = lens::Metric::Better;
using DegreeKind = Degree::Kind;

// "Best" is either way, unless the lens says which is better.
std::vector<Ranking> by_figure(const Build& build, Degree degree, const Figure& figure) {
  degree.names = {};
  if (degree.kind != DegreeKind::merit) return {{degree, std::nullopt, {figure}}};
  degree.kind = DegreeKind::size;
  std::vector<Ranking> ways;
  for (const Better better : {Better::higher, Better::lower}) {
    const Better known = better_of(build.lens, figure.value);
    Degree way = degree;
    way.descending = degree.descending == (better == Better::higher);
    if (known == better || known == Better::unknown) ways.push_back({way, std::nullopt, {figure}});
  }
  return ways;
}

void give_ranking(Build& build, Ranking ranking, int strain) {
  build.give(Scope{.ranking = {std::move(ranking)}}, strain);
}

void rank_by_figure(Build& build, const Degree& degree, const Ask& key) {
  const Figure* figure = sole_figure(key);
  const std::optional<int> strain =
      figure != nullptr ? figure_strain(build, *figure) : std::nullopt;
  if (!strain || figure->is_guessed || figure->scope.joined == Joined::both) return;
  const bool is_date = is_time(query::type_of(build.lens, figure->value).type);
  if (degree.kind == DegreeKind::time && !is_date) return;
  for (Ranking& ranking : by_figure(build, degree, *figure))
    give_ranking(build, std::move(ranking), *strain);
}

void rank_by_column(Build& build, const Degree& degree, const Rows& column) {
  const Subject& subject = build.subject;
  Field field = column.field;
  if (!field.entity && field.grain == Grain::none && subject.entity)
    field = own_date(build, *subject.entity).value_or(field);
  if (!field.member || field.grain != Grain::none || subject.kind != Subject::Kind::rows ||
      !key_of(subject))
    return;
  const bool is_date = is_time(build.member(field)->type) || is_years(build, field);
  if ((!is_date && !is_amount(build.member(field)->type)) || degree.kind == DegreeKind::frequency)
    return;
  if (degree.kind == DegreeKind::time && !is_date) return;
  const bool is_row = subject.entity && (!subject.key || is_display(build, *subject.key) ||
                                         query::identifies_row(build.lens, *subject.key) ||
                                         !build.member(*subject.key)->dimension);
  Degree way = degree;
  way.names = {};
  way.kind = degree.kind == DegreeKind::merit ? DegreeKind::size : degree.kind;
  if (subject.entity && reaches_one(build, *subject.entity, *field.entity) &&
      (is_row || !is_measure(build, field) || !is_quantity(*build.member(field)))) {
    if (!is_empty(column.scope)) return;
    // The "highest" rank may be the first.
    if (degree.kind == DegreeKind::merit || (holds_places(*build.member(field)) && !degree.is_one))
      give_ranking(build, {{.descending = !way.descending, .count = way.count}, Value{field}}, 0);
    return give_ranking(build, {way, Value{field}}, 0);
  }
  // Of several rows, it may be their total, their average or the one that goes furthest.
  std::vector<Function> functions{degree.descending ? Function::maximum : Function::minimum};
  if (is_measure(build, field) && degree.kind == DegreeKind::quantity) {
    functions = {Function::sum};
  } else if (is_measure(build, field) && !degree.is_one) {
    functions.insert(functions.begin(),
                     is_quantity(*build.member(field)) ? Function::sum : Function::average);
  }
  Rows values = column;
  values.field = field;
  for (const Function function : functions)
    give_ranking(build, {way, std::nullopt, {aggregate_of(values, function)}}, 1);
}

void rank_alone(Build& build, const Degree& degree) {
  if (degree.kind != DegreeKind::quantity && build.subject.kind == Subject::Kind::rows)
    give_ranking(build, {degree}, 0);
}

// "the 3 newest ...", "best selling ..."
void ranked(Build& build, const Rows& rows, const Degree& degree, const Shared& by) {
  // In "the most visits" and "the highest price", the noun is what a ranking goes by.
  const bool is_key = is_measure(build, rows.field) ||
                      (rows.field.member && is_time(build.member(rows.field)->type));
  if (!rows.scope.ranking.empty() || (degree.kind == DegreeKind::quantity && !by.held) ||
      (rows.named && !rows.plural && degree.kind == DegreeKind::size && degree.names.empty()))
    return;
  if (rows.field.member && !is_key && !degree.names.empty() &&
      member_called(build, *rows.field.entity, degree.names) == rows.field)
    return;
  Rows winners = rows;
  winners.scope.ranking = {{degree}};
  if (is_key && degree.kind != DegreeKind::frequency) {
    if (!degree.count || by.held) return;
    winners.scope.ranking[0].by = Value{rows.field};
  }
  if (const auto* figure = by.as<Ask>()) {
    winners.scope.ranking[0].degree.kind = DegreeKind::size;
    winners.scope.ranking[0].is_tentative = true;
    winners.scope.ranking[0].figure = figure->figures;
    if (rows.field.entity && !link_strain(build, figure->figures[0].entity, *rows.field.entity))
      return;
  }
  if (const auto* movement = by.as<Movement>()) winners.scope.ranking[0].movement = *movement;
  build.give(std::move(winners));
}

void unranked(Build& build, const Rows& rows) {
  if (rows.scope.ranking.empty()) build.give(rows);
}

// "the three brands with the lowest price"
void keeping(Build& build, const Rows& rows, const Said& number) {
  if (rows.scope.ranking.empty() || rows.scope.ranking[0].degree.count ||
      !(rows.plural || rows.is_uncountable))
    return;
  Rows few = rows;
  few.scope.ranking[0].degree.count = count_in(*number.span);
  if (few.scope.ranking[0].degree.count && !number->number.percent) build.give(std::move(few));
}

void with_ranking(Build& build, const Rows& rows) {
  if (!rows.scope.ranking.empty()) build.give(rows);
}

// The Degree that "by" finishes.
void pending(Build& build, const Rows& rows) {
  const std::vector<Ranking>& ranking = rows.scope.ranking;
  if (!ranking.empty() && !ranking[0].by && (ranking[0].figure.empty() || ranking[0].is_tentative))
    build.give(rows);
}

void ranked_by(Build& build, const Rows& rows, const Shared& key) {
  const Ranking& open = rows.scope.ranking.at(0);
  std::vector<Candidate> rankings;
  const Subject subject = subject_of(build.lens, share(rows));
  Build inner(build.context, subject, rankings);
  if (const auto* column = key.as<Rows>()) {
    rank_by_column(inner, open.degree, *column);
  } else if (Ask figure = *key.as<Ask>(); !figure.figures.empty()) {
    if (open.movement) figure.figures[0].movement = open.movement;
    rank_by_figure(inner, open.degree, figure);
  }
  for (const Candidate& one : rankings) {
    Rows winners = rows;
    winners.scope.ranking = one.meaning.as<Scope>()->ranking;
    build.give(std::move(winners), one.cost.strain);
  }
}

// What makes a thing common: the rows that the question names, else those that refer to it.
std::vector<Rows> by_frequency(Build& build, const Rows& rows) {
  std::vector<Rows> ways;
  const auto count = [&](Rows winners, EntityId entity, Tests tests) {
    winners.scope.ranking[0].figure = {
        {query::count_of(build.lens, entity), entity, {std::move(tests)}}};
    ways.push_back(std::move(winners));
  };
  for (const Test& test : rows.scope.tests) {
    const auto* some = test.as<query::Some>();
    if (some == nullptr || reaches_one(build, *rows.field.entity, *some->rows.entity)) continue;
    Rows winners = rows;
    std::erase(winners.scope.tests, test);
    count(winners, *some->rows.entity, query::conjuncts({*some->test}));
    return ways;
  }
  // The most popular kind of room is the most booked, and not the one that there are most of.
  const lens::Entity& entity = build.lens.entities[*rows.field.entity];
  const bool is_demand = rows.scope.ranking[0].degree.is_demand &&
                         (!rows.field.member || (!entity.time && !is_party(entity)));
  for (const EntityId happening : is_demand ? happenings_of(build, rows) : std::vector<EntityId>())
    count(rows, happening, {});
  if (!ways.empty()) return ways;
  // No key is commoner than another.
  if (rows.field.member && !query::identifies_row(build.lens, rows.field))
    count(rows, *rows.field.entity, {});
  if (const auto column =
          rows.field.member ? std::nullopt : namesake_category(build, *rows.field.entity)) {
    Rows kinds = rows;
    kinds.field = *column;
    return by_frequency(build, kinds);
  }
  for (const lens::Join& join : build.lens.joins) {
    if (!rows.field.member && join.right == rows.field.entity && !join.left_is_one)
      count(rows, join.left, {});
  }
  return ways;
}

// "the last customer who bought X" is the last to buy it.
void by_deed(Build& build, Rows rows, std::vector<Rows>& ways) {
  const Field time = *rows.scope.time;
  Ranking& ranking = rows.scope.ranking[0];
  if (time.entity == rows.field.entity) ranking.by = Value{time};
  const auto deed = std::ranges::find_if(rows.scope.tests, [&](const Test& test) {
    return test.as<query::Some>() != nullptr &&
           reaches_one(build, *test.as<query::Some>()->rows.entity, *time.entity);
  });
  if (!ranking.by && deed == rows.scope.tests.end()) return;
  if (!ranking.by) {
    const query::Some some = *deed->as<query::Some>();
    rows.scope.tests.erase(deed);
    ranking.figure = {
        {{query::Aggregate{ranking.degree.descending ? Function::maximum : Function::minimum,
                           *some.rows.entity, Value{time}}},
         *some.rows.entity,
         {query::conjuncts({*some.test})}}};
  }
  rows.scope.time.reset();
  ways.push_back(std::move(rows));
}

// The "best rated" have no rating of their own, and go by those of the rows that refer to them.
std::vector<Rows> by_average_rating(Build& build, const Rows& rows) {
  std::vector<Rows> ways;
  for (EntityId entity = 0; entity < build.lens.entities.size(); ++entity) {
    const std::optional<Field> rating = member_called(build, entity, "rating");
    if (!rating || !is_measure(build, *rating) || !reaches_one(build, entity, *rows.field.entity))
      continue;
    Ranking& ranking = ways.emplace_back(rows).scope.ranking[0];
    ranking.degree.names = {};
    ranking.figure = {aggregate_of({*rating}, Function::average)};
  }
  return ways;
}

// The best customer or month brings the most money, and so does the biggest customer.
bool is_judged_by_takings(const Build& build, const Rows& rows) {
  const Degree& degree = rows.scope.ranking[0].degree;
  if (degree.kind == DegreeKind::merit) return degree.descending;
  return degree.descending && degree.names.starts_with("size") && !rows.field.member &&
         (!rows.field.entity || is_party(build.lens.entities[*rows.field.entity]));
}

// "Which had more revenue, A or B?"
void which_of(Build& build, const Ask& figure, const Bound& sign, const Scope& choice,
              const Rows* kind) {
  Rows winners{.scope = {.ranking = {{{.descending = sign.op == Comparison::greater, .count = 1},
                                      std::nullopt,
                                      figure.figures}}}};
  if (sole_figure(figure) == nullptr ||
      !merge(build, winners.scope.ranking[0].figure[0].scope, choice))
    return;
  const auto* values = choice.tests.size() == 1 ? choice.tests[0].as<query::OneOf>() : nullptr;
  if (values != nullptr && values->values.size() > 1) {
    winners.field = values->field;
    if (is_display(build, winners.field)) winners.field.member.reset();
  } else if (choice.days.size() == 1 && choice.days[0].stretches.size() > 1) {
    winners.field.grain = common_grain(build, choice.days[0]);
    if (winners.field.grain == Grain::none) return;
  } else {
    return;
  }
  if (kind == nullptr ||
      (kind->field.entity == winners.field.entity && kind->field.member == winners.field.member))
    build.give(Ask{.topic = {winners}});
}

}  // namespace

std::vector<Rows> with_ranking_key(Build& build, const Rows& rows, const Figure* asked) {
  if (rows.scope.ranking.empty() || rows.scope.ranking[0].by ||
      !rows.scope.ranking[0].figure.empty())
    return {rows};
  const Degree degree = rows.scope.ranking[0].degree;
  std::vector<Rows> ways;
  const auto add = [&](Ranking ranking) {
    ways.emplace_back(rows).scope.ranking = {std::move(ranking)};
  };
  const bool is_of_reasons =
      rows.field.member && asked == nullptr && holds_reasons(*build.member(rows.field));
  if (is_of_reasons)
    build.assume(Default::counted,
                 text::plural(query::spoken(build.lens.entities[*rows.field.entity].name)));
  if ((degree.kind == DegreeKind::frequency || is_of_reasons) && rows.field.entity)
    return by_frequency(build, rows);
  if (rows.field.entity && (degree.kind == DegreeKind::time || !degree.names.empty())) {
    const std::optional<Field> field = degree.names.empty()
                                           ? own_date(build, *rows.field.entity)
                                           : member_called(build, *rows.field.entity, degree.names);
    // "The last customer who bought X" may be the last to buy.
    const bool may_be_of_deed = degree.names.empty() && rows.scope.time &&
                                rows.scope.time != field &&
                                (rows.scope.is_verbs_time || !degree.by_own_date);
    if (may_be_of_deed && degree.by_deed) by_deed(build, rows, ways);
    if (field && (!may_be_of_deed || degree.by_own_date) &&
        (!rows.field.member || !degree.names.empty()))
      add({degree, Value{*field}});
    if (!field && degree.names == "rating") return by_average_rating(build, rows);
    if (field || !degree.names.starts_with("size")) return ways;
  }
  if (degree.kind == DegreeKind::time) return ways;
  std::vector<Figure> figures;
  if (asked != nullptr) {
    figures = {{asked->value, asked->entity}};
    build.assume(Default::ranked_by_figure,
                 query::spoken(query::name_of(build.lens, asked->value)));
  } else if (degree.is_demand && !happenings_of(build, rows).empty()) {
    for (const EntityId happening : happenings_of(build, rows))
      figures.push_back({query::count_of(build.lens, happening), happening});
  } else if (const auto takings = takings_of(build, rows);
             takings && !rows.scope.ranking[0].movement && is_judged_by_takings(build, rows)) {
    figures = {*takings};
    build.assume(Default::ranked_by_takings,
                 query::spoken(query::name_of(build.lens, takings->value)));
  } else if (!rows.scope.ranking[0].movement) {
    figures = figures_to_offer(build, rows);
    build.extra_strain += 10;
    if (figures.size() < 2) build.refuse("Say what to rank them by.");
    if (figures.size() < 2) return ways;
  }
  for (Figure& figure : figures) {
    figure.movement = rows.scope.ranking[0].movement;
    for (Ranking& ranking : by_figure(build, degree, figure)) add(std::move(ranking));
  }
  return ways;
}

std::vector<Rows> without_ranking(Build& build, const Rows& rows) {
  if (rows.scope.ranking.empty()) return {rows};
  std::vector<Rows> ways;
  if (!rows.field.entity) return ways;
  const std::optional<Value>& outer = build.subject.figure;
  const Figure asked{outer.value_or(Value{}), build.subject.entity.value_or(0)};
  for (const Rows& keyed : with_ranking_key(
           build, rows, outer && query::adds_up(build.lens, *outer) ? &asked : nullptr)) {
    for (Query& winners : finished(build, {.topic = {keyed}}, query::Standing::inner)) {
      Rows& among = ways.emplace_back(rows);
      const Field own{rows.field.entity, rows.field.member, rows.field.grain};
      among.scope = {{{query::Among{own, std::move(winners)}}}};
      // "monthly revenue for the top 3 brands" has a line for each.
      if (outer && rows.plural)
        among.scope.groups = {{.field = own, .quantity = Rows::Quantity::if_broken_down}};
    }
  }
  return ways;
}

void give_count_ranking(Build& build, const Rows& rows) {
  const Degree degree = rows.degree;
  if (degree.kind == DegreeKind::time) {
    const std::optional<Field> time =
        rows.scope.time ? rows.scope.time : own_date(build, *rows.field.entity);
    const std::optional<EntityId> subject = build.subject.entity;
    // The day that a client joined is not the day of anything done for them.
    if (!time || !subject ||
        (!rows.scope.time && rows.is_deed && is_party(build.lens.entities[*rows.field.entity])))
      return;
    if (rows.field.entity == subject) {
      Scope own = rows.scope;
      std::erase(own.tests, has_happened(build, *time));
      own.time.reset();
      own.ranking = {{degree, Value{*time}}};
      return build.give(std::move(own));
    }
    const Figure end{{query::Aggregate{degree.descending ? Function::maximum : Function::minimum,
                                       *rows.field.entity, Value{*time}}},
                     *rows.field.entity,
                     rows.scope};
    return rank_by_figure(build, degree, {.figures = {end}});
  }
  if (const auto own = own_number(build, rows)) return rank_by_column(build, degree, {*own});
  if (is_measure(build, rows.field) && !rows.distinct) return rank_by_column(build, degree, rows);
  std::vector<Figure> figures = counts_of(build, rows);
  // Who "gave the most" may have given most often, or the most money.
  for (Figure& amount : rows.may_be_amount ? amounts_of(build, rows) : std::vector<Figure>())
    figures.push_back(std::move(amount));
  for (Figure& figure : figures) rank_by_figure(build, degree, {.figures = {std::move(figure)}});
}

Constructors ranking_constructors() {
  return {{"ranking", rank_by_figure}, {"ranking", rank_by_column},    {"ranking", rank_alone},
          {"ranked", ranked},          {"pending", pending},           {"unranked", unranked},
          {"keeping", keeping},        {"with_ranking", with_ranking}, {"ranked_by", ranked_by},
          {"which_of", which_of}};
}

}  // namespace dst::read
