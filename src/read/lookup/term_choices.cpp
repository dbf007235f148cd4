#include "read/lookup/term_choices.h"

#include <algorithm>
#include <utility>

#include "language/en/term_words.h"
#include "read/lookup/term_guards.h"
#include "text/tokens.h"

namespace dst::read {
namespace {

template <class Matches>
const lens::Mapping* only_mapping(const lens::Term& term, Matches matches) {
  std::vector<const lens::Mapping*> found;
  for (const auto* mappings : {&term.mappings, &term.lost_mappings}) {
    for (const lens::Mapping& mapping : *mappings) {
      if (matches(text::value_key(mapping.label))) found.push_back(&mapping);
    }
  }
  return found.size() == 1 ? found.front() : nullptr;
}

class ChoiceFinder {
 public:
  ChoiceFinder(const lens::Lens& lens, std::size_t term, const en::Sentence& sentence,
               const Lattice& lattice)
      : term_(lens.terms[term]), sentence_(sentence), lattice_(lattice) {
    for (const Span& span : lattice) {
      if (span.category != Category::guard_name || span.senses[0].index != term) continue;
      const en::Sense::Kind kind = span.senses[0].kind;
      if (kind == en::Sense::Kind::contested_term) terms_.push_back(span);
      if (kind == en::Sense::Kind::label && stands_alone(span, lattice)) labels_.push_back(span);
      if (kind == en::Sense::Kind::audience && stands_alone(span, lattice))
        audiences_.push_back(span);
    }
  }

  SaidOfTerm run() && {
    for (const Span& span : terms_) {
      const auto is_same = [&](const Span& use) { return use.covers(span); };
      if (stands_alone(span, lattice_) && std::ranges::none_of(said_.uses, is_same))
        said_.uses.push_back(span);
    }
    for (const Span& label : labels_) add_label(label);
    for (const Span& audience : audiences_) add_audience(audience);
    return std::move(said_);
  }

 private:
  [[nodiscard]] bool is_taken(const Span& span) const {
    const auto covers = [&](const Span& other) { return other.covers(span); };
    return std::ranges::any_of(said_.uses, covers) ||
           std::ranges::any_of(said_.pins, covers, &Choice::words) ||
           std::ranges::any_of(said_.choices, covers, &Choice::words);
  }

  [[nodiscard]] bool is_joined(std::size_t word) const {
    return word < sentence_.words.size() && !sentence_.words[word].after_comma;
  }

  template <class Test>
  [[nodiscard]] bool any_use(Test test) const {
    return std::ranges::any_of(said_.uses, test) ||
           std::ranges::any_of(said_.pins, test, &Choice::words);
  }

  [[nodiscard]] bool leads_to_use(std::size_t word) const {
    return is_joined(word) && any_use([&](const Span& use) { return use.begin == word; });
  }

  [[nodiscard]] bool follows_use(std::size_t word) const {
    return is_joined(word) && any_use([&](const Span& use) { return use.end == word; });
  }

  [[nodiscard]] bool follows_choice(std::size_t word) const {
    return is_joined(word) && std::ranges::any_of(said_.choices, [&](const Choice& choice) {
             return choice.words.end == word;
           });
  }

  // The "or Y" of "for X or Y" is said as X is. "And" before a label adds a measure.
  [[nodiscard]] en::Remark with_link(en::Remark remark, bool is_audience) const {
    const std::size_t link = en::start_of_link(sentence_, remark.begin, is_audience);
    if (link == remark.begin || !follows_choice(link)) return remark;
    remark.begin = link;
    remark.cue = std::max(remark.cue, en::Lead::loose);
    return remark;
  }

  // "by region in X" still speaks of the term, and "the growth in X" does not.
  [[nodiscard]] bool follows_whole_phrase(std::size_t word) const {
    return word == 0 || !is_joined(word) || std::ranges::any_of(lattice_, [&](const Span& span) {
             return span.end == word &&
                    (span.category == Category::entity || span.category == Category::member ||
                     span.category == Category::value || span.category == Category::period);
           });
  }

  // "for X accounts" says which accounts.
  [[nodiscard]] bool leads_to_noun(std::size_t word) const {
    return is_joined(word) && !leads_to_use(word) &&
           std::ranges::any_of(lattice_, [&](const Span& span) {
             return span.begin == word &&
                    (span.category == Category::entity || span.category == Category::term_thing);
           });
  }

  [[nodiscard]] std::string key_of(const Span& span) const {
    return text::value_key(sentence_.typed(span.begin, span.end));
  }

  [[nodiscard]] bool is_stored(const Span& words) const {
    return std::ranges::any_of(lattice_, [&](const Span& span) {
      return span.covers(words) && std::ranges::any_of(span.values, [&](const StoredValue& stored) {
               return text::value_key(stored.value) == key_of(words);
             });
    });
  }

  [[nodiscard]] bool is_said_of_term(const Span& span, const en::Remark& remark, bool fits) const {
    if (remark.cue == en::Lead::firm) return true;
    if (is_stored(span) || leads_to_noun(remark.end)) return false;
    return fits || remark.denied || leads_to_use(remark.end);
  }

  void add_label(const Span& span) {
    const std::string label = text::value_key(span.senses[0].detail);
    const lens::Mapping* mapping =
        only_mapping(term_, [&](const std::string& other) { return other == label; });
    if (mapping == nullptr || is_taken(span)) return;
    const en::Remark remark =
        with_link(en::remark_on_label(sentence_, span.begin, span.end), false);
    const bool fits = follows_use(remark.begin) || follows_choice(remark.begin) ||
                      (remark.cue == en::Lead::loose && follows_whole_phrase(remark.begin));
    const bool has_term =
        std::ranges::any_of(terms_, [&](const Span& term) { return span.covers(term); });
    // A label that has the term in it can stand alone, so it takes a cue to say it of another.
    const bool can_choose =
        !has_term || (!said_.uses.empty() && (remark.denied || remark.cue != en::Lead::none));
    if (can_choose && is_said_of_term(span, remark, fits)) {
      said_.choices.push_back(
          {{Category::aside, remark.begin, remark.end}, mapping, "", remark.denied});
    } else if (has_term && mapping->target) {
      said_.pins.push_back({span, mapping});
    }
  }

  void add_audience(const Span& span) {
    const en::Sense& sense = span.senses[0];
    const lens::Mapping* mapping = meaning_for(term_, sense.detail);
    if (mapping == nullptr || is_taken(span) || key_of(span) != text::value_key(sense.exact))
      return;
    const en::Remark remark =
        with_link(en::remark_on_audience(sentence_, span.begin, span.end), true);
    if (is_said_of_term(span, remark, remark.cue == en::Lead::loose)) {
      said_.choices.push_back(
          {{Category::aside, remark.begin, remark.end}, mapping, sense.detail, remark.denied});
    }
  }

  const lens::Term& term_;
  const en::Sentence& sentence_;
  const Lattice& lattice_;
  std::vector<Span> terms_;  // Also those inside a longer name.
  std::vector<Span> labels_;
  std::vector<Span> audiences_;
  SaidOfTerm said_;
};

}  // namespace

SaidOfTerm said_of_term(const lens::Lens& lens, std::size_t term, const en::Sentence& sentence,
                        const Lattice& lattice) {
  return ChoiceFinder(lens, term, sentence, lattice).run();
}

const lens::Mapping* meaning_for(const lens::Term& term, const std::string& audience) {
  const std::string words = " " + text::value_key(term.audiences.at(audience)) + " ";
  return only_mapping(term, [&](const std::string& label) {
    return (" " + label + " ").find(words) != std::string::npos;
  });
}

}  // namespace dst::read
