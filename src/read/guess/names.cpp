// Runs of words that are like a name of the lens.
#include <algorithm>
#include <deque>
#include <map>
#include <tuple>

#include "base/error.h"
#include "language/en/guess/abbreviations.h"
#include "language/en/traits.h"
#include "read/guess/guesser.h"
#include "text/word_list.h"

namespace dst::read {
namespace {

using Kind = Sense::Kind;

constexpr std::size_t longest_run = 5;
constexpr int guess_cost = 4;
constexpr int anyone_cost = 6;
constexpr int cost_window = 5;  // Of one run's guesses of a kind, those this near the best stay.

bool is_guarded(const Sense& sense) {
  return category_of(sense.kind) == Category::guard_name || sense.kind == Kind::hidden_column;
}

bool only_joins(const Word& word) {
  return text::is_one_of(word.text, "of the a an in for at on to 's and or their its our my");
}

}  // namespace

bool Guesser::has_unknown(std::size_t begin, std::size_t end) const {
  for (; begin < end; ++begin) {
    if (unknown_[begin]) return true;
  }
  return false;
}

bool Guesser::lies_in(std::size_t word, std::initializer_list<Category> categories) const {
  return std::ranges::any_of(lattice_, [&](const Span& span) {
    return span.begin <= word && word < span.end && span.cost < guess_cost &&
           std::ranges::count(categories, span.category) > 0;
  });
}

void Guesser::guess_names() {
  const std::vector<Word>& words = sentence_.words;
  const auto may_be_in_name = [&](std::size_t word) {
    return !words[word].quoted && !is_denial(words[word].text) && !is_auxiliary(words[word].text) &&
           !lies_in(word, {Category::period, Category::number});
  };
  for (std::size_t begin = 0; begin < words.size(); ++begin) {
    check_interrupts();
    if (only_joins(words[begin])) continue;
    for (std::size_t end = begin + 1; end <= std::min(words.size(), begin + longest_run); ++end) {
      if (!may_be_in_name(end - 1) || (end > begin + 1 && words[end - 1].after_comma)) break;
      const bool is_grammar =
          end == begin + 1 &&
          (is_connective(words[begin].text) ||
           text::is_one_of(words[begin].text,
                           "first last top bottom high low most least next previous"));
      // The rules read "name of the shop", and "number of shops".
      const bool is_phrase = !has_unknown(begin, end) && end > begin + 2 &&
                             only_joins(words[begin + 1]) && lies_in(end - 1, {Category::entity});
      if (!only_joins(words[end - 1]) && !is_grammar && !is_phrase)
        keep(begin, end, names_like(begin, end));
    }
  }
}

Guesser::Matches Guesser::names_like(std::size_t begin, std::size_t end) const {
  std::vector<const Typed*> run;
  std::vector<const Typed*> parted;
  std::deque<Typed> parts;
  Words texts;
  for (std::size_t word = begin; word < end; ++word) {
    texts.push_back(sentence_.words[word].text);
    if (only_joins(sentence_.words[word])) continue;
    run.push_back(&typed_[word]);
    const Words pieces = unknown_[word] && end - begin <= 2 ? parts_of(texts.back()) : Words();
    for (const std::string& piece : pieces) parted.push_back(&parts.emplace_back(piece, index_));
    if (pieces.empty()) parted.push_back(run.back());
  }
  Matches matches = names_fitting(run);
  for (Match& one : parts.empty() ? Matches() : names_fitting(parted)) {
    one.fit.is_sure = one.fit.is_sure && one.fit.is_literal;
    matches.push_back(std::move(one));
  }
  // "gross revenue" may be a phrase of the language, but is not the lens's "revenue".
  if (!lies_in(end - 1, {Category::metric})) add_synonyms(join(texts, "_"), matches);
  if (texts.size() == 1 && run[0]->form.is_anyone()) keep_people(matches);

  const bool has_and = std::ranges::count(texts, "and") > 0;
  const bool has_or = std::ranges::count(texts, "or") > 0;
  const bool is_count = texts.size() > 1 && run[0]->form.singular == "number" && texts[1] == "of";
  std::erase_if(matches, [&](const Match& one) {
    const Sense& sense = one.sense;
    // "A and B" is more often two things, and the "number of shops" is not a shop's number.
    return is_verb(sense) ||
           ((has_or || (has_and && one.fit.cost > 0)) &&
            sense.exact.find(" and ") == std::string::npos) ||
           (is_count && sense.kind == Kind::member &&
            is_identifier(lens_, sense.entity, sense.index));
  });
  return matches;
}

Guesser::Matches Guesser::names_fitting(const std::vector<const Typed*>& run) const {
  std::vector<std::size_t> names;
  if (run.size() > 1) names = index_.with_initial(run[0]->form.text[0]);
  for (const Typed* word : run) names.insert(names.end(), word->names.begin(), word->names.end());
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  Matches matches;
  std::map<std::size_t, std::optional<Fit>> fits;
  for (const std::size_t at : names) {
    check_interrupts();
    const PartedName& name = index_.names[at];
    const auto [how, is_new] = fits.try_emplace(name.twin);
    if (is_new) how->second = fit(lens_, index_, run, name);
    if (how->second) matches.push_back({name.sense, *how->second});
  }
  return matches;
}

// Where the words, or the name, are a phrase of the language.
void Guesser::add_synonyms(const std::string& phrase, Matches& matches) const {
  if (lexemes_of(phrase).empty()) return;
  const Typed whole(phrase, index_);
  const bool is_one_word = phrase.find('_') == std::string::npos;
  for (const std::size_t at : whole.names) {
    const PartedName& name = index_.names[at];
    const std::optional<Fit> how =
        is_one_word && !name.whole ? std::nullopt : fit_whole(whole, name);
    if (how) matches.push_back({name.sense, *how});
  }
}

// "People" are the lens's only ones.
void Guesser::keep_people(Matches& matches) const {
  std::erase_if(matches, [&](const Match& one) {
    return one.sense.kind != Kind::entity || lens_.entities[one.sense.entity].role_of;
  });
  const auto is_another = [&](const Match& one) {
    return one.sense.entity != matches[0].sense.entity;
  };
  bool is_sure = !matches.empty() && std::ranges::none_of(matches, is_another);
  for (lens::EntityId id = 0; is_sure && id < lens_.entities.size(); ++id)
    is_sure = id == matches[0].sense.entity || lens_.entities[id].role_of ||
              !is_party(lens_.entities[id]);
  const Fit as_people{anyone_cost, is_sure, false};
  for (Match& one : matches) one.fit = as_people;
}

void Guesser::keep(std::size_t begin, std::size_t end, Matches matches, bool is_idiom) {
  if (!matches.empty()) weigh_money(begin, end, matches);
  if (matches.empty()) return;
  const bool is_new = is_idiom || has_unknown(begin, end);
  const auto cost_of_fit = [](const Match& one) { return one.fit.cost; };
  if (!std::ranges::is_sorted(matches, {}, cost_of_fit))
    std::ranges::stable_sort(matches, {}, cost_of_fit);
  const auto guard = std::ranges::find_if(matches, [&](const Match& one) {
    const bool is_likeliest = one.fit.cost == matches.front().fit.cost;
    return is_guarded(one.sense) && one.sense.kind != Kind::explained_term &&
           (is_likeliest || (one.fit.is_sure && one.sense.kind != Kind::hidden_column));
  });
  if (guard != matches.end()) {
    // "marginal" does not ask for the margin.
    const bool is_a_name = is_idiom || end > begin + 1 || !typed_[begin].form.is_english() ||
                           !typed_[begin].form.is_often(Part::adjective);
    if (guard->fit.is_sure && is_new && is_a_name)
      guarded_.push_back({begin, end, guard->sense.exact});
    return;
  }
  if (is_overruled(begin, end, matches)) return;
  if (!is_new && end == begin + 1 && is_function_word(sentence_.words[begin].text))
    std::erase_if(matches, [](const Match& one) {
      return !one.fit.is_literal && one.sense.kind <= Kind::metric;
    });
  std::map<Category, int> cheapest;
  for (const Match& one : matches) {
    check_interrupts();
    if (is_guarded(one.sense) || (!is_new && end == begin + 1 && !one.fit.is_sure)) continue;
    const int best = cheapest.try_emplace(category_of(one.sense.kind), one.fit.cost).first->second;
    if (one.fit.cost <= best + cost_window) add_span(begin, end, one);
  }
}

// Words that the lens has are at most a part of another name, and what it defines means what it
// says.
bool Guesser::is_overruled(std::size_t begin, std::size_t end, Matches& matches) const {
  for (const Span& span : lattice_) {
    const bool is_name = span.category < Category::event || span.category == Category::value;
    if (!is_name || span.cost >= guess_cost || span.end <= begin || end <= span.begin) continue;
    if (begin <= span.begin && span.end <= end && span.size() < end - begin) continue;
    if (span.category == Category::metric || span.category == Category::term) return true;
    const auto identity = [](const Sense& sense) {
      return std::tuple(sense.entity, sense.kind, sense.index);
    };
    std::vector<std::tuple<lens::EntityId, Kind, std::size_t>> known(span.senses.size());
    std::ranges::transform(span.senses, known.begin(), identity);
    if (!std::ranges::is_sorted(known)) std::ranges::sort(known);
    std::erase_if(matches, [&](const Match& one) {
      if (is_verb(one.sense)) return !one.fit.is_sure;
      return !one.fit.is_literal ||
             (span.size() == end - begin &&
              std::ranges::binary_search(known, identity(one.sense))) ||
             (span.category == Category::entity && one.sense.kind != Kind::member);
    });
  }
  return false;
}

void Guesser::add_span(std::size_t begin, std::size_t end, const Match& match) {
  const Word& last = sentence_.words[end - 1];
  Span fresh{.category = category_of(match.sense.kind),
             .begin = begin,
             .end = end,
             .cost = guess_cost + match.fit.cost,
             .plural = last.text != last.singular || last.text.starts_with("every"),
             .trust = !match.fit.is_sure         ? Trust::unsure
                      : match.fit.is_of_own_rows ? Trust::sure_of_own_rows
                                                 : Trust::sure};
  for (std::size_t word = begin; word + 1 < end; ++word) {
    const Word& head = sentence_.words[word];
    if (is_preposition(sentence_.words[word + 1].text)) fresh.plural = head.text != head.singular;
  }
  Span* same = nullptr;
  for (Span& span : guesses_) {
    if (span.category != fresh.category || span.begin != begin || span.end != end) continue;
    const auto is_it = [&](const Sense& other) {
      return other.kind == match.sense.kind && other.entity == match.sense.entity &&
             other.index == match.sense.index && other.detail == match.sense.detail;
    };
    if (span.cost <= fresh.cost && span.trust <= fresh.trust &&
        std::ranges::any_of(span.senses, is_it))
      return;
    // Two metrics or two entities are two guesses, but the subject tells namesake columns apart.
    if (span.cost == fresh.cost && span.trust == fresh.trust && fresh.category == Category::member)
      same = &span;
  }
  Span& span = same != nullptr ? *same : guesses_.emplace_back(std::move(fresh));
  // Which of a row's columns it is must not be settled by which one happens to fit the sentence.
  if (std::ranges::count(span.senses, match.sense.entity, &Sense::entity) > 0)
    span.trust = Trust::unsure;
  span.senses.push_back(match.sense);
  if (match.sense.kind == Kind::value_alias)
    span.values.push_back({"", match.sense.entity, match.sense.index, match.sense.detail});
}

}  // namespace dst::read
