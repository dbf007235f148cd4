// Whether the additions and the unknown words account for each other.
#include <algorithm>
#include <cstdlib>

#include "base/strings.h"
#include "model/fidelity/additions.h"
#include "model/fidelity/traces.h"
#include "text/word_list.h"

namespace dst::model::fidelity {
namespace {

std::string unasked(const std::string& words) {
  return "The reading adds " + in_quotes(words) + ", which the question does not ask for.";
}

class Ledger {
 public:
  Ledger(const Asked& asked, const Effect& effect, const Additions& added)
      : asked_(asked), effect_(effect), added_(added), all_(added.everything()) {}

  [[nodiscard]] std::optional<std::string> find_unsaid_number() const {
    for (const std::string& number : effect_.constants) {
      const double value = std::strtod(number.c_str(), nullptr);
      const bool is_idiom = effect_.typed ? value == 100 && asked_.says(Cue::share)
                                          : value == 0 || value == 1 || value == 100;
      if (!is_idiom && !is_said(number)) return unasked(number);
    }
    for (const std::size_t limit : effect_.limits) {
      const bool is_default = (limit == 1 || limit == 10) && effect_.descending && may_rank();
      if (!is_default && !is_said(std::to_string(limit))) {
        return unasked("a limit of " + std::to_string(limit));
      }
    }
    for (const std::size_t percent : effect_.percents) {
      if (!is_said(std::to_string(percent))) return unasked(std::to_string(percent) + " percent");
    }
    return std::nullopt;
  }

  // What no unknown word can account for.
  [[nodiscard]] std::optional<std::string> find_excess() const {
    const Budget budget = this->budget();
    if (!added_.groups.empty() && !asked_.says(Cue::breakdown) && !may_rank()) {
      return unasked(added_.groups.back().words);
    }
    if (added_.filters.size() + extra_measures() > budget.qualifiers) {
      return unasked((added_.filters.empty() ? added_.measures : added_.filters).back().words);
    }
    const std::size_t count = all_.size() - added_.others.size() - measures_as_one();
    const auto is_link = [](const Part& part) { return !part.on.empty(); };
    const bool only_links = count == 0 && std::ranges::all_of(added_.others, is_link);
    if (count > budget.words || (!only_links && budget.words == 0)) {
      return unasked(all_.back().words);
    }
    return std::nullopt;
  }

  // An unknown phrase that must change the result, and does not.
  [[nodiscard]] const Phrase* find_ignored() const {
    // What follows "by" is a breakdown, or what is ranked by. A filter does not account for it.
    std::size_t breakdowns = added_.groups.size() + (asked_.ranks() ? added_.measures.size() : 0);
    for (const Phrase& phrase : asked_.phrases) {
      const bool is_breakdown = asked_.is_led_by(phrase.begin, Cue::each);
      if (is_breakdown && !phrase.defined && breakdowns-- == 0) return &phrase;
    }
    std::size_t uses = all_.size() - measures_as_one();
    const bool has_verb = std::ranges::count(asked_.phrases, false, &Phrase::qualifies) > 0;
    const bool verb_is_measure =
        has_verb && !added_.measures.empty() && !asked_.names(read::Mention::Kind::metric);
    if (verb_is_measure) --uses;
    for (const Phrase& phrase : asked_.phrases) {
      if (phrase.qualifies && uses-- == 0) return &phrase;
    }
    return effect_.typed ? find_passed_over(uses + (verb_is_measure ? 1 : 0)) : nullptr;
  }

 private:
  struct Budget {
    std::size_t words = 0;       // Each can stand for one addition.
    std::size_t qualifiers = 0;  // Only these can stand for a filter.
  };

  // In a Query, every other word with content needs one of the `spare` additions too.
  [[nodiscard]] const Phrase* find_passed_over(std::size_t spare) const {
    if (spare > 0 && added_.has_rich_metric) ++spare;
    std::size_t beside_measure = all_.size() - (added_.measures.empty() ? 0 : 1);
    for (const Phrase& phrase : asked_.phrases) {
      if (phrase.content_words > 0 && !phrase.qualifies && spare-- == 0) return &phrase;
      if (has_modifier(phrase) && beside_measure-- == 0) return &phrase;
    }
    return nullptr;
  }

  // A measure alone is no reading of "lapsed patrons", but "net income" is one of "net takings".
  [[nodiscard]] bool has_modifier(const Phrase& phrase) const {
    std::size_t echoed = 0;
    for (std::size_t at = phrase.begin; at < phrase.end; ++at) {
      const auto has_it = [&](const Part& measure) {
        return text::is_one_of(asked_.sentence.words[at].text, measure.words);
      };
      if (std::ranges::any_of(added_.measures, has_it)) ++echoed;
    }
    return effect_.typed && !phrase.defined && phrase.content_words > echoed + 1;
  }

  [[nodiscard]] Budget budget() const {
    constexpr std::size_t per_definition = 4;
    Budget budget;
    for (const Phrase& phrase : asked_.phrases) {
      const bool qualifies = phrase.qualifies || has_modifier(phrase);
      budget.words += phrase.defined ? per_definition : phrase.end - phrase.begin;
      budget.qualifiers += phrase.defined ? per_definition : qualifies ? 1 : 0;
    }
    // One word may name both who and what for: "our top spenders".
    if (budget.words > 0 && !added_.groups.empty() && !added_.measures.empty() && asked_.ranks()) {
      ++budget.words;
    }
    return budget;
  }

  // SQL may equal several metrics at once, as a ratio holds its operands.
  [[nodiscard]] std::size_t measures_as_one() const {
    return !effect_.typed && added_.measures.size() > 1 ? added_.measures.size() - 1 : 0;
  }

  // Beside a measure that was asked for, another needs a word of its own: "revenue and refunds".
  [[nodiscard]] std::size_t extra_measures() const {
    const std::size_t count = added_.measures.size() - measures_as_one();
    const bool shows_no_other = std::ranges::all_of(effect_.measures, [&](const Quantity& at) {
      return at.inner || std::ranges::count(added_.measures, at.words, &Part::words) > 0;
    });
    return shows_no_other && count > 0 ? count - 1 : count;
  }

  [[nodiscard]] bool may_rank() const {
    return asked_.ranks() || asked_.says(Cue::picking) ||
           std::ranges::any_of(asked_.phrases, [](const Phrase& phrase) {
             return phrase.defined || phrase.superlative;
           });
  }

  [[nodiscard]] bool is_said(const std::string& number) const {
    return std::ranges::any_of(asked_.mentions,
                               [&](const Placed& at) { return is_number_of(at.mention, number); });
  }

  const Asked& asked_;
  const Effect& effect_;
  const Additions& added_;
  const std::vector<Part> all_;
};

}  // namespace

std::optional<std::string> find_imbalance(const Asked& asked, const Effect& effect,
                                          const Additions& added) {
  const Ledger ledger(asked, effect, added);
  if (auto number = ledger.find_unsaid_number()) return number;
  if (auto excess = ledger.find_excess()) return excess;
  if (const Phrase* ignored = ledger.find_ignored()) {
    return "The question says " + in_quotes(ignored->words) + ", and the reading ignores it.";
  }
  return std::nullopt;
}

}  // namespace dst::model::fidelity
