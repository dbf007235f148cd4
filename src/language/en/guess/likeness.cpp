#include "language/en/guess/likeness.h"

#include <algorithm>
#include <utility>

#include "language/en/guess/abbreviations.h"
#include "language/en/sentence.h"
#include "text/word_list.h"
#include "text/words.h"

namespace dst::en {
namespace {

constexpr std::size_t common_senses = 3;
constexpr int everyday_uses = 3;

bool has(const std::vector<std::string_view>& list, std::string_view item) {
  return std::ranges::find(list, item) != list.end();
}

template <class Test>
bool any_pair(const Form& typed, const Form& name, Test test) {
  return std::ranges::any_of(typed.lexemes, [&](const Lexeme& ours) {
    return std::ranges::any_of(name.lexemes,
                               [&](const Lexeme& theirs) { return test(ours, theirs); });
  });
}

Likeness by_letters(const Form& typed, const Form& name) {
  if (typed.singular == name.singular) return Likeness::same;
  const auto share_a_lemma = [](const Lexeme& ours, const Lexeme& theirs) {
    return ours.lemma == theirs.lemma && ours.part != Part::adjective &&
           theirs.part != Part::adjective;
  };
  if ((typed.base == name.base && typed.is_english()) || any_pair(typed, name, share_a_lemma))
    return Likeness::inflected;
  // "depot" is a word in full, and no short "deposit".
  const bool is_in_full = name.is_english() && name.text.size() > 4;
  if (!is_in_full &&
      (is_short_for(name.singular, typed.singular) || is_short_for(name.text, typed.text))) {
    if (name.uses() < everyday_uses) return Likeness::abbreviated;
    if (typed.singular.starts_with(name.singular)) return Likeness::cut_short;
  }
  if (typed.uses() == 0 && typed.text.size() > 2 && is_short_for(typed.singular, name.singular))
    return typed.is_english() ? Likeness::cut_short : Likeness::abbreviated;
  if (!name.is_english() && name.text.size() > 4 && is_one_slip_from(name.singular, typed.singular))
    return Likeness::misspelt;
  return Likeness::none;
}

Likeness by_kin(const Form& typed, const Form& name) {
  const auto are_kin = [](const Lexeme& ours, const Lexeme& theirs) {
    // "old" is said of an age, but an age is not what "new" means.
    return has(ours.kin, theirs.lemma) ||
           (has(theirs.kin, ours.lemma) && ours.lemma.substr(0, 3) == theirs.lemma.substr(0, 3));
  };
  const auto share_kin = [](const Lexeme& ours, const Lexeme& theirs) {
    return std::ranges::find_first_of(ours.kin, theirs.kin) != ours.kin.end();
  };
  const auto is_only_a_noun = [](const Form& form) {
    return !form.is_often(Part::verb) && !form.is_often(Part::adjective) &&
           !form.is_often(Part::adverb);
  };
  if (any_pair(typed, name, are_kin)) {
    const bool are_two_things = typed.is_doer() || name.is_person ||
                                (typed.is_often(Part::noun) && !typed.is_past() &&
                                 !typed.text.ends_with("ing") && is_only_a_noun(name));
    return are_two_things ? Likeness::akin : Likeness::derived;
  }
  const bool is_its_adjective = !typed.may_be(Part::noun) && !typed.may_be(Part::verb) &&
                                text::stem(typed.text) == text::stem(name.text);
  if (is_its_adjective) return Likeness::derived;
  return any_pair(typed, name, share_kin) || text::stem(typed.text) == text::stem(name.text)
             ? Likeness::akin
             : Likeness::none;
}

Likeness by_sense(const Form& typed, const Form& name) {
  Likeness best = Likeness::none;
  for (const Lexeme& ours : typed.lexemes) {
    for (std::size_t rank = 0; rank < ours.senses.size(); ++rank) {
      if (rank < common_senses &&
          (has(name.broader, ours.senses[rank]) || name.still_broader == ours.senses[rank]))
        best = std::min(best, Likeness::related);
      for (const Lexeme& theirs : name.lexemes) {
        const auto other = static_cast<std::size_t>(
            std::ranges::find(theirs.senses, ours.senses[rank]) - theirs.senses.begin());
        if (other == theirs.senses.size()) continue;
        const bool is_usual = typed.is_often(ours.part) && name.is_often(ours.part) &&
                              std::min(rank, other) == 0 && rank + other < common_senses;
        const bool is_verb = ours.part == Part::verb;
        Likeness how = rank + other == 0 ? (is_verb ? Likeness::same_deed : Likeness::synonymous)
                                         : Likeness::near_synonymous;
        if (!is_usual || (is_verb && rank + other > 0)) how = Likeness::related;
        best = std::min(best, how);
      }
    }
  }
  const auto is_broader = [&](const Lexeme& theirs) {
    const auto end =
        theirs.senses.begin() + static_cast<long>(std::min(common_senses, theirs.senses.size()));
    return std::find_first_of(theirs.senses.begin(), end, typed.broader.begin(),
                              typed.broader.end()) != end;
  };
  if (std::ranges::any_of(name.lexemes, is_broader) || (typed.is_anyone() && name.is_person))
    best = std::min(best, Likeness::related);
  return best;
}

}  // namespace

Form::Form(std::string word)
    : text(std::move(word)),
      singular(text::singular(text)),
      base(base_form(singular)),
      lexemes(lexemes_of(text)) {
  for (const Lexeme& lexeme : lexemes) {
    if (lexeme.part != Part::noun) continue;
    for (std::size_t rank = 0; rank < std::min(common_senses, lexeme.senses.size()); ++rank) {
      const Concept meaning = concept_of(lexeme.senses[rank]);
      // The first "climber" is a plant.
      is_person = is_person ||
                  (meaning.is_person && is_often(Part::noun) && (rank == 0 || lexeme.uses == 0));
      is_money = is_money || meaning.is_money;
      broader.push_back(meaning.broader);
      if (rank == 0) still_broader = concept_of(meaning.broader).broader;
    }
  }
}

bool Form::is_common() const {
  return std::ranges::any_of(lexemes, [](const Lexeme& one) { return !one.senses.empty(); });
}

bool Form::may_be(Part part) const { return std::ranges::count(lexemes, part, &Lexeme::part) > 0; }

bool Form::is_often(Part part) const {
  int own = 0;
  for (const Lexeme& lexeme : lexemes) own += lexeme.part == part ? lexeme.uses + 1 : 0;
  return own > 0 && 5 * own >= uses();
}

bool Form::is_anyone() const {
  return text::is_one_of(singular,
                         "person individual everyone everybody someone somebody anyone anybody");
}

bool Form::is_doer() const {
  return is_person ||
         (!may_be(Part::verb) && (singular.ends_with("er") || singular.ends_with("or")));
}

bool Form::is_past() const {
  return text == singular && !text.ends_with("ing") &&
         std::ranges::any_of(lexemes, [&](const Lexeme& one) {
           return one.part == Part::verb && one.lemma != text;
         });
}

int Form::uses() const {
  int total = 0;
  for (const Lexeme& lexeme : lexemes) total += lexeme.uses;
  return total;
}

Likeness likeness(const Form& typed, const Form& name) {
  const Likeness spelt = by_letters(typed, name);
  if (spelt <= Likeness::inflected || !typed.is_english() || !name.is_english()) return spelt;
  if (spelt == Likeness::abbreviated && name.uses() == 0) return spelt;
  const Likeness kin = by_kin(typed, name);
  // "ship" is no abbreviation of "shipper".
  return std::min(kin == Likeness::none ? spelt : kin, by_sense(typed, name));
}

bool are_alike_as_heads(const std::string& typed, const std::string& name) {
  constexpr std::string_view classes[] = {"type typ kind category sort method mode",
                                          "id number no num nbr code cd identifier key",
                                          "date dt time datetime timestamp ts day at on",
                                          "description desc descr detail text summary",
                                          "rate ratio percentage percent pct proportion",
                                          "amount amt value total sum",
                                          "count cnt number num no nbr quantity qty",
                                          "line ln detail dtl item",
                                          "phone telephone tel mobile cell",
                                          "revenue sale income taking turnover"};
  return std::ranges::any_of(classes, [&](std::string_view words) {
    return text::is_one_of(typed, words) && text::is_one_of(name, words);
  });
}

bool is_one_slip_from(std::string_view typed, std::string_view word) {
  if (typed.size() > word.size() + 1 || word.size() > typed.size() + 1) return false;
  while (!typed.empty() && !word.empty() && typed.front() == word.front()) {
    typed.remove_prefix(1);
    word.remove_prefix(1);
  }
  while (!typed.empty() && !word.empty() && typed.back() == word.back()) {
    typed.remove_suffix(1);
    word.remove_suffix(1);
  }
  if (typed.size() == 2 && word.size() == 2) return typed[0] == word[1] && typed[1] == word[0];
  return std::max(typed.size(), word.size()) == 1;
}

}  // namespace dst::en
