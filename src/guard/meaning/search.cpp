#include "guard/meaning/search.h"

#include <algorithm>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "guard/formula/definitions.h"
#include "guard/meaning/likeness.h"
#include "guard/meaning/metrics.h"
#include "query/stop.h"
#include "query/types.h"
#include "query/walk.h"

namespace dst::guard {
namespace {

using query::Value;

lens::Reference reference_to(lens::MetricRef metric) {
  return {metric.entity, std::nullopt, metric.metric};
}

// `value` in the place of what the Only, Total or Moved holds.
Value inside(const Value& wrapper, Value value) {
  if (const auto* only = wrapper.as<query::Only>())
    return {query::Only{std::move(value), only->where}};
  if (const auto* total = wrapper.as<query::Total>()) {
    return {query::Total{std::move(value), total->within}};
  }
  return {query::Moved{std::move(value), wrapper.as<query::Moved>()->move}};
}

// "The row whose day is the last day" finds a row, and gives no figure away.
const Value* finder_in(const query::Test& test) {
  const auto* compare = test.as<query::Compare>();
  if (compare == nullptr || compare->op != query::Comparison::equal) return nullptr;
  if (compare->left.as<query::Field>()) return &compare->right;
  return compare->right.as<query::Field>() ? &compare->left : nullptr;
}

class MetricSearch {
 public:
  MetricSearch(const query::Query& query, KnownMetrics& known, RowReader& rows)
      : query_(query), known_(known), rows_(rows), lens_(rows.lens()) {}

  std::optional<lens::MetricRef> run() {
    search(query_, query_.figures);
    std::set<const Value*> finders;
    const auto at_value = [&](const Value& value) {
      const auto* per = value.as<query::Per>();
      if (per != nullptr && !finders.contains(&value)) {
        search({.keys = query_of(*per).keys}, {&*per->of, 1});
      }
      return !found_;
    };
    const auto at_test = [&](const query::Test& test) {
      finders.insert(finder_in(test));
      if (const auto* among = test.as<query::Among>()) search(*among->rows, {});
      return !found_;
    };
    query::walk(query_, query::Overloaded{at_value, at_test,
                                          [](const query::Is<query::Query, query::Field> auto&) {
                                            return true;
                                          }});
    return found_;
  }

 private:
  using Candidates = std::vector<std::pair<lens::MetricRef, std::shared_ptr<const Meaning>>>;
  using Wrappers = std::vector<const Value*>;  // From the outermost in.

  const Candidates& candidates(bool selected) {
    std::optional<Candidates>& kept = selected ? selected_ : excluded_;
    if (kept) return *kept;
    Candidates all;
    for (const lens::MetricRef metric : known_.in_reach(query_, selected)) {
      if (auto meaning = known_.meaning(metric, rows_))
        all.emplace_back(metric, std::move(meaning));
    }
    return kept.emplace(std::move(all));
  }

  // The figures that are read from the Query, and those that it picks or sorts its groups by.
  void search(const query::Query& query, std::span<const Value> read) {
    if (query.rows) return;
    TallyReader reader(rows_, query);
    std::vector<const Value*> done;
    const auto visit = [&](const Value& value) {
      if (std::ranges::none_of(done, [&](const Value* other) { return *other == value; })) {
        done.push_back(&value);
        search(reader, value, {});
      }
      return false;
    };
    std::ranges::for_each(read, visit);
    for (const query::Test& test : query.having) {
      walk_values(test, visit);
    }
    if (query.top) visit(query.top->order.by);
    for (const query::Order& order : query.order) visit(order.by);
  }

  // Outermost first, so that a rate is named before its numerator. A metric is never opened.
  void search(TallyReader& reader, const Value& value, Wrappers wrappers) {
    const query::Query& query = reader.query();
    if (found_ || value.as<query::Constant>() || value.as<query::Field>() || value.as<query::Per>())
      return;
    const bool is_metric = value.as<query::Metric>() != nullptr;
    if (is_metric && wrappers.empty() && query.where.empty() && query.having.empty()) return;
    const auto descend = [&](const auto& part) {
      using Part = decltype(part);
      if constexpr (query::Is<Part, Value>) search(reader, part, wrappers);
    };
    if (value.as<query::Only>() || value.as<query::Total>() || value.as<query::Moved>()) {
      // A metric that has moves of its own is still there under one more.
      if (const auto* moved = value.as<query::Moved>();
          moved && moved->of->as<query::Arithmetic>()) {
        judge(figure_of(reader, wrapped(*moved->of, wrappers)), false);
      }
      wrappers.push_back(&value);
      query::for_each_part(value, descend);
      return;
    }

    const Value whole = wrapped(value, wrappers);
    const Figure figure = figure_of(reader, whole);
    judge(figure, is_metric);
    around_.push_back(&figure);
    if (const auto* summary = value.as<query::Summary>()) {
      query::Measures measures(lens_, query.keys);
      if (measures.add(whole).kind == query::Formula::Kind::measure) {
        const query::Query inner = query::breakdown_of(query, measures.all().front());
        search(
            inner,
            std::span(inner.figures).subspan(summary->figure.value_or(0), summary->figure ? 1 : 0));
      }
    } else if (!value.as<query::Aggregate>()) {
      query::for_each_part(value, descend);
    }
    around_.pop_back();
  }

  Value wrapped(Value value, const Wrappers& wrappers) {
    rows_.budget().spend_parts(wrappers.size());
    for (auto wrapper = wrappers.rbegin(); wrapper != wrappers.rend(); ++wrapper) {
      value = inside(**wrapper, std::move(value));
    }
    return value;
  }

  Figure figure_of(TallyReader& reader, const Value& value) {
    rows_.mind([&excluded = candidates(false)](Residue subject) {
      return std::ranges::any_of(excluded, [&](const auto& candidate) {
        return !candidate.second->pattern.values_of(subject).empty();
      });
    });
    return reader.figure(value);
  }

  void judge(const Figure& figure, bool is_selected_metric) {
    Likeness nearest = Likeness::none;
    for (const auto& [metric, meaning] : candidates(false)) {
      const Likeness likeness = likeness_of(figure, *meaning, !is_selected_metric, rows_);
      // The selected sum that a fee is 15% of is not that fee.
      if (is_selected_metric && likeness == Likeness::multiple) continue;
      if (likeness > nearest && !is_governed(figure, *meaning, likeness)) {
        nearest = likeness;
        found_ = metric;
      }
    }
  }

  // Whether this figure, or one that it is part of, is a selected metric that gives the excluded
  // one away by itself.
  bool is_governed(const Figure& figure, const Meaning& excluded, Likeness likeness) {
    return std::ranges::any_of(candidates(true), [&](const auto& candidate) {
      const Meaning& selected = *candidate.second;
      const auto is_it = [&](const Figure* one, Likeness at_least) {
        return likeness_of(*one, selected, true, rows_) >= at_least;
      };
      const bool is_as_narrow = selected.pattern.has_tests_in(excluded.pattern.formula()) &&
                                std::ranges::includes(selected.grains, excluded.grains);
      if (!is_as_narrow && likeness_of(selected.figure, excluded, false, rows_) == Likeness::none) {
        return false;
      }
      return is_it(&figure, std::max(likeness, Likeness::multiple)) ||
             std::ranges::any_of(around_,
                                 [&](const Figure* one) { return is_it(one, Likeness::multiple); });
    });
  }

  const query::Query& query_;
  KnownMetrics& known_;
  RowReader& rows_;
  const lens::Lens& lens_;
  std::optional<Candidates> excluded_;
  std::optional<Candidates> selected_;
  std::vector<const Figure*> around_;
  std::optional<lens::MetricRef> found_;
};

}  // namespace

std::optional<lens::Reference> find_named_metric(const lens::Lens& lens,
                                                 const query::Query& query) {
  std::optional<lens::Reference> found;
  const auto look = [&](const Value& value) {
    const auto* metric = value.as<query::Metric>();
    if (!found && metric != nullptr && !lens.metric(*metric).selected)
      found = reference_to(*metric);
    return true;
  };
  walk_values(query, look);
  return found;
}

void drop_unstored_values(const lens::Lens& lens, query::Query& query, const ListValues& values) {
  const auto excludes = [](const lens::Entity& entity) {
    return !std::ranges::all_of(entity.metrics, &lens::Metric::selected);
  };
  if (std::ranges::none_of(lens.entities, excludes)) return;
  const auto drop = [&](query::Test& test) {
    auto* list = std::get_if<query::OneOf>(&test.node);
    const query::Typed typed = list != nullptr ? query::type_of(lens, list->field) : query::Typed();
    if (typed.type != Type::text || !typed.member) return;
    const std::vector<std::string>& labels = lens.member(*typed.member).labels;
    const auto stored = labels.empty() ? values(*typed.member) : labels;
    if (!stored) return;
    std::erase_if(list->values, [&](const std::string& value) {
      return std::ranges::count(*stored, value) == 0;
    });
    if (list->values.empty()) test = {query::Any{}};
  };
  const auto enter = [&](query::Test& test) {
    const auto* list = test.as<query::OneOf>();
    if (list != nullptr && list->values.size() > 1) drop(test);
    if (auto* any = std::get_if<query::Any>(&test.node)) std::ranges::for_each(any->tests, drop);
    return true;
  };
  query::walk(query,
              query::Overloaded{
                  enter, [](query::Is<Value, query::Query, query::Field> auto&) { return true; }});
}

Outcome<std::optional<lens::Reference>> find_meant_metric(
    const std::shared_ptr<const lens::Lens>& lens, const query::Query& query, Database& database,
    const ListValues& values) {
  const std::shared_ptr<KnownMetrics> known = kept_for<KnownMetrics>(lens);
  if (!known->excludes_any() || known->in_reach(query, false).empty() || known->is_cleared(query)) {
    return std::nullopt;
  }
  RowReader rows(*lens, known->fragments(), database, values);
  std::optional<lens::MetricRef> found;
  try {
    found = MetricSearch(query, *known, rows).run();
  } catch (query::Stop& stop) {
    return std::move(stop.answer);
  }
  // A definition that no longer analyses reads something that no query can read either.
  if (rows.failure() && rows.failure()->reason == "timeout") return *rows.failure();
  if (found) return reference_to(*found);
  if (!rows.failure() && !rows.read_a_dictionary()) known->clear(query);
  return std::nullopt;
}

}  // namespace dst::guard
