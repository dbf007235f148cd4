#include "naive_tally.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace dst::property {
namespace {

using namespace query;
using IsTime = std::function<bool(const Field&)>;

constexpr std::chrono::days one_day{1};

std::optional<Days> compared_days(const Compare& compare, const IsTime& is_time) {
  const bool flipped = compare.left.as<Constant>() != nullptr;
  const auto* field = (flipped ? compare.right : compare.left).as<Field>();
  const auto* constant = (flipped ? compare.left : compare.right).as<Constant>();
  if (field == nullptr || constant == nullptr) return std::nullopt;
  const auto day = calendar::read_day(constant->text);
  if (!day || (field->grain != Grain::none && field->grain != Grain::day) || !is_time(*field))
    return std::nullopt;
  const auto allows = [&](calendar::Date other) {
    return passes(date(flipped ? *day : other), compare.op, date(flipped ? other : *day));
  };
  calendar::Period period;
  if (!allows(*day - one_day)) period.from = allows(*day) ? *day : *day + one_day;
  if (!allows(*day + one_day)) period.until = allows(*day) ? *day + one_day : *day;
  return Days{period};
}

// None unless the test speaks of the time alone.
std::optional<Days> allowed_days(const Test& test, const IsTime& is_time) {
  if (const auto* compare = test.as<Compare>()) return compared_days(*compare, is_time);
  if (const auto* during = test.as<During>(); during != nullptr && is_time(during->time)) {
    return Days{during->period};
  }
  const auto* any = test.as<Any>();
  if (any == nullptr) return std::nullopt;
  Days days;
  for (const Test& one : any->tests) {
    const std::optional<Days> own = allowed_days(one, is_time);
    if (!own) return std::nullopt;
    days.insert(days.end(), own->begin(), own->end());
  }
  return days;
}

}  // namespace

Data Context::narrow(Data group) const {
  for (std::size_t i = 0; i < group.size(); ++i) {
    if (!in_force[i]) group[i] = {};
  }
  return group;
}

Days take_periods(std::vector<Test>& tests, const IsTime& is_time) {
  Days days = {calendar::Period{}};
  for (Test& test : tests) {
    if (auto* all = std::get_if<All>(&test.node)) {
      days = common_days(days, take_periods(all->tests, is_time));
    } else if (auto* together = std::get_if<Together>(&test.node)) {
      days = common_days(days, take_periods(together->tests, is_time));
    } else if (const auto own = allowed_days(test, is_time)) {
      days = common_days(days, *own);
      test = {};
    }
  }
  return days;
}

Tally::Tally(NaiveRows& rows, const std::vector<Key>& keys, Context above, Aggregate aggregate,
             const lens::Metric* metric)
    : context(std::move(above)),
      rows_(rows),
      keys_(keys),
      aggregate_(std::move(aggregate)),
      metric_(metric),
      others_(context.tests) {
  const EntityId entity = aggregate_.entity;
  origin = {entity, context.time ? context.time : rows.tables.time_of(entity), &periods_};
  if (is_valid_rows()) origin.clock = {entity, rows.tables.lens.entities[entity].valid->from};
  if (!context.moves.empty()) clock = context.moves.front().time;
  periods_ = take_periods(others_, [&](const Field& field) { return is_clock(field); });
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const auto* field = keys[i].value.as<Field>();
    if (context.in_force[i] && field != nullptr && is_clock(*field)) time_keys_[i] = field->grain;
  }
}

bool Tally::is_valid_rows() const {
  return is_level() && metric_->level_per.empty() &&
         rows_.tables.lens.entities[aggregate_.entity].valid;
}

bool Tally::is_carried() const {
  return is_valid_rows() || (is_level() && !metric_->level_per.empty());
}

bool Tally::is_clock(const Field& field) const {
  if (!field.entity && !clock.entity) return true;
  if (is_valid_rows() || (!origin.clock && (!field.entity || !clock.entity))) return false;
  return rows_.is_same_member(origin, field, clock);
}

bool Tally::only_looks_back() const {
  return !time_keys_.empty() && std::ranges::any_of(context.moves, [](const Move& move) {
    return move.kind == Move::Kind::earlier || move.kind == Move::Kind::running;
  });
}

bool Tally::lacks_days(const Data& group) const {
  return (!context.moves.empty() || is_carried()) &&
         std::ranges::any_of(time_keys_,
                             [&](const auto& key) { return group[key.first].is_null(); });
}

Tally::RowsByGroup Tally::select(std::vector<Test> tests, const std::vector<bool>& in_force) {
  tests.push_back({All{context.moved_tests}});
  const Test all{All{std::move(tests)}};
  Links links;
  for (std::size_t i = 0; i < keys_.size(); ++i) {
    if (in_force[i]) rows_.add_links(origin, keys_[i].value, links);
  }
  RowsByGroup groups;
  for (const std::size_t row : rows_.tables.population(origin.entity)) {
    const auto is_true = [&](const lens::Expression* filter) {
      return rows_.tables.column(origin.entity, *filter)[row].text == "true";
    };
    if (!std::ranges::all_of(context.filters, is_true)) continue;
    for (const Place& place : rows_.choose({origin, row}, links)) {
      if (!rows_.holds(place, all)) continue;
      Data group(keys_.size());
      for (std::size_t i = 0; i < keys_.size(); ++i) {
        if (in_force[i]) group[i] = rows_.value(place, keys_[i].value);
      }
      groups[group].insert(row);
    }
  }
  return groups;
}

// By the values of the time keys, with NULL for the other keys.
std::map<Data, Days> Tally::cells(const calendar::Period& span) {
  if (time_keys_.empty()) return {{Data(keys_.size()), periods_}};
  const Field own = NaiveRows::named(origin, clock);
  const bool has_hours = rows_.tables.lens.member({*own.entity, *own.member}).type != Type::date;
  const std::chrono::days longest_bucket(371);
  std::map<Data, Days> cells;
  for (auto day = *span.from - longest_bucket; day < *span.until + longest_bucket; day += one_day) {
    if (!includes(periods_, day)) continue;
    Data group(keys_.size());
    for (const auto& [key, grain] : time_keys_) {
      if (needs_time_of_day(grain) || (grain == Grain::none && has_hours && !is_valid_rows())) {
        throw std::domain_error("a cell is made of whole days");
      }
      group[key] = at_grain(rows_.tables, date(day), grain);
    }
    Days& days = cells[group];
    if (days.empty() || days.back().until != day) days.push_back({day, day});
    days.back().until = day + one_day;
  }
  std::erase_if(cells, [&](const auto& cell) { return common_days(cell.second, {span}).empty(); });
  return cells;
}

Days Tally::days_read(Days cell) {
  const bool accumulates = std::ranges::any_of(context.moves, [](const Move& move) {
    return move.kind != Move::Kind::earlier && move.kind != Move::Kind::running;
  });
  if (accumulates || is_carried() || (is_level() && !context.moves.empty() && !end_of(cell))) {
    cell = common_days(cell, {{std::nullopt, rows_.today + one_day}});
  }
  const auto end = end_of(periods_);
  bool day_by_day = end && common_days(periods_, {{std::nullopt, *end - one_day}}).empty();
  for (const auto& [key, grain] : time_keys_) {
    day_by_day = day_by_day || grain == Grain::day || grain == Grain::none;
  }
  return move_days(rows_.tables, std::move(cell), periods_, context.moves, day_by_day);
}

// None for a snapshot that a test of the clock alone rules out.
Datum Tally::time_of(std::size_t row) {
  for (const std::vector<Test>* tests : {&std::as_const(others_), &context.moved_tests}) {
    for (const Test* test : flatten(*tests)) {
      const bool chooses = is_snapshot() && rows_.reads_only(*test, [&](const Field& field) {
        return is_clock(field);
      });
      if (chooses && !rows_.holds({origin, row}, *test)) return {};
    }
  }
  return rows_.value({origin, row}, clock);
}

// For each row of the entity.
std::vector<bool> Tally::rows_read(const Days& days) {
  Tables& tables = rows_.tables;
  std::vector<bool> read(times_.size());
  if (days.empty()) return read;
  const Days reach = is_carried() ? Days{{std::nullopt, end_of(days).value()}} : days;
  std::vector<std::size_t> rows;
  for (const std::size_t row : tables.population(origin.entity)) {
    if (!times_[row].is_null() && includes(reach, times_[row].day())) rows.push_back(row);
  }
  if (is_valid_rows()) {
    const Data& ends = tables.column(origin.entity, tables.lens.entities[origin.entity].valid->to);
    std::erase_if(
        rows, [&](auto row) { return !ends[row].is_null() && includes(reach, ends[row].day()); });
  } else if (is_level()) {
    std::map<Data, double> last;
    std::vector<const double*> last_of(times_.size());
    for (const std::size_t row : rows) {
      Data key;
      for (const auto id : metric_->level_per) key.push_back(tables.column(origin.entity, id)[row]);
      double& time = last[key];
      time = std::max(time, times_[row].number);
      last_of[row] = &time;
    }
    std::erase_if(rows, [&](std::size_t row) { return times_[row].number != *last_of[row]; });
  }
  for (const std::size_t row : rows) read[row] = true;
  return read;
}

Datum Tally::figure(const std::vector<std::size_t>& rows) {
  if (aggregate_.by) {
    std::set<std::pair<Datum, std::size_t>> sorted;
    for (const std::size_t row : rows) {
      const Datum by = rows_.value({origin, row}, *aggregate_.by).shown();
      if (!by.is_null()) sorted.emplace(by, row);
    }
    if (sorted.empty()) return {};
    const bool is_first = aggregate_.function == Function::first;
    return values_[is_first ? sorted.begin()->second : sorted.rbegin()->second];
  }
  Data values;
  std::set<Data> seen;
  for (const std::size_t row : rows) {
    if (metric_ != nullptr && !metric_->distinct_on.empty()) {
      Data key;
      for (const lens::Expression& part : metric_->distinct_on) {
        key.push_back(rows_.tables.column(origin.entity, part)[row]);
      }
      if (!seen.insert(key).second) continue;
    }
    values.push_back(values_[row]);
  }
  return aggregate(aggregate_.function, std::move(values), aggregate_.fraction);
}

std::map<Data, Datum> Tally::figures(const calendar::Period& span) {
  const bool reads_all = !is_level() && time_keys_.empty() &&
                         std::ranges::count(days_read(periods_), calendar::Period{}) > 0;
  const bool is_plain = reads_all || (context.moves.empty() && !is_level());
  values_.assign(rows_.tables.size(origin.entity), number(1));
  times_.resize(values_.size());
  for (const std::size_t row : rows_.tables.population(origin.entity)) {
    if (aggregate_.of) values_[row] = rows_.value({origin, row}, **aggregate_.of);
    if (!is_plain) times_[row] = time_of(row);
  }
  if (metric_ != nullptr && metric_->value) {
    values_ = rows_.tables.column(origin.entity, *metric_->value);
  }

  std::map<Data, Datum> figures;
  if (is_plain) {
    for (const auto& [group, rows] : select(context.tests, context.in_force)) {
      figures[group] = figure({rows.begin(), rows.end()});
    }
    return figures;
  }
  std::vector<bool> other_keys = context.in_force;
  for (const auto& time_key : time_keys_) other_keys[time_key.first] = false;
  const RowsByGroup at_any_time = select(others_, other_keys);
  for (const auto& [cell, days] : cells(span)) {
    const std::vector<bool> read = rows_read(days_read(days));

    for (const auto& [others, candidates] : at_any_time) {
      std::vector<std::size_t> rows;
      std::ranges::copy_if(candidates, std::back_inserter(rows),
                           [&](auto row) { return read[row]; });
      if (rows.empty()) continue;
      Data group = others;
      for (const auto& time_key : time_keys_) group[time_key.first] = cell[time_key.first];
      figures[group] = figure(rows);
    }
  }
  return figures;
}

}  // namespace dst::property
