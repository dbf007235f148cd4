// Verbs that the lens lacks: those that its names suggest, and those that may only say "is linked".
#include <algorithm>

#include "language/en/traits.h"
#include "read/guess/guesser.h"
#include "text/word_list.h"

namespace dst::read {
namespace {

using Kind = Sense::Kind;

constexpr std::size_t longest_verb = 3;  // In words.
constexpr int link_cost = 10;
constexpr int suggested_link_cost = 5;
constexpr int any_event_cost = 9;

bool is_particle(const Word& word) {
  return !word.quoted && !word.after_comma &&
         (is_preposition(word.text) ||
          text::is_one_of(word.text, "up out off down through back over away as about into under"));
}

}  // namespace

// "called off"
std::optional<Typed> Guesser::phrasal_verb(std::size_t begin, std::size_t end) const {
  for (const Lexeme& verb : typed_[begin].form.lexemes) {
    std::string phrase(verb.lemma);
    for (std::size_t word = begin + 1; word < end; ++word)
      phrase += "_" + sentence_.words[word].text;
    if (verb.part == Part::verb && !lexemes_of(phrase).empty()) return Typed(phrase, index_);
  }
  return std::nullopt;
}

void Guesser::guess_verbs() {
  const std::vector<Word>& words = sentence_.words;
  for (std::size_t word = 0; word < words.size(); ++word) {
    const Form& form = typed_[word].form;
    if (is_connective(form.text) || lies_in(word, {Category::period, Category::number})) continue;
    const bool may_be_verb =
        form.may_be(Part::verb) &&
        (is_participle(words[word]) ||
         !lies_in(word, {Category::entity, Category::member, Category::value}));
    if (may_be_verb || (unknown_[word] && form.is_often(Part::adjective)))
      keep(word, word + 1, deeds_like(typed_[word], word + 1 == words.size()));
    if (!may_be_verb || word + 1 == words.size() || !is_particle(words[word + 1])) continue;
    if (const std::optional<Typed> phrase = phrasal_verb(word, word + 2)) {
      Matches matches = deeds_like(*phrase, word + 2 == words.size());
      for (const std::size_t name : phrase->names) {
        const Sense& sense = index_.names[name].sense;
        const std::optional<Fit> how = fit_whole(*phrase, index_.names[name]);
        if (how && sense.kind != Kind::member && sense.kind != Kind::entity)
          matches.push_back({sense, *how});
      }
      keep(word, word + 2, std::move(matches));
    }
  }
}

// A bare verb may be a state, which a synonym is too loose for: cars that "are leased".
Guesser::Matches Guesser::deeds_like(const Typed& verb, bool is_bare) const {
  Matches matches;
  const auto names_entity = [&](const Form& word) {
    return std::ranges::count(vocabulary_.senses(word.text), Kind::entity, &Sense::kind) > 0;
  };
  for (const std::size_t at : verb.names) {
    const PartedName& name = index_.names[at];
    if (name.sense.origin > Sense::Origin::alias || name.is_hint || name.is_whole_word) continue;
    const auto likeness = [&](const PartedName::Part& part) {
      return part.is_light ? Likeness::none : verb.likeness[part.form];
    };
    const PartedName::Part& likest = *std::ranges::min_element(name.parts, {}, likeness);
    const Likeness how = likeness(likest);
    const Form& word = index_.forms[likest.form];
    if (how == Likeness::none || (likest.is_owners && name.parts.size() > 1) ||
        (how >= Likeness::synonymous && how != Likeness::akin && !word.may_be(Part::verb)))
      continue;
    const auto adds_nothing = [&](const PartedName::Part& part) {
      return &part == &likest || part.is_light || part.is_owners ||
             names_entity(index_.forms[part.form]);
    };
    const bool is_of_pairs =
        name.sense.kind == Kind::entity &&
        std::ranges::count(lens_.joins, name.sense.entity, &lens::Join::left) > 1 &&
        lens_.entities[name.sense.entity].key.size() != 1;
    const bool is_all = is_of_pairs || std::ranges::all_of(name.parts, adds_nothing);
    const bool is_close = how <= Likeness::derived ||
                          (how <= Likeness::same_deed && is_verb(name.sense) && !is_bare) ||
                          (how == Likeness::akin && word.is_person);
    const Fit fit{(is_close                   ? 0
                   : how == Likeness::related ? 6
                                              : 3) +
                      (is_all ? 0 : 3),
                  is_close && is_all, how <= Likeness::inflected};
    if (name.sense.kind == Kind::event &&
        lens_.entities[name.sense.entity].members[name.sense.index].type == Type::text)
      continue;
    if (is_verb(name.sense)) {
      matches.push_back({name.sense, fit});
    } else {
      add_deeds_of(name, fit, matches);
    }
  }
  return matches;
}

void Guesser::add_deeds_of(const PartedName& name, const Fit& fit, Matches& matches) const {
  const Sense& sense = name.sense;
  const auto add = [&](Kind kind, lens::EntityId entity, std::size_t index) {
    matches.push_back({{kind, entity, index, Sense::Origin::generic, "", sense.exact}, fit});
  };
  if (sense.kind != Kind::entity && sense.kind != Kind::member) return;
  const bool is_doer = sense.kind == Kind::entity && index_.forms[name.parts.back().form].is_person;
  const lens::Member* member =
      sense.kind == Kind::member ? &lens_.entities[sense.entity].members[sense.index] : nullptr;
  bool is_key = false;
  for (std::size_t index = 0; index < lens_.joins.size(); ++index) {
    const lens::Join& join = lens_.joins[index];
    const bool starts_it = member != nullptr && join.left == sense.entity &&
                           join.left_columns == std::vector{member->column};
    is_key = is_key || starts_it;
    if (starts_it || (is_doer && (join.left == sense.entity || join.right == sense.entity)))
      add(Kind::verb, 0, index);
  }
  if (member == nullptr && !is_doer) add(Kind::linking_verb, sense.entity, 0);
  if (member != nullptr && !is_key &&
      (is_time(member->type) || holds_years(*member) || member->type == Type::text))
    add(Kind::event, sense.entity, sense.index);
}

std::vector<Sense> Guesser::links_suggested(std::size_t word) const {
  std::vector<Sense> senses;
  // Whatever "teachers" are linked to, they "teach".
  for (const std::size_t at : typed_[word].names) {
    const PartedName& name = index_.names[at];
    const std::size_t head = name.parts.back().form;
    if (name.sense.kind == Kind::entity && !name.is_hint && index_.forms[head].is_person &&
        typed_[word].likeness[head] == Likeness::akin && !typed_[word].form.is_doer())
      senses.push_back({Kind::linking_verb, name.sense.entity});
  }
  const bool has_object = std::ranges::any_of(lattice_, [&](const Span& span) {
    return (span.category == Category::entity || !span.values.empty()) && span.begin > word &&
           span.begin <= word + 3;
  });
  for (const Lattice* spans : {&lattice_, &guesses_}) {
    for (const Span& span : *spans) {
      if (span.category != Category::verb || span.begin != word || span.trust == Trust::unsure)
        continue;
      for (Sense sense : span.senses) {
        // A bare link has no sides, and the rules have had their say on the lens's own verb and its
        // object.
        const lens::Join* join = sense.kind == Kind::verb ? &lens_.joins[sense.index] : nullptr;
        if (join != nullptr && lens_.entities[join->right].role_of == join->left) continue;
        if (span.trust == Trust::known && sense.kind != Kind::entity &&
            sense.origin != Sense::Origin::generic && has_object)
          continue;
        if (sense.kind == Kind::entity) sense.kind = Kind::linking_verb;
        senses.push_back(std::move(sense));
      }
    }
  }
  return senses;
}

// Any date may be the one that the verb speaks of.
void Guesser::guess_events(std::size_t begin, std::size_t end) {
  const auto is_dated = [&](const Span& span) {
    return span.category == Category::period && span.begin >= end;
  };
  if (std::ranges::none_of(lattice_, is_dated)) return;
  const bool is_beginning =
      end == begin + 1 && std::ranges::any_of(typed_[begin].form.lexemes, [](const Lexeme& one) {
        return one.part == Part::verb && begins_a_thing(one.lemma);
      });
  for (const PartedName& name : index_.names) {
    const Sense& sense = name.sense;
    if (sense.kind != Kind::member || sense.origin != Sense::Origin::name || name.is_hint) continue;
    const lens::Entity& entity = lens_.entities[sense.entity];
    const lens::Member& member = entity.members[sense.index];
    if (entity.role_of || (!is_time(member.type) && !holds_years(member))) continue;
    const bool is_plain = std::ranges::all_of(
        name.parts, [](const PartedName::Part& part) { return part.is_light || part.is_owners; });
    const bool is_sure = is_plain && is_beginning;
    if (is_sure || unknown_[begin] || end > begin + 1)
      add_span(begin, end,
               {{Kind::event, sense.entity, sense.index, Sense::Origin::generic, "", sense.exact},
                {is_sure ? 2 : any_event_cost, is_sure, false}});
  }
}

void Guesser::guess_links() {
  const std::vector<Word>& words = sentence_.words;
  for (std::size_t word = 0; word < words.size(); ++word) {
    const Form& form = typed_[word].form;
    const bool is_led =
        word > 0 && text::is_one_of(words[word - 1].text, "in take takes");  // "in charge of"
    const std::vector<Sense> suggested = links_suggested(word);
    const bool may_be_verb = form.may_be(Part::verb) && !is_connective(form.text) &&
                             (unknown_[word] || is_participle(words[word]) || !suggested.empty());
    if (!may_be_verb && !(unknown_[word] && (is_led || form.is_often(Part::adjective)))) continue;
    for (std::size_t end = word + 1; end <= std::min(words.size(), word + longest_verb); ++end) {
      if (end > word + 1 && !is_particle(words[end - 1])) break;
      if (may_be_verb && end <= word + 2) guess_events(word, end);
      if (is_function_word(form.text) && suggested.empty() && end == word + 1) continue;
      Span link{.category = Category::link_word,
                .begin = word,
                .end = end,
                .cost = link_cost,
                .trust = Trust::unsure};
      // "turned down" is not "turned".
      if (!suggested.empty() &&
          (end == word + 1 || (end == word + 2 && is_preposition(words[word + 1].text)))) {
        link.cost = suggested_link_cost;
        link.senses = suggested;
        link.trust = Trust::sure;
      }
      if (may_be_verb || end > word + 1) guesses_.push_back(link);
      link.begin -= 1;
      if (is_led && end > word + 1) guesses_.push_back(link);
    }
  }
}

}  // namespace dst::read
