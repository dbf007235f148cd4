// Contested terms: settled by a label or an audience in the question, or else asked about.
#include <algorithm>
#include <set>

#include "base/strings.h"
#include "read/reading.h"
#include "language/en/word_lists.h"
#include "read/lookup/term_guards.h"
#include "text/tokens.h"
#include "text/words.h"

namespace dst::read {
namespace {

using lens::Mapping;

// Words of the question that choose a mapping.
struct Pick {
  Span span;
  const Mapping* mapping;
  bool by_audience;
};

class Settler {
 public:
  Settler(const lens::Lens& lens, const Vocabulary& vocabulary, const Sentence& sentence,
          Lattice& lattice, std::size_t term)
      : lens_(lens),
        vocabulary_(vocabulary),
        sentence_(sentence),
        lattice_(lattice),
        term_(lens.terms[term]) {
    for (const Span& span : lattice) {
      if (span.category != Category::guard_name || span.senses[0].index != term) continue;
      const Sense::Kind kind = span.senses[0].kind;
      if (kind == Sense::Kind::contested_term && stands_alone(span, lattice)) uses_.push_back(span);
      if (kind == Sense::Kind::label || kind == Sense::Kind::audience) add_pick(span);
    }
    // A label that is the term itself settles nothing.
    std::erase_if(picks_, [&](const Pick& pick) {
      return std::ranges::any_of(uses_, [&](const Span& use) { return use.covers(pick.span); });
    });
  }

  std::optional<NonAnswer> settle(bool with_model, Findings& findings) {
    if (uses_.empty()) {
      return std::nullopt;
    }
    std::vector<const Mapping*> offered;
    for (const Mapping& mapping : term_.mappings) {
      if (mapping.target || with_model) offered.push_back(&mapping);
    }
    std::set<const Mapping*> picked;
    for (const Pick& pick : picks_) picked.insert(pick.mapping);
    if (picked.size() == 1 && !denied_) {
      if (std::ranges::count(offered, *picked.begin()) == 0) return out_of_scope(*picked.begin());
      apply(**picked.begin(), findings);
    } else if (offered.empty()) {
      return out_of_scope(nullptr);
    } else if (offered.size() > 1 || !picked.empty() || denied_) {
      return clarification(offered);
    } else {
      apply(*offered.front(), findings);
      findings.notes.push_back(in_quotes(term_.name) + " was read as " + offered.front()->label +
                               ", the one meaning that this lens serves.");
    }
    return std::nullopt;
  }

 private:
  void add_pick(const Span& span) {
    if (!stands_alone(span, lattice_)) return;
    const Sense& sense = span.senses[0];
    const bool by_audience = sense.kind == Sense::Kind::audience;
    const std::string words =
        " " + text::value_key(by_audience ? term_.audiences.at(sense.detail) : sense.detail) + " ";
    std::vector<const Mapping*> matches;
    for (const auto* mappings : {&term_.mappings, &term_.lost_mappings}) {
      for (const Mapping& mapping : *mappings) {
        const std::string label = " " + text::value_key(mapping.label) + " ";
        if (by_audience ? label.find(words) != std::string::npos : label == words)
          matches.push_back(&mapping);
      }
    }
    if (matches.size() != 1) return;
    picks_.push_back({span, matches.front(), by_audience});
    const std::size_t lead = first_of_lead_in(span.begin);
    const std::string& before = sentence_.words[lead > 0 ? lead - 1 : 0].text;
    static const std::set<std::string_view> denials{"not",    "no",      "non", "excluding",
                                                    "except", "without", "than"};
    denied_ = denied_ || (lead > 0 && denials.contains(before));
  }

  // "for the" in "for the auditors".
  [[nodiscard]] std::size_t first_of_lead_in(std::size_t word) const {
    for (; word > 0; --word) {
      const std::string& before = sentence_.words[word - 1].text;
      const bool connects = before == "as" || before == "and" || before == "or";
      if (!connects && !is_filler(before) && !is_preposition(before)) break;
    }
    return word;
  }

  [[nodiscard]] Citation citation(const Mapping& mapping) const {
    return {"reading", term_.name + ": " + mapping.label};
  }

  void apply(const Mapping& mapping, Findings& findings) {
    findings.citations.push_back({"term", term_.name});
    findings.citations.push_back(citation(mapping));
    for (const Pick& pick : picks_) {
      lattice_.push_back({Category::aside, pick.span.begin, pick.span.end});
      if (!pick.by_audience) continue;
      findings.notes.push_back(in_quotes(term_.name) + " was read as " + mapping.label +
                               ", its meaning for " + in_quotes(pick.span.senses[0].detail) + ".");
    }
    for (const Span& use : uses_) {
      std::erase_if(lattice_, [&](const Span& span) {
        return use.covers(span) && span.category != Category::any_word;
      });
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
      for (const Pick& pick : picks_) {
        if (pick.span.end == meant.begin) meant.begin = pick.span.begin;
        if (pick.span.begin == meant.end) meant.end = pick.span.end;
      }
      if (meant.size() > use.size()) lattice_.push_back(meant);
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
      for (const Span& use : uses_) {
        if (use.begin == word) replace(use.begin, use.end, name);
      }
      for (const Pick& pick : picks_) {
        if (pick.span.begin == word) replace(first_of_lead_in(word), pick.span.end, "");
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
  std::vector<Span> uses_;
  std::vector<Pick> picks_;
  bool denied_ = false;  // "..., but not X" does not choose X.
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
