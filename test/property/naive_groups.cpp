// Which groups a result has.
#include <algorithm>

#include "naive.h"
#include "query/walk.h"

namespace dst::property {

using namespace query;

std::vector<const Tally*> NaiveTable::tallies() const {
  std::vector<const Tally*> all;
  for (const Leaf& leaf : leaves_) {
    if (leaf.tally) all.push_back(leaf.tally.get());
    if (leaf.breakdown) std::ranges::copy(leaf.breakdown->tallies(), std::back_inserter(all));
  }
  return all;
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

void NaiveTable::fill_buckets() {
  const auto is_bucket = [](const Key& key) {
    const auto* field = key.value.as<Field>();
    return field != nullptr && is_days(field->grain);
  };
  const auto own_keys = query_.keys.begin() + static_cast<std::ptrdiff_t>(outer_);
  const auto key = std::find_if(own_keys, query_.keys.end(), is_bucket);
  const Field& time = std::get<Field>(query_.keys.at(key - query_.keys.begin()).value.node);
  const Origin& origin = tallies().at(0)->origin;
  const auto is_time = [&](const Field& field) {
    return rows_.is_same_member(origin, field, time);
  };
  std::vector<const Test*> others;
  const Days days = common_days(periods_in(whole_.tests, is_time, others), {span_of(time)});

  std::set<Datum> buckets;
  for (const calendar::Period& period : days) {
    for (calendar::Date day = *period.from; day < *period.until; day += std::chrono::days(1)) {
      buckets.insert(at_grain(rows_.tables, date(day), time.grain));
    }
  }
  std::set<Data> rests;
  if (query_.keys.size() == 1) rests.emplace(1);
  for (Data group : groups_) {
    group[key - query_.keys.begin()] = {};
    rests.insert(group);
  }
  for (Data group : rests) {
    for (const Datum& bucket : buckets) {
      group[key - query_.keys.begin()] = bucket;
      groups_.insert(group);
    }
  }
}

// Whether the test reads nothing but that entity.
bool NaiveTable::is_about(EntityId entity, const Test& test) {
  bool is_own = true;
  const auto enter = Overloaded{
      [&](const Field& field) {
        is_own = is_own && NaiveRows::named(tallies().at(0)->origin, field).entity == entity;
        return false;
      },
      [&](const Test& part) {
        if (const auto* term = part.as<Term>()) {
          is_own = is_own && rows_.tables.lens.terms[term->index].about->entity == entity;
        }
        return true;
      },
      [](const Value&) { return true; }, [](const Query&) { return false; }};
  walk(test, enter);
  return is_own;
}

// Keys of one entity take their values from one row.
void NaiveTable::fill_members() {
  std::map<EntityId, std::vector<std::size_t>> keys_of;
  for (std::size_t i = 0; i < query_.keys.size(); ++i) {
    keys_of[std::get<Field>(query_.keys[i].value.node).entity.value()].push_back(i);
  }
  std::set<Data> all = {Data(query_.keys.size())};
  for (const auto& [entity, keys] : keys_of) {
    const std::set<Data> so_far = std::exchange(all, {});
    const Origin& measured = tallies().at(0)->origin;
    for (const std::size_t row : rows_.tables.population(entity)) {
      const Place place{{entity, measured.clock, measured.asked}, row};
      const auto fails = [&, entity = entity](const Test& test) {
        return is_about(entity, test) && !rows_.holds(place, test);
      };
      if (std::ranges::any_of(query_.where, fails)) continue;
      for (Data group : so_far) {
        for (const std::size_t key : keys) {
          Field own = std::get<Field>(query_.keys[key].value.node);
          own.via.clear();
          group[key] = rows_.value(place, own);
        }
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
  for (const Leaf* leaf : leading.empty() ? looking_back : leading) {
    for (const auto& figure : leaf->figures) groups_.insert(figure.first);
  }
  if (query_.keys.empty()) groups_.emplace();
  if (query_.fill == Fill::buckets) fill_buckets();
  if (query_.fill == Fill::members) fill_members();
  std::erase_if(groups_, [&](const Data& group) { return is_dropped(group); });
}

}  // namespace dst::property
