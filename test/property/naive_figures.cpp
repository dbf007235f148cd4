#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "naive.h"

namespace dst::property {
namespace {

using lens::Metric;
using plan::Derived;
using plan::Field;
using plan::Filter;
using plan::Measure;
using Groups = std::map<Key, std::set<std::size_t>>;

// Takes off the noise of adding doubles, so that equal figures tie.
Figure tidy(Figure figure) { return figure ? Figure(std::round(*figure * 1e8) / 1e8) : figure; }

Figure divide(Figure a, Figure b) { return a && b && *b != 0 ? tidy(*a / *b) : std::nullopt; }

Figure subtract(Figure a, Figure b) { return a && b ? tidy(*a - *b) : std::nullopt; }

Figure aggregate(Measure::Kind kind, const std::vector<std::string>& cells, double fraction) {
  if (kind == Measure::Kind::count) return cells.size();
  if (kind == Measure::Kind::count_distinct) return std::set(cells.begin(), cells.end()).size();
  if (cells.empty()) return std::nullopt;
  std::vector<double> values;
  values.reserve(cells.size());
  for (const std::string& cell : cells) values.push_back(std::stod(cell));
  if (kind == Measure::Kind::sum) return tidy(std::accumulate(values.begin(), values.end(), 0.0));
  if (kind == Measure::Kind::average) return mean(values);
  if (kind == Measure::Kind::minimum) return std::ranges::min(values);
  if (kind == Measure::Kind::maximum) return std::ranges::max(values);
  return percentile(values, fraction);
}

Measure::Kind kind_of(const Metric& metric) {
  using Kind = Measure::Kind;
  constexpr std::array kinds = {Kind::sum,     Kind::count,   Kind::count_distinct,
                                Kind::average, Kind::minimum, Kind::maximum};
  return kinds.at(static_cast<std::size_t>(metric.aggregate));
}

// One measure over one selection of rows.
class Tally {
 public:
  Tally(Tables& tables, const Measure& measure, Selection selection, bool none_is_zero = false)
      : tables_(tables), measure_(measure), none_is_zero_(none_is_zero) {
    selection.entity = measure.entity;
    selection.time = tables.time_of(measure.entity);
    if (measure.kind != Measure::Kind::metric) {
      groups_ = select_rows(tables, selection);
    } else if (metric().kind == Metric::Kind::simple) {
      if (metric().time) selection.time = Field{measure.entity, metric().time};
      groups_ = select_rows(tables, selection);
      if (metric().level) keep_last_snapshots(selection);
      for (const lens::Expression& filter : metric().filters) {
        const std::vector<Cell>& passes = tables.column(measure.entity, filter);
        keep([&](std::size_t row) { return passes[row] == "true"; });
      }
    } else {
      for (const lens::MetricId id : metric().operands) {
        operands_.emplace_back(tables, Measure{measure.kind, measure.entity, id}, selection,
                               none_is_zero);
      }
    }
  }

  void add_keys(std::set<Key>& keys) const {
    for (const auto& group : groups_) keys.insert(group.first);
    for (const Tally& operand : operands_) operand.add_keys(keys);
  }

  // Over the rows of all these groups.
  [[nodiscard]] Figure figure(const std::vector<Key>& keys) const {
    if (operands_.empty()) return plain_figure(keys);
    if (metric().kind == Metric::Kind::ratio)
      return divide(operands_[0].figure(keys), operands_[1].figure(keys));
    std::string sql = metric().formula.front();
    for (std::size_t i = 0; i < operands_.size(); ++i) {
      const Figure operand = operands_[i].figure(keys);
      sql += (operand ? std::to_string(*operand) : "NULL::numeric") + metric().formula[i + 1];
    }
    const Cell result = tables_.evaluate(sql);
    return result ? Figure(std::stod(*result)) : std::nullopt;
  }

 private:
  [[nodiscard]] const Metric& metric() const {
    return tables_.lens.entities[measure_.entity].metrics[measure_.index];
  }

  template <class Test>
  void keep(const Test& test) {
    for (auto& group : groups_)
      std::erase_if(group.second, [&](std::size_t row) { return !test(row); });
    std::erase_if(groups_, [](const auto& group) { return group.second.empty(); });
  }

  void keep_last_snapshots(Selection by_time) {
    const auto is_time = [](const Filter& filter) {
      return (filter.kind == Filter::Kind::negation ? filter.children.front() : filter).kind ==
             Filter::Kind::period;
    };
    std::erase_if(by_time.filters, [&](const Filter& filter) { return !is_time(filter); });
    std::erase_if(by_time.groups,
                  [](const Field& group) { return group.bucket == plan::Bucket::none; });
    const std::vector<Cell>& times =
        tables_.column(measure_.entity, by_time.time.value().member.value());
    std::set<Cell> last;
    for (const auto& period : select_rows(tables_, by_time)) {
      last.insert(
          times[std::ranges::max(period.second, {}, [&](std::size_t row) { return times[row]; })]);
    }
    keep([&](std::size_t row) { return last.contains(times[row]); });
  }

  [[nodiscard]] Figure plain_figure(const std::vector<Key>& keys) const {
    const bool is_metric = measure_.kind == Measure::Kind::metric;
    const std::vector<Cell>* column = nullptr;
    if (is_metric && metric().value) column = &tables_.column(measure_.entity, *metric().value);
    if (!is_metric && measure_.kind != Measure::Kind::count)
      column = &tables_.column(measure_.entity, measure_.index);

    std::vector<std::string> cells;
    for (const Key& key : keys) {
      if (!groups_.contains(key)) continue;
      for (const std::size_t row : groups_.at(key)) {
        if (const Cell cell = column != nullptr ? (*column)[row] : "") cells.push_back(*cell);
      }
    }
    const Measure::Kind kind = is_metric ? kind_of(metric()) : measure_.kind;
    if (cells.empty() && none_is_zero_ && kind == Measure::Kind::sum) return 0;
    return aggregate(kind, cells, measure_.fraction);
  }

  Tables& tables_;
  Measure measure_;
  bool none_is_zero_;
  Groups groups_;
  std::vector<Tally> operands_;
};

int months_in(plan::Bucket lag) {
  if (lag == plan::Bucket::month) return 1;
  return lag == plan::Bucket::quarter ? 3 : 12;
}

// The rows of the figure itself, and of what it is set against. Time is the first group.
std::pair<Selection, Selection> selections(const plan::Plan& plan) {
  const Derived& derived = plan.derived;
  Selection own{.groups = plan.groups, .filters = plan.filters};
  Selection other = own;
  std::ranges::copy(derived.part, std::back_inserter(own.filters));
  if (derived.kind == Derived::Kind::share && derived.part.empty()) {
    other.groups.clear();
  } else if (derived.kind == Derived::Kind::comparison) {
    own.filters.push_back({.kind = Filter::Kind::period, .period = derived.periods[0]});
    other.filters.push_back({.kind = Filter::Kind::period, .period = derived.periods[1]});
  } else if (derived.kind == Derived::Kind::change) {
    other.months_later = months_in(derived.lag);
  }
  return {own, other};
}

std::vector<Key> keys_so_far(const std::set<Key>& keys, const Key& last) {
  std::vector<Key> so_far;
  for (const Key& key : keys) {
    const bool in_time =
        !last.front().identity || (key.front().identity && key.front() <= last.front());
    if (in_time && std::equal(key.begin() + 1, key.end(), last.begin() + 1)) so_far.push_back(key);
  }
  return so_far;
}

void add_figures(const plan::Plan& plan, const Tally& own, const Tally& other,
                 const std::set<Key>& keys, ResultRow& row) {
  const Figure figure = own.figure({row.key});
  row.figures.push_back(figure);
  const Derived::Kind kind = plan.derived.kind;
  if (kind == Derived::Kind::running_total)
    row.figures.push_back(own.figure(keys_so_far(keys, row.key)));
  if (kind == Derived::Kind::share) {
    row.figures.push_back(
        divide(figure, other.figure({plan.derived.part.empty() ? Key{} : row.key})));
  }
  if (kind != Derived::Kind::comparison && kind != Derived::Kind::change) return;
  Figure baseline = other.figure({row.key});
  if (kind == Derived::Kind::comparison) {
    row.figures.push_back(baseline);
  } else {
    std::set<Key> earlier;
    other.add_keys(earlier);
    if (!earlier.contains(row.key) || !row.key.front().identity) baseline.reset();
  }
  row.figures.push_back(subtract(figure, baseline));
  row.figures.push_back(divide(row.figures.back(), baseline ? std::abs(*baseline) : 0));
}

// The one group is an entity, and its own filters decide which members there are.
void add_members(Tables& tables, const plan::Plan& plan, std::set<Key>& keys) {
  Selection members{.entity = *plan.groups.front().entity, .groups = plan.groups};
  members.time = tables.time_of(members.entity);
  for (const Filter& filter : plan.filters) {
    const Field field = filter.field.entity ? filter.field : members.time.value_or(Field{});
    if (field.entity == members.entity) members.filters.push_back(filter);
  }
  for (const auto& member : select_rows(tables, members)) keys.insert(member.first);
}

}  // namespace

Figure mean(const std::vector<double>& values) {
  return divide(std::accumulate(values.begin(), values.end(), 0.0), values.size());
}

Figure percentile(std::vector<double> values, double fraction) {
  if (values.empty()) return std::nullopt;
  std::ranges::sort(values);
  const double place = fraction * static_cast<double>(values.size() - 1);
  return tidy(std::lerp(values[static_cast<std::size_t>(std::floor(place))],
                        values[static_cast<std::size_t>(std::ceil(place))],
                        place - std::floor(place)));
}

std::vector<ResultRow> evaluate_figures(Tables& tables, const plan::Plan& plan) {
  const auto [own_rows, other_rows] = selections(plan);
  const bool is_derived = plan.derived.kind != Derived::Kind::none;
  std::vector<Tally> own;
  std::vector<Tally> other;
  std::set<Key> keys;
  for (const Measure& measure : plan.measures) {
    own.emplace_back(tables, measure, own_rows, plan.empty_groups).add_keys(keys);
    if (is_derived) other.emplace_back(tables, measure, other_rows);
    if (!plan.derived.part.empty() || !plan.derived.periods.empty()) other.back().add_keys(keys);
  }
  if (plan.groups.empty()) keys.emplace();
  if (plan.empty_groups) add_members(tables, plan, keys);

  std::vector<ResultRow> rows;
  for (const Key& key : keys) {
    ResultRow& row = rows.emplace_back(ResultRow{key});
    for (std::size_t i = 0; i < own.size(); ++i)
      add_figures(plan, own[i], is_derived ? other[i] : own[i], keys, row);
  }
  return rows;
}

}  // namespace dst::property
