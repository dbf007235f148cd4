#include "naive.h"

#include <algorithm>

namespace dst::property {

using namespace query;

NaiveTable::NaiveTable(NaiveRows& rows, Query query, std::size_t outer)
    : rows_(rows), query_(std::move(query)), outer_(outer) {
  whole_.tests = query_.where;
  whole_.in_force.assign(query_.keys.size(), true);
  if (query_.rows) {
    figure({Aggregate{.entity = *query_.rows}}, whole_);
    return;
  }
  for (const Value& value : query_.figures) figures_.push_back(figure(value, whole_));
  for (const Test& test : query_.having) having_.push_back(check(test, whole_));
  if (query_.top) score_ = figure(query_.top->order.by, whole_);
  for (const Order& order : query_.order) sorted_by_.push_back(figure(order.by, whole_));
  find_groups();
}

Data NaiveTable::part_of(const Data& keys, const std::vector<std::size_t>& within) const {
  Data part(keys.begin(), keys.begin() + static_cast<std::ptrdiff_t>(outer_));
  for (const std::size_t key : within) part.push_back(keys[outer_ + key]);
  return part;
}

bool NaiveTable::is_dropped(const Data& keys) const {
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (query_.keys[i].not_null && keys[i].is_null()) return true;
  }
  return false;
}

// A text that sorts as the member's own order has it.
Datum NaiveTable::sort_value(const Order& by, const Datum& value) const {
  const auto* picked = by.by.as<Aggregate>();
  const auto* field = (picked != nullptr && picked->of ? **picked->of : by.by).as<Field>();
  if (field == nullptr || !field->member || value.kind != Datum::Kind::text) return value.shown();
  const lens::Member& member = rows_.tables.lens.member({*field->entity, *field->member});
  const std::vector<std::string>& order =
      member.order.empty() || picked != nullptr ? member.labels : member.order;
  const auto place = std::ranges::find(order, value.text) - order.begin();
  const bool is_other = place == std::ssize(order);
  const char rank = is_other && by.descending ? '0' : static_cast<char>('a' + place);
  return parse(rank + value.text, Datum::Kind::text);
}

std::vector<Line> NaiveTable::listed_lines() {
  const Tally& all = *leaves_.front().tally;
  Links links;
  for (const Key& key : query_.keys) rows_.add_links(all.origin, key.value, links);
  std::vector<Line> lines;
  std::set<Data> seen;
  for (const std::size_t row : rows_.tables.population(*query_.rows)) {
    for (const Place& place : rows_.choose({all.origin, row}, links)) {
      const auto holds = [&](const Test& test) { return rows_.holds(place, test); };
      if (!std::ranges::all_of(query_.where, holds)) continue;
      Line line;
      for (const Key& key : query_.keys) line.keys.push_back(rows_.value(place, key.value));
      Data sources = {number(static_cast<double>(row))};
      for (const Key& key : query_.keys) {
        for (const Field& field : rows_.fields_in({Missing{key.value}})) {
          const Field own = NaiveRows::named(place.origin, field);
          sources.push_back(rows_.value(place, Field{.entity = own.entity, .via = own.via}));
        }
      }
      if (is_dropped(line.keys) || !seen.insert(query_.distinct ? line.keys : sources).second)
        continue;
      if (query_.top) line.score = rows_.value(place, query_.top->order.by);
      for (const Order& by : query_.order) line.sorted_by.push_back(rows_.value(place, by.by));
      lines.push_back(std::move(line));
    }
  }
  return lines;
}

std::vector<Line> NaiveTable::grouped_lines() {
  std::vector<Line> lines;
  for (const Data& group : groups_) {
    if (!std::ranges::all_of(having_, [&](const Check& holds) { return holds(group); })) continue;
    Line& line = lines.emplace_back(Line{group});
    for (const Figure& one : figures_) line.figures.push_back(one(group));
    if (score_) line.score = score_(group);
    for (const Figure& one : sorted_by_) line.sorted_by.push_back(one(group));
  }
  return lines;
}

void NaiveTable::keep_top(std::vector<Line>& lines) const {
  const Top& top = *query_.top;
  std::map<Data, std::vector<Line>> contests;
  for (Line& line : std::exchange(lines, {})) {
    line.score = sort_value(top.order, line.score);
    if (!line.score.is_null()) contests[part_of(line.keys, top.within)].push_back(std::move(line));
  }
  for (auto& [part, rivals] : contests) {
    std::ranges::sort(rivals, {}, &Line::score);
    if (top.order.descending) std::ranges::reverse(rivals);
    const std::size_t count =
        top.cut == Top::Cut::percent ? (rivals.size() * top.count + 99) / 100 : top.count;
    std::size_t better_lines = 0;
    std::size_t place = 1;
    for (std::size_t i = 0; i < rivals.size(); ++i) {
      if (i > 0 && decide(rivals[i].score, rivals[i - 1].score) != 0) {
        better_lines = i;
        ++place;
      }
      if (top.cut == Top::Cut::place ? place > count : better_lines >= count) break;
      if (top.cut != Top::Cut::place || place == count) lines.push_back(rivals[i]);
    }
  }
}

void NaiveTable::sort(std::vector<Line>& lines) const {
  for (Line& line : lines) {
    for (std::size_t i = 0; i < query_.order.size(); ++i) {
      line.sorted_by[i] = sort_value(query_.order[i], line.sorted_by[i]);
    }
  }
  const auto precedes = [&](const Line& a, const Line& b) {
    for (std::size_t i = 0; i < query_.order.size(); ++i) {
      const std::weak_ordering order = decide(a.sorted_by[i], b.sorted_by[i]);
      if (order == 0) continue;
      const bool has_null = a.sorted_by[i].is_null() || b.sorted_by[i].is_null();
      return query_.order[i].descending && !has_null ? order > 0 : order < 0;
    }
    return false;
  };
  if (!query_.order.empty()) std::ranges::stable_sort(lines, precedes);
  for (std::size_t i = 1; i < lines.size(); ++i) {
    lines[i].tier = lines[i - 1].tier + (precedes(lines[i - 1], lines[i]) ? 1 : 0);
  }
}

std::vector<Line> NaiveTable::lines() {
  std::vector<Line> lines = query_.rows ? listed_lines() : grouped_lines();
  if (query_.top) keep_top(lines);
  sort(lines);
  return lines;
}

std::vector<Line> NaiveTable::cut_lines() {
  std::vector<Line> kept;
  std::map<Data, std::vector<std::size_t>> tiers;
  for (Line& line : lines()) {
    std::vector<std::size_t>& before = tiers[part_of(line.keys, {})];
    if (query_.limit && before.size() == *query_.limit) {
      if (!before.empty() && before.back() == line.tier) ++close_calls;
      continue;
    }
    before.push_back(line.tier);
    kept.push_back(std::move(line));
  }
  return kept;
}

}  // namespace dst::property
