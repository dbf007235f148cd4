// An aggregate of aggregates, as a figure of the rows under both: the average of each client's
// revenue is the revenue over the number of clients that have any.
#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include "guard/formula/figure.h"
#include "guard/meaning/tallies.h"
#include "query/walk.h"

namespace dst::guard {
namespace {

using Op = Formula::Op;
using query::Function;

// Whether the figures of separate groups add up to that of them all.
bool adds_up(const lens::Lens& lens, const Formula& formula, const std::vector<Tally>& tallies) {
  const auto part_adds_up = [&](const Formula& part) { return adds_up(lens, part, tallies); };
  const auto is_constant = [](const Formula& part) {
    return !has_total(part) && columns_in(part).empty();
  };
  const std::vector<Formula>& args = formula.args;
  switch (formula.op) {
    case Op::total: {
      const Tally& tally = tallies[formula.number.value()];
      return (tally.function == "sum" || tally.function == "count") && tally.level.empty() &&
             tally.grain == grain_of(lens, tally.entity, tally.entity);
    }
    case Op::add:
    case Op::subtract:
      return std::ranges::all_of(args, part_adds_up);
    case Op::multiply:
      if (is_constant(args[0])) return part_adds_up(args[1]);
      [[fallthrough]];
    case Op::divide:
      return is_constant(args[1]) && part_adds_up(args[0]);
    default:
      return false;
  }
}

// The figure `of`, whose tallies are those from `first` on, in the groups of the keys `merged`.
class Breakdown {
 public:
  Breakdown(const lens::Lens& lens, Formula of, std::vector<Tally>& tallies, std::size_t first,
            const std::set<Residue>& merged)
      : lens_(lens), of_(std::move(of)), tallies_(tallies), first_(first) {
    for (Tally& tally : own()) {
      std::vector<Formula> keys;
      std::erase_if(tally.keys, [&](const auto& key) {
        if (!merged.contains(key->origin)) return false;
        is_partition_ = is_partition_ && !key->clause.is_to_many;
        keys.push_back(key->clause.formula);
        return true;
      });
      std::erase_if(tally.conditions,
                    [](const auto& test) { return test->source == InForce::Source::having; });
      is_partition_ = is_partition_ && keys.size() == merged.size();
      if (&tally == own().data()) keys_ = std::move(keys);
    }
  }

  [[nodiscard]] std::span<Tally> own() const { return std::span(tallies_).subspan(first_); }

  [[nodiscard]] bool is_by_row() const {
    return !own().empty() && identified_by(lens_, keys_, own()[0].entity) == own()[0].entity;
  }

  // What counts the groups that have rows.
  [[nodiscard]] Tally count() const {
    Tally count = own().front();
    count.function = "count";
    count.value = constant_formula(1);
    count.grain = grain_of(lens_, count.entity, keys_);
    return count;
  }

  // None where it is a figure of another kind. `groups` is what an average divides by.
  std::optional<Formula> summary(Function function, double fraction,
                                 const std::optional<Tally>& groups = {}) {
    if (own().empty() || !is_partition_) return std::nullopt;
    if (function == Function::count) {
      Tally all = groups ? *groups : count();
      tallies_.resize(first_);
      return placed(std::move(all), tallies_);
    }
    if ((function == Function::sum || function == Function::average) &&
        adds_up(lens_, of_, tallies_)) {
      if (function == Function::sum) return of_;
      return combined(Op::divide, of_, placed(groups ? *groups : count(), tallies_));
    }
    if (of_.op != Op::total || function == Function::count_distinct) return std::nullopt;
    Tally& only = own().front();
    const std::string name = function_name(function, fraction);
    const bool is_extreme = function == Function::minimum || function == Function::maximum;
    if (is_extreme && only.function == name) return of_;
    if (!is_by_row() || groups) return std::nullopt;
    only.function = name;
    return of_;
  }

  // A figure that is like no other.
  Formula opaque(const std::string& name) {
    const Residue origin = Residue::of_text(name).mixed_with(identity(of_));
    tallies_.resize(first_);
    return RowReader::opaque(origin);
  }

 private:
  const lens::Lens& lens_;
  Formula of_;
  std::vector<Tally>& tallies_;
  std::size_t first_;
  std::vector<Formula> keys_;
  bool is_partition_ = true;  // Each row of each tally is in just one group.
};

}  // namespace

Formula TallyReader::read(const query::Formula& formula, const query::Measures& measures,
                          std::vector<Tally>& tallies) {
  return rows_.figure(formula, [&](const query::Formula& leaf) {
    using Kind = query::Formula::Kind;
    if (leaf.kind == Kind::measure) return of_measure(measures.all()[leaf.index], tallies);
    if (leaf.kind == Kind::key)
      return RowReader::opaque(rows_.origin(query_.keys[leaf.index].value));
    const query::Across& across = *leaf.source->as<query::Across>();
    std::set<Residue> merged;
    for (std::size_t key = 0; key < query_.keys.size(); ++key) {
      if (std::ranges::count(across.within, key) > 0) continue;
      merged.insert(rows_.origin(query_.keys[key].value));
    }
    const std::size_t first = tallies.size();
    Breakdown groups(rows_.lens(), read(leaf.operands[0], measures, tallies), tallies, first,
                     merged);
    const bool is_filled = query_.fill != query::Fill::none && across.function != Function::sum;
    std::optional<Formula> summary = is_filled ? std::nullopt : groups.summary(across.function, 0);
    return summary ? std::move(*summary) : groups.opaque("across");
  });
}

Formula TallyReader::of_summary(const query::Measure& measure, std::vector<Tally>& tallies) {
  const lens::Lens& lens = rows_.lens();
  const query::Summary& summary = *measure.summary;
  query::Query inner = query::breakdown_of(query_, measure);
  rows_.budget().spend_parts(weight_of(inner));
  const std::vector<const query::Value*> values = query::group_values(inner);
  const query::Value figure = summary.figure ? inner.figures[*summary.figure]
                              : values.empty()
                                  ? query::Value{query::Aggregate{.entity = measure.entity}}
                                  : *values.front();
  std::vector<query::Key> keys = summary.of->keys;
  if (inner.rows && !inner.distinct) {
    inner.keys.resize(inner.keys.size() - keys.size());
    keys = {{{query::Field{*inner.rows}}}};
    inner.keys.push_back(keys.front());
  }
  std::set<Residue> merged;
  std::vector<query::Field> fields;
  for (const query::Key& key : keys) {
    merged.insert(rows_.origin(key.value));
    if (const auto* field = key.value.as<query::Field>()) fields.push_back(*field);
  }
  // Only a threshold on single rows is a filter: any other makes a different figure.
  bool needs_single_rows = false;
  for (const query::Test& test : std::exchange(inner.having, {})) {
    needs_single_rows = needs_single_rows || !tests_only_keys(test);
    inner.where.push_back(RowReader::as_row_test(test, fields));
  }

  TallyReader reader(rows_, inner);
  const std::size_t first = tallies.size();
  Breakdown groups(lens, reader.read(figure, tallies), tallies, first, merged);
  std::optional<Tally> members;
  if (inner.fill == query::Fill::members && keys.size() == 1 && !groups.own().empty()) {
    const lens::EntityId measured = groups.own().front().entity;
    const Formula key = rows_.value(keys[0].value, {measured});
    if (const auto entity = identified_by(lens, {key}, measured)) {
      const query::Measure all{.entity = *entity, .kept = measure.kept};
      members = rows_of(all, rows_.place_of(all));
      for (const auto& test : members->conditions) {
        // The members stay whatever is asked of the rows that belong to them.
        if (!test->clause.links.empty()) return groups.opaque("members");
      }
    }
  }
  const bool counts_all =
      inner.fill == query::Fill::none || members || summary.function == Function::sum;
  std::optional<Formula> found;
  if (counts_all && !inner.top && !inner.limit && (!needs_single_rows || groups.is_by_row())) {
    found = groups.summary(summary.function, summary.fraction, members);
  }
  return found ? std::move(*found) : groups.opaque("summary");
}

// A sum or an average, over parents, of what each has of its children.
std::optional<Formula> TallyReader::of_per(const query::Measure& measure, const Tally& outer,
                                           std::vector<Tally>& tallies) {
  const auto* per = measure.value ? measure.value->as<query::Per>() : nullptr;
  if (per == nullptr ||
      (measure.function != Function::sum && measure.function != Function::average)) {
    return std::nullopt;
  }
  const query::Query inner{.keys = query_of(*per).keys};
  std::set<Residue> merged;
  std::vector<Formula> keys;
  for (const query::Key& key : inner.keys) {
    merged.insert(rows_.origin(key.value));
    keys.push_back(rows_.value(key.value, {measure.entity}));
  }
  if (identified_by(rows_.lens(), keys, measure.entity) != measure.entity) return std::nullopt;

  TallyReader reader(rows_, inner);
  const std::size_t first = tallies.size();
  Breakdown groups(rows_.lens(), reader.read(*per->of, tallies), tallies, first, merged);
  const bool is_own = groups.is_by_row();
  bool only_counts = true;
  for (Tally& tally : groups.own()) {
    only_counts = only_counts && tally.function == "count";
    tally.conditions.insert(tally.conditions.end(), outer.conditions.begin(),
                            outer.conditions.end());
    tally.keys.insert(tally.keys.end(), outer.keys.begin(), outer.keys.end());
  }
  // A parent with no children has a count, but no sum.
  std::optional<Tally> parents;
  if (only_counts) {
    parents = outer;
    parents->function = "count";
  }
  std::optional<Formula> found =
      is_own ? std::nullopt : groups.summary(measure.function, 0, parents);
  if (!found) tallies.resize(first);
  return found;
}

}  // namespace dst::guard
