#include "read/build/asks.h"

#include <algorithm>

#include "base/lists.h"
#include "query/fields.h"
#include "read/build/figures.h"
#include "read/build/finish.h"
#include "read/build/rankings.h"
#include "read/build/words.h"
#include "read/meaning/links.h"
#include "read/meaning/scopes.h"
#include "text/words.h"

namespace dst::read {
namespace {

using Quantity = Rows::Quantity;

// The entity whose rows hold all of the columns, or in which two of them meet.
std::optional<EntityId> holder_of_all(Build& build, const std::vector<Value>& columns) {
  std::vector<EntityId> read;
  for (const Value& value : columns) {
    for (const Field& field : query::fields_read(value)) {
      if (field.entity) add_once(read, *field.entity);
    }
  }
  std::vector<EntityId> candidates = read;
  for (const lens::Join& join : build.lens.joins) {
    if (read.size() > 1 && std::ranges::count(read, join.right) > 0)
      add_once(candidates, join.left);
  }
  for (const EntityId candidate : candidates) {
    if (std::ranges::all_of(read, [&](EntityId one) { return reaches_one(build, candidate, one); }))
      return candidate;
  }
  return std::nullopt;
}

bool starts_with_a_column(const Build& build) {
  return std::ranges::any_of(build.context.lattice, [](const Span& span) {
    return span.begin == 0 && span.category == Category::member;
  });
}

void asked(Build& build, const Ask& items) {
  if (items.needs_owner || (items.wants_figure && items.columns.empty()) ||
      (items.has_bare_count && items.figures.size() < 2))
    return;
  for (const EntityId owner : items.ownerless) {
    const auto is_theirs = [&](const Value& column) {
      return column.as<Field>() && column.as<Field>()->entity == owner;
    };
    if (std::ranges::count_if(items.columns, is_theirs) < 2 || items.ownerless.size() > 1) return;
    build.extra_strain += 3;
  }
  if (!items.figures.empty() || !items.topic.empty()) return build.give(items);
  if (items.has_bare_rows && items.columns[0].as<Field>()->member) return;
  const std::optional<EntityId> rows = holder_of_all(build, items.columns);
  if (!rows) return;
  Ask list = items;
  list.topic = {{.field = {rows}, .plural = items.is_plural}};
  list.is_of_values = true;
  list.is_fragment = starts_with_a_column(build);
  // One noun is read as rows.
  if (items.columns.size() > 1 || items.columns[0].as<Field>()->member)
    build.give(std::move(list), items.columns.size() == 1 ? 2 : 0);
}

void listed(Build& build, const Rows& rows, const Label* how) {
  if (rows.by_value || rows.quantity != Quantity::some ||
      (rows.is_generic && build.lens.entities.size() > 1))
    return;
  Ask list{.topic = {rows}, .is_of_values = true};
  if (how != nullptr && *how == "one") list.topic[0].plural = false;
  list.distinct = rows.distinct || (how != nullptr && *how == "values" && rows.field.member);
  // "Which ...?" asks for rows, and never for their number.
  list.shows_rows = how != nullptr && *how == "values" && !rows.scope.groups.empty() &&
                    rows.scope.ranking.empty();
  if (rows.owner) list = {.topic = {{{rows.owner}}}, .columns = {{rows.field}}};
  if (rows.owner && !is_empty(rows.scope)) return;
  const bool is_bare =
      how != nullptr && *how == "bare" && rows.scope.tests.empty() && rows.scope.ranking.empty();
  list.is_fragment =
      how != nullptr && *how == "bare" && (!rows.field.member || starts_with_a_column(build));
  build.give(std::move(list), is_bare ? 2 : 0);
}

void select(Build& build, const Rows& rows, const Ask& items) {
  if (items.has_bare_count && items.figures.size() < 2) return;
  const bool is_each = rows.quantity == Quantity::each;
  const bool is_some = rows.quantity == Quantity::some || rows.quantity == Quantity::all;
  if (!rows.field.entity ||
      (items.columns.empty() && !items.shows_details && (!is_each || items.figures.empty())))
    return;
  for (const Value& column : items.columns) {
    const Field& field = *column.as<Field>();
    // The other columns of a value's rows are not that value's.
    const bool is_other =
        rows.field.member && field.entity == rows.field.entity && field.member != rows.field.member;
    // A flag after its rows is said of them.
    if (items.columns.size() == 1 && field.member && build.member(field)->type == Type::boolean &&
        rows.plural)
      build.extra_strain += 6;
    // What picks out a row may as well pick among the many values that it has.
    if ((rows.is_narrowed || rows.named) && items.columns.size() == 1 && field.entity &&
        !reaches_one(build, *rows.field.entity, *field.entity))
      build.extra_strain += 2;
    if (is_other && !query::identifies_row(build.lens, rows.field) &&
        !is_display(build, rows.field) &&
        (rows.scope.ranking.empty() || referent_of(build, rows.field)))
      return;
  }
  Ask list = items;
  list.topic = {rows};
  if (const auto* count = rows.count.standard.as<Amount>();
      count && rows.count.op == Comparison::equal && rows.plural) {
    // "the names of 3 products"
    list.sketch.query.limit = count_in(*count->number);
    // In "five star hotels", the number belongs to the next word.
    if (!list.sketch.query.limit || !rows.scope.ranking.empty() ||
        (!is_empty(rows.scope) && !rows.is_narrowed))
      return;
  } else if (!is_each && !is_some) {
    return;
  }
  list.topic[0].quantity = is_each ? Quantity::each : Quantity::some;
  list.is_fragment =
      starts_with_a_column(build) && (rows.by_value || (rows.plural && !items.is_plural));
  if (rows.distinct) list.distinct = items.figures.empty();
  // One entity alone is better read as rows of its own.
  const auto* sole =
      items.columns.size() == 1 && items.figures.empty() ? items.columns[0].as<Field>() : nullptr;
  if (sole != nullptr && sole->entity && !sole->member) return;
  build.give(std::move(list), rows.field.member && items.figures.empty() ? 4 : 0);
}

// "how much is X?"
void price_of(Build& build, const Rows& rows) {
  const std::optional<Field> price = rows.field.entity && !rows.field.member
                                         ? member_called(build, *rows.field.entity, "price")
                                         : std::nullopt;
  if (price) build.give(Ask{.topic = {rows}, .columns = {{*price}}, .shows_rows = true});
}

void where_ask(Build& build, const Ask& ask, const Scope& more) {
  Ask narrowed = ask;
  const Scope& before = !ask.figures.empty() ? ask.figures[0].scope
                        : !ask.topic.empty() ? ask.topic[0].scope
                                             : ask.scope;
  if (lies_behind_a_denial(build, root_of(ask), before, more)) build.extra_strain += 12;
  if (narrow(build, narrowed, more)) build.give(std::move(narrowed));
}

void before_ask(Build& build, const Ask& ask, const Scope& said) {
  Ask narrowed = ask;
  Scope own = said;
  own.time.reset();
  own.is_verbs_time = false;
  if (sole_figure(ask) != nullptr && merge(build, narrowed.figures[0].scope, own))
    build.give(std::move(narrowed));
}

// "their total budget" is one figure for them all.
void of_those(Build& build, const Ask& list, const Ask& figure) {
  const auto sums_up = [](const Span& span) {
    return span.category == Category::any_word && says_all_together(text::fold(span.typed));
  };
  if (list.topic.empty() || !list.topic[0].field.entity || !list.figures.empty() ||
      sole_figure(figure) == nullptr || std::ranges::none_of(build.context.lattice, sums_up))
    return;
  Rows listed = list.topic[0];
  if (!merge(build, listed.scope, list.scope) ||
      !merge(build, listed.scope, {list.sketch.query.where}))
    return;
  for (const Rows& rows : without_ranking(build, listed)) {
    for (const auto& way : carried(build, rows.scope, rows.field, figure.figures[0].entity)) {
      Ask theirs = figure;
      if (narrow(build, theirs, way.meaning)) build.give(std::move(theirs), way.strain - 2);
    }
  }
}

// "when is the deadline?"
void dates(Build& build, const Ask& ask) {
  const auto* column =
      ask.columns.size() == 1 && ask.figures.empty() ? ask.columns[0].as<Field>() : nullptr;
  if (column != nullptr && column->member && is_time(build.member(*column)->type)) build.give(ask);
}

void measuring(Build& build, Ask ask) {
  const bool is_ranking = !ask.topic.empty() && !ask.topic[0].scope.ranking.empty();
  if (is_ranking || !figures_in(ask).empty()) build.give(std::move(ask));
}

void topic(Build& build, const Ask& ask) {
  Ask focused = ask;
  focused.of_topic = true;
  build.give(std::move(focused));
}

// What else is shown "of the mentor" is the mentor's, and the topic again is nothing new.
bool misplaces_columns(const Build& build, const Ask& ask, const Ask& items, bool is_added) {
  const Rows* topic = ask.topic.empty() ? nullptr : &ask.topic[0];
  const bool shows_one = ask.columns.size() == 1;
  const Field* own = shows_one                                 ? ask.columns[0].as<Field>()
                     : topic != nullptr && topic->field.member ? &topic->field
                                                               : nullptr;
  if (own == nullptr || items.columns.empty()) return false;
  if (is_added) return items.figures.empty() && items.columns == std::vector{Value{*own}};
  return referent_of(build, *own) || (shows_one && topic != nullptr && topic->by_value);
}

void showing(Build& build, const Ask& ask, const Ask& items, const Label* too) {
  Ask more = ask;
  more.of_topic = false;
  const std::optional<EntityId> about = subject_of(build.lens, share(ask)).entity;
  if (!items.topic.empty() &&
      (items.topic[0].field.entity != about || !is_empty(items.topic[0].scope)))
    return;
  if ((ask.topic.empty() && ask.figures.empty()) || (items.has_bare_count && ask.figures.empty()))
    return;
  if (too != nullptr && ((items.has_bare_rows && items.columns.size() < 2) ||
                         (ask.topic.empty() && ask.columns.empty() && !items.columns.empty())))
    return;
  // Figures alone are a list of items, and take no columns later.
  if (ask.topic.empty() && ask.columns.empty() && ask.scope.groups.empty() &&
      ask.figures[0].scope.groups.empty() && !build.context.earlier.held)
    return;
  more.shows_rows = ask.shows_rows || (ask.columns.empty() && !ask.topic.empty() &&
                                       (too != nullptr || ask.topic[0].field.member));
  // Its figures narrow nothing that the question said before them.
  if (!ask.topic.empty() && root_of(ask) == ask.topic[0].field.entity &&
      !merge(build, more.topic[0].scope, std::exchange(more.scope, {})))
    return;
  if (misplaces_columns(build, ask, items, too != nullptr)) return;
  if (ask.topic.empty() && !items.figures.empty() && items.figures.back().is_narrowed)
    build.extra_strain += 8;
  // A figure that is added is of the same rows and period.
  if (ask.topic.empty() && ask.figures.size() == 1 && !items.figures.empty() &&
      !merge(build, more.scope, std::exchange(more.figures[0].scope, {})))
    return;
  add_items(more, items);
  build.give(std::move(more));
}

// "and how many of each"
void apiece(Build& build, const Ask& ask, const Rows* again) {
  if (again != nullptr) {
    const bool is_topic = !ask.topic.empty() && ask.topic[0].field == again->field;
    Ask same = ask;
    same.of_topic = false;
    const bool has_figure =
        !ask.figures.empty() || (!ask.order.empty() && !ask.order[0].figure.empty());
    if (has_figure && is_empty(again->scope) &&
        (is_topic || std::ranges::count(ask.columns, Value{again->field}) > 0))
      build.give(std::move(same));
    return;
  }
  const bool has_groups = !ask.topic.empty() || !ask.columns.empty() || !ask.scope.groups.empty();
  const auto by_figure = [](const Ranking& one) { return !one.figure.empty(); };
  if (std::ranges::any_of(ask.order, by_figure)) return build.give(ask);
  if (!ask.figures.empty() && (has_groups || !ask.figures[0].scope.groups.empty())) build.give(ask);
}

void sorted(Build& build, const Ask& ask, const Ask& sort) {
  Ask ordered = ask;
  ordered.of_topic = false;
  ordered.order = sort.order;
  ordered.wants_figure = ask.wants_figure || (sort.wants_figure && figures_in(ordered).empty());
  if (ask.order.empty() || build.context.earlier.held) build.give(std::move(ordered));
}

void cut(Build& build, const Ask& ask, const Ask& said, const Label* again) {
  Ask few = ask;
  if (said.sketch.query.limit) {
    few.sketch.query.limit = said.sketch.query.limit;
    if (!ask.sketch.query.limit || again != nullptr) build.give(std::move(few));
    return;
  }
  Ranking ranking = said.scope.ranking.at(0);
  std::vector<Ranking>& old = !ask.topic.empty() && !ask.topic[0].scope.ranking.empty()
                                  ? few.topic[0].scope.ranking
                                  : few.scope.ranking;
  if (!old.empty() && again == nullptr) return;
  if (!old.empty() && !ranking.by && ranking.figure.empty())
    ranking = {ranking.degree, old[0].by, old[0].figure};
  old = {ranking};
  for (const Rows& group : said.scope.groups) few.scope.groups.push_back(group);
  build.give(std::move(few));
}

void fill(Build& build, const Ask& ask, const Label& with) {
  Ask filled = ask;
  filled.sketch.fill = with == "members"   ? query::Fill::members
                       : with == "buckets" ? query::Fill::buckets
                                           : query::Fill::none;
  build.give(std::move(filled));
}

void finish(Build& build, const Shared& ask) {
  for (Query& query : finished(build, *ask.as<Ask>(), query::Standing::whole))
    build.give(Reading{std::move(query), ask});
}

}  // namespace

std::vector<Figure*> figures_in(Ask& ask) {
  std::vector<Figure*> figures;
  for (Rows& rows : ask.topic) {
    for (Ranking& ranking : rows.scope.ranking) {
      for (Figure& figure : ranking.figure) figures.push_back(&figure);
    }
  }
  for (Figure& figure : ask.figures) figures.push_back(&figure);
  return figures;
}

void add_items(Ask& ask, const Ask& more) {
  for (const Value& value : more.columns) add_once(ask.columns, value);
  for (const Figure& figure : more.figures) add_once(ask.figures, figure);
  for (const EntityId owner : more.ownerless) add_once(ask.ownerless, owner);
  ask.has_bare_rows = ask.has_bare_rows || more.has_bare_rows;
  ask.distinct = ask.distinct || more.distinct;
  ask.shows_details = ask.shows_details || more.shows_details;
  ask.wants_figure = ask.wants_figure || more.wants_figure;
  ask.has_bare_count = ask.has_bare_count || more.has_bare_count;
}

bool narrow(Build& build, Ask& ask, const Scope& more) {
  if (sole_figure(ask) != nullptr) {
    ask.figures[0].is_narrowed = true;
    return more.ranking.empty() && merge(build, ask.figures[0].scope, more);
  }
  const bool is_list = !ask.topic.empty() && figures_in(ask).empty();
  if (!more.ranking.empty() && !is_list) return false;
  // In "the kinds with over 4 clients", the figure is each kind's, and not each row's.
  const auto is_tally = [](const Test& test) {
    return test.as<query::Compare>() != nullptr &&
           test.as<query::Compare>()->left.as<query::Per>() != nullptr;
  };
  if (is_list && ask.is_of_values && ask.columns.size() == 1 && !ask.topic[0].field.member &&
      std::ranges::any_of(more.tests, is_tally))
    return false;
  if (ask.figures.size() > 1) ask.figures.back().is_narrowed = true;
  return (is_list || !figures_in(ask).empty()) &&
         merge(build, is_list ? ask.topic[0].scope : ask.scope, more);
}

Constructors ask_constructors() {
  return {{"asked", asked},         {"listed", listed},     {"select", select},
          {"where", where_ask},     {"before", before_ask}, {"topic", topic},
          {"of_those", of_those},   {"dates", dates},       {"price_of", price_of},
          {"measuring", measuring}, {"showing", showing},   {"apiece", apiece},
          {"sorted", sorted},       {"cut", cut},           {"fill", fill},
          {"finish", finish}};
}

}  // namespace dst::read
