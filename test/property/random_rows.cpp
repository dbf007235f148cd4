// Fields and other values of a row.
#include <algorithm>
#include <chrono>

#include "lens/grains.h"
#include "naive_days.h"
#include "random_queries.h"

namespace dst::property {

using namespace query;

RandomQueries::Sort RandomQueries::sort_of(const Field& field) const {
  if (is_date_part(field.grain)) return Sort::number;
  if (!field.entity) return Sort::time;
  if (!field.member) return Sort::thing;
  const Type type = lens_.member({*field.entity, *field.member}).type;
  if (is_time(type)) return Sort::time;
  return is_numeric(type) ? Sort::number : Sort::text;
}

bool RandomQueries::is_timed(const Roots& roots) {
  return std::ranges::all_of(roots,
                             [&](EntityId root) { return tables_.time_of(root).has_value(); });
}

bool RandomQueries::has_hours(const Roots& roots, const Field& time) {
  return std::ranges::all_of(roots, [&](EntityId root) {
    const auto member =
        time.entity ? lens::MemberRef{*time.entity, *time.member} : tables_.time_of(root).value();
    return lens_.member(member).type != Type::date;
  });
}

EntityId RandomQueries::near(EntityId from) {
  for (auto hops = one_of<int>({0, 0, 0, 1, 1, 1, 2, 2, 3}); hops > 0; --hops) {
    std::vector<EntityId> next;
    for (const lens::Join& link : lens_.joins) {
      if (link.left == from) next.insert(next.end(), 2, link.right);
      if (link.right == from) next.push_back(link.left);
    }
    from = one_of(next);
  }
  return from;
}

Field RandomQueries::entity_field(const Roots& roots, Reach reach) {
  for (int tries = 0; tries < 60; ++tries) {
    Field field{near(one_of(roots))};
    if (const EntityId via = near(*field.entity); via != field.entity && one_in(3))
      field.via = {via};
    const auto fits = [&](EntityId root) {
      const std::optional<Route>& route = tables_.route(root, *field.entity, field.via);
      return route && route->size() <= 3 && (reach != Reach::one || !fans_out(*route));
    };
    if (!std::ranges::all_of(roots, fits)) continue;
    if (reach != Reach::many || fans_out(*tables_.route(roots[0], *field.entity, field.via))) {
      return field;
    }
  }
  throw DeadEnd();
}

Field RandomQueries::field(const Roots& roots, Sort sort, Reach reach) {
  if (sort == Sort::any) sort = one_of<Sort>({Sort::text, up_to(Sort::thing)});
  for (int tries = 0; tries < 20; ++tries) {
    Field field = entity_field(roots, reach);
    const lens::Entity& entity = lens_.entities[*field.entity];
    if (sort == Sort::thing && entity.key.size() == 1) return field;
    std::vector<Field> members;
    for (field.member = 0; *field.member < entity.members.size(); ++*field.member) {
      const lens::Member& member = entity.members[*field.member];
      if (member.type == Type::array || (member.name.ends_with("id") && !one_in(8))) continue;
      if (sort_of(field) == sort) members.push_back(field);
    }
    if (!members.empty()) return one_of(members);
  }
  throw DeadEnd();
}

Grain RandomQueries::days_grain() {
  std::vector<Grain> grains = lens::grains_of(lens_);
  std::erase_if(grains, [](Grain grain) { return !is_days(grain); });
  return one_in(4) ? Grain::month : one_of(grains);
}

Field RandomQueries::bucket(const Roots& roots, Field time, bool whole_days) {
  time.grain = whole_days ? days_grain() : one_of(lens::grains_of(lens_));
  if (needs_time_of_day(time.grain) && !has_hours(roots, time)) time.grain = Grain::day_of_week;
  return time;
}

calendar::Date RandomQueries::today() {
  using namespace std::chrono;
  return one_of<calendar::Date>({2024y / 2 / 29, 2024y / 3 / 31, 2024y / 12 / 31, 2025y / 2 / 28,
                                 2025y / 3 / 12, 2025y / 3 / 12, 2025y / 3 / 30, 2025y / 6 / 30});
}

// Mostly near the end of a month.
calendar::Date RandomQueries::day() {
  using namespace std::chrono;
  const auto month = one_in(2) ? one_of<year_month>({2024y / 2, 2024y / 3, 2024y / 4, 2025y / 3})
                               : 2023y / January + months(below(28));
  return calendar::Date(month / 1) + days(one_of<int>({0, 0, 0, -1, -2, 1, 9, 14}));
}

calendar::Period RandomQueries::period() {
  using namespace std::chrono;
  const calendar::Date from = day();
  if (one_in(8)) return {.from = from};
  if (one_in(8)) return {.until = from};
  if (one_in(5)) return {from, from + days(one_of<int>({1, 1, 7, 30, 45}))};
  const year_month_day first(from);
  const calendar::Date month = (first.year() / first.month() + months(2 + below(13))) / 1;
  return {from, month + days(one_of<int>({0, 0, 0, -1, 11}))};
}

std::string RandomQueries::stored_value(const Roots& roots, const Field& field) {
  lens::MemberRef at = field.entity ? lens::MemberRef{*field.entity} : *tables_.time_of(roots[0]);
  if (const lens::Entity& entity = lens_.entities[at.entity]; field.entity) {
    at.member = field.member.value_or(entity.display.value_or(entity.key.front()));
  }
  const Data& column = tables_.column(at.entity, at.member);
  for (int tries = 0; tries < 50; ++tries) {
    const Datum value = at_grain(tables_, column[below(column.size())], field.grain);
    if (value.is_null() || value.rounded) continue;
    const bool as_day = value.kind == Datum::Kind::time && (!field.entity || one_in(2));
    return print(as_day ? date(value.day()) : value);
  }
  throw DeadEnd();
}

Value RandomQueries::per(const Roots& roots, Reach reach, int depth) {
  Frame frame{.roots = {one_in(2) ? one_of(roots) : near(one_of(roots))}, .is_outermost = false};
  if (lens_.entities[frame.roots[0]].role_of) throw DeadEnd();
  Roots both = roots;
  both.push_back(frame.roots[0]);
  Per per;
  for (auto count = one_of<int>({0, 1, 1, 1, 1, 2}); count > 0; --count) {
    Field key = field(both, one_in(2) ? Sort::thing : Sort::any, one_in(6) ? reach : Reach::one);
    if (sort_of(key) == Sort::time) key = bucket(both, key, true);
    if (std::ranges::count(per.keys, key) > 0) continue;
    per.keys.push_back(key);
    frame.keys.push_back({{key}});
    frame.in_force.push_back(true);
  }
  frame.adds_groups = true;
  per.of = figure(frame, depth - 1);
  return {per};
}

Value RandomQueries::row_time(const Roots& roots, Reach reach) {
  if (is_timed(roots) && one_in(4)) return {Field{}};
  const Field time = field(roots, Sort::time, reach);
  return {one_in(6) ? bucket(roots, time, true) : time};
}

Value RandomQueries::row_number(const Roots& roots, Reach reach, int depth) {
  const std::size_t kind = depth > 0 ? below(9) : 9;
  if (kind == 0) return per(roots, reach, depth);
  if (kind == 1) {
    Arithmetic sum{up_to(Arithmetic::Operator::otherwise), row_number(roots, reach, depth - 1),
                   one_in(2) ? constant() : row_number(roots, reach, depth - 1)};
    if (one_in(3)) std::swap(sum.left, sum.right);
    return {sum};
  }
  if (kind == 2) {
    const std::string fixed = calendar::iso_date(day()) + (one_in(2) ? "" : " 12:30");
    Duration span{row_time(roots, reach),
                  one_in(3) ? Value{Constant{fixed}} : row_time(roots, reach),
                  up_to(Duration::Unit::year)};
    if (one_in(3)) std::swap(span.from, span.to);
    return {span};
  }
  return {field(roots, Sort::number, reach)};
}

}  // namespace dst::property
