#include "model/fidelity/kept.h"

#include <algorithm>
#include <functional>
#include <set>

#include "base/error.h"
#include "base/strings.h"
#include "lens/metric_text.h"
#include "model/fidelity/traces.h"
#include "query/paths.h"

namespace dst::model::fidelity {
namespace {

using Function = Quantity::Function;
using Kind = read::Mention::Kind;
using Test = Condition::Test;

bool has_metric(const lens::Lens& lens, const Effect& effect,
                const std::function<bool(const lens::Metric&)>& passes) {
  return std::ranges::any_of(effect.measures, [&](const Quantity& quantity) {
    if (quantity.function != Function::metric) return false;
    const lens::Reference& at = quantity.on.front();
    return passes(lens::unmoved(lens, lens.metric({at.entity, *at.metric})));
  });
}

// Whether the reading takes that function of anything, by a metric or by itself.
bool uses(const lens::Lens& lens, const Effect& effect, Function function) {
  using Aggregate = lens::Metric::Aggregate;
  return std::ranges::count(effect.measures, function, &Quantity::function) > 0 ||
         std::ranges::count(effect.summaries, function) > 0 ||
         has_metric(lens, effect, [&](const lens::Metric& metric) {
           return (function == Function::average && metric.aggregate == Aggregate::avg) ||
                  (function == Function::minimum && metric.aggregate == Aggregate::min) ||
                  (function == Function::maximum && metric.aggregate == Aggregate::max) ||
                  (function == Function::median && metric.fraction == 0.5);
         });
}

class Losses {
 public:
  Losses(const lens::Lens& lens, const Asked& asked, const Effect& effect)
      : lens_(lens), asked_(asked), effect_(effect) {}

  [[nodiscard]] std::optional<std::string> of_mention(const Placed& placed) const {
    const read::Mention& mention = placed.mention;
    const std::string named = "The question says " + in_quotes(mention.words);
    if (!is_kept(placed)) return named + ", and the reading loses or alters it.";
    const bool is_name = mention.kind == Kind::entity || mention.kind == Kind::member;
    if (is_name && asked_.is_led_by(placed.at.begin, Cue::each) && !is_broken_down(placed)) {
      return named + ", and the reading is not grouped by it.";
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<std::string> of_grammar() const {
    const auto lost = [&](auto hint, bool kept) -> std::optional<std::string> {
      const std::optional<std::size_t> at = asked_.find(hint);
      if (!at || kept) return std::nullopt;
      return "The question says " + in_quotes(asked_.sentence.words[*at].text) +
             ", and the reading does not.";
    };
    const bool sql = !effect_.typed;
    const bool both_ends = asked_.says(Cue::high) && asked_.says(Cue::low);
    const auto gives_rows = [](const Group& group) { return !group.inner; };
    for (const auto& fault :
         {lost(Cue::high, both_ends || ranks(true) || takes(Function::maximum)),
          lost(Cue::low, both_ends || ranks(false) || takes(Function::minimum)),
          lost(Cue::merit, effect_.descending.has_value()), lost(Cue::amount, !effect_.lists),
          lost(Cue::which, sql || std::ranges::any_of(effect_.groups, gives_rows) ||
                               asked_.find(Cue::which) != 0U),
          lost(Cue::average, sql || averages()),
          lost(Cue::median, takes(sql ? Function::other : Function::median)),
          lost(Cue::share, sql || works(Cue::share) || has_quotient() || !effect_.percents.empty()),
          lost(Cue::change, sql || works(Cue::change))}) {
      if (fault) return fault;
    }
    using enum calendar::Grain;
    for (const auto grain : {day, week, month, quarter, year}) {
      if (auto fault = lost(grain, sql ? !effect_.groups.empty() : has_grain(grain))) return fault;
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] bool takes(Function function) const { return uses(lens_, effect_, function); }
  [[nodiscard]] bool averages() const { return takes(Function::average) || has_quotient(); }

  [[nodiscard]] bool works(Cue cue) const {
    return std::ranges::any_of(
        effect_.workings, [&](const Working& at) { return std::ranges::count(at.cues, cue) > 0; });
  }

  [[nodiscard]] bool ranks(bool descending) const {
    return effect_.descending == descending && (!effect_.typed || !effect_.groups.empty());
  }

  [[nodiscard]] bool has_quotient() const {
    return works(Cue::division) || has_metric(lens_, effect_, [](const lens::Metric& metric) {
             return metric.kind != lens::Metric::Kind::simple;
           });
  }

  // A fiscal year is a year, and so is the year as a number.
  [[nodiscard]] bool has_grain(calendar::Grain grain) const {
    const auto is_it = [&](calendar::Grain own) {
      return en::names_grain(calendar::names_of(grain).noun, own);
    };
    return std::ranges::any_of(effect_.groups, is_it, &Group::grain) ||
           std::ranges::any_of(effect_.units, is_it);
  }

  [[nodiscard]] bool is_kept(const Placed& placed) const {
    const read::Mention& mention = placed.mention;
    switch (mention.kind) {
      case Kind::entity:
        return !effect_.typed || std::ranges::any_of(mention.references, [&](const auto& at) {
          return asked_.is_counted(placed.at) ? is_counted(at.entity) : is_reached(at.entity);
        });
      case Kind::member:
      case Kind::metric:
        return is_used(mention.references);
      case Kind::term:
        return is_term_kept(placed);
      case Kind::value:
        return has_condition(placed, [](const Condition&) { return true; });
      case Kind::period:
        return std::ranges::any_of(mention.periods,
                                   [&](auto& at) { return has_period(placed, at); });
      case Kind::number:
        return is_number_kept(placed);
      case Kind::negation:
        break;
    }
    return asked_.denies_a_bound(placed.at) || (effect_.typed ? keeps_denials() : effect_.negates);
  }

  // Each negation needs a denial of its own.
  [[nodiscard]] bool keeps_denials() const {
    std::size_t denials = 0;
    for (const Condition& at : effect_.conditions) {
      if (at.negated || at.test == Test::missing)
        denials += std::max<std::size_t>(at.values.size(), 1);
    }
    return std::ranges::none_of(asked_.mentions, [&](const Placed& placed) {
      return placed.mention.kind == Kind::negation && !asked_.denies_a_bound(placed.at) &&
             denials-- == 0;
    });
  }

  [[nodiscard]] bool is_counted(lens::EntityId entity) const {
    const auto is_it = [&](const Part& part) { return stands_for(lens_, part, {{entity}}); };
    const auto counts_it = [&](const Quantity& measure) {
      if (measure.function == Function::metric) return measure.on.front().entity == entity;
      return measure.function == Function::count && is_it(measure);
    };
    const auto counts_keys = [](const lens::Metric& metric) {
      return metric.aggregate == lens::Metric::Aggregate::count_distinct;
    };
    return std::ranges::any_of(effect_.measures, counts_it) ||
           (works(Cue::counting) && std::ranges::any_of(effect_.groups, is_it)) ||
           (has_metric(lens_, effect_, counts_keys) && is_reached(entity));
  }

  // The Query reads it or passes through it, or else its rows belong to it: "what did clients pay".
  [[nodiscard]] bool is_reached(lens::EntityId entity) const {
    const auto leads_through = [&](lens::EntityId from, lens::EntityId to) {
      check_interrupts();
      return std::ranges::any_of(query::nearest_paths(lens_, from, to), [&](const auto& path) {
        return std::ranges::count(path, entity, &query::Step::to) > 0;
      });
    };
    std::set<lens::EntityId> read;
    for (const lens::Reference& at : effect_.read) read.insert(at.entity);
    if (read.contains(entity)) return true;
    return std::ranges::any_of(effect_.origins, [&](lens::EntityId origin) {
      const std::vector<query::Path> paths = query::nearest_paths(lens_, origin, entity);
      return (!paths.empty() && !query::distance(paths.front()).to_many) ||
             std::ranges::any_of(read,
                                 [&](lens::EntityId to) { return leads_through(origin, to); });
    });
  }

  [[nodiscard]] bool is_used(const std::vector<lens::Reference>& wanted) const {
    const auto is_wanted = [&](const Part& part) { return overlap(part.on, wanted); };
    const auto is_own_time = [&](const lens::Reference& at) {
      return at.member && lens_.entities[at.entity].time == at.member;
    };
    const auto is_timed = [](const Part& part) { return part.on.empty(); };
    const bool default_time = !effect_.typed && std::ranges::any_of(wanted, is_own_time) &&
                              (std::ranges::any_of(effect_.groups, is_timed) ||
                               std::ranges::any_of(effect_.conditions, is_timed));
    return default_time || overlap(effect_.read, wanted) ||
           std::ranges::any_of(effect_.measures, is_wanted) ||
           std::ranges::any_of(effect_.groups, is_wanted) ||
           std::ranges::any_of(effect_.conditions, is_wanted);
  }

  // "Top products by price" and "price per order" are no breakdowns.
  [[nodiscard]] bool is_broken_down(const Placed& placed) const {
    const std::vector<lens::Reference>& wanted = placed.mention.references;
    const bool is_rate = asked_.is_led_by(placed.at.begin, Cue::rate);
    const auto is_wanted = [&](const Group& group) {
      return stands_for(lens_, group, wanted) && (!group.inner || is_rate);
    };
    const auto is_measured = [&](const Part& part) { return overlap(part.on, wanted); };
    return effect_.lists || std::ranges::any_of(effect_.groups, is_wanted) ||
           ((effect_.descending || (is_rate && works(Cue::division))) &&
            std::ranges::any_of(effect_.measures, is_measured)) ||
           (asked_.says(Cue::average) && averages());
  }

  [[nodiscard]] bool has_condition(const Placed& placed,
                                   const std::function<bool(const Condition&)>& fits) const {
    const std::optional<bool> negated = asked_.is_negated(placed.at);
    const bool has_sides =
        works(Cue::share) || asked_.says(Cue::pairing, Cue::versus, Cue::change, Cue::share);
    return std::ranges::any_of(effect_.conditions, [&](const Condition& condition) {
      const auto is_this = [&](const auto& value) {
        return accounts_for(placed.mention, condition, value);
      };
      return (!condition.loose || asked_.says(Cue::alternative)) &&
             (!condition.partial || has_sides) && fits(condition) &&
             negated.value_or(condition.negated) == condition.negated &&
             (is_this("") || std::ranges::any_of(condition.values, is_this));
    });
  }

  [[nodiscard]] bool has_period(const Placed& placed, const calendar::Period& period) const {
    const auto has_end = [&](Test test) {
      return has_condition(placed,
                           [&](auto& at) { return at.test == test && is_end_of(period, at); });
    };
    return (!period.from || has_end(Test::from)) && (!period.until || has_end(Test::until));
  }

  [[nodiscard]] bool is_term_kept(const Placed& placed) const {
    const read::Mention& mention = placed.mention;
    const lens::Term& term = lens_.terms.at(mention.term);
    if (term.predicate) return has_condition(placed, [](const Condition&) { return true; });
    const auto is_entity = [](const lens::Reference& at) { return !at.member && !at.metric; };
    return mention.references.empty() || std::ranges::any_of(mention.references, is_entity) ||
           is_used(mention.references);
  }

  // "Not over 5" may be given as "at most 5".
  [[nodiscard]] bool keeps_bound(const Asked::Bound& bound, const Condition& at) const {
    const auto is = [&](bool above, bool inclusive) {
      return at.test == (above ? Test::above : Test::below) && at.inclusive == inclusive;
    };
    const bool same = is(bound.above, bound.inclusive);
    const bool opposite = is(!bound.above, !bound.inclusive);
    if (bound.denied) return at.negated ? same : opposite;
    return same || (opposite && !effect_.typed && asked_.names(Kind::negation));
  }

  [[nodiscard]] bool is_number_kept(const Placed& placed) const {
    const std::optional<Asked::Bound> bound = asked_.bound_at(placed.at);
    const auto fits = [&](const Condition& at) { return !bound || keeps_bound(*bound, at); };
    const auto is_it = [&](const auto& at) { return is_number_of(placed.mention, at); };
    const auto is_count = [&](std::size_t count) { return is_it(std::to_string(count)); };
    return has_condition(placed, fits) ||
           ((!bound || !effect_.typed) && std::ranges::any_of(effect_.constants, is_it)) ||
           (asked_.may_count_rows(placed.at) && std::ranges::any_of(effect_.limits, is_count)) ||
           (asked_.is_percent(placed.at) && std::ranges::any_of(effect_.percents, is_count));
  }

  const lens::Lens& lens_;
  const Asked& asked_;
  const Effect& effect_;
};

}  // namespace

std::optional<std::string> find_loss(const lens::Lens& lens, const Asked& asked,
                                     const Effect& effect) {
  const Losses losses(lens, asked, effect);
  for (const Placed& placed : asked.mentions) {
    if (auto fault = losses.of_mention(placed)) return fault;
  }
  for (const std::size_t term : terms_in_force(lens, {}, effect.measures)) {
    const auto applies = [&](const Condition& at) {
      return at.test == Test::term && at.term == term && !at.negated && !at.loose;
    };
    if (std::ranges::none_of(effect.conditions, applies))
      return "The measure needs the term " + in_quotes(lens.terms[term].name) + " as a filter.";
  }
  return losses.of_grammar();
}

}  // namespace dst::model::fidelity
