#include "language/en/guess/name_parts.h"

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/lists.h"
#include "language/en/guess/abbreviations.h"
#include "language/en/traits.h"
#include "language/en/units.h"
#include "language/en/word_lists.h"
#include "text/word_list.h"

namespace dst::en {
namespace {

using Kind = Sense::Kind;

constexpr std::size_t longest_hint = 120;  // In bytes.

const lens::Member* member_of(const lens::Lens& lens, const Sense& sense) {
  const bool is_member = sense.kind == Kind::member || sense.kind == Kind::flag;
  return is_member ? &lens.entities[sense.entity].members[sense.index] : nullptr;
}

bool is_light(const lens::Lens& lens, const Sense& sense, const std::string& word) {
  const auto is_in = [&](std::string_view list) {
    return text::is_one_of(text::singular(word), list) || text::is_one_of(word, list);
  };
  if (is_preposition(word) || is_filler(word) || is_in("and is has other")) return true;
  if (sense.kind == Kind::entity) {
    const bool is_key_of_role = lens.entities[sense.entity].role_of && word.ends_with("id");
    return word.size() == 1 || is_table_jargon(word) || is_key_of_role ||
           is_in("all log record index profile");
  }
  const lens::Member* member = member_of(lens, sense);
  if (member == nullptr ||
      (is_amount(member->type) && !is_identifier(lens, sense.entity, sense.index)))
    return is_unit(word) ||
           is_in("amount amt value val total tot count cnt num number no nbr size") ||
           (member != nullptr && is_in("yn flag flg ind year yr"));
  if (is_time(member->type)) return is_in("date dt time datetime timestamp ts dttm made");
  return is_in("name nm id code cd text txt yn flag flg ind") ||
         (member->type == Type::text && is_in("type typ number no num"));
}

void mark_alternatives(const std::vector<Form>& forms, PartedName& name) {
  const auto parents = [](const Form& form) {
    std::vector<SenseId> found;
    for (const Lexeme& noun : form.lexemes) {
      for (std::size_t rank = 0;
           noun.part == Part::noun && rank < std::min<std::size_t>(2, noun.senses.size()); ++rank)
        found.push_back(concept_of(noun.senses[rank]).broader);
    }
    return found;
  };
  const auto counts = [&](const PartedName::Part& part) {
    const Form& form = forms[part.form];
    return !part.is_light && !part.is_owners && form.text == form.singular && !form.is_money;
  };
  for (PartedName::Part& one : name.parts) {
    for (const PartedName::Part& other : name.parts) {
      if (&one == &other || !counts(one) || !counts(other)) continue;
      const std::vector<SenseId> ours = parents(forms[one.form]);
      const std::vector<SenseId> theirs = parents(forms[other.form]);
      const Likeness how = likeness(forms[one.form], forms[other.form]);
      one.is_alternative = one.is_alternative || how == Likeness::synonymous ||
                           how == Likeness::near_synonymous ||
                           are_alike_as_heads(forms[one.form].text, forms[other.form].text) ||
                           std::ranges::find_first_of(ours, theirs) != ours.end();
    }
  }
}

bool is_guessable(const Sense& sense) {
  switch (sense.kind) {
    case Kind::label:
    case Kind::audience:
    case Kind::source:
    case Kind::grain:
    case Kind::ranking_metric:
    case Kind::opposite_flag:
      return false;
    case Kind::verb:
    case Kind::linking_verb:
    case Kind::event:
      return sense.origin == Sense::Origin::alias ||
             (sense.origin == Sense::Origin::name &&
              (sense.kind == Kind::verb || sense.exact.ends_with("ed")));
    default:
      return true;
  }
}

}  // namespace

NameParts::NameParts(const lens::Lens& lens, const Vocabulary& vocabulary) {
  std::map<std::string, Words> split_up;
  std::vector<const Sense*> senses;
  for (const auto& [base, named] : vocabulary.by_base) {
    for (const Sense& sense : named) {
      if (is_guessable(sense)) senses.push_back(&sense);
    }
  }
  // The order of a hash table must not decide between two guesses.
  std::ranges::sort(senses, {}, [](const Sense* one) {
    return std::tie(one->kind, one->entity, one->index, one->origin, one->exact);
  });
  for (const Sense* sense : senses) {
    check_interrupts();
    const Words words = split(sense->exact, ' ');
    add(lens, *sense, words).is_whole_word =
        sense->origin > Sense::Origin::alias && std::ranges::count(words, "and") > 0;
    const bool is_described =
        sense->kind == Kind::entity || sense->kind == Kind::member || sense->kind == Kind::metric;
    if (is_described && sense->origin == Sense::Origin::name) add_hints(lens, *sense);
    bool parts_a_word = false;
    Words parted;
    for (const std::string& word : words) {
      const auto [known, is_new] = split_up.try_emplace(word);
      if (is_new) known->second = parts_of(word);
      parted.insert(parted.end(), known->second.begin(), known->second.end());
      if (known->second.empty()) parted.push_back(word);
      parts_a_word = parts_a_word || (!known->second.empty() && forms[form_of(word)].is_english());
    }
    if (parted != words) add(lens, *sense, parted).is_whole_word = parts_a_word;
  }
  find_twins(lens);
}

// The key holds all that alignment.h reads of a name, and of the lens through it.
void NameParts::find_twins(const lens::Lens& lens) {
  using Traits = std::vector<std::size_t>;
  std::map<std::pair<std::string_view, Traits>, std::size_t> firsts;
  for (std::size_t index = 0; index < names.size(); ++index) {
    check_interrupts();
    PartedName& name = names[index];
    const Sense& sense = name.sense;
    name.twin = index;
    if (sense.kind != Kind::member) continue;
    const lens::Member& member = *member_of(lens, sense);
    const auto bits = [](auto... flags) {
      std::size_t all = 0;
      ((all = 2 * all + (flags ? 1 : 0)), ...);
      return all;
    };
    Traits traits{static_cast<std::size_t>(sense.origin), static_cast<std::size_t>(member.type),
                  name.head,
                  bits(name.is_whole_word, name.is_hint, holds_years(member),
                       is_identifier(lens, sense.entity, sense.index))};
    for (const PartedName::Part& part : name.parts)
      traits.insert(traits.end(),
                    {part.form, bits(part.is_light, part.is_owners, part.is_alternative)});
    name.twin = firsts.try_emplace({sense.exact, std::move(traits)}, index).first->second;
  }
}

bool NameParts::has_word(const std::string& word) const { return inflections_.contains(word); }

std::vector<std::size_t> NameParts::with_initial(char first) const {
  std::vector<std::size_t> found;
  for (std::size_t form = 0; form < forms.size(); ++form) {
    if (forms[form].text.front() == first && forms[form].uses() == 0)
      found.insert(found.end(), names_with[form].begin(), names_with[form].end());
  }
  return found;
}

void NameParts::add_hints(const lens::Lens& lens, const Sense& sense) {
  const lens::Entity& entity = lens.entities[sense.entity];
  const std::string& description =
      sense.kind == Kind::metric   ? entity.metrics[sense.index].description
      : sense.kind == Kind::member ? entity.members[sense.index].description

                                   : entity.description;
  const std::string first_sentence =
      description.substr(0, std::min(description.find(". "), longest_hint));
  for (const std::string& word : words_of(first_sentence)) {
    if (word.size() > 3 && !is_function_word(word)) add(lens, sense, {word}).is_hint = true;
  }
}

std::size_t NameParts::form_of(const std::string& word) {
  const auto [known, is_new] = by_text_.try_emplace(word, forms.size());
  if (is_new) {
    forms.emplace_back(word);
    names_with.emplace_back();
    const std::string& one = forms.back().singular;
    inflections_.insert({word, one, text::plural(one)});
    if (forms.back().is_often(Part::verb) && one == forms.back().lexemes.front().lemma)
      inflections_.insert(one + (one.ends_with('e') ? "d" : "ed"));
  }
  return known->second;
}

PartedName& NameParts::add(const lens::Lens& lens, const Sense& sense, const Words& words) {
  PartedName name{sense};
  const bool has_owner = member_of(lens, sense) != nullptr || sense.kind == Kind::metric;
  const Words owners = has_owner ? words_of(lens.entities[sense.entity].name) : Words();
  bool is_past_head = false;
  std::optional<std::size_t> head;
  for (const std::string& word : words) {
    const auto is_it = [&](const std::string& owner) {
      const std::string one = text::singular(owner);
      return text::singular(word) == one || is_short_for(word, one) || is_short_for(one, word) ||
             (word.size() <= 2 && one.starts_with(word));
    };
    const PartedName::Part part{form_of(word), is_light(lens, sense, word),
                                std::ranges::any_of(owners, is_it)};
    is_past_head = is_past_head || (head && (is_preposition(word) || word == "per"));
    // In "days billed", the participle follows its noun.
    const bool follows_its_noun = head && word.ends_with("ed");
    if (!part.is_light && !part.is_owners && !is_past_head && !follows_its_noun)
      head = name.parts.size();
    name.parts.push_back(part);
    add_once(names_with[part.form], names.size());
  }
  name.head = head.value_or(words.size() - 1);
  if (const std::string phrase = join(words, "_");
      words.size() > 1 && !lexemes_of(phrase).empty()) {
    name.whole = form_of(phrase);
    names_with[*name.whole].push_back(names.size());
  }
  if (sense.kind == Kind::member && member_of(lens, sense)->type == Type::text)
    mark_alternatives(forms, name);
  return names.emplace_back(std::move(name));
}

const NameParts& name_parts(const lens::Lens& lens, const Vocabulary& vocabulary) {
  if (!vocabulary.parts) vocabulary.parts = std::make_shared<const NameParts>(lens, vocabulary);
  return *vocabulary.parts;
}

bool is_idle_head(const lens::Lens& lens, const Sense& sense, const std::string& word) {
  if (sense.kind == Kind::metric) return is_any(word, {"amount", "value", "figure", "level"});
  if (sense.kind != Kind::member) return false;
  const lens::Member& member = *member_of(lens, sense);
  if (is_time(member.type)) return is_any(word, {"date", "time"});
  if (member.type == Type::text)
    return is_any(word, {"name", "title", "type", "kind", "category", "level"});
  if (!is_amount(member.type) || is_identifier(lens, sense.entity, sense.index))
    return is_any(word, {"number", "id"});
  if (holds_years(member) || !sense.exact.ends_with(sense.singular))
    return is_any(word, {"number", "count", "amount", "year"});
  return is_any(word, {"amount", "value", "figure", "number"});
}

}  // namespace dst::en
