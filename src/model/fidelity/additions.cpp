#include "model/fidelity/additions.h"

#include <algorithm>
#include <map>
#include <utility>

#include "model/fidelity/traces.h"

namespace dst::model::fidelity {
namespace {

using Function = Quantity::Function;
using Kind = read::Mention::Kind;
using Test = Condition::Test;

class Sifter {
 public:
  Sifter(const lens::Lens& lens, const Asked& asked, const Effect& effect)
      : lens_(lens), asked_(asked), effect_(effect) {}

  Additions run() && {
    for (const Quantity& measure : effect_.measures) {
      if (is_asked(measure)) continue;
      added_.measures.push_back(measure);
      if (measure.function == Function::metric && !is_plain_count(measure.on.front())) {
        added_.has_rich_metric = true;
      }
    }
    const std::string lead = effect_.lists ? "a list of " : "a breakdown by ";
    for (const Group& group : effect_.groups) {
      if (!is_asked(group)) added_.groups.push_back({group.on, lead + group.words});
    }
    for (const Condition& condition : effect_.conditions) {
      if (!is_asked(condition)) add_filter(condition);
    }
    for (const Working& working : effect_.workings) {
      if (std::ranges::none_of(working.cues, [&](Cue cue) { return asked_.says(cue); })) {
        added_.filters.push_back({.words = working.words});
      }
    }
    if (!effect_.limits.empty() && effect_.descending && !asked_.ranks()) {
      added_.others.push_back({.words = *effect_.descending ? "the highest" : "the lowest"});
    }
    return std::move(added_);
  }

 private:
  [[nodiscard]] bool is_named(const Part& part) const { return overlap(part.on, asked_.named); }

  [[nodiscard]] bool is_of_named_entity(const Part& part) const {
    return std::ranges::any_of(
        part.on, [&](const auto& at) { return overlap({{at.entity}}, asked_.named); });
  }

  [[nodiscard]] bool is_plain_count(const lens::Reference& reference) const {
    const lens::Metric& metric = lens_.metric({reference.entity, *reference.metric});
    return metric.kind == lens::Metric::Kind::simple && metric.filters.empty() &&
           metric.aggregate == lens::Metric::Aggregate::count;
  }

  [[nodiscard]] bool is_asked(const Quantity& measure) const {
    if (measure.function == Function::metric) {
      return is_named(measure) ||
             (is_plain_count(measure.on.front()) && is_of_named_entity(measure));
    }
    if (measure.function == Function::count) return stands_for(lens_, measure, asked_.named);
    if (!is_named(measure)) return false;
    if (measure.function == Function::average) return asked_.says(Cue::average);
    if (measure.function == Function::minimum) return asked_.says(Cue::low);
    if (measure.function == Function::maximum) return asked_.says(Cue::high);
    const bool is_median = measure.function == (effect_.typed ? Function::median : Function::other);
    return measure.function == Function::sum || (is_median && asked_.says(Cue::median));
  }

  [[nodiscard]] bool is_asked(const Group& group) const {
    if (!group.shown) return true;
    // The columns of a list change no figure.
    if (effect_.lists && !group.inner) return is_named(group) || is_of_named_entity(group);
    const bool timed = group.timed || group.grain != calendar::Grain::none;
    if (group.timed ? asked_.says(Cue::bucket) : asked_.says(group.grain)) return true;
    if (timed && asked_.says(Cue::timing)) return true;
    if (overlap(group.on, asked_.valued) && asked_.says(Cue::versus, Cue::each)) return true;
    const bool wants_one_figure = asked_.find(Cue::how) == 0U && asked_.says(Cue::amount) &&
                                  !asked_.says(Cue::each, Cue::versus);
    return stands_for(lens_, group, asked_.named) &&
           (!wants_one_figure || group.inner || !effect_.summaries.empty());
  }

  // A number that has been used for one column cannot filter another.
  bool take_mention(const Condition& condition, const std::string& value) {
    for (const Placed& placed : asked_.mentions) {
      if (!accounts_for(placed.mention, condition, value)) continue;
      const auto [use, fresh] = uses_.try_emplace(&placed, &condition);
      const bool elsewhere = !fresh && !overlap(use->second->on, condition.on);
      if (elsewhere && placed.mention.kind == Kind::number) continue;
      // Only an unknown word can have asked for a negation that code did not see.
      return !condition.negated || asked_.names(Kind::negation);
    }
    return false;
  }

  [[nodiscard]] bool is_date_asked(const Condition& condition) const {
    const auto is_time_of_named = [&](const lens::Reference& at) {
      return lens_.entities[at.entity].time == at.member && overlap({{at.entity}}, asked_.named);
    };
    return is_named(condition) || std::ranges::any_of(condition.on, is_time_of_named);
  }

  bool is_asked(const Condition& condition) {
    if (condition.defined) return true;
    if (condition.other_time && !is_date_asked(condition)) return false;
    if (condition.test == Test::term) {
      const auto& about = lens_.terms[condition.term].about;
      const auto is_about = [&](const Quantity& measure) { return overlap(measure.on, {*about}); };
      return take_mention(condition, "") || (about && about->metric && !condition.negated &&
                                             std::ranges::any_of(effect_.measures, is_about));
    }
    if (condition.test == Test::linked || condition.test == Test::missing) {
      const bool absent = condition.negated == (condition.test == Test::linked);
      return stands_for(lens_, condition, asked_.named) &&
             (!absent || asked_.names(Kind::negation));
    }
    if (condition.values == std::vector<std::string>{"true"} && is_named(condition)) {
      return !condition.negated || asked_.names(Kind::negation);
    }
    return !condition.values.empty() &&
           std::ranges::all_of(condition.values,
                               [&](const auto& value) { return take_mention(condition, value); });
  }

  void add_filter(const Condition& condition) {
    if (condition.carrier) return added_.others.push_back(condition);
    const auto same_column = std::ranges::find_if(added_.filters, [&](const Part& earlier) {
      return overlap(earlier.on, condition.on) ||
             (earlier.on.empty() && condition.on.empty() && condition.test == Test::until);
    });
    if (same_column == added_.filters.end()) {
      added_.filters.push_back(condition);
    } else {
      same_column->words += " and " + condition.words;
    }
  }

  const lens::Lens& lens_;
  const Asked& asked_;
  const Effect& effect_;
  std::map<const Placed*, const Condition*> uses_;
  Additions added_;
};

}  // namespace

std::vector<Part> Additions::everything() const {
  std::vector<Part> all;
  for (const auto* parts : {&measures, &groups, &filters, &others}) {
    all.insert(all.end(), parts->begin(), parts->end());
  }
  return all;
}

Additions additions_of(const lens::Lens& lens, const Asked& asked, const Effect& effect) {
  return Sifter(lens, asked, effect).run();
}

}  // namespace dst::model::fidelity
