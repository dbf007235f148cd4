#include "model/fidelity/asked.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "text/words.h"

namespace dst::model::fidelity {
namespace {

std::vector<en::Outline::Known> known_names(const std::vector<read::Mention>& mentions) {
  using Known = en::Outline::Known;
  static_assert(static_cast<int>(Known::Kind::negation) ==
                static_cast<int>(read::Mention::Kind::negation));
  std::vector<Known> names;
  for (const read::Mention& mention : mentions) {
    names.push_back({static_cast<Known::Kind>(mention.kind), mention.words});
  }
  return names;
}

std::string stems_of(const std::string& words) {
  std::string stems = " ";
  const en::Sentence sentence(words);
  for (const en::Word& word : sentence.words) stems += text::stem(word.text) + " ";
  return stems;
}

bool is_prose_term(const lens::Term& term, const std::string& stems) {
  check_interrupts();
  const auto is_said = [&](const std::string& name) {
    return stems.find(stems_of(name)) != std::string::npos;
  };
  return !term.predicate && (is_said(term.name) || std::ranges::any_of(term.aliases, is_said));
}

std::vector<lens::Reference> dates_of_verb(const lens::Lens& lens, const en::Word& verb) {
  const std::string stem = " " + text::stem(verb.text) + " ";
  const auto starts_with_it = [&](const std::string& name) {
    return stems_of(text::name_words(name)).starts_with(stem);
  };
  std::vector<lens::Reference> dates;
  for (lens::EntityId entity = 0; entity < lens.entities.size(); ++entity) {
    check_interrupts();
    for (lens::MemberId id = 0; id < lens.entities[entity].members.size(); ++id) {
      const lens::Member& member = lens.member({entity, id});
      if (is_time(member.type) && !member.internal &&
          (starts_with_it(member.name) || std::ranges::any_of(member.verbs, starts_with_it))) {
        dates.push_back({entity, id});
      }
    }
  }
  return dates;
}

}  // namespace

Asked::Asked(const lens::Lens& lens, const std::string& question,
             const read::Resolution& recognised)
    : Outline(question, known_names(recognised.mentions), recognised.unknown_words) {
  for (const read::Mention& mention : recognised.mentions) {
    mentions.push_back({mention, known[mentions.size()]});
    auto& list = mention.kind == read::Mention::Kind::value ? valued : named;
    list.insert(list.end(), mention.references.begin(), mention.references.end());
  }
  for (const Unknown& run : unknown) {
    const std::string stems = stems_of(run.words);
    Phrase& phrase = phrases.emplace_back(Phrase{run});
    phrase.defined = std::ranges::any_of(
        lens.terms, [&](const lens::Term& term) { return is_prose_term(term, stems); });
    phrase.qualifies = phrase.qualifies || phrase.defined;
  }
}

bool Asked::names(read::Mention::Kind kind) const {
  return std::ranges::any_of(mentions, [&](const Placed& at) { return at.mention.kind == kind; });
}

read::Resolution with_dating_verbs(const lens::Lens& lens, const std::string& question,
                                   read::Resolution recognised) {
  using Kind = read::Mention::Kind;
  if (std::ranges::count(recognised.mentions, Kind::period, &read::Mention::kind) == 0) {
    return recognised;
  }
  const en::Outline outline(question, known_names(recognised.mentions), {});
  for (std::size_t at = 0; at < outline.sentence.words.size(); ++at) {
    const en::Word& word = outline.sentence.words[at];
    if (outline.known_at(at) != nullptr || !en::is_participle(word)) continue;
    std::vector<lens::Reference> dates = dates_of_verb(lens, word);
    if (dates.empty()) continue;
    recognised.mentions.push_back(
        {Kind::member, outline.sentence.typed(at, at + 1), std::move(dates)});
  }
  return recognised;
}

}  // namespace dst::model::fidelity
