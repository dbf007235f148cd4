// Which groups a result has.
#include <algorithm>
#include <numeric>
#include <utility>

#include "naive.h"

namespace dst::property {

using namespace query;

namespace {

// Only to rank them by.
int length_of(Grain grain) {
  if (grain >= Grain::tabled) grain = Grain::month;
  if (grain >= Grain::fiscal_quarter)
    grain = grain == Grain::fiscal_year ? Grain::year : Grain::quarter;
  return static_cast<int>(grain);
}

bool names_a_row(const lens::Lens& lens, const Field& field) {
  return field.entity &&
         (!field.member || lens.entities[*field.entity].key == std::vector{*field.member});
}

bool starts_with(const Route& route, const Route& start) {
  return std::ranges::mismatch(start, route).in1 == start.end();
}

}  // namespace

std::vector<const Tally*> NaiveTable::tallies() const {
  std::vector<const Tally*> all;
  for (const Leaf& leaf : leaves_) {
    if (leaf.tally) all.push_back(leaf.tally.get());
    if (leaf.breakdown) std::ranges::copy(leaf.breakdown->tallies(), std::back_inserter(all));
  }
  return all;
}

Origin NaiveTable::first_origin() const {
  const Leaf& first = leaves_.front();
  return first.tally ? first.tally->origin : first.breakdown->first_origin();
}

// From the first day to the last of that time, or else of any aggregate's clock.
calendar::Period NaiveTable::span_of(const std::optional<Field>& named) {
  std::set<calendar::Date> days;
  bool reaches_today = false;
  for (const Tally* tally : tallies()) {
    const Field time = named.value_or(tally->clock);
    if (!time.entity && !tally->origin.clock) continue;
    const Field own = NaiveRows::named(tally->origin, time);
    const Data& times = rows_.tables.column(*own.entity, *own.member);
    for (const std::size_t row : rows_.tables.population(*own.entity)) {
      if (!times[row].is_null()) days.insert(times[row].day());
    }
    reaches_today = reaches_today || (tally->is_carried() && tally->is_clock(time));
  }
  if (days.empty()) return {rows_.today, rows_.today};
  const calendar::Date last = std::max(*days.rbegin(), reaches_today ? rows_.today : *days.begin());
  return {*days.begin(), last + std::chrono::days(1)};
}

// For all the keys that are grains of that time.
NaiveTable::Part NaiveTable::buckets(const Origin& origin, const Field& time) {
  // Valid rows have no member that is "the time".
  const bool by_name = time.entity || std::ranges::none_of(tallies(), &Tally::is_valid_rows);
  const auto is_time = [&](const Field& field) {
    return by_name ? rows_.is_same_member(origin, field, time) : !field.entity;
  };
  Part part;
  for (std::size_t i = 0; i < query_.keys.size(); ++i) {
    const auto* field = query_.keys[i].value.as<Field>();
    if (field != nullptr && rows_.is_same_member(origin, *field, time)) part.keys.push_back(i);
  }
  std::vector<Test> tests = query_.where;
  const Days days = common_days(take_periods(tests, is_time), {span_of(time)});
  std::vector<const Test*> choosing = flatten(tests);
  std::erase_if(choosing, [&](const Test* test) { return !rows_.reads_only(*test, is_time); });
  const double step = is_days(time.grain) ? day_length : time.grain == Grain::hour ? 3.6e6 : 6e4;
  for (const calendar::Period& period : days) {
    Place place{.origin = origin, .stand_in = date(*period.from)};
    if (!is_days(time.grain)) place.stand_in->kind = Datum::Kind::time;
    for (; place.stand_in->day() < *period.until; place.stand_in->number += step) {
      const auto holds = [&](const Test* test) { return rows_.holds(place, *test); };
      if (!std::ranges::all_of(choosing, holds)) continue;
      Data group(query_.keys.size());
      for (const std::size_t key : part.keys)
        group[key] = rows_.value(place, query_.keys[key].value);
      part.values.insert(group);
    }
  }
  return part;
}

std::vector<Test> NaiveTable::tests_of_members(const Origin& origin, const Route& route,
                                               const std::vector<std::size_t>& keys,
                                               std::vector<Test> tests) {
  const lens::Lens& lens = rows_.tables.lens;
  const auto lies_there = [&](const Field& field) {
    return starts_with(rows_.route_to(origin, field), route);
  };
  const auto is_date = [&](const Field& field) {
    return !field.entity ||
           (field.member && is_time(lens.member({*field.entity, *field.member}).type));
  };
  for (Test& test : tests) {
    const std::vector<Field> fields = rows_.fields_in(test);
    const auto takes_dates = [&](std::size_t key) {
      const Field own = NaiveRows::named(origin, *query_.keys[key].value.as<Field>());
      return names_a_row(lens, own) || std::ranges::any_of(fields, [&](const Field& field) {
               return rows_.is_same_member(origin, field, own);
             });
    };
    if (auto* all = std::get_if<All>(&test.node)) {
      all->tests = tests_of_members(origin, route, keys, all->tests);
    } else if (auto* together = std::get_if<Together>(&test.node)) {
      together->tests = tests_of_members(origin, route, keys, together->tests);
    } else if (!std::ranges::all_of(fields, lies_there) ||
               (rows_.reads_only(test, is_date) && std::ranges::none_of(keys, takes_dates))) {
      test = {};
    }
  }
  return tests;
}

// A key that lies at or beyond another's entity takes its values from the same rows.
std::vector<NaiveTable::Part> NaiveTable::members(const Origin& origin,
                                                  std::vector<std::size_t> keys) {
  const auto route_of = [&](std::size_t key) -> const Route& {
    return rows_.route_to(origin, std::get<Field>(query_.keys[key].value.node));
  };
  std::vector<Part> parts;
  while (!keys.empty()) {
    const Route& route =
        route_of(std::ranges::min(keys, {}, [&](auto key) { return route_of(key).size(); }));
    Part& part = parts.emplace_back();
    Links links;
    for (const std::size_t key : std::exchange(keys, {})) {
      const bool is_beyond = starts_with(route_of(key), route);
      (is_beyond ? part.keys : keys).push_back(key);
      if (is_beyond) rows_.add_links(origin, query_.keys[key].value, links);
    }
    const Test test{All{tests_of_members(origin, route, part.keys, query_.where)}};
    for (const std::size_t row :
         rows_.tables.population(route.empty() ? origin.entity : route.back().to)) {
      for (const Place& place :
           rows_.choose({.origin = origin, .row = row, .depth = route.size()}, links)) {
        if (!rows_.holds(place, test)) continue;
        Data group(query_.keys.size());
        for (const std::size_t key : part.keys)
          group[key] = rows_.value(place, query_.keys[key].value);
        part.values.insert(group);
      }
    }
  }
  return parts;
}

// Whether the Field only says more of a row that a key names.
bool NaiveTable::is_detail(const Origin& origin, const Field& field) {
  const Route& route = rows_.route_to(origin, field);
  return std::ranges::any_of(query_.keys, [&](const Key& key) {
    const auto* other = key.value.as<Field>();
    if (other == nullptr || !names_a_row(rows_.tables.lens, *other)) return false;
    const Route& start = rows_.route_to(origin, *other);
    return starts_with(route, start) && !fans_out({route.begin() + std::ssize(start), route.end()});
  });
}

void NaiveTable::fill(const Origin& origin) {
  std::vector<Part> parts;
  std::vector<std::size_t> others(query_.keys.size());
  std::iota(others.begin(), others.end(), 0);
  const Field* finest = nullptr;
  for (const Key& key : query_.keys) {
    const auto* field = key.value.as<Field>();
    if (field == nullptr || field->grain == Grain::none || is_date_part(field->grain)) continue;
    if (finest == nullptr || length_of(field->grain) < length_of(finest->grain)) finest = field;
  }
  if (finest != nullptr && !is_detail(origin, *finest)) {
    parts.push_back(buckets(origin, *finest));
    std::erase_if(others, [&](auto key) { return std::ranges::count(parts[0].keys, key) > 0; });
  }
  if (query_.fill == Fill::members) {
    std::ranges::move(members(origin, others), std::back_inserter(parts));
  } else if (parts.empty()) {
    return;
  } else if (!others.empty()) {
    parts.push_back({others, groups_});
  }
  std::set<Data> all = {Data(query_.keys.size())};
  for (const Part& part : parts) {
    std::set<Data> own;
    for (const Data& values : part.values) {
      Data cells;
      for (const std::size_t key : part.keys) cells.push_back(values[key]);
      own.insert(cells);
    }
    for (Data group : std::exchange(all, {})) {
      for (const Data& cells : own) {
        for (std::size_t i = 0; i < cells.size(); ++i) group[part.keys[i]] = cells[i];
        all.insert(group);
      }
    }
  }
  groups_.merge(all);
}

void NaiveTable::find_groups() {
  const calendar::Period span = span_of({});
  std::vector<const Leaf*> leading;
  std::vector<const Leaf*> looking_back;
  for (Leaf& leaf : leaves_) {
    if (leaf.tally) leaf.figures = leaf.tally->figures(span);
    if (std::ranges::count(leaf.context.in_force, false) > 0) continue;
    (leaf.tally && leaf.tally->only_looks_back() ? looking_back : leading).push_back(&leaf);
  }
  if (leading.empty()) leading = looking_back;
  for (const Leaf* leaf : leading) {
    for (const auto& figure : leaf->figures) groups_.insert(figure.first);
  }
  if (query_.keys.empty()) groups_.emplace();
  if (query_.fill != Fill::none) {
    const Leaf& first = *leading.at(0);
    fill(first.tally ? first.tally->origin : first.breakdown->first_origin());
  }
  std::erase_if(groups_, [&](const Data& group) { return is_dropped(group); });
}

}  // namespace dst::property
