#include "language/en/guess/alignment.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/error.h"
#include "base/lists.h"
#include "language/en/guess/abbreviations.h"
#include "language/en/traits.h"
#include "language/en/word_lists.h"
#include "text/word_list.h"

namespace dst::en {
namespace {

using Kind = Sense::Kind;

constexpr int dropped_modifier_cost = 2;
constexpr int dropped_head_cost = 5;
constexpr int hint_cost = 7;

int cost_of(Likeness how) {
  constexpr std::array costs{0, 1, 1, 2, 2, 3, 4, 4, 5, 5, 8};
  return costs.at(static_cast<std::size_t>(how));
}

// Without it, the name is of another figure.
bool changes_the_figure(const std::string& word) {
  return text::is_one_of(word,
                         "net gross max maximum min minimum avg average mean median non not un no "
                         "previous prev prior old next last target planned expected estimated "
                         "forecast change per");
}

// How many of the words the letters spell out, each whole or cut short; 0 if they do not.
std::size_t words_spelt(std::string_view letters, std::span<const Typed* const> words,
                        bool are_initials) {
  for (std::size_t size = 1; !words.empty() && size <= (are_initials ? 1 : letters.size());
       ++size) {
    const std::string_view piece = letters.substr(0, size);
    const Form& word = words.front()->form;
    if (are_initials
            ? !word.text.starts_with(piece)
            : piece != word.text && piece != word.singular && !is_short_for(piece, word.singular) &&
                  !is_short_for(piece, word.text) && !(size == 2 && word.text.starts_with(piece)))
      continue;
    if (size == letters.size()) return 1;
    if (const std::size_t rest = words_spelt(letters.substr(size), words.subspan(1), are_initials))
      return rest + 1;
  }
  return 0;
}

class Aligner {
 public:
  Aligner(const lens::Lens& lens, const NameParts& index, std::span<const Typed* const> run,
          const PartedName& name)
      : lens_(lens), index_(index), run_(run), name_(name), taken_(name.parts.size()) {}

  std::optional<Fit> align() {
    std::vector<const Typed*> left;
    for (std::span<const Typed* const> rest = run_; !rest.empty();) {
      const std::size_t spelt = take_run_together(rest);
      if (spelt == 0 && !take_likest(*rest.front())) left.push_back(rest.front());
      rest = rest.subspan(std::max<std::size_t>(spelt, 1));
    }
    if (left.size() == run_.size()) return std::nullopt;
    for (const Typed* word : left) {
      if (!take_loosely(*word)) return std::nullopt;
    }
    if (!charge_for_the_rest()) return std::nullopt;
    return fit_;
  }

 private:
  [[nodiscard]] const Form& form(std::size_t part) const {
    return index_.forms[name_.parts[part].form];
  }

  void take(std::size_t part, int cost) {
    taken_[part] = true;
    fit_.cost += cost + (part < last_ ? 1 : 0);
    last_ = part;
    has_substance_ = has_substance_ || !name_.parts[part].is_light;
  }

  // "slsrep", "dob"
  std::size_t take_run_together(std::span<const Typed* const> words) {
    for (std::size_t part = 0; part < taken_.size() && words.size() > 1; ++part) {
      if (taken_[part] || form(part).uses() > 0) continue;
      const std::size_t initials = words_spelt(form(part).text, words, true);
      const std::size_t count = std::max(initials, words_spelt(form(part).singular, words, false));
      if (count < 2) continue;
      take(part, initials > 0 ? 3 : 1);
      fit_.is_literal = false;
      fit_.is_sure = fit_.is_sure && initials != 2;
      return count;
    }
    return 0;
  }

  bool take_likest(const Typed& word) {
    std::size_t best = 0;
    Likeness how = Likeness::none;
    for (std::size_t part = 0; part < taken_.size(); ++part) {
      if (taken_[part] || word.likeness[name_.parts[part].form] >= how) continue;
      best = part;
      how = word.likeness[name_.parts[part].form];
    }
    if (how == Likeness::none) return false;
    if (how > Likeness::synonymous && run_.size() > 1 &&
        are_alike_as_heads(word.form.singular, form(best).singular))
      how = Likeness::synonymous;
    // Any word is related to one as broad as "value".
    if (how > Likeness::synonymous && name_.parts[best].is_light && taken_.size() > 1) return false;
    take(best, cost_of(how));
    fit_.is_literal = fit_.is_literal && how == Likeness::same;
    fit_.is_sure = fit_.is_sure && is_sure(word, form(best), how);
    return true;
  }

  [[nodiscard]] bool is_sure(const Typed& word, const Form& part, Likeness how) const {
    const bool is_alone = run_.size() == 1;
    switch (how) {
      case Likeness::abbreviated:
        // An author's short alias is a word of the trade, and stands for no other.
        return !is_alone || part.text.size() > word.form.text.size() ||
               (name_.sense.origin != Sense::Origin::alias &&
                is_likely_short_for(part.singular, word.form.singular) &&
                (word.form.may_be(Part::noun) || name_.sense.kind == Kind::flag));
      case Likeness::same_deed:
        return part.text.ends_with("ed");
      case Likeness::cut_short:
        return !is_alone;
      case Likeness::near_synonymous:  // A client is a customer, but a price is no cost.
        return word.form.is_person == part.is_person &&
               (name_.sense.kind == Kind::entity ||
                (!is_alone && !word.form.is_money && !part.is_money));
      case Likeness::akin:  // The "approver" is who it was approved by.
        return word.form.is_doer() && name_.sense.exact.ends_with(" by");
      default:
        return how <= Likeness::synonymous;
    }
  }

  // By its first letter alone, as a like head, or as a head that adds nothing.
  bool take_loosely(const Typed& word) {
    fit_.is_literal = false;
    for (std::size_t part = 0; part < taken_.size(); ++part) {
      if (taken_[part]) continue;
      const bool is_initial = form(part).text.size() <= 2 && !form(part).is_often(Part::adverb) &&
                              !name_.parts[part].is_light &&
                              word.form.text.starts_with(form(part).text);
      if (!is_initial && !are_alike_as_heads(word.form.singular, form(part).singular)) continue;
      if (!is_initial && !has_substance_) return false;
      take(part, is_initial ? 3 : 2);
      return true;
    }
    fit_.cost += 2;
    if (&word != run_.back() || !taken_[name_.head]) return false;
    if (is_idle_head(lens_, name_.sense, word.form.singular)) return true;
    // A "credit score" is no credit.
    fit_.is_sure = fit_.is_sure && !form(name_.head).is_money;
    return text::is_one_of(word.form.singular, "score point size") &&
           is_idle_head(lens_, name_.sense, "value");
  }

  bool charge_for_the_rest() {
    const Kind kind = name_.sense.kind;
    bool has_own_word = false;
    bool has_alternative = false;
    for (std::size_t part = 0; part < taken_.size(); ++part)
      has_alternative = has_alternative || (taken_[part] && name_.parts[part].is_alternative);
    for (std::size_t part = 0; part < taken_.size(); ++part) {
      const PartedName::Part& one = name_.parts[part];
      has_own_word = has_own_word || (taken_[part] && !one.is_owners);
      if (taken_[part]) continue;
      if (name_.is_whole_word) return false;
      if (one.is_owners) continue;
      if (one.is_light || (one.is_alternative && has_alternative) ||
          (form(part).text == "address" && part > 0 && form(part - 1).text == "email") ||
          form(part).text.size() == 1) {
        fit_.cost += form(part).text.size() > 2 && !is_preposition(form(part).text) ? 1 : 0;
        // "issues" are not the types of issue.
        const Form& typed = run_.back()->form;
        if (form(part).text == "type" &&
            (is_function_word(typed.text) || typed.text != typed.singular))
          fit_.is_sure = false;
        continue;
      }
      const bool is_head = part == name_.head && (has_substance_ || kind != Kind::member);
      fit_.cost += is_head ? dropped_head_cost : dropped_modifier_cost;
      if (is_head || changes_the_figure(form(part).text) ||
          (kind != Kind::member && kind != Kind::entity))
        fit_.is_sure = false;
    }
    // "hires" and "hired" are not the date of hiring.
    const Form& last = run_.back()->form;
    if (kind == Kind::member &&
        is_time(lens_.entities[name_.sense.entity].members[name_.sense.index].type) &&
        !are_alike_as_heads(last.singular, "date") && run_.size() == 1 &&
        (last.text != last.singular || last.text.ends_with("ed")))
      fit_.is_sure = false;
    // Nor is "approved" the days to approve.
    if (run_.size() == 1 && last.is_past() && !fit_.is_literal &&
        (kind == Kind::member || kind == Kind::metric))
      fit_.is_sure = false;
    // "tagged products" are not product tags.
    if (kind == Kind::entity && run_.size() > 1 && run_.front()->form.is_past() && !fit_.is_literal)
      fit_.is_sure = false;
    // "net income" is not net revenue, and "agent income" is no sales agent.
    if (!fit_.is_literal && last.is_money &&
        (kind == Kind::entity
             ? run_.size() > 1 && !index_.forms[name_.parts[name_.head].form].is_money
             : changes_the_figure(run_.front()->form.text)))
      fit_.is_sure = false;
    // Its entity's name alone is not one of its columns.
    const bool is_all_taken = std::ranges::count(taken_, false) == 0;
    const bool may_be_bare =
        kind == Kind::member &&
        !text::is_one_of(run_.back()->form.singular, "number no id code total count value other");
    // A key is not what it refers to.
    const bool is_key = kind == Kind::member &&
                        is_identifier(lens_, name_.sense.entity, name_.sense.index) &&
                        !taken_.back();
    return is_all_taken || (has_own_word && (has_substance_ || may_be_bare) &&
                            !(is_key && form(taken_.size() - 1).text == "id"));
  }

  const lens::Lens& lens_;
  const NameParts& index_;
  std::span<const Typed* const> run_;
  const PartedName& name_;
  std::vector<bool> taken_;
  std::size_t last_ = 0;
  bool has_substance_ = false;
  Fit fit_;
};

}  // namespace

Typed::Typed(std::string word, const NameParts& index) : form(std::move(word)) {
  check_interrupts();
  for (std::size_t other = 0; other < index.forms.size(); ++other) {
    likeness.push_back(en::likeness(form, index.forms[other]));
    if (likeness.back() == Likeness::none) continue;
    names.insert(names.end(), index.names_with[other].begin(), index.names_with[other].end());
  }
}

std::optional<Fit> fit(const lens::Lens& lens, const NameParts& index,
                       std::span<const Typed* const> run, const PartedName& name) {
  if (name.is_hint) {
    const bool is_like =
        run.size() == 1 && run[0]->likeness[name.parts[0].form] <= Likeness::derived;
    return is_like ? std::optional(Fit{hint_cost, false, false}) : std::nullopt;
  }
  return Aligner(lens, index, run, name).align();
}

std::optional<Fit> fit_whole(const Typed& phrase, const PartedName& name) {
  if (name.is_hint || (!name.whole && name.parts.size() > 1)) return std::nullopt;
  const Likeness how = phrase.likeness[name.whole.value_or(name.parts[0].form)];
  if (how < Likeness::synonymous || how > Likeness::near_synonymous) return std::nullopt;
  return Fit{
      cost_of(how),
      how != Likeness::near_synonymous && !changes_the_figure(words_of(phrase.form.text).front()),
      false};
}

}  // namespace dst::en
