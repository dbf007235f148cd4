#include "lens/load/metrics/conditions.h"

#include <algorithm>
#include <vector>

#include "base/strings.h"
#include "lens/grains.h"
#include "lens/links/named_paths.h"
#include "lens/links/paths.h"
#include "lens/load/expression.h"
#include "lens/load/metrics/formula.h"
#include "lens/names.h"

namespace dst::lens {
namespace {

using calendar::Grain;

class ConditionBinder {
 public:
  ConditionBinder(Build& build, const Text& filter, const std::set<EntityId>& measured,
                  const FindMetric& find_metric, bool reports)
      : build_(build),
        lens_(build.lens),
        filter_(filter),
        measured_(measured),
        find_metric_(find_metric),
        reports_(reports) {}

  bool add_to(Metric& metric) {
    const std::optional<std::vector<Atom>> atoms =
        scan_slots(filter_, build_.catalog, build_.report);
    if (!atoms || measured_.empty()) return false;
    condition_ = {.text = filter_.value, .parts = cut_at_operands(*atoms)};
    for (const Atom& atom : *atoms) {
      lens_.reads_clock |= atom.clock != Expression::Clock::none;
      if (!atom.names.empty() && !add_slot(atom.names.front())) return false;
    }
    const Checked<Analysis> checked = analyse_formula(build_, *atoms, types_);
    if (const auto* problem = std::get_if<SqlProblem>(&checked)) return fail(problem->message);
    const Analysis& analysis = std::get<Analysis>(checked);
    if (analysis.type != Type::boolean || !analysis.per_row) {
      return fail("it must be a condition on one row");
    }
    if (plain_.size() == condition_.slots.size()) {
      metric.filters.push_back(as_plain_sql());
    } else {
      metric.conditions.push_back(std::move(condition_));
    }
    return true;
  }

 private:
  bool fail(const std::string& problem) {
    if (reports_) report_sql(build_.report, filter_, problem);
    return false;
  }

  std::optional<NamedMember> follow(EntityId from, const std::string& path) {
    const std::vector<NamedMember> found = follow_names(lens_, from, path);
    if (found.size() == 1) return found.front();
    fail(in_quotes(path) + (found.empty() ? " leads to no member" : " leads to several members") +
         " from entity " + in_quotes(lens_.entities[from].name));
    return std::nullopt;
  }

  bool add_slot(const std::string& text) {
    const std::vector<std::string> words = split(text, ' ');
    if (words.size() == 3 && same_name(words[1], "per")) return add_figure(words[0], words[2]);
    const std::size_t colon = text.find(':');
    Condition::Slot slot{trim(text.substr(0, colon))};
    if (colon != std::string::npos) {
      const std::optional<Grain> grain = find_grain(lens_, trim(text.substr(colon + 1)));
      if (!grain) return fail(in_quotes(text) + " names no grain of the lens");
      slot.grain = *grain;
    }
    const bool is_clock = same_name(slot.path, "time");
    if (is_clock) slot.path.clear();
    condition_.slots.push_back(slot);
    if (!is_clock) return add_member(slot);
    types_.push_back({time_type(slot.grain)});
    return true;
  }

  bool add_member(const Condition::Slot& slot) {
    std::set<MemberRef> members;
    bool is_plain = true;
    for (const EntityId from : measured_) {
      const std::optional<NamedMember> found = follow(from, slot.path);
      if (!found) return false;
      members.insert(found->member);
      is_plain = is_plain && reads_as_sql(from, *found);
    }
    const MemberRef member = *members.begin();
    if (is_time(lens_.member(member).type)) {
      types_.push_back({time_type(slot.grain)});
      return true;
    }
    if (slot.grain != Grain::none) return fail(in_quotes(slot.path) + " is not a time");
    types_.push_back({sql_type_of(member)});
    if (is_plain && members.size() == 1) plain_.push_back(member);
    return true;
  }

  // SQL goes by the nearest path, and would compute a dimension even of a row that is not there.
  [[nodiscard]] bool reads_as_sql(EntityId from, const NamedMember& named) const {
    const EntityId to = named.member.entity;
    if (to == from) return true;
    const std::vector<Path> nearest = nearest_paths(lens_, from, to);
    return !lens_.member(named.member).column.empty() && nearest.size() == 1 &&
           nearest == nearest_paths(lens_, from, to, named.stops);
  }

  bool add_figure(const std::string& name, const std::string& per) {
    const std::optional<BoundMetric> figure = find_metric_({name, filter_.place});
    if (!figure) return false;
    const std::string key = split(per, '.').empty() ? per : split(per, '.').back();
    const auto follows = [&](const std::set<EntityId>& starts, const std::string& path) {
      return std::ranges::all_of(starts,
                                 [&](EntityId from) { return follow(from, path).has_value(); });
    };
    condition_.slots.push_back({.path = per, .metric = figure->metric});
    types_.push_back({figure->sql_type});
    return follows(figure->measured, per) && follows(measured_, key);
  }

  std::string sql_type_of(MemberRef member) {
    const Checked<Analysis> checked = analyse(build_, lens_.member(member).sql, member.entity);
    const auto* analysis = std::get_if<Analysis>(&checked);
    return analysis == nullptr             ? "text"
           : analysis->type == Type::money ? "numeric"
                                           : analysis->sql_type;
  }

  std::string time_type(Grain grain) {
    if (const std::optional<MemberRef> label = label_of(lens_, grain)) return sql_type_of(*label);
    return is_date_part(grain) ? "integer" : "timestamp";
  }

  [[nodiscard]] Expression as_plain_sql() const {
    Expression sql = condition_.parts.front();
    for (std::size_t i = 0; i < plain_.size(); ++i) {
      const Member& member = lens_.member(plain_[i]);
      append(sql, member.column.empty() ? concatenated("(", member.sql, ")") : member.sql);
      if (member.type == Type::money) append(sql, "::numeric");
      append(sql, condition_.parts[i + 1]);
    }
    build_.budget.spend(memory_of(sql));
    return sql;
  }

  Build& build_;
  Lens& lens_;
  const Text& filter_;
  const std::set<EntityId>& measured_;
  const FindMetric& find_metric_;
  bool reports_;  // A metric that the lens leaves out may read what the lens lacks.
  Condition condition_;
  std::vector<FigureType> types_;
  std::vector<MemberRef> plain_;
};

}  // namespace

bool has_slots(Build& build, const Text& filter) {
  if (filter.value.find('{') == std::string::npos) return false;
  const auto atoms = scan_fragment(filter, build.catalog, build.report);
  return atoms && std::ranges::count(*atoms, "{", &Atom::text) > 0;
}

bool add_condition(Build& build, const Text& filter, const std::set<EntityId>& measured,
                   const FindMetric& find_metric, Metric& metric) {
  return ConditionBinder(build, filter, measured, find_metric, metric.selected).add_to(metric);
}

}  // namespace dst::lens
