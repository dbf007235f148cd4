// Contested terms: settled by a label or an audience that is said of them, or else asked about.
#include <algorithm>
#include <set>

#include "base/lists.h"
#include "base/strings.h"
#include "language/en/names.h"
#include "read/lookup/term_choices.h"
#include "read/lookup/term_guards.h"
#include "text/tokens.h"

namespace dst::read {
namespace {

using lens::Mapping;

class Settler {
 public:
  Settler(const lens::Lens& lens, const Vocabulary& vocabulary, const Sentence& sentence,
          Lattice& lattice, std::size_t term)
      : lens_(lens),
        vocabulary_(vocabulary),
        sentence_(sentence),
        lattice_(lattice),
        term_(lens.terms[term]),
        said_(said_of_term(lens, term, sentence, lattice)) {}

  std::optional<NonAnswer> settle(bool with_model, Findings& findings) {
    std::vector<const Mapping*> offered;
    for (const Mapping& mapping : term_.mappings) {
      if (mapping.target || with_model) offered.push_back(&mapping);
    }
    if (said_.uses.empty()) return settle_pinned(offered, findings);
    for (const Choice& pin : said_.pins) cite(*pin.mapping, findings);
    std::set<const Mapping*> picked;
    for (const Choice& choice : said_.choices) picked.insert(choice.mapping);
    if (picked.size() == 1 && !is_denied()) {
      if (std::ranges::count(offered, *picked.begin()) == 0) return out_of_scope(*picked.begin());
      apply(**picked.begin(), findings);
    } else if (offered.empty()) {
      return out_of_scope(nullptr);
    } else if (offered.size() > 1 || !picked.empty()) {
      return clarification(offered);
    } else {
      apply(*offered.front(), findings);
      findings.notes.push_back(in_quotes(term_.name) + " was read as " + offered.front()->label +
                               ", the one meaning that this lens serves.");
      findings.assumptions.push_back(findings.notes.back());
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] bool is_denied() const {
    return std::ranges::any_of(said_.choices, &Choice::denied);
  }

  // The term stands only inside labels, which need no settling unless something contradicts them.
  std::optional<NonAnswer> settle_pinned(const std::vector<const Mapping*>& offered,
                                         Findings& findings) {
    if (said_.pins.empty()) return std::nullopt;
    const auto contradicts = [&](const Choice& choice) {
      const bool pinned = std::ranges::count(said_.pins, choice.mapping, &Choice::mapping) > 0;
      return pinned == choice.denied;
    };
    if (std::ranges::any_of(said_.choices, contradicts)) {
      for (const Choice& pin : said_.pins) said_.uses.push_back(pin.words);
      return clarification(offered);
    }
    for (const Choice& pin : said_.pins) cite(*pin.mapping, findings);
    for (const Choice& choice : said_.choices) set_aside(choice.words);
    return std::nullopt;
  }

  void cite(const Mapping& mapping, Findings& findings) const {
    for (const Citation& citation :
         {Citation{"term", term_.name}, Citation{"reading", term_.name + ": " + mapping.label}}) {
      if (std::ranges::count(findings.citations, citation) == 0)
        findings.citations.push_back(citation);
    }
  }

  void clear(const Span& words) {
    std::erase_if(lattice_, [&](const Span& span) {
      return words.covers(span) && span.category != Category::any_word;
    });
  }

  void set_aside(const Span& words) {
    clear(words);
    lattice_.push_back({Category::aside, words.begin, words.end});
  }

  void apply(const Mapping& mapping, Findings& findings) {
    cite(mapping, findings);
    for (const Choice& choice : said_.choices) {
      set_aside(choice.words);
      if (choice.audience.empty()) continue;
      add_once(findings.notes, in_quotes(term_.name) + " was read as " + mapping.label +
                                   ", its meaning for " + in_quotes(choice.audience) + ".");
    }
    for (const Span& use : said_.uses) {
      clear(use);
      if (!mapping.target) continue;
      const lens::Reference& target = *mapping.target;
      Span meant = use;
      meant.cost = 0;
      meant.category = target.metric   ? Category::metric
                       : target.member ? Category::member
                                       : Category::entity;
      meant.senses = {{target.metric   ? Sense::Kind::metric
                       : target.member ? Sense::Kind::member
                                       : Sense::Kind::entity,
                       target.entity, target.metric ? *target.metric : target.member.value_or(0)}};
      lattice_.push_back(meant);
    }
  }

  // The question with this meaning in the term's place, and without the words that chose others.
  [[nodiscard]] std::string question_for(const Mapping& mapping) const {
    const std::string name =
        mapping.target && mapping.target->metric
            ? metric_words(lens_, vocabulary_, mapping.target->entity, *mapping.target->metric)
            : term_.name + " (" + label_forms(mapping.label).front() + ")";
    std::string question;
    std::size_t copied = 0;
    const auto replace = [&](std::size_t begin, std::size_t end, const std::string& text) {
      const std::size_t from = sentence_.tokens[sentence_.words[begin].token].begin;
      question += sentence_.source.substr(copied, from > copied ? from - copied : 0) + text;
      copied = std::max(copied, sentence_.tokens[sentence_.words[end - 1].token].end);
    };
    for (std::size_t word = 0; word < sentence_.words.size(); ++word) {
      for (const Span& use : said_.uses) {
        if (use.begin == word) replace(use.begin, use.end, name);
      }
      for (const Choice& choice : said_.choices) {
        if (choice.words.begin == word) replace(word, choice.words.end, "");
      }
    }
    return question + sentence_.source.substr(copied);
  }

  [[nodiscard]] NonAnswer clarification(const std::vector<const Mapping*>& offered) const {
    NonAnswer answer{
        .status = Status::clarification, .reason = "ambiguous_term", .term = term_.name};
    std::vector<std::string> labels;
    for (const Mapping* mapping : offered) {
      labels.push_back(mapping->label);
      answer.options.push_back({mapping->text, question_for(*mapping)});
      for (const auto& [audience, label] : term_.audiences) {
        if (meaning_for(term_, audience) == mapping)
          answer.options.back().audiences.push_back(audience);
      }
    }
    answer.message = in_quotes(term_.name) + " has more than one meaning here. Do you mean " +
                     join_list(labels, "or") + "?";
    return answer;
  }

  [[nodiscard]] NonAnswer out_of_scope(const Mapping* picked) const {
    const std::string what =
        picked != nullptr ? in_quotes(picked->label) + ", that meaning of " : "any meaning of ";
    return {.status = Status::refused,
            .reason = "out_of_scope",
            .message = "The lens " + in_quotes(lens_.name) + " does not serve " + what +
                       in_quotes(term_.name) +
                       ". Ask a lens that selects it, or certify the answer.",
            .term = term_.name};
  }

  const lens::Lens& lens_;
  const Vocabulary& vocabulary_;
  const Sentence& sentence_;
  Lattice& lattice_;
  const lens::Term& term_;
  SaidOfTerm said_;
};

}  // namespace

std::optional<NonAnswer> settle_terms(const lens::Lens& lens, const Vocabulary& vocabulary,
                                      const Sentence& sentence, bool with_model, Lattice& lattice,
                                      Findings& findings) {
  std::set<std::size_t> terms;
  for (const Span& span : lattice) {
    if (span.category != Category::guard_name) continue;
    const Sense& sense = span.senses[0];
    if (sense.kind == Sense::Kind::contested_term) terms.insert(sense.index);
  }
  for (const std::size_t term : terms) {
    if (auto stop = Settler(lens, vocabulary, sentence, lattice, term).settle(with_model, findings))
      return stop;
  }
  return std::nullopt;
}

}  // namespace dst::read
