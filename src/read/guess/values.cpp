// Words that are another form of a stored value, or mean the same.
#include <algorithm>
#include <map>

#include "base/lists.h"
#include "language/en/traits.h"
#include "read/guess/guesser.h"
#include "text/word_list.h"

namespace dst::read {
namespace {

constexpr std::size_t most_senses = 2;
constexpr std::size_t most_keys = 200;
constexpr std::string_view words_for_yes = "y yes true";

struct Source {
  std::size_t begin = 0;
  std::size_t end = 0;
  Fit fit;
};

using Sources = std::map<std::string, std::vector<Source>>;

// States are stored as participles, and kinds in either number. Not all of these are words.
void add_forms(std::string_view lemma, const Source& source, Sources& sources) {
  std::string word(lemma);
  std::ranges::replace(word, '_', ' ');
  const std::string root =
      word.size() > 1 && word.ends_with('e') ? word.substr(0, word.size() - 1) : word;
  for (const std::string& key :
       {word, text::plural(word), root + "ed", root + root.back() + "ed"}) {
    if (sources.size() < most_keys) sources[key].push_back(source);
  }
}

void add_sources(const Form& form, std::size_t begin, std::size_t end, Sources& sources) {
  for (const Lexeme& lexeme : form.lexemes) {
    add_forms(lexeme.lemma, {begin, end, {1}}, sources);
    for (const std::string_view kin : lexeme.kin)
      add_forms(kin, {begin, end, {2, !form.is_person || form.may_be(Part::adjective)}}, sources);
    for (std::size_t rank = 0; rank < std::min(most_senses, lexeme.senses.size()); ++rank) {
      const bool is_usual = rank == 0 && form.is_often(lexeme.part);
      for (const std::string_view word : concept_of(lexeme.senses[rank]).words) {
        // The sense must be a common one of the other word too.
        std::size_t place = most_senses;
        for (const Lexeme& other : lexemes_of(word)) {
          const auto found = std::ranges::find(other.senses, lexeme.senses[rank]);
          if (found != other.senses.end())
            place = std::min(place, static_cast<std::size_t>(found - other.senses.begin()));
        }
        const bool is_sure = is_usual && place == 0;
        if (place < most_senses) add_forms(word, {begin, end, {is_sure ? 3 : 5, is_sure}}, sources);
      }
    }
  }
}

}  // namespace

void Guesser::guess_values(Dictionary& dictionary) {
  Sources sources;
  for (std::size_t word = 0; word < typed_.size(); ++word) {
    if (unknown_[word] && typed_[word].form.text.size() > 2)
      add_sources(typed_[word].form, word, word + 1, sources);
    if (word + 1 == typed_.size() || !has_unknown(word, word + 2)) continue;
    if (const std::optional<Typed> phrase = phrasal_verb(word, word + 2))
      add_sources(phrase->form, word, word + 2, sources);
  }
  Words keys;
  for (const auto& [key, from] : sources) keys.push_back(key);
  for (const std::string& yes : split(words_for_yes, ' ')) add_once(keys, yes);
  std::vector<StoredValue> yeses;
  for (const StoredValue& value : dictionary.find(lens_, keys)) {
    const lens::Entity& entity = lens_.entities[value.entity];
    const lens::Member& member = entity.members[value.member];
    if (!member.internal && text::is_one_of(value.key, words_for_yes)) yeses.push_back(value);
    if (member.internal || !member.dimension || value.other_name || !sources.contains(value.key))
      continue;
    for (Source source : sources.at(value.key)) {
      // The name of a person or a firm means nothing.
      source.fit.is_sure = source.fit.is_sure && (entity.display != value.member ||
                                                  (source.fit.cost <= 2 && !is_party(entity)));
      add_span(source.begin, source.end,
               {{Sense::Kind::value_alias, value.entity, value.member, Sense::Origin::generic,
                 value.value, value.key},
                source.fit});
    }
  }
  guess_yeses(yeses);
}

// A column of text that holds "Y" is a flag, and its name says that it is set.
void Guesser::guess_yeses(const std::vector<StoredValue>& yeses) {
  Lattice columns = lattice_;
  columns.insert(columns.end(), guesses_.begin(), guesses_.end());
  for (const Span& span : columns) {
    for (const Sense& sense :
         span.category == Category::member ? span.senses : std::vector<Sense>()) {
      for (const StoredValue& yes : yeses) {
        if (sense.kind != Sense::Kind::member || yes.entity != sense.entity ||
            yes.member != sense.index)
          continue;
        add_span(span.begin, span.end,
                 {{Sense::Kind::value_alias, yes.entity, yes.member, Sense::Origin::generic,
                   yes.value, yes.key},
                  {span.cost / 2, span.trust != Trust::unsure}});
      }
    }
  }
}

}  // namespace dst::read
