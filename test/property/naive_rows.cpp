#include "naive_rows.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdlib>

#include "naive.h"

namespace dst::property {
namespace {

using plan::Bucket;
using plan::Field;
using plan::Filter;
using Kind = Filter::Kind;

// One row for each entity that has been reached; none where a many-to-one link leads nowhere.
using Combination = std::map<EntityId, std::optional<std::size_t>>;

std::chrono::year_month_day date_of(const std::string& time) {
  return std::chrono::year(std::stoi(time)) / std::stoi(time.substr(5)) / std::stoi(time.substr(8));
}

std::string bucket_of(const std::string& time, Bucket bucket) {
  using namespace std::chrono;
  const year_month_day date = date_of(time);
  const unsigned day_of_week = weekday(sys_days(date)).iso_encoding();
  const int month = static_cast<int>(static_cast<unsigned>(date.month()));
  switch (bucket) {
    case Bucket::day:
      return calendar::iso_date(date);
    case Bucket::week:
      return calendar::iso_date(sys_days(date) - days(day_of_week - 1));
    case Bucket::month:
      return calendar::iso_date(date.year() / month / 1);
    case Bucket::quarter:
      return calendar::iso_date(date.year() / (month - (month - 1) % 3) / 1);
    case Bucket::year:
      return calendar::iso_date(date.year() / 1 / 1);
    case Bucket::weekday:
      return std::to_string(day_of_week);
    case Bucket::hour:
      return std::to_string(std::stoi(time.substr(11)));
    case Bucket::month_of_year:
      return std::to_string(month);
    case Bucket::quarter_of_year:
      return std::to_string((month + 2) / 3);
    case Bucket::none:
      break;
  }
  return time;
}

std::string months_on(const std::string& time, int count) {
  using namespace std::chrono;
  year_month_day date = date_of(time) + months(count);
  if (!date.ok()) date = date.year() / date.month() / last;
  return calendar::iso_date(date) + time.substr(10);
}

std::string lower(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char c) { return std::tolower(c); });
  return text;
}

class Walker {
 public:
  Walker(Tables& tables, EntityId origin, std::optional<Field> time, int months_later)
      : tables_(tables), origin_(origin), time_(std::move(time)), months_later_(months_later) {}

  [[nodiscard]] EntityId entity_of(const Field& field) const {
    return field.entity ? *field.entity : time_.value().entity.value();
  }

  // Every way to add rows of these entities. With `parents_only`, one-to-many links are not taken.
  std::vector<Combination> extend(const Combination& start, const std::vector<EntityId>& entities,
                                  bool parents_only = false) {
    std::vector<Combination> all = {start};
    for (const EntityId entity : entities) {
      for (const Hop& hop : tables_.route(origin_, entity)) {
        if (all.empty() || all.front().contains(hop.to)) continue;
        if (parents_only && hop.to_many) break;
        all = take(all, hop);
      }
    }
    return all;
  }

  [[nodiscard]] std::vector<EntityId> entities_read(const std::vector<Filter>& filters) const {
    std::vector<EntityId> entities;
    for (const Filter& filter : filters) {
      if (filter.kind == Kind::term) {
        entities.push_back(tables_.lens.terms[filter.term].about.value().entity);
      } else if (filter.children.empty() && filter.kind != Kind::linked) {
        entities.push_back(entity_of(filter.field));
      } else if (filter.kind != Kind::linked || filter.field.entity == origin_) {
        std::ranges::copy(entities_read(filter.children), std::back_inserter(entities));
      }
    }
    return entities;
  }

  // Filters on one entity each speak of the same linked rows. The others stand alone.
  bool all_hold(const Combination& rows, const std::vector<Filter>& filters) {
    std::vector<const Filter*> together;
    std::vector<EntityId> needed;
    for (const Filter& filter : filters) {
      const std::vector<EntityId> read = entities_read({filter});
      const bool stands_alone = filter.kind == Kind::negation || filter.kind == Kind::linked;
      if (!stands_alone && std::set(read.begin(), read.end()).size() == 1) {
        together.push_back(&filter);
        needed.push_back(read.front());
      } else if (!holds_alone(rows, filter)) {
        return false;
      }
    }
    return std::ranges::any_of(extend(rows, needed), [&](const Combination& more) {
      return std::ranges::all_of(together,
                                 [&](const Filter* filter) { return holds(more, *filter); });
    });
  }

  Label label(const Combination& rows, const Field& field) {
    const EntityId id = entity_of(field);
    const auto row = rows.at(id);
    if (!row) return {};
    if (field.entity && !field.member) {
      const lens::Entity& entity = tables_.lens.entities[id];
      return {tables_.column(id, entity.key.front())[*row],
              tables_.column(id, entity.display.value_or(entity.key.front()))[*row]};
    }
    const lens::MemberId member = field.entity ? *field.member : time_.value().member.value();
    Cell value = tables_.column(id, member)[*row];
    if (value && months_later_ != 0 && time_ == Field{id, member})
      value = months_on(*value, months_later_);
    if (value && field.bucket != Bucket::none) value = bucket_of(*value, field.bucket);
    return {value, value};
  }

 private:
  std::vector<Combination> take(const std::vector<Combination>& starts, const Hop& hop) {
    std::vector<Combination> all;
    for (const Combination& start : starts) {
      const auto from = start.at(hop.from);
      const std::size_t before = all.size();
      if (from) {
        for (const std::size_t row : tables_.linked_rows(hop, *from)) {
          if (tables_.in_population(hop.to, row)) all.emplace_back(start)[hop.to] = row;
        }
      }
      if (all.size() == before && !hop.to_many) all.emplace_back(start)[hop.to] = std::nullopt;
    }
    return all;
  }

  bool holds_alone(const Combination& rows, const Filter& filter) {
    if (filter.kind == Kind::negation) return !all_hold(rows, filter.children);
    if (filter.kind == Kind::linked) return is_linked(rows, filter);
    return std::ranges::any_of(filter.children,
                               [&](const Filter& one) { return all_hold(rows, {one}); });
  }

  bool is_linked(const Combination& rows, const Filter& filter) {
    const EntityId target = *filter.field.entity;
    if (target == origin_) return all_hold(rows, filter.children);
    Walker there(tables_, target, std::nullopt, 0);
    for (Combination way : extend({{origin_, rows.at(origin_)}}, {target})) {
      if (!way.at(target)) continue;
      // The rows before the first one-to-many link were not chosen, so the children do not keep
      // them.
      way.erase(origin_);
      for (const Hop& hop : tables_.route(origin_, target)) {
        if (hop.to_many || hop.to == target) break;
        way.erase(hop.to);
      }
      for (const Combination& all : there.extend(way, there.entities_read(filter.children), true)) {
        if (there.all_hold(all, filter.children)) return true;
      }
    }
    return false;
  }

  const std::vector<ResultRow>& inner_rows(const Filter& filter) {
    auto known = std::ranges::find(inner_, filter.inner.front(), &InnerResult::first);
    if (known != inner_.end()) return known->second;
    return inner_.emplace_back(filter.inner.front(), evaluate(tables_, filter.inner.front()))
        .second;
  }

  bool holds(const Combination& rows, const Filter& filter) {
    if (filter.kind == Kind::any) {
      return std::ranges::any_of(filter.children,
                                 [&](const Filter& one) { return holds(rows, one); });
    }
    if (filter.kind == Kind::term) {
      const lens::Term& term = tables_.lens.terms[filter.term];
      const auto row = rows.at(term.about.value().entity);
      return row && tables_.column(term.about->entity, term.predicate.value())[*row] == "true";
    }
    const Label value = label(rows, filter.field);
    if (filter.kind == Kind::missing || !value.identity) {
      return filter.kind == Kind::missing && !value.identity;
    }
    if (filter.kind == Kind::among) {
      return std::ranges::any_of(inner_rows(filter), [&](const ResultRow& row) {
        return row.key.front().identity == value.identity;
      });
    }
    if (!filter.inner.empty()) {
      const Figure figure = inner_rows(filter).front().figures.front();
      return figure && passes(std::stod(*value.shown) <=> *figure, filter.op);
    }
    return matches(*value.shown, filter);
  }

  static bool matches(const std::string& value, const Filter& filter) {
    if (filter.kind == Kind::period) {
      const calendar::Date day = date_of(value);
      return day >= filter.period.from.value_or(day) &&
             (!filter.period.until || day < *filter.period.until);
    }
    if (filter.kind == Kind::one_of) return std::ranges::count(filter.values, value) > 0;
    const std::string& literal = filter.values.front();
    if (filter.kind == Kind::compare) return passes(compare_cells(value, literal), filter.op);
    if (filter.kind == Kind::starts_with) return lower(value).starts_with(lower(literal));
    if (filter.kind == Kind::ends_with) return lower(value).ends_with(lower(literal));
    return lower(value).find(lower(literal)) != std::string::npos;
  }

  using InnerResult = std::pair<plan::Plan, std::vector<ResultRow>>;

  Tables& tables_;
  EntityId origin_;
  std::optional<Field> time_;
  int months_later_;
  std::vector<InnerResult> inner_;
};

}  // namespace

std::map<Key, std::set<std::size_t>> select_rows(Tables& tables, const Selection& selection) {
  Walker walker(tables, selection.entity, selection.time, selection.months_later);
  std::vector<EntityId> grouped;
  grouped.reserve(selection.groups.size());
  for (const Field& group : selection.groups) grouped.push_back(walker.entity_of(group));
  const std::vector<EntityId> read = walker.entities_read(selection.filters);

  std::map<Key, std::set<std::size_t>> groups;
  for (std::size_t row = 0; row < tables.size(selection.entity); ++row) {
    if (!tables.in_population(selection.entity, row)) continue;
    for (const Combination& some : walker.extend({{selection.entity, row}}, grouped)) {
      for (const Combination& rows : walker.extend(some, read, true)) {
        if (!walker.all_hold(rows, selection.filters)) continue;
        Key key;
        for (const Field& group : selection.groups) key.push_back(walker.label(rows, group));
        groups[key].insert(row);
      }
    }
  }
  return groups;
}

std::partial_ordering compare_cells(const std::string& a, const std::string& b) {
  char* a_end = nullptr;
  char* b_end = nullptr;
  const double x = std::strtod(a.c_str(), &a_end);
  const double y = std::strtod(b.c_str(), &b_end);
  if (*a_end == 0 && *b_end == 0) return x <=> y;
  return a <=> b;
}

bool passes(std::partial_ordering order, plan::Comparison op) {
  if (op == plan::Comparison::equal) return order == 0;
  if (op == plan::Comparison::less) return order < 0;
  if (op == plan::Comparison::at_most) return order <= 0;
  return op == plan::Comparison::greater ? order > 0 : order >= 0;
}

}  // namespace dst::property
