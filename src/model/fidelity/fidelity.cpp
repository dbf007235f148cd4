#include "model/fidelity/fidelity.h"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "base/strings.h"
#include "model/fidelity/kept.h"
#include "text/word_list.h"
#include "text/words.h"

namespace dst::model {
namespace {

using namespace fidelity;
using text::is_one_of;
using Function = Quantity::Function;
using Kind = read::Mention::Kind;
using Test = fidelity::Condition::Test;

std::string unasked(const std::string& words) {
  return "The reading adds " + in_quotes(words) + ", which the question does not ask for.";
}

// The parts of a reading that no recognised word asked for.
struct Additions {
  std::vector<Part> measures;
  std::vector<Part> groups;
  std::vector<Part> filters;  // One a column, however many tests it has.
  std::vector<Part> others;
};

class Ledger {
 public:
  Ledger(const lens::Lens& lens, const Asked& asked, const Effect& effect)
      : lens_(lens), asked_(asked), effect_(effect) {
    for (const Placed& placed : asked.mentions) {
      const std::vector<lens::Reference>& references = placed.mention->references;
      auto& list = placed.mention->kind == Kind::value ? valued_ : named_;
      list.insert(list.end(), references.begin(), references.end());
    }
    add_measures();
    add_groups();
    add_filters();
    add_others();
  }

  // What no unknown word can account for.
  [[nodiscard]] std::optional<std::string> find_excess() const {
    for (const std::string& number : effect_.constants) {
      const double value = std::strtod(number.c_str(), nullptr);
      if (value != 0 && value != 1 && value != 100 && !is_said(number)) return unasked(number);
    }
    for (const std::size_t limit : effect_.limits) {
      const bool is_default = (limit == 1 || limit == 10) && effect_.descending && may_rank();
      if (!is_default && !is_said(std::to_string(limit))) {
        return unasked("a limit of " + std::to_string(limit));
      }
    }
    const Budget budget = this->budget();
    if (!added_.groups.empty() && !asked_.says(breakdown_words) && !may_rank()) {
      return unasked(added_.groups.back().words);
    }
    if (added_.filters.size() + extra_measures() > budget.qualifiers) {
      return unasked((added_.filters.empty() ? added_.measures : added_.filters).back().words);
    }
    const std::vector<Part> all = everything();
    const std::size_t count = all.size() - added_.others.size() - measures_as_one();
    if (count > budget.words || (!all.empty() && budget.words == 0)) {
      return unasked(all.back().words);
    }
    return std::nullopt;
  }

  // An unknown phrase that must change the result, and does not.
  [[nodiscard]] const Phrase* find_ignored() const {
    // What follows "by" is a breakdown, or what is ranked by. A filter does not account for it.
    std::size_t breakdowns = added_.groups.size() + (ranking_said() ? added_.measures.size() : 0);
    for (const Phrase& phrase : asked_.phrases) {
      const bool is_breakdown = is_one_of(asked_.lead(phrase.begin), "by per each every");
      if (is_breakdown && !phrase.defined && breakdowns-- == 0) return &phrase;
    }
    std::size_t uses = everything().size() - measures_as_one();
    const bool has_verb = std::ranges::count(asked_.phrases, false, &Phrase::qualifies) > 0;
    if (has_verb && !added_.measures.empty() && !asked_.names(Kind::metric)) --uses;
    for (const Phrase& phrase : asked_.phrases) {
      if (phrase.qualifies && uses-- == 0) return &phrase;
    }
    return nullptr;
  }

  [[nodiscard]] std::vector<Part> everything() const {
    std::vector<Part> all;
    for (const auto* parts : {&added_.measures, &added_.groups, &added_.filters, &added_.others}) {
      all.insert(all.end(), parts->begin(), parts->end());
    }
    return all;
  }

 private:
  struct Budget {
    std::size_t words = 0;       // Each can stand for one addition.
    std::size_t qualifiers = 0;  // Only these can stand for a filter.
  };

  [[nodiscard]] Budget budget() const {
    constexpr std::size_t per_definition = 4;
    Budget budget;
    for (const Phrase& phrase : asked_.phrases) {
      const std::size_t length = phrase.end - phrase.begin;
      budget.words += phrase.defined ? per_definition : length;
      budget.qualifiers += phrase.defined ? per_definition : phrase.qualifies ? 1 : 0;
    }
    // One word may name both who and what for: "our top spenders".
    if (budget.words > 0 && !added_.groups.empty() && !added_.measures.empty() && ranking_said()) {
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
    return added_.measures.size() == effect_.measures.size() && count > 0 ? count - 1 : count;
  }

  [[nodiscard]] bool ranking_said() const {
    return asked_.says(high_words) || asked_.says(low_words) || asked_.says("best worst");
  }

  [[nodiscard]] bool may_rank() const {
    return ranking_said() || asked_.says("which who first last recent recently") ||
           std::ranges::any_of(asked_.phrases, [](const Phrase& phrase) {
             return phrase.defined || phrase.words.find("est") != std::string::npos;
           });
  }

  [[nodiscard]] bool is_said(const std::string& number) const {
    return std::ranges::any_of(asked_.mentions,
                               [&](const Placed& at) { return is_number_of(*at.mention, number); });
  }

  [[nodiscard]] bool is_plain_count_of_named(const lens::Reference& reference) const {
    const lens::Metric& metric = lens_.entities[reference.entity].metrics[*reference.metric];
    return metric.kind == lens::Metric::Kind::simple && metric.filters.empty() &&
           metric.aggregate == lens::Metric::Aggregate::count &&
           overlap({{reference.entity}}, named_);
  }

  [[nodiscard]] bool is_asked(const Quantity& measure) const {
    if (measure.function == Function::metric) {
      return overlap(measure.on, named_) || is_plain_count_of_named(measure.on.front());
    }
    if (measure.function == Function::count) return stands_for(lens_, measure, named_);
    if (!overlap(measure.on, named_)) return false;
    if (measure.function == Function::average) return asked_.says(average_words);
    if (measure.function == Function::minimum) return asked_.says(low_words);
    if (measure.function == Function::maximum) return asked_.says(high_words);
    return measure.function == Function::sum || asked_.says("median");
  }

  void add_measures() {
    for (const Quantity& measure : effect_.measures) {
      if (!is_asked(measure)) added_.measures.push_back(measure);
    }
  }

  [[nodiscard]] bool is_asked(const Group& group) const {
    const auto is_of_named_entity = [&](const lens::Reference& at) {
      return overlap({{at.entity}}, named_);
    };
    if (!group.shown) return true;
    // The columns of a list change no figure.
    if (effect_.measures.empty()) {
      return overlap(group.on, named_) || std::ranges::any_of(group.on, is_of_named_entity);
    }
    const bool timed = group.timed || group.bucket != plan::Bucket::none;
    if (asked_.says(group.timed ? bucket_words : words_for(group.bucket))) return true;
    if (timed && asked_.says("when trend time")) return true;
    if (overlap(group.on, valued_) && asked_.says("vs versus by each compare")) return true;
    const bool wants_one_figure = asked_.find("how") == 0U && asked_.says("many much") &&
                                  !asked_.says("by per each every vs versus across");
    return stands_for(lens_, group, named_) &&
           (!wants_one_figure || effect_.averages_groups || effect_.counts_groups);
  }

  void add_groups() {
    const std::string lead = effect_.measures.empty() ? "a list of " : "a breakdown by ";
    for (const Group& group : effect_.groups) {
      if (!is_asked(group)) added_.groups.push_back({group.on, lead + group.words});
    }
  }

  // A number that has been used for one column cannot filter another.
  bool take_mention(const fidelity::Condition& condition, const std::string& value) {
    for (const Placed& placed : asked_.mentions) {
      if (!accounts_for(placed, condition, value)) continue;
      const auto [use, fresh] = uses_.try_emplace(&placed, &condition);
      const bool elsewhere = !fresh && !overlap(use->second->on, condition.on);
      if (elsewhere && placed.mention->kind == Kind::number) continue;
      // Only an unknown word can have asked for a negation that code did not see.
      return !condition.negated || asked_.names(Kind::negation);
    }
    return false;
  }

  bool is_asked(const fidelity::Condition& condition) {
    if (condition.defined) return true;
    if (condition.test == Test::term) {
      const auto& about = lens_.terms[condition.term].about;
      const auto is_about = [&](const Quantity& measure) { return overlap(measure.on, {*about}); };
      return take_mention(condition, "") ||
             (about && about->metric && std::ranges::any_of(effect_.measures, is_about));
    }
    if (condition.test == Test::linked || condition.test == Test::missing) {
      const bool absent = condition.negated == (condition.test == Test::linked);
      return stands_for(lens_, condition, named_) && (!absent || asked_.names(Kind::negation));
    }
    if (condition.values == std::vector<std::string>{"true"} && overlap(condition.on, named_)) {
      return !condition.negated || asked_.names(Kind::negation);
    }
    return !condition.values.empty() &&
           std::ranges::all_of(condition.values,
                               [&](const auto& value) { return take_mention(condition, value); });
  }

  void add_filters() {
    for (const fidelity::Condition& condition : effect_.conditions) {
      if (is_asked(condition)) continue;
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
  }

  void add_others() {
    const auto add = [&](const char* words) { added_.others.push_back({.words = words}); };
    if (!effect_.limits.empty() && effect_.descending && !ranking_said()) {
      add(*effect_.descending ? "the highest" : "the lowest");
    }
    if (effect_.share && !asked_.says(share_words)) add("a share");
    if (effect_.change && !asked_.says(change_words) &&
        !asked_.says("vs versus compare compared")) {
      add("a change over time");
    }
    if (effect_.running_total) add("a running total");
    if (effect_.averages_groups && !asked_.says(average_words)) add("an average");
    if (effect_.counts_groups && !asked_.says("many number count")) add("a count");
  }

  const lens::Lens& lens_;
  const Asked& asked_;
  const Effect& effect_;
  std::vector<lens::Reference> named_;   // By the question's names and terms.
  std::vector<lens::Reference> valued_;  // The columns of its values.
  std::map<const Placed*, const fidelity::Condition*> uses_;
  Additions added_;
};

void disclose_reading(const Asked& asked, const std::vector<Part>& additions, Findings& findings) {
  std::vector<std::string> phrases;
  for (const Phrase& phrase : asked.phrases) phrases.push_back(in_quotes(phrase.words));
  std::vector<std::string> meanings;
  for (const Part& part : additions) meanings.push_back(part.words);
  if (phrases.empty()) {
    findings.notes.emplace_back("A model read this question.");
  } else if (meanings.empty()) {
    findings.notes.push_back("A model read " + join_list(phrases, "and") + " as changing nothing.");
  } else {
    findings.notes.push_back("A model read " + join_list(phrases, "and") +
                             " as: " + join(meanings, "; ") + ".");
  }
}

// A synonym gets past the term guard, and so the choice that it hides is spelled out.
void disclose_contested(const lens::Lens& lens, const std::vector<Part>& additions,
                        Findings& findings) {
  for (const lens::Term& term : lens.terms) {
    std::vector<std::string> picked;
    std::vector<std::string> others;
    for (const lens::Mapping& mapping : term.mappings) {
      const auto is_target = [&](const Part& part) { return overlap(part.on, {*mapping.target}); };
      const bool used = mapping.target && std::ranges::any_of(additions, is_target);
      (used ? picked : others).push_back(in_quotes(mapping.label));
    }
    if (!term.ambiguous || picked.empty() || others.empty()) continue;
    findings.notes.push_back(in_quotes(text::name_words(term.name)) +
                             " has several meanings here: the model picked " +
                             join_list(picked, "and") + ", not " + join_list(others, "or") + ".");
    findings.citations.push_back({"term", term.name});
  }
}

}  // namespace

std::optional<std::string> check_fidelity(const lens::Lens& lens, const std::string& question,
                                          const read::Resolution& recognised, const Effect& effect,
                                          Findings& findings) {
  const Asked asked(lens, question, recognised);
  if (auto loss = find_loss(lens, asked, effect)) return loss;
  const Ledger ledger(lens, asked, effect);
  if (auto excess = ledger.find_excess()) return excess;
  if (const Phrase* ignored = ledger.find_ignored()) {
    return "The question says " + in_quotes(ignored->words) + ", and the reading ignores it.";
  }
  disclose_reading(asked, ledger.everything(), findings);
  disclose_contested(lens, ledger.everything(), findings);
  return std::nullopt;
}

}  // namespace dst::model
