#include "read/build/finish.h"

#include <algorithm>
#include <cstdlib>

#include "language/en/traits.h"
#include "query/check.h"
#include "query/columns.h"
#include "query/fields.h"
#include "query/measures.h"
#include "query/stop.h"
#include "read/build/asks.h"
#include "read/build/figures.h"
#include "read/build/rankings.h"
#include "read/build/words.h"
#include "read/meaning/links.h"
#include "read/meaning/period_shifts.h"
#include "read/meaning/scopes.h"
#include "text/words.h"

namespace dst::read {
namespace {

using Quantity = Rows::Quantity;

constexpr std::size_t plural_count = 10;

// The subject's own figure, where no group with no rows could pass the test of it.
const Value* figure_tested(const Build& build, const Test& test, const Field& key) {
  const auto* compare = test.as<query::Compare>();
  const auto* per = compare != nullptr ? compare->left.as<query::Per>() : nullptr;
  if (per == nullptr || per->keys != std::vector{key}) return nullptr;
  const auto* limit = compare->right.as<query::Constant>();
  const auto* other = compare->right.as<query::Per>();
  if (limit == nullptr && (other == nullptr || !other->keys.empty())) return nullptr;
  const auto* filled = per->of->as<query::Arithmetic>();
  if (filled != nullptr && filled->op == query::Arithmetic::Operator::otherwise) return nullptr;
  const double number = limit != nullptr ? std::strtod(limit->text.c_str(), nullptr) : 1;
  const bool needs_rows =
      compare->op == Comparison::greater
          ? number >= 0
          : compare->op != Comparison::less && compare->op != Comparison::at_most && number > 0;
  return limit != nullptr && (needs_rows || !query::is_count(build.lens, *per->of) || !key.entity)
             ? &*per->of
             : nullptr;
}

// "brands with revenue over 100" shows the revenue.
void show_tested_figure(Build& build, Ask& ask) {
  Rows& rows = ask.topic[0];
  const Field key{rows.field.entity, rows.field.member, rows.field.grain};
  std::optional<Value> shown;
  std::optional<Value> stand_in;
  std::erase_if(rows.scope.tests, [&](const Test& test) {
    const Value* figure = figure_tested(build, test, key);
    if (figure == nullptr || (shown && *shown != *figure)) return false;
    if (!shown) {
      const auto* narrowed = figure->as<query::Only>();
      const auto beside =
          query::column_beside(build.lens, narrowed != nullptr ? *narrowed->of : *figure);
      if (beside) ask.sketch.beside = beside->beside;
      if (beside) stand_in = beside->stand_in;
      const auto* only =
          narrowed != nullptr || !beside ? narrowed : beside->figure.as<query::Only>();
      const Value bare = beside && only == narrowed ? beside->figure
                         : only != nullptr          ? *only->of
                                                    : *figure;
      const EntityId entity = query::central_entities(build.lens, {.figures = {bare}}).at(0);
      ask.figures.push_back(
          {bare, entity, {only != nullptr ? query::conjuncts({*only->where}) : Tests{}}});
    }
    shown = *figure;
    const auto& compare = *test.as<query::Compare>();
    ask.sketch.query.having.push_back(
        {query::Compare{stand_in.value_or(ask.figures[0].value), compare.op, compare.right}});
    return true;
  });
  if (shown && !key.entity && query::is_count(build.lens, *shown))
    ask.sketch.fill = query::Fill::buckets;
  ask.wants_figure = ask.wants_figure && !shown;
}

// "visits yesterday": happenings that are picked by their own date, and at most by their kind.
bool asks_how_often(const Build& build, const Ask& ask) {
  const Rows& rows = ask.topic[0];
  if (!rows.plural || !rows.field.entity || rows.field.member || !rows.scope.ranking.empty() ||
      !ask.order.empty() || !ask.columns.empty() || ask.shows_details || ask.shows_rows ||
      !is_empty(ask.scope))
    return false;
  if (rows.scope.is_versus ||
      std::ranges::count(rows.scope.days, Joined::versus, &Days::joined) > 0)
    return true;
  const lens::Entity& entity = build.lens.entities[*rows.field.entity];
  const auto is_own = [&](const Days& days) {
    return (!days.time || days.time == Field{rows.field.entity, entity.time}) &&
           (days.stretches.empty() || days.stretches[0].period.from);
  };
  const auto picks_few = [&](const Test& test) {
    const auto* values = test.as<query::OneOf>();
    return test.as<query::Compare>() || test.as<query::Missing>() ||
           (test.as<query::Not>() && test.as<query::Not>()->test->as<query::Some>()) ||
           (values != nullptr && values->field.entity &&
            is_party(build.lens.entities[*values->field.entity]) &&
            is_display(build, values->field));
  };
  const bool is_counted = std::ranges::any_of(entity.metrics, [](const lens::Metric& metric) {
    return metric.selected && metric.kind == lens::Metric::Kind::simple && !metric.value &&
           metric.filters.empty();
  });
  // A clause or a possessive speaks of the rows themselves.
  const auto points_at_rows = [&](const Span& span) {
    if (span.category == Category::any_word) return starts_a_description(text::fold(span.typed));
    return span.category == Category::event && span.cost < 2 && !span.plural &&
           is_dated_verb(build, span);
  };
  return ask.is_fragment && !rows.scope.is_verbs_time &&
         std::ranges::none_of(build.context.lattice, points_at_rows) && !rows.scope.days.empty() &&
         std::ranges::all_of(rows.scope.days, is_own) && (is_counted || !entity.display) &&
         !has_names(entity) && std::ranges::none_of(rows.scope.tests, picks_few);
}

// "tickets by priority", "the kinds and how many of each": the rows are counted.
bool count_topic(Build& build, Ask& ask) {
  Rows rows = ask.topic[0];
  const auto is_breakdown = [](const Rows& group) {
    return group.quantity != Quantity::if_broken_down;
  };
  const bool is_broken_down = ask.columns.empty() && !rows.field.member &&
                              rows.scope.ranking.empty() && !ask.shows_details && !ask.shows_rows &&
                              std::ranges::any_of(rows.scope.groups, is_breakdown) && !rows.named;
  const bool is_tally = is_broken_down || asks_how_often(build, ask);
  if (!rows.field.entity || (!is_tally && !ask.wants_figure)) return true;
  if (rows.field.member) {
    ask.figures = {{query::count_of(build.lens, *rows.field.entity), *rows.field.entity}};
  } else {
    const auto is_identity = [&](const Value& column) {
      return query::identifies_row(build.lens, *column.as<Field>()) ||
             is_display(build, *column.as<Field>());
    };
    if ((ask.columns.empty() && !is_tally) || std::ranges::any_of(ask.columns, is_identity))
      return false;
    ask.topic.clear();
    ask.figures = counts_of(build, rows);
  }
  ask.wants_figure = false;
  build.assume(Default::counted,
               text::plural(query::spoken(build.lens.entities[*rows.field.entity].name)));
  return ask.figures.size() == 1;
}

std::vector<query::Sketch> sketches_of(Build& build, Ask ask, query::Standing standing) {
  const auto by_figure = [](const Ranking& ranking) { return !ranking.figure.empty(); };
  if (figures_in(ask).empty()) {
    if (ask.topic.empty()) return {};
    const bool is_sorted_by_figure = std::ranges::any_of(ask.order, by_figure) ||
                                     std::ranges::any_of(ask.scope.ranking, by_figure);
    if (ask.topic[0].scope.ranking.empty() && !ask.is_exact && ask.topic[0].scope.groups.empty() &&
        !ask.shows_details)
      show_tested_figure(build, ask);
    if (ask.figures.empty() && !is_sorted_by_figure && !count_topic(build, ask)) return {};
    if (ask.figures.empty() && !is_sorted_by_figure) return as_list(build, ask, standing);
  }
  return as_table(build, ask);
}

}  // namespace

std::vector<Query> finished(Build& build, const Ask& ask, query::Standing standing) {
  std::vector<Ask> ways;
  if (ask.topic.empty()) ways.push_back(ask);
  for (const Rows& topic : ask.topic) {
    for (Rows& rows :
         with_ranking_key(build, topic, ask.figures.empty() ? nullptr : &ask.figures[0]))
      ways.emplace_back(ask).topic = {std::move(rows)};
  }
  std::vector<Query> queries;
  for (Ask& way : ways) {
    for (query::Sketch& sketch : sketches_of(build, std::move(way), standing)) {
      for (const Value& odd : ask.odd_nulls) {
        const auto key = std::ranges::find(sketch.query.keys, odd, &query::Key::value);
        if (key == sketch.query.keys.end()) return {};
        sketch.odd_nulls.push_back(static_cast<std::size_t>(key - sketch.query.keys.begin()));
      }
      if (contradict(sketch.query.where)) continue;
      Query query = query::complete(build.lens, std::move(sketch), standing);
      if (const std::optional<std::string> fault = query::find_fault(build.lens, query)) {
        build.refuse(*fault);
      } else {
        queries.push_back(std::move(query));
      }
    }
  }
  return queries;
}

void set_top(Build& build, Query& query, const Degree& degree, Value by, bool is_plural) {
  const bool keeps_ten = !degree.count && is_plural && !degree.is_one;
  if (keeps_ten) build.assume(Default::top_ten);
  query.top = {{std::move(by), degree.descending},
               degree.count.value_or(keeps_ten ? plural_count : 1),
               degree.cut};
}

Grain common_grain(const Build& build, const Days& days) {
  const Grain grain = grain_of(days.stretches.at(0).period, build.context.calendar);
  const auto is_one = [&](const Stretch& stretch) {
    return is_exactly(stretch.period, grain, build.context.calendar);
  };
  return grain != Grain::none && std::ranges::all_of(days.stretches, is_one) ? grain : Grain::none;
}

std::vector<Grouping> as_group(Build& build, const Rows& group, const Figure& figure) {
  std::vector<Grouping> ways;
  // "clients who called every week" did so in all weeks, and are not counted week by week.
  const auto is_link = [](const Test& test) { return test.as<query::Some>() != nullptr; };
  if (group.is_every && std::ranges::any_of(figure.scope.tests, is_link)) return ways;
  if (!group.field.entity) {
    // The date that the verb names, else the figure's own.
    std::optional<Field> time = figure.scope.time;
    if (!time || (!figure.scope.is_verbs_time && own_date(build, figure.entity)) ||
        query::time_fields(build.lens, figure.entity) == std::vector{*time})
      time = time_for(build, {figure.entity, &figure.value});
    if (time && group.field.grain == Grain::none)
      time = is_years(build, *time) ? std::nullopt : bucket_of(build, *time, Grain::day);
    else if (time)
      time = bucket_of(build, *time, group.field.grain);
    Scope scope = group.scope;
    const auto is_of_bucket = [](const Test& test) {
      return query::fields_read(test).size() == 1 && test.as<query::Compare>();
    };
    if (time && scope.ranking.empty() && std::ranges::all_of(scope.tests, is_of_bucket))
      ways.push_back({*time, std::move(scope)});
    return ways;
  }
  for (const Rows& rows : without_ranking(build, group)) {
    const EntityId entity = *rows.field.entity;
    Scope own = rows.scope;
    own.time.reset();
    if (const auto plays = query::plays_role(build.lens, entity); plays && entity != figure.entity)
      std::erase(own.tests, *plays);
    for (const query::Path& path : paths_to(build, figure.entity, rows.field)) {
      Grouping way{routed(build, rows.field, figure.entity, path), {}, strain_of(path)};
      const Field route{.entity = entity, .via = way.key.via};
      if (is_empty(own)) {
        ways.push_back(std::move(way));
      } else if (!query::distance(path).to_many) {
        for (auto& one : carried(build, own, route, figure.entity)) {
          std::erase(one.meaning.tests, Test{query::Some{route, Test{}}});
          ways.push_back({way.key, std::move(one.meaning), way.strain});
        }
      } else {
        // The tests are of the very row that the key is taken from.
        way.scope.groups = std::exchange(own.groups, {});
        if (!own_date(build, entity)) way.scope.days = std::exchange(own.days, {});
        const std::optional<Tests> tests = settled(build, own, {entity});
        if (!tests) continue;
        for (const Test& test : *tests) {
          const std::optional<Test> plain = test.as<query::Not>()
                                                ? std::nullopt
                                                : rebased(build, test, entity, figure.entity, path);
          way.scope.tests.push_back(plain.value_or(Test{query::Among{
              route, Query{.rows = entity, .keys = {{{Field{entity}}}}, .where = {test}}}}));
        }
        ways.push_back(std::move(way));
      }
    }
  }
  return ways;
}

}  // namespace dst::read
