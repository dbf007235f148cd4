#include "guard/meaning/likeness.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace dst::guard {
namespace {

using Op = Formula::Op;

constexpr std::size_t max_groups_tried = 128;
constexpr std::size_t max_named_values = 1500;
constexpr std::size_t max_short_list = 32;

// Stands for the one stored value, if there is just one, that neither side names.
Residue unnamed_value() { return Residue::of_text("ANY OTHER"); }

void for_each_condition(const Tally& tally,
                        const std::function<void(const InForce&, const Formula&)>& visit) {
  for (const auto& one : tally.conditions) {
    visit(*one, one->clause.formula);
    for (const Link& link : one->clause.links) {
      for (const Formula& test : link.tests) visit(*one, test);
    }
  }
}

void add_outcomes(const Formula& choice, std::set<Residue>& outcomes) {
  if (choice.op == Op::constant) outcomes.insert(choice.number);
  if (choice.op != Op::choice) return;
  for (const int branch : {1, 2}) add_outcomes(choice.args[branch], outcomes);
}

class Comparer {
 public:
  Comparer(const Figure& figure, const Meaning& metric, bool keys_link, RowReader& rows)
      : figure_(figure), metric_(metric), keys_link_(keys_link), rows_(rows) {}

  Likeness run() {
    if (!shares_a_grain(figure_, fitting(metric_.pattern))) return Likeness::none;
    survey();
    Likeness best = in_any_group(metric_.pattern);
    if (best == Likeness::same) return best;
    // A long list is dear to work out, and matters only where it leaves no other value.
    std::erase_if(named_, [&](const auto& one) {
      return one.second.values.size() > max_short_list && !is_closed(one.first, one.second.values);
    });
    if (named_.empty()) return best;
    best = std::max(best, with_values(named_));
    for (const auto& [subject, domain] : named_) {
      if (named_.size() > 1) best = std::max(best, with_values({{subject, domain}}));
    }
    return best;
  }

 private:
  struct Breakdown {
    const InForce* key = nullptr;
    std::size_t tallies = 0;  // That it is in force on.
  };

  [[nodiscard]] Fitting fitting(const Pattern& pattern) const {
    return {rows_.lens(), metric_, pattern, keys_link_};
  }

  [[nodiscard]] bool is_shared_out(const Breakdown& by) const {
    return by.tallies < figure_.tallies.size();
  }

  void name(const Formula& column, const Test& test) {
    if (metric_.pattern.has_test(test) || metric_.pattern.values_of(test.subject).empty()) return;
    std::set<Residue>& values = named_[test.subject].values;
    if (values.size() < max_named_values) values.insert(test.value);
    columns_[test.subject] = &column;
  }

  void survey() {
    std::set<const Formula*> seen;
    for (const Tally& tally : figure_.tallies) {
      size_ += size_of(tally.value) + tally.keys.size();
      for_each_condition(tally, [&](const InForce& one, const Formula& condition) {
        size_ += size_of(condition);
        rows_.budget().spend_steps(1);
        if (!seen.insert(&condition).second) return;
        for_each_test(condition, [&](const Formula& test) {
          if (one.source >= InForce::Source::asker)
            asked_.emplace(test.test.subject, test.test.value);
          if (!test.args.empty()) name(test.args[0], test.test);
        });
      });
      for (const auto& key : tally.keys) {
        Breakdown& by = breakdowns_[key->origin];
        by.key = key.get();
        ++by.tallies;
      }
    }
    for (const auto& [origin, by] : breakdowns_) {
      const Formula& column = by.key->clause.formula;
      if (is_shared_out(by)) name(column, {subject_of_equality(column), unnamed_value()});
    }
  }

  // The groups of a key that the pattern can tell, as tests. Of a plain breakdown, only those that
  // the asker names count.
  [[nodiscard]] std::vector<Formula> groups_of(const Breakdown& by, const Pattern& pattern) const {
    const Formula& key = by.key->clause.formula;
    std::vector<Formula> groups;
    std::set<Residue> outcomes;
    add_outcomes(key, outcomes);
    if (by.key->is_boolean) {
      groups = {key, negated(key)};
      outcomes.clear();
    }
    for (const Residue value : outcomes)
      groups.push_back(equality(key, constant_formula(value), false));
    const Residue subject = subject_of_equality(key);
    for (const Residue value : pattern.values_of(subject)) {
      groups.push_back({.op = Op::test, .name = "=", .test = {subject, value}});
    }
    std::erase_if(groups, [&](const Formula& group) {
      bool counts = is_shared_out(by);
      for_each_test(group, [&](const Formula& test) {
        counts = counts || asked_.contains({test.test.subject, test.test.value});
      });
      return !counts || !pattern.has_tests_in(group);
    });
    return groups;
  }

  Likeness in_any_group(const Pattern& pattern) {
    std::vector<std::vector<Pick>> choices(1);
    for (const auto& [origin, by] : breakdowns_) {
      const std::size_t before = choices.size();
      for (const Formula& group : groups_of(by, pattern)) {
        for (std::size_t i = 0; i < before && choices.size() < max_groups_tried; ++i) {
          std::vector<Pick> picks = choices[i];
          picks.push_back({origin, group});
          choices.push_back(std::move(picks));
        }
      }
    }
    Likeness best = Likeness::none;
    for (const std::vector<Pick>& picks : choices) {
      rows_.budget().spend_steps(size_);
      const std::optional<Formula> formula = fit(figure_, fitting(pattern), picks);
      if (!formula) continue;
      rows_.budget().spend_steps(pattern.rows() * size_of(*formula));
      best = std::max(best, pattern.likeness(*formula));
    }
    return best;
  }

  // Whether the column holds nothing but the metric's values and these.
  bool is_closed(Residue subject, const std::set<Residue>& named) {
    const auto stored = rows_.stored_values(*columns_.at(subject));
    if (!stored) return false;
    const Type type =
        rows_.lens().member(member_of(rows_.lens(), *columns_.at(subject)).value()).type;
    std::set<Residue> others;
    bool has_its_own = metric_.pattern.has_test({subject, null_marker()});
    for (const std::string& text : *stored) {
      const Residue value = constant_formula(type, text).number;
      if (metric_.pattern.has_test({subject, value})) {
        has_its_own = true;
      } else if (!named.contains(value)) {
        others.insert(value);
      }
    }
    // Where the metric's values are not stored, it is all rows or none, and so are many filters.
    return has_its_own && others.size() <= named.count(unnamed_value());
  }

  // With rows that also take the values which the figure names. The dictionary is read only if
  // the figure would be the metric were there no others.
  Likeness with_values(Pattern::Domains domains) {
    const auto attempt = [&] {
      const Pattern pattern(metric_.pattern.formula(), domains);
      rows_.budget().spend_steps(pattern.rows() * size_of(pattern.formula()));
      return in_any_group(pattern);
    };
    for (auto& [subject, domain] : domains) domain.is_closed = true;
    const Likeness if_closed = attempt();
    if (if_closed == Likeness::none) return if_closed;
    bool are_all_closed = true;
    for (auto& [subject, domain] : domains) {
      domain.is_closed = is_closed(subject, domain.values);
      are_all_closed = are_all_closed && domain.is_closed;
    }
    return are_all_closed ? if_closed : attempt();
  }

  const Figure& figure_;
  const Meaning& metric_;
  bool keys_link_;
  RowReader& rows_;
  std::size_t size_ = 1;
  std::map<Residue, Breakdown> breakdowns_;      // By origin.
  std::set<std::pair<Residue, Residue>> asked_;  // The tests that the asker wrote.
  Pattern::Domains named_;                       // Other values of what the metric tests.
  std::map<Residue, const Formula*> columns_;    // Of those subjects.
};

}  // namespace

Likeness likeness_of(const Figure& figure, const Meaning& metric, bool keys_link, RowReader& rows) {
  return Comparer(figure, metric, keys_link, rows).run();
}

}  // namespace dst::guard
