#include "guard/shape/rebuilt.h"

#include <algorithm>

#include "base/error.h"
#include "guard/formula/definitions.h"
#include "guard/formula/figure.h"
#include "guard/shape/undecided.h"

namespace dst::guard {
namespace {

struct Candidate {
  lens::Reference metric;
  const Pattern* pattern = nullptr;
};

bool is_read(const Inspection& inspection, const lens::Entity& entity, const std::string& column) {
  return std::any_of(inspection.tables.begin(), inspection.tables.end(),
                     [&](const TableRead& read) {
                       return read.schema == entity.schema && read.table == entity.table &&
                              std::count(read.columns.begin(), read.columns.end(), column) > 0;
                     });
}

// Whether the expression plainly names a column that the query does not read.
bool needs_more(const lens::Lens& lens, const lens::Expression& expression,
                const Inspection& inspection) {
  for (std::size_t i = 0; i + 1 < expression.pieces.size(); ++i) {
    const std::string& next = expression.pieces[i + 1].text;
    if (!expression.pieces[i].alias || !next.starts_with('.')) continue;
    const lens::Entity& entity = lens.entities[*expression.pieces[i].alias];
    const std::string column = next.substr(1, next.find_first_of(" \n)=<>!+-*/,:") - 1);
    if (entity.readable_columns.contains(column) && !is_read(inspection, entity, column))
      return true;
  }
  return false;
}

// Spares most queries the analysis of most definitions. When in doubt, it says yes.
bool is_in_reach(const lens::Lens& lens, const lens::Metric& metric, const Inspection& inspection) {
  using enum lens::Metric::Aggregate;
  check_interrupts();
  const auto is_lacking = [&](const lens::Expression& one) {
    return needs_more(lens, one, inspection);
  };
  const auto reaches = [&](lens::MetricRef operand) {
    return is_in_reach(lens, lens.metric(operand), inspection);
  };
  if (std::any_of(metric.filters.begin(), metric.filters.end(), is_lacking)) return false;
  if (metric.kind == lens::Metric::Kind::ratio) {
    return std::all_of(metric.operands.begin(), metric.operands.end(), reaches);
  }
  if (metric.kind != lens::Metric::Kind::simple) {
    return std::any_of(metric.operands.begin(), metric.operands.end(), reaches);
  }
  // count(*) may stand for the count of a column.
  return metric.aggregate == count || metric.aggregate == count_distinct ||
         !is_lacking(*metric.value);
}

// The selected, or the excluded, metrics that the query reads enough to compute.
std::vector<lens::Reference> metrics_in_reach(const lens::Lens& lens, const Inspection& inspection,
                                              bool selected) {
  std::vector<lens::Reference> found;
  for (const TableRead& table : inspection.tables) {
    for (const lens::EntityId entity : entities_of(lens, {table.schema, table.table})) {
      const std::vector<lens::Metric>& metrics = lens.entities[entity].metrics;
      for (lens::MetricId id = 0; id < metrics.size(); ++id) {
        if (metrics[id].selected == selected && is_in_reach(lens, metrics[id], inspection)) {
          found.push_back({entity, std::nullopt, id});
        }
      }
    }
  }
  return found;
}

class Search {
 public:
  Search(const lens::Lens& lens, const Inspection& inspection, Definitions& definitions,
         Database& database)
      : lens_(lens), inspection_(inspection), definitions_(definitions), database_(database) {}

  std::optional<lens::Reference> run() {
    excluded_ = candidates(false);
    if (excluded_.empty()) return std::nullopt;
    const std::vector<Formula> figures = figures_of(lens_, *inspection_.select);
    const auto found = search(figures, [](const Formula& figure, const Pattern& metric) {
      return metric.likeness(figure) != Likeness::none;
    });
    if (found) return found;

    std::erase_if(excluded_, [&](const Candidate& candidate) {
      return !reads_all_columns(inspection_, *candidate.pattern);
    });
    if (inspection_.select->recursive && !excluded_.empty()) return excluded_[0].metric;
    return search(figures, could_hide);
  }

  // Set where a definition could not be analysed.
  [[nodiscard]] const std::optional<NonAnswer>& failure() const { return failure_; }

 private:
  using Finds = std::function<bool(const Formula&, const Pattern&)>;

  std::vector<Candidate> candidates(bool selected) {
    std::vector<Candidate> found;
    for (const lens::Reference& metric : metrics_in_reach(lens_, inspection_, selected)) {
      Outcome<const Pattern*> outcome = definitions_.metric(metric, database_);
      if (auto* failure = std::get_if<NonAnswer>(&outcome)) {
        if (!failure_ || failure->reason == "timeout") failure_ = std::move(*failure);
      } else if (const Pattern* pattern = std::get<0>(outcome)) {
        found.push_back({metric, pattern});
      }
    }
    return found;
  }

  // Outermost first, so that a rebuilt rate is named before its numerator.
  std::optional<lens::Reference> search(const std::vector<Formula>& figures, const Finds& finds) {
    for (const Formula& figure : figures) {
      if (!has_total(figure)) continue;
      path_.push_back(&figure);
      std::optional<lens::Reference> found;
      for (const Candidate& candidate : excluded_) {
        if (!found && finds(figure, *candidate.pattern) && !is_governed(*candidate.pattern)) {
          found = candidate.metric;
        }
      }
      if (!found) found = search(figure.args, finds);
      path_.pop_back();
      if (found) return found;
    }
    return std::nullopt;
  }

  // Whether this figure, or one that it is part of, is a selected metric that is at least as
  // narrow as the excluded one.
  bool is_governed(const Pattern& excluded) {
    if (!selected_) selected_ = candidates(true);
    return std::any_of(selected_->begin(), selected_->end(), [&](const Candidate& candidate) {
      const auto is_it = [&](const Formula* figure) { return candidate.pattern->matches(*figure); };
      return candidate.pattern->has_tests_in(excluded.formula()) &&
             std::any_of(path_.begin(), path_.end(), is_it);
    });
  }

  const lens::Lens& lens_;
  const Inspection& inspection_;
  Definitions& definitions_;
  Database& database_;
  std::vector<Candidate> excluded_;
  std::optional<std::vector<Candidate>> selected_;
  std::vector<const Formula*> path_;
  std::optional<NonAnswer> failure_;
};

}  // namespace

Outcome<std::optional<lens::Reference>> find_rebuilt_metric(
    const std::shared_ptr<const lens::Lens>& lens, const Inspection& inspection,
    Database& database) {
  const std::shared_ptr<Definitions> definitions = Definitions::of(lens);
  if (definitions->is_cleared(inspection.select)) return std::nullopt;

  Search search(*lens, inspection, *definitions, database);
  const std::optional<lens::Reference> found = search.run();
  // A definition that no longer analyses reads something that no query can read either.
  if (search.failure() && search.failure()->reason == "timeout") return *search.failure();
  if (!found && !search.failure()) definitions->clear(inspection.select);
  return found;
}

}  // namespace dst::guard
