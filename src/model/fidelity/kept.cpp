#include "model/fidelity/kept.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <functional>

#include "base/strings.h"
#include "lens/metric_text.h"
#include "text/word_list.h"
#include "text/words.h"

namespace dst::model::fidelity {
namespace {

using text::is_one_of;
using Function = Quantity::Function;
using Kind = read::Mention::Kind;
using Test = Condition::Test;

constexpr std::string_view breakdown_leads = "by per each every";

bool is_value_of(const read::Mention& mention, const std::string& value) {
  const std::string key = text::value_key(value);
  const auto has_key = [&](const std::string& own) { return text::value_key(own) == key; };
  return has_key(mention.words) || std::ranges::any_of(mention.values, has_key);
}

bool is_end_of(const calendar::Period& period, const Condition& condition) {
  const auto is = [&](const std::optional<calendar::Date>& end) {
    return end && calendar::iso_date(*end) == condition.values.front();
  };
  return (condition.test == Test::from && is(period.from)) ||
         (condition.test == Test::until && is(period.until));
}

struct Bound {
  Test test;
  bool inclusive;
};

// What the words around a number make of it: "over 5", "at most 5", "5 or more".
std::optional<Bound> bound_at(const Asked& asked, const Placed& number) {
  const std::string& before = asked.word(number.begin - 1);
  const std::string lead = before == "than" ? asked.word(number.begin - 2) : before;
  const std::string tail = asked.word(number.end) == "or" ? asked.word(number.end + 1) : "";
  if (is_one_of(lead, "least >=") || tail == "more") return Bound{Test::above, true};
  if (is_one_of(lead, "most <=") || is_one_of(tail, "less fewer")) return Bound{Test::below, true};
  if (asked.names(Kind::negation)) return std::nullopt;
  if (is_one_of(lead, "over above more greater higher exceeding >"))
    return Bound{Test::above, false};
  if (is_one_of(lead, "under below less fewer lower <")) return Bound{Test::below, false};
  return std::nullopt;
}

class Losses {
 public:
  Losses(const lens::Lens& lens, const Asked& asked, const Effect& effect)
      : lens_(lens), asked_(asked), effect_(effect) {}

  [[nodiscard]] std::optional<std::string> of_mention(const Placed& placed) const {
    const read::Mention& mention = *placed.mention;
    const std::string named = "The question says " + in_quotes(mention.words);
    if (!is_kept(placed)) return named + ", and the reading loses or alters it.";
    const bool is_name = mention.kind == Kind::entity || mention.kind == Kind::member;
    if (is_name && is_one_of(asked_.lead(placed.begin), breakdown_leads) &&
        !is_broken_down(mention)) {
      return named + ", and the reading is not grouped by it.";
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<std::string> of_grammar() const {
    const auto lost = [&](std::string_view words, bool kept) -> std::optional<std::string> {
      const std::optional<std::size_t> at = asked_.find(words);
      if (!at || kept) return std::nullopt;
      return "The question says " + in_quotes(asked_.word(*at)) + ", and the reading does not.";
    };
    const bool both_ends = asked_.says(high_words) && asked_.says(low_words);
    const bool averages = uses(Function::average) || effect_.averages_groups || has_quotient();
    for (const auto& fault :
         {lost(high_words, both_ends || ranks(true) || uses(Function::maximum)),
          lost(low_words, both_ends || ranks(false) || uses(Function::minimum)),
          lost("best worst", effect_.descending.has_value()),
          lost("many much", !effect_.measures.empty() || effect_.counts_groups),
          lost("which who", !effect_.typed || !effect_.groups.empty() || !asked_first("which who")),
          lost(average_words, !effect_.typed || averages), lost("median", uses(Function::other)),
          lost(share_words, !effect_.typed || effect_.share || has_quotient()),
          lost(change_words, !effect_.typed || effect_.change)}) {
      if (fault) return fault;
    }
    for (const auto bucket : {plan::Bucket::day, plan::Bucket::week, plan::Bucket::month,
                              plan::Bucket::quarter, plan::Bucket::year}) {
      const bool kept = effect_.typed
                            ? std::ranges::count(effect_.groups, bucket, &Group::bucket) > 0
                            : !effect_.groups.empty();
      if (auto fault = lost(words_for(bucket), kept)) return fault;
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] bool asked_first(std::string_view words) const { return asked_.find(words) == 0U; }

  [[nodiscard]] bool ranks(bool descending) const {
    return effect_.descending == descending && (!effect_.typed || !effect_.groups.empty());
  }

  [[nodiscard]] bool has_metric(const std::function<bool(const lens::Metric&)>& passes) const {
    return std::ranges::any_of(effect_.measures, [&](const Quantity& quantity) {
      if (quantity.function != Function::metric) return false;
      const lens::Reference& at = quantity.on.front();
      return passes(lens_.entities[at.entity].metrics[*at.metric]);
    });
  }

  [[nodiscard]] bool has_quotient() const {
    return has_metric([&](const lens::Metric& metric) {
      return lens::unmoved(lens_, metric).kind != lens::Metric::Kind::simple;
    });
  }

  [[nodiscard]] bool uses(Function function) const {
    using Aggregate = lens::Metric::Aggregate;
    return std::ranges::count(effect_.measures, function, &Quantity::function) > 0 ||
           has_metric([&](const lens::Metric& named) {
             const lens::Metric& metric = lens::unmoved(lens_, named);
             return (function == Function::average && metric.aggregate == Aggregate::avg) ||
                    (function == Function::minimum && metric.aggregate == Aggregate::min) ||
                    (function == Function::maximum && metric.aggregate == Aggregate::max);
           });
  }

  [[nodiscard]] bool is_kept(const Placed& placed) const {
    const read::Mention& mention = *placed.mention;
    switch (mention.kind) {
      case Kind::entity:
        return true;  // It may be a mere subject: "what did clients spend".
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
    return effect_.negates || bound_follows(placed);
  }

  // "no more than 5"
  [[nodiscard]] bool bound_follows(const Placed& negation) const {
    return asked_.word(negation.end + 1) == "than";
  }

  [[nodiscard]] bool is_used(const std::vector<lens::Reference>& wanted) const {
    const auto is_wanted = [&](const Part& part) { return overlap(part.on, wanted); };
    const auto is_own_time = [&](const lens::Reference& at) {
      return at.member && lens_.entities[at.entity].time == at.member;
    };
    const auto is_timed = [](const Part& part) { return part.on.empty(); };
    const bool default_time = std::ranges::any_of(wanted, is_own_time) &&
                              (std::ranges::any_of(effect_.groups, is_timed) ||
                               std::ranges::any_of(effect_.conditions, is_timed));
    return default_time || overlap(effect_.read, wanted) ||
           std::ranges::any_of(effect_.measures, is_wanted) ||
           std::ranges::any_of(effect_.groups, is_wanted) ||
           std::ranges::any_of(effect_.conditions, is_wanted);
  }

  [[nodiscard]] bool is_broken_down(const read::Mention& mention) const {
    // "Top products by price" and "price per order" are no breakdowns.
    const auto is_wanted = [&](const Part& part) {
      return stands_for(lens_, part, mention.references);
    };
    const auto is_measured = [&](const Part& part) { return overlap(part.on, mention.references); };
    return effect_.measures.empty() || std::ranges::any_of(effect_.groups, is_wanted) ||
           (effect_.descending && std::ranges::any_of(effect_.measures, is_measured)) ||
           (asked_.says(average_words) && (uses(Function::average) || has_quotient()));
  }

  [[nodiscard]] bool has_condition(const Placed& placed,
                                   const std::function<bool(const Condition&)>& fits) const {
    const std::optional<bool> negated = asked_.is_negated(placed);
    return std::ranges::any_of(effect_.conditions, [&](const Condition& condition) {
      const auto is_this = [&](const auto& value) {
        return accounts_for(placed, condition, value);
      };
      return (!condition.loose || asked_.says("or vs versus")) && fits(condition) &&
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
    const read::Mention& mention = *placed.mention;
    const lens::Term& term = lens_.terms.at(mention.term);
    if (term.predicate) return has_condition(placed, [](const Condition&) { return true; });
    const auto is_entity = [](const lens::Reference& at) { return !at.member && !at.metric; };
    return mention.references.empty() || std::ranges::any_of(mention.references, is_entity) ||
           is_used(mention.references);
  }

  [[nodiscard]] bool is_number_kept(const Placed& placed) const {
    const std::optional<Bound> bound = bound_at(asked_, placed);
    const auto fits = [&](const Condition& at) {
      return !bound || (at.test == bound->test && at.inclusive == bound->inclusive);
    };
    const auto is_limit = [&](std::size_t limit) {
      return is_number_of(*placed.mention, std::to_string(limit));
    };
    const auto is_constant = [&](const auto& at) { return is_number_of(*placed.mention, at); };
    // Ten days are not ten rows.
    const bool counts_rows =
        !bound && !is_one_of(text::singular(asked_.word(placed.end)), "minute hour % percent");
    return has_condition(placed, fits) || std::ranges::any_of(effect_.constants, is_constant) ||
           (counts_rows && std::ranges::any_of(effect_.limits, is_limit));
  }

  const lens::Lens& lens_;
  const Asked& asked_;
  const Effect& effect_;
};

}  // namespace

std::string_view words_for(plan::Bucket bucket) {
  constexpr std::array<std::string_view, 8> words = {"",
                                                     "day days daily",
                                                     "week weeks weekly",
                                                     "month months monthly",
                                                     "quarter quarters quarterly",
                                                     "year years yearly annual annually",
                                                     "weekday weekdays week",
                                                     "hour hours hourly"};
  return words.at(static_cast<std::size_t>(bucket));
}

bool is_number_of(const read::Mention& mention, const std::string& number) {
  char* end = nullptr;
  const double value = std::strtod(number.c_str(), &end);
  if (mention.kind != Kind::number || number.empty() || *end != '\0') return false;
  const bool percent =
      mention.words.find('%') != std::string::npos || text::fold(mention.words).ends_with("cent");
  return std::ranges::any_of(mention.values, [&](const std::string& own) {
    const double said = std::strtod(own.c_str(), nullptr);
    return said == value || (percent && std::fabs(said - value * 100) < 1e-9);
  });
}

bool accounts_for(const Placed& placed, const Condition& condition, const std::string& value) {
  const read::Mention& mention = *placed.mention;
  switch (mention.kind) {
    case Kind::value:
      return (condition.test == Test::equal || condition.test == Test::text) && !value.empty() &&
             (mention.references.empty() || overlap(condition.on, mention.references)) &&
             is_value_of(mention, value);
    case Kind::period:
      return std::ranges::any_of(mention.periods,
                                 [&](auto& at) { return is_end_of(at, condition); });
    case Kind::term:
      return condition.test == Test::term && condition.term == mention.term;
    default:
      return is_number_of(mention, value);
  }
}

bool stands_for(const lens::Lens& lens, const Part& part,
                const std::vector<lens::Reference>& wanted) {
  const auto identifies = [&](const lens::Reference& own, const lens::Reference& other) {
    if (is_same(own, other)) return true;
    if (other.metric || own.metric) return false;
    const lens::Entity& entity = lens.entities[other.entity];
    if (!own.member) return own.entity == other.entity && other.member == entity.display;
    if (other.member) return false;
    const std::string name = text::name_words(lens.entities[own.entity].members[*own.member].name);
    return name == text::singular(text::name_words(entity.name)) + " id" ||
           (own.entity == other.entity &&
            (own.member == entity.display || std::ranges::count(entity.key, *own.member) > 0));
  };
  return std::ranges::find_first_of(part.on, wanted, identifies) != part.on.end();
}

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
