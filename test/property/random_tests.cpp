// Tests of rows and of groups.
#include <algorithm>

#include "random_queries.h"

namespace dst::property {

using namespace query;

Test RandomQueries::comparison(Value value, Value other) {
  if (one_in(5)) std::swap(value, other);
  return {Compare{std::move(value), up_to(Comparison::at_least), std::move(other)}};
}

Test RandomQueries::period_test(const Field& time) {
  if (one_in(6)) return {Any{{{During{time, period()}}, {During{time, period()}}}}};
  if (one_in(8)) return comparison({time}, {Constant{calendar::iso_date(day())}});
  return {During{time, period()}};
}

Test RandomQueries::field_test(const Roots& roots, const Field& field) {
  if (one_in(9)) return {Missing{{field}}};
  const Sort sort = sort_of(field);
  if (sort == Sort::time && !one_in(3)) return period_test(field);
  const Field read = sort == Sort::time && one_in(2) ? bucket(roots, field, !field.entity) : field;
  const Value literal{Constant{stored_value(roots, read)}};
  if ((sort == Sort::time || sort == Sort::number) && !one_in(5))
    return comparison({read}, literal);
  if (sort == Sort::text || sort == Sort::thing) {
    const lens::Entity& entity = lens_.entities[*field.entity];
    const auto shown = field.member ? field.member : entity.display;
    if (shown && entity.members[*shown].type == Type::text && one_in(4)) {
      return {Matches{field, up_to(Matches::Part::ends_with),
                      one_of<std::string>({"a", "E", "s", "o", "n", "R", "%", "_", "'", "\\"})}};
    }
    if (one_in(5)) return {Compare{{field}, Comparison::equal, literal}};
  }
  OneOf one_of{read};
  for (std::size_t count = 1 + below(4); count > 0; --count) {
    one_of.values.push_back(stored_value(roots, read));
  }
  return {one_of};
}

Test RandomQueries::term_test(const Roots& roots, bool dated) {
  for (int tries = 0; tries < 30; ++tries) {
    const Field subject = entity_field(roots, Reach::any);
    const std::size_t index = below(lens_.terms.size());
    const lens::Term& term = lens_.terms[index];
    if (term.about->entity == subject.entity && term.period.has_value() == dated) {
      return {Term{index, subject.via}};
    }
  }
  throw DeadEnd();
}

Test RandomQueries::plain_test(const Roots& roots, int depth) {
  const Reach reach = one_in(3) ? Reach::any : Reach::one;
  switch (below(14)) {
    case 0:
      return term_test(roots, false);
    case 1:
      return comparison(row_number(roots, reach, depth), row_number(roots, reach, depth));
    case 2:
      return comparison(row_time(roots, reach), row_time(roots, reach));
    case 3:
      return comparison(row_number(roots, reach, depth + 1), constant());
    case 4:
      return {Missing{row_number(roots, reach, depth)}};
    case 5:
      if (is_timed(roots)) return field_test(roots, {});
      [[fallthrough]];
    case 6:
      for (Field any = entity_field(roots, reach); !one_in(2);) {
        any.member = below(lens_.entities[*any.entity].members.size());
        if (lens_.member({*any.entity, *any.member}).type == Type::array) return {Missing{{any}}};
      }
      [[fallthrough]];
    default:
      return field_test(roots, field(roots, Sort::any, reach));
  }
}

// Mostly of tests that cross one link.
Test RandomQueries::together(const Roots& roots, int depth) {
  const Field link = entity_field(roots, Reach::many);
  const auto on_link = [&] {
    Field own = link;
    own.member = below(lens_.entities[*link.entity].members.size());
    if (lens_.member({*own.entity, *own.member}).type == Type::array) return Test{Missing{{own}}};
    return field_test(roots, own);
  };
  Together together{{on_link()}};
  for (std::size_t count = 1 + below(2); count > 0; --count) {
    const std::size_t kind = below(8);
    if (kind == 0) together.tests.push_back({Not{on_link()}});
    if (kind == 1) together.tests.push_back({Any{{on_link(), on_link()}}});
    if (kind == 2) together.tests.push_back({Any{{on_link(), plain_test(roots, 0)}}});
    if (kind == 3) together.tests.push_back(test(roots, depth - 1));
    if (kind > 3) together.tests.push_back(on_link());
  }
  return {together};
}

Test RandomQueries::linked(const Roots& roots, int depth) {
  const Field rows = entity_field(roots, one_in(5) ? Reach::any : Reach::many);
  const auto there = [&](std::size_t odds_of_none) {
    return one_in(odds_of_none) ? Test{All{}} : test({*rows.entity}, depth - 1);
  };
  if (one_in(3)) return {Every{rows, there(2), there(20)}};
  return {Some{rows, there(5)}};
}

Test RandomQueries::among(const Roots& roots, int depth) {
  const EntityId root = one_in(2) ? one_of(roots) : near(one_of(roots));
  if (lens_.entities[root].role_of) throw DeadEnd();
  Roots both = roots;
  both.push_back(root);
  Field shared =
      field(both, one_in(2) ? Sort::thing : Sort::any, one_in(3) ? Reach::any : Reach::one);
  if (sort_of(shared) == Sort::time) shared = bucket(both, shared, one_in(2));
  const Query start{.keys = {{{shared}}}};
  return {Among{shared, one_in(3) ? list(root, start, depth - 1, true)
                                  : table({{root}}, start, depth - 1, true)}};
}

Test RandomQueries::test(const Roots& roots, int depth) {
  switch (depth > 0 ? below(16) : 16) {
    case 0:
      return {All{{test(roots, depth - 1), test(roots, depth - 1)}}};
    case 1:
    case 2:
      return {Any{{test(roots, depth - 1), test(roots, depth - 1)}}};
    case 3:
    case 4:
    case 5:
      return {Not{test(roots, depth - 1)}};
    case 6:
      return together(roots, depth);
    case 7:
    case 8:
      return linked(roots, depth);
    case 9:
      return among(roots, depth);
    default:
      return plain_test(roots, depth);
  }
}

Test RandomQueries::group_test(const Frame& frame, int depth) {
  switch (below(12)) {
    case 0:
      return {All{{group_test(frame, depth - 1), group_test(frame, depth - 1)}}};
    case 1:
      return {Any{{group_test(frame, depth - 1), group_test(frame, depth - 1)}}};
    case 2:
    case 3:
      return {Not{group_test(frame, depth - 1)}};
    case 4:
      return {Missing{any_figure(frame, depth)}};
    case 5:
    case 6:
      return comparison(figure(frame, depth), figure(frame, depth));
    case 7:
      return comparison(time_figure(frame), {Constant{calendar::iso_date(day())}});
    case 8:
      if (const Field* key = frame.keys.empty() ? nullptr : frame.keys[0].value.as<Field>()) {
        if (one_in(3)) return {Not{Test{Missing{{*key}}}}};
        const bool is_ordered = sort_of(*key) == Sort::number || sort_of(*key) == Sort::time;
        const Value literal{Constant{stored_value(frame.roots, *key)}};
        if (is_ordered) return comparison({*key}, literal);
        return {Not{Test{Compare{{*key}, Comparison::equal, literal}}}};
      }
      [[fallthrough]];
    default:
      return comparison(figure(frame, depth), constant());
  }
}

}  // namespace dst::property
