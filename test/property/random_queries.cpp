#include "random_queries.h"

#include <algorithm>
#include <chrono>

namespace dst::property {

using namespace query;

// Mostly those with metrics, and sometimes all that one metric reads.
RandomQueries::Roots RandomQueries::roots() {
  std::vector<EntityId> weighted;
  for (EntityId id = 0; id < lens_.entities.size(); ++id) {
    const lens::Entity& entity = lens_.entities[id];
    if (entity.role_of || (lens_.calendar_table && lens_.calendar_table->entity == id)) continue;
    weighted.insert(weighted.end(), 1 + std::min<std::size_t>(entity.metrics.size(), 8), id);
  }
  Makeup makeup{{one_of(weighted)}};
  const EntityId first = *makeup.entities.begin();
  if (const std::size_t count = lens_.entities[first].metrics.size(); count > 0 && one_in(2)) {
    add_makeup({first, below(count)}, makeup);
  }
  if (const EntityId other = near(first); !lens_.entities[other].role_of && one_in(3)) {
    makeup.entities.insert(other);
  }
  return {makeup.entities.begin(), makeup.entities.end()};
}

Key RandomQueries::key(const Roots& roots, int depth) {
  const Reach reach = one_in(4) || roots.size() > 1 ? Reach::any : Reach::one;
  const std::size_t kind = below(16);
  Key key{.not_null = one_in(5)};
  if (kind < 4 && is_timed(roots)) {
    key.value = {bucket(roots, {}, !one_in(4))};
  } else if (kind == 4 || kind == 5) {
    key.value = {bucket(roots, field(roots, Sort::time, reach), one_in(3))};
  } else if (kind == 6) {
    key.value = row_number(roots, reach, depth + 1);
  } else if (kind == 7 && one_in(3) && roots.size() == 1 && is_timed(roots)) {
    key.value = {Field{}};
  } else {
    key.value = {field(roots, Sort::any, reach)};
  }
  return key;
}

void RandomQueries::add_keys(Query& query, const Roots& roots, std::size_t count, int depth) {
  while (query.keys.size() < count) {
    const Key next = key(roots, depth);
    if (std::ranges::count(query.keys, next.value, &Key::value) > 0) return;
    query.keys.push_back(next);
  }
}

void RandomQueries::add_where(Query& query, Frame& frame, int depth) {
  if (one_in(3)) {
    const bool is_own = is_timed(frame.roots) && !one_in(5);
    frame.dated.push_back(is_own ? Field{} : field(frame.roots, Sort::time, Reach::any));
    query.where.push_back(period_test(frame.dated.back()));
  }
  for (auto count = one_of<int>({0, 0, 0, 0, 1, 1, 1, 1, 2}); count > 0; --count) {
    query.where.push_back(test(frame.roots, depth));
  }
}

// An entity or a dimension, perhaps with a second, and tests that choose among their values.
void RandomQueries::add_member_keys(Query& query, const Roots& roots) {
  for (auto count = one_of<int>({1, 1, 2}); count > 0; --count) {
    Field member = field(roots, one_in(2) ? Sort::thing : Sort::text, Reach::any);
    if (std::ranges::count(query.keys, Value{member}, &Key::value) > 0) return;
    query.keys.push_back({{member}, one_in(2)});
    member.member = below(lens_.entities[*member.entity].members.size());
    if (lens_.member({*member.entity, *member.member}).type != Type::array && one_in(2)) {
      query.where.push_back(field_test(roots, member));
    }
  }
}

void RandomQueries::add_top(Query& query, Value by) {
  Top top{
      {std::move(by), !one_in(3)}, one_of<std::size_t>({1, 2, 2, 3, 5}), up_to(Top::Cut::place)};
  if (top.cut == Top::Cut::percent) top.count = one_of<std::size_t>({1, 10, 25, 50, 70, 100});
  top.within = some_keys(query.keys.size());
  query.top = top;
}

// Inside another Query, a limit must not cut a tie.
void RandomQueries::add_total_order(Query& query) {
  for (const Key& key : query.keys) query.order.push_back({key.value, one_in(2)});
  query.limit = 1 + below(6);
}

Query RandomQueries::list(EntityId rows, Query query, int depth, bool is_inner) {
  Frame frame{{rows}};
  query.rows = rows;
  query.distinct = one_in(3);
  add_keys(query, frame.roots, 1 + below(3), depth);
  add_where(query, frame, depth);
  const auto sort_key = [&]() -> Value {
    if (query.distinct || one_in(2)) return one_of(query.keys).value;
    return one_in(2) ? row_number({rows}, Reach::one, depth)
                     : Value{field({rows}, Sort::any, Reach::one)};
  };
  if (one_in(3)) add_top(query, sort_key());
  if (is_inner) {
    if (query.distinct && one_in(4)) add_total_order(query);
    return query;
  }
  for (std::size_t count = below(3); count > 0; --count)
    query.order.push_back({sort_key(), one_in(2)});
  if (one_in(4)) query.limit = below(12);
  return query;
}

Query RandomQueries::table(Frame frame, Query query, int depth, bool is_inner) {
  const std::size_t kind = query.keys.empty() && has_whole_days(frame) ? below(12) : 12;
  if (kind < 2) {
    const bool is_own = is_timed(frame.roots) && !one_in(6);
    const Field time = is_own ? Field{} : field(frame.roots, Sort::time, Reach::one);
    query.fill = Fill::buckets;
    query.keys.push_back({{bucket(frame.roots, time, true)}, one_in(4)});
    if (!is_inner && has_hours(frame.roots, time) && one_in(10)) {
      using namespace std::chrono;
      const auto from =
          one_of<calendar::Date>({2024y / 2 / 29, 2024y / 3 / 10, 2024y / 3 / 31, 2024y / 10 / 27});
      query.keys[0].value = {
          Field{time.entity, time.member, one_in(4) ? Grain::minute : Grain::hour, time.via}};
      query.where.push_back({During{time, {from, from + days(1)}}});
    }
    if (one_in(3))
      query.keys.insert(query.keys.begin() + (one_in(2) ? 1 : 0),
                        {{field(frame.roots, Sort::text, Reach::any)}, one_in(4)});
  } else if (kind == 2) {
    query.fill = Fill::members;
    add_member_keys(query, frame.roots);
    if (is_timed(frame.roots) && one_in(5))
      query.keys.push_back({{Field{.grain = Grain::quarter}}});
  } else if (kind < 5 && is_timed(frame.roots)) {
    // A trend, perhaps in two grains or with gaps.
    query.keys.push_back({{bucket(frame.roots, {}, true)}});
    if (const Value second{bucket(frame.roots, {}, true)};
        second != query.keys[0].value && one_in(5))
      query.keys.push_back({second});
    add_keys(query, frame.roots, 1 + below(2), depth);
    if (one_in(3)) query.where.push_back(one_in(3) ? Test{Not{period_test({})}} : period_test({}));
  } else {
    add_keys(query, frame.roots,
             is_inner ? one_of<std::size_t>({1, 1, 1, 2})
                      : one_of<std::size_t>({0, 0, 1, 1, 1, 1, 2, 2, 3}),
             depth);
  }
  add_where(query, frame, depth);
  frame.keys = query.keys;
  frame.in_force.assign(query.keys.size(), true);
  frame.takes_across = frame.adds_groups = true;
  for (auto count = one_of<int>({1, 2, 2, is_inner ? 1 : 3}); count > 0; --count) {
    const bool is_number = is_inner || !one_in(3);
    query.figures.push_back(is_number ? figure(frame, frame.first || !one_in(3) ? depth : 0)
                                      : any_figure(frame, depth));
    frame.adds_groups = false;
    if (is_number && !frame.first) frame.first = query.figures.back();
  }
  const auto sort_key = [&] {
    if (!query.keys.empty() && one_in(4)) return one_of(query.keys).value;
    return one_in(4) ? any_figure(frame, depth - 1) : one_of(query.figures);
  };
  if (one_in(query.keys.empty() ? 12 : 4)) query.having.push_back(group_test(frame, depth - 1));
  if (!query.keys.empty() && one_in(4)) add_top(query, sort_key());
  if (is_inner) {
    if (frame.outer_keys.empty() && one_in(8)) add_total_order(query);
    return query;
  }
  for (auto count = one_of<int>({0, 0, 1, 2}); count > 0; --count) {
    query.order.push_back({sort_key(), one_in(2)});
  }
  if (one_in(6)) query.limit = below(12);
  return query;
}

// Which days a term is held against is only plain where nothing moves.
Query RandomQueries::dated_term() {
  const auto is_dated = [](const lens::Term& term) { return term.period.has_value(); };
  const Roots own = {std::ranges::find_if(lens_.terms, is_dated)->about->entity};
  Query query{.figures = {aggregate({own}, Sort::number, 0)}, .where = {term_test(own, true)}};
  if (!one_in(4)) query.where.push_back({During{{}, period()}});
  add_keys(query, own, below(2), 0);
  return query;
}

Query RandomQueries::draw() {
  const auto depth = one_of<int>({1, 1, 2, 2, 3});
  if (one_in(60)) return dated_term();
  return one_in(7) ? list(roots().front(), {}, depth, false) : table({roots()}, {}, depth, false);
}

Query RandomQueries::next() {
  for (;;) {
    try {
      return draw();
    } catch (const DeadEnd&) {
      continue;
    }
  }
}

}  // namespace dst::property
