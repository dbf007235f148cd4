#include "guard/meaning/fit.h"

#include <algorithm>
#include <map>
#include <utility>

namespace dst::guard {
namespace {

using Op = Formula::Op;
using Source = InForce::Source;

// A condition or a key of one tally.
struct Item {
  const Formula* formula = nullptr;
  Residue id;
  Residue origin;
  Source source = Source::lens;
  bool is_key = false;
};

// A tally, perhaps read through a link: "clients with an order" is "the clients of the orders".
struct Reading {
  std::string grain;
  std::vector<Item> items;
};

struct Anchor {
  const InForce* by = nullptr;
  const Link* link = nullptr;
  bool is_key = false;
};

// The link, if any, through which the tally has one of the metric's grains and most of its tests.
Anchor anchor_of(const Tally& tally, const Fitting& fitting) {
  Anchor best;
  std::ptrdiff_t most = -1;
  const auto consider = [&](const AllInForce& all, bool are_keys) {
    for (const auto& one : all) {
      for (const Link& link : one->clause.links) {
        const std::string grain = grain_of(fitting.lens, link.entity, tally.entity);
        if (!fitting.metric.grains.contains(grain + tally.level)) continue;
        const auto known = std::ranges::count_if(
            link.tests, [&](const Formula& test) { return fitting.pattern.has_tests_in(test); });
        if (known <= most) continue;
        most = known;
        best = {one.get(), &link, are_keys};
      }
    }
  };
  if (tally.grain != grain_of(fitting.lens, tally.entity, tally.entity)) return best;
  if (fitting.keys_link) consider(tally.keys, true);
  if (best.by == nullptr) consider(tally.conditions, false);
  return best;
}

Reading reading_of(const Tally& tally, const Anchor& anchor, const lens::Lens& lens) {
  Reading reading{anchor.by ? grain_of(lens, anchor.link->entity, tally.entity) : tally.grain};
  const auto open = [&](const InForce& one, const Link& link) {
    for (const Formula& test : link.tests) {
      reading.items.push_back({&test, identity(test), one.origin, one.source});
    }
  };
  for (const auto& one : tally.conditions) {
    const std::vector<Link>& links = one->clause.links;
    // Where a key has chosen a linked row, the tests speak of that row.
    const auto chosen_row =
        anchor.is_key ? std::ranges::find(links, anchor.link->entity, &Link::entity) : links.end();
    if (one.get() == anchor.by) {
      open(*one, *anchor.link);
    } else if (chosen_row != links.end()) {
      open(*one, *chosen_row);
    } else if (one->source != Source::population || anchor.by == nullptr) {
      reading.items.push_back({&one->clause.formula, one->id, one->origin, one->source});
    }
  }
  if (anchor.is_key) open(*anchor.by, *anchor.link);
  for (const auto& key : tally.keys) {
    reading.items.push_back({&key->clause.formula, key->id, key->origin, key->source, true});
  }
  return reading;
}

// What the condition comes to on the rows that pass the test, if that alone decides it.
std::optional<bool> settled(const Formula& condition, const Test& test) {
  if (condition.op == Op::test && condition.test.subject == test.subject) {
    return condition.test.value == test.value;
  }
  if (condition.op == Op::subtract) {
    const std::optional<bool> inner = settled(condition.args[1], test);
    return inner ? std::optional(!*inner) : std::nullopt;
  }
  if (condition.op != Op::multiply) return std::nullopt;
  std::optional<bool> all = true;
  for (const Formula& part : condition.args) {
    const std::optional<bool> holds = settled(part, test);
    if (holds == false) return false;
    if (!holds) all.reset();
  }
  return all;
}

// Beside a sum of x, a count of x is a count of rows: the two make an average either way.
std::set<Residue> idle_null_tests(const Figure& figure) {
  std::set<Residue> ids;
  for (const Tally& tally : figure.tallies) {
    ids.insert(identity(negated(null_test(tally.value))));
    for (const std::string& name : columns_in(tally.value)) {
      ids.insert(identity(negated(null_test(column_formula(name)))));
    }
  }
  return ids;
}

class Fitter {
 public:
  // With no pattern, every test is kept.
  Fitter(const Figure& figure, const lens::Lens& lens, const Fitting* fitting, bool filters_repeats)
      : figure_(figure),
        lens_(lens),
        pattern_(fitting != nullptr ? &fitting->pattern : nullptr),
        filters_repeats_(filters_repeats),
        idle_(idle_null_tests(figure)) {
    for (const Tally& tally : figure.tallies) {
      readings_.push_back(
          reading_of(tally, fitting != nullptr ? anchor_of(tally, *fitting) : Anchor(), lens));
      std::set<Residue> marks;
      for (const Item& item : readings_.back().items) marks.insert({item.id, item.origin});
      for (const Residue mark : marks) ++tallies_with_[mark];
    }
  }

  std::optional<Formula> formula(const std::vector<Pick>& picks) const {
    std::vector<Formula> totals;
    for (std::size_t i = 0; i < readings_.size(); ++i) {
      std::optional<Formula> one = total(figure_.tallies[i], readings_[i], picks);
      if (!one) return std::nullopt;
      totals.push_back(std::move(*one));
    }
    Formula whole = figure_.formula;
    put_totals(whole, totals);
    return whole;
  }

 private:
  static void put_totals(Formula& formula, const std::vector<Formula>& totals) {
    if (formula.op == Op::total) {
      formula = totals[formula.number.value()];
      return;
    }
    for (Formula& part : formula.args) put_totals(part, totals);
  }

  [[nodiscard]] bool is_known(const Formula& formula) const {
    return pattern_ == nullptr || pattern_->has_tests_in(formula);
  }

  [[nodiscard]] bool is_set_aside(const Item& item) const {
    return item.source == Source::having || tallies_with_.at(item.id) == readings_.size() ||
           tallies_with_.at(item.origin) == readings_.size();
  }

  [[nodiscard]] std::optional<Formula> total(const Tally& tally, const Reading& reading,
                                             const std::vector<Pick>& picks) const {
    std::map<Residue, const Formula*> picked;
    for (const Pick& pick : picks) {
      const auto is_it = [&](const auto& key) { return key->origin == pick.key; };
      if (std::ranges::any_of(tally.keys, is_it)) picked[pick.key] = &pick.test;
    }
    Formula total{.op = Op::total, .args = {tally.value}, .name = tally.function};
    std::set<Residue> extras;
    if (!is_known(tally.value)) extras.insert(identity(tally.value));
    for (const Item& item : reading.items) {
      if (item.is_key ? picked.contains(item.origin) : idle_.contains(item.id)) continue;
      std::optional<bool> holds;
      for (const auto& [key, test] : picked) {
        if (!holds && !item.is_key && test->op == Op::test)
          holds = settled(*item.formula, test->test);
      }
      if (holds == false) return std::nullopt;
      if (holds) continue;
      if (!item.is_key && is_known(*item.formula)) {
        total.args.push_back(*item.formula);
      } else if (!is_set_aside(item)) {
        extras.insert(item.id);
      }
    }
    for (const auto& [key, test] : picked) total.args.push_back(*test);

    total.grain = reading.grain + tally.level;
    for (const Residue extra : extras) total.grain += " and " + std::to_string(extra.value());
    const bool is_of_rows = reading.grain == grain_of(lens_, tally.entity, tally.entity);
    const bool is_linear = total.name == "count" || total.name == "sum" || total.name == "avg";
    // Pattern weighs rows by the grain only in those three, and takes any other name as its own.
    if (!is_linear || (filters_repeats_ && !is_of_rows)) total.name += " of " + total.grain;
    return total;
  }

  const Figure& figure_;
  const lens::Lens& lens_;
  const Pattern* pattern_;
  bool filters_repeats_;
  std::set<Residue> idle_;
  std::vector<Reading> readings_;
  std::map<Residue, std::size_t> tallies_with_;  // Each id and origin.
};

bool filters_repeats(const Tally& tally, const lens::Lens& lens) {
  const auto is_own = [&](const std::string& name) {
    return is_column_of(lens.entities[tally.entity], name);
  };
  return tally.grain != grain_of(lens, tally.entity, tally.entity) &&
         std::ranges::any_of(tally.conditions, [&](const auto& test) {
           return test->source != Source::population &&
                  std::ranges::any_of(columns_in(test->clause.formula), is_own);
         });
}

}  // namespace

Meaning meaning_of(Figure metric, const lens::Lens& lens) {
  std::set<std::string> grains;
  bool repeats = false;
  for (const Tally& tally : metric.tallies) {
    grains.insert(tally.grain + tally.level);
    repeats = repeats || filters_repeats(tally, lens);
  }
  Pattern pattern(Fitter(metric, lens, nullptr, repeats).formula({}).value());
  return {std::move(metric), std::move(grains), repeats, std::move(pattern)};
}

bool shares_a_grain(const Figure& figure, const Fitting& fitting) {
  return std::ranges::any_of(figure.tallies, [&](const Tally& tally) {
    return fitting.metric.grains.contains(tally.grain + tally.level) ||
           anchor_of(tally, fitting).by != nullptr;
  });
}

std::optional<Formula> fit(const Figure& figure, const Fitting& fitting,
                           const std::vector<Pick>& picks) {
  return Fitter(figure, fitting.lens, &fitting, fitting.metric.filters_repeats).formula(picks);
}

}  // namespace dst::guard
