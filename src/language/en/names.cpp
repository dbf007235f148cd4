#include "language/en/names.h"

#include <algorithm>

#include "language/en/traits.h"
#include "language/en/word_lists.h"
#include "text/words.h"

namespace dst::en {

// A role goes by its own word, where that means nothing else.
std::string entity_words(const lens::Lens& lens, const Vocabulary& vocabulary,
                         lens::EntityId entity) {
  const lens::Entity& named = lens.entities[entity];
  const auto is_other = [&](const Sense& sense) {
    return sense.kind != Sense::Kind::verb &&
           (sense.kind != Sense::Kind::entity || sense.entity != entity);
  };
  const bool by_role = named.role_of &&
                       std::ranges::none_of(vocabulary.senses(named.role), is_other) &&
                       named.role.find('_') == std::string::npos && !is_function_word(named.role);
  return text::singular(text::name_words(by_role ? named.role : named.name));
}

// A member needs its entity's name where its own could mean something else.
std::string member_words(const lens::Lens& lens, const Vocabulary& vocabulary,
                         lens::MemberRef member) {
  std::string name = text::name_words(lens.member(member).name);
  const auto is_rival = [&](const Sense& sense) {
    if (sense.kind != Sense::Kind::member)
      return sense.kind != Sense::Kind::event && sense.kind != Sense::Kind::flag;
    return (sense.entity != member.entity || sense.index != member.member) &&
           sense.origin != Sense::Origin::last_word;
  };
  if (std::ranges::none_of(vocabulary.senses(name), is_rival) && !is_function_word(name))
    return name;
  const std::string owner = entity_words(lens, vocabulary, member.entity);
  const bool clashes = name.starts_with(owner) ||
                       std::ranges::any_of(vocabulary.senses(owner + " " + name), is_rival);
  return owner + (clashes ? "'s " : " ") + name;
}

std::string metric_words(const lens::Lens& lens, const Vocabulary& vocabulary,
                         lens::EntityId entity, lens::MetricId metric) {
  const lens::Metric& own = lens.entities[entity].metrics[metric];
  Words names{own.name, own.label};
  for (const lens::Term& term : lens.terms) {
    for (const lens::Mapping& mapping : term.mappings) {
      if (mapping.target && mapping.target->entity == entity && mapping.target->metric == metric) {
        names.push_back(label_forms(mapping.label).front());
      }
    }
  }
  names.insert(names.end(), own.aliases.begin(), own.aliases.end());
  for (const std::string& name : names) {
    const std::vector<Sense>& senses = vocabulary.senses(name);
    const auto is_rival = [&](const Sense& sense) {
      const bool other =
          sense.kind == Sense::Kind::metric && (sense.entity != entity || sense.index != metric);
      return (other && sense.exact == text::name_words(name)) ||
             sense.kind == Sense::Kind::contested_term;
    };
    if (!senses.empty() && std::ranges::none_of(senses, is_rival)) return text::name_words(name);
  }
  return text::name_words(own.name);
}

std::string term_words(const lens::Term& term) {
  const bool is_words = term.name.find_first_of("_\"'(),;:") == std::string::npos;
  return is_words ? term.name : text::name_words(term.name);
}

}  // namespace dst::en
