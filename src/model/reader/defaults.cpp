#include "model/reader/defaults.h"

#include <algorithm>
#include <utility>

#include "base/lists.h"
#include "query/walk.h"

namespace dst::model {
namespace {

using query::Field;
using query::Query;
using query::Value;

const Field* sole_key(const Query& query) {
  return query.keys.size() == 1 ? query.keys.front().value.as<Field>() : nullptr;
}

// With nothing to measure, the keys are the columns of a list.
void make_list(const lens::Lens& lens, Query& query) {
  const auto is_field = [](const query::Order& order) { return order.by.as<Field>() != nullptr; };
  if (query.rows || !query.figures.empty() || !query.having.empty() ||
      !std::ranges::all_of(query.order, is_field) || (query.top && !is_field(query.top->order))) {
    return;
  }
  const auto* first = query.keys.front().value.as<Field>();
  if (first == nullptr || !first->entity) return;
  query.rows = first->entity;
  query.distinct = first->member && first->member != lens.entities[*first->entity].display;
}

void keep_ties(Query& query) {
  if (query.keys.empty()) {  // One row has no order.
    query.order.clear();
    if (query.limit > 0U) query.limit.reset();
    return;
  }
  if (!query.top && query.limit > 0U && !query.order.empty()) {
    query.top = {query.order.front(), *std::exchange(query.limit, std::nullopt)};
  }
  if (query.top && query.top->within.empty() && query.order.empty()) {
    query.order = {query.top->order};
  }
}

bool is_row_count(const lens::Lens& lens, const Value& figure) {
  if (const auto* only = figure.as<query::Only>()) return is_row_count(lens, *only->of);
  if (const auto* metric = figure.as<query::Metric>()) {
    return lens.metric(*metric).kind == lens::Metric::Kind::simple &&
           lens.metric(*metric).aggregate == lens::Metric::Aggregate::count;
  }
  const auto* aggregate = figure.as<query::Aggregate>();
  return aggregate != nullptr && aggregate->function == query::Function::count;
}

bool asks_for_few(const lens::Lens& lens, const Query& query) {
  const auto is_upper_bound = [&](const query::Test& test) {
    const auto* bound = test.as<query::Compare>();
    if (bound == nullptr || !is_row_count(lens, bound->left)) return false;
    return bound->op == query::Comparison::less || bound->op == query::Comparison::at_most ||
           (bound->op == query::Comparison::equal && bound->right == Value{query::Constant{"0"}});
  };
  return std::ranges::any_of(query.having, is_upper_bound) ||
         (!query.order.empty() && !query.order.front().descending &&
          is_row_count(lens, query.order.front().by));
}

// `wants_buckets` is false where the rows are counted or looked up, and not shown or averaged.
void shape(const lens::Lens& lens, Query& query, bool wants_buckets, bool is_summarised) {
  make_list(lens, query);
  keep_ties(query);
  const Field* key = sole_key(query);
  if (key == nullptr || query.rows) return;
  const bool is_entity = key->entity && !key->member;
  // Rows that have no client make a NULL group, which is not a client to rank or to count.
  if (query.top || is_summarised || (is_entity && !query.having.empty())) {
    query.keys.front().not_null = true;
  }
  if (query.fill != query::Fill::none) return;
  if (is_entity && asks_for_few(lens, query)) {
    query.fill = query::Fill::members;
    query.keys.front().not_null = true;
  } else if (calendar::is_days(key->grain) && wants_buckets && query.having.empty() && !query.top &&
             !query.limit) {
    query.fill = query::Fill::buckets;
  }
}

// Beside other figures the term narrows only its own, so that it does not leak.
void apply_term(const query::Metric& metric, const query::Test& term, Query& query) {
  const Value measured{metric};
  bool is_used = false;
  bool is_alone = true;
  query::walk_values(query, [&](const Value& value) {
    is_used = is_used || value == measured;
    is_alone = is_alone && !value.as<query::Per>() && !value.as<query::Aggregate>() &&
               (!value.as<query::Metric>() || value == measured);
    return true;
  });
  const auto find_inner = [&](const Query& inner) {
    is_alone = is_alone && &inner == &query;
    return true;
  };
  query::walk(std::as_const(query),
              query::Overloaded{find_inner, [](const auto&) { return true; }});
  if (!is_used) return;
  if (is_alone) return add_once(query.where, term);
  const Value narrowed{query::Only{measured, term}};
  query::walk_values(query, [&](Value& value) {
    if (value == measured) value = narrowed;
    return value != narrowed;
  });
}

}  // namespace

void add_defaults(const lens::Lens& lens, Query& query, Findings& findings) {
  const auto shape_summary = [&](Value& value) {
    if (auto* summary = std::get_if<query::Summary>(&value.node)) {
      const bool averages = summary->function == query::Function::average ||
                            summary->function == query::Function::percentile;
      shape(lens, *summary->of, averages, true);
    }
    return true;
  };
  const auto shape_among = [&](query::Test& test) {
    if (auto* among = std::get_if<query::Among>(&test.node))
      shape(lens, *among->rows, false, false);
    return true;
  };
  shape(lens, query, true, false);
  query::walk(query, query::Overloaded{shape_summary, shape_among, [](auto&) { return true; }});

  for (std::size_t id = 0; id < lens.terms.size(); ++id) {
    const lens::Term& term = lens.terms[id];
    if (!term.predicate || !term.about || !term.about->metric) continue;
    const Query before = query;
    apply_term({term.about->entity, *term.about->metric}, {query::Term{id}}, query);
    if (query != before) add_once(findings.citations, {"term", term.name});
  }
}

void name_rows_by_entity(const lens::Lens& lens, Query& query) {
  for (query::Key& key : query.keys) {
    const Value bare = key.value;
    Field& field = std::get<Field>(key.value.node);
    if (!field.member || field.grain != calendar::Grain::none) continue;
    if (lens.entities[*field.entity].key != std::vector{*field.member}) continue;
    field.member.reset();
    for (query::Order& order : query.order) {
      if (order.by == bare) order.by = key.value;
    }
  }
}

}  // namespace dst::model
