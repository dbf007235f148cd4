#include <algorithm>
#include <map>

#include "base/error.h"
#include "calendar/phrases/periods.h"

#include "language/en/units.h"
#include "language/en/word_lists.h"
#include "read/lookup/context.h"
#include "read/lookup/lattice.h"
#include "text/word_list.h"

namespace dst::read {
namespace {

constexpr int inflected_name_cost = 1;
constexpr int other_form_cost = 4;
constexpr int stray_verb_cost = 12;
constexpr int term_as_noun_cost = 15;

// A run of words in the three forms that names are compared in.
struct Run {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string exact;
  std::string singular;
  std::string base;
  bool plural = false;
  bool participle = false;
  bool after_verb_cue = false;
  bool after_be = false;
  bool before_of = false;
  bool parted = false;  // By an auxiliary: "items (did we) send".

  void add(const Word& word) {
    const char* space = base.empty() ? "" : " ";
    exact += space + word.text;
    singular += space + word.singular;
    base += space + word.base;
    plural = word.text != word.singular;
    participle = participle || is_participle(word);
  }
};

// What it costs to read the run in this sense; none if it cannot be.
std::optional<int> cost_of(const Run& run, const Sense& sense) {
  const bool is_measure =
      sense.kind == Sense::Kind::metric || sense.kind == Sense::Kind::excluded_metric;
  if (run.parted && !is_measure) return std::nullopt;
  // What things "are" is no plain verb: "open" there is not "opened".
  const bool is_verb = sense.kind == Sense::Kind::verb || sense.kind == Sense::Kind::linking_verb ||
                       sense.kind == Sense::Kind::event;
  if (is_verb && run.after_be && !run.participle && run.exact != sense.exact) return std::nullopt;
  const bool same_word = run.singular == sense.singular;
  // "citi" is the stem of "city", and no form of it.
  if (!same_word && run.exact == run.base && run.exact.ends_with('i')) return std::nullopt;
  switch (sense.kind) {
    case Sense::Kind::verb:
    case Sense::Kind::linking_verb:
      if (sense.origin != Sense::Origin::generic) return run.exact == sense.exact ? 1 : 2;
      // A verb that dst derived is likely only where nothing else could stand.
      return run.participle || run.after_verb_cue ? 3 : stray_verb_cost;
    case Sense::Kind::event:
      if (run.plural && run.exact != sense.exact) return std::nullopt;
      if (run.exact == sense.exact && sense.origin == Sense::Origin::alias) return 1;
      if (run.after_verb_cue && sense.origin == Sense::Origin::alias) return 2;
      return run.participle || run.exact == "born" ? 2 : other_form_cost + 2;
    case Sense::Kind::ranking_metric:
      return 0;
    case Sense::Kind::flag:
    case Sense::Kind::opposite_flag:
    case Sense::Kind::label:
    case Sense::Kind::audience:
    case Sense::Kind::value_alias:
      return same_word ? std::optional(0) : std::nullopt;
    case Sense::Kind::source:  // A stored value of the same name is a filter, and wins.
      return same_word ? std::optional(term_as_noun_cost) : std::nullopt;
    case Sense::Kind::term_thing:
      if (!same_word) return std::nullopt;
      return sense.origin == Sense::Origin::generic ? term_as_noun_cost : 0;
    case Sense::Kind::metric:
      if (same_word && run.exact != sense.exact) return inflected_name_cost;
      [[fallthrough]];
    default:
      return same_word ? 0 : other_form_cost;
  }
}

// One span a category, holding its cheapest senses. Each guarded name has a span to itself.
void add_spans(const Run& run, const std::vector<Sense>& senses, Lattice& lattice) {
  std::map<Category, Span> spans;
  for (const Sense& sense : senses) {
    const std::optional<int> cost = cost_of(run, sense);
    if (!cost) continue;
    // Most of a long list only join a span that is there.
    const auto same = spans.find(category_of(sense.kind));
    if (sense.kind == Sense::Kind::member && same != spans.end() && *cost == same->second.cost) {
      same->second.senses.reserve(senses.size());
      same->second.senses.push_back(sense);
      continue;
    }
    Span fresh{category_of(sense.kind),       run.begin, run.end, *cost,
               run.plural || sense.is_plural, {sense}};
    // "subscribers" are the rows that have the flag.
    if (sense.kind == Sense::Kind::flag && run.plural && run.exact != sense.exact) {
      lattice.push_back({Category::term_thing, run.begin, run.end, 1, true, {sense}});
    }
    // "Members who subscribed" links to the subscriptions.
    if (sense.kind == Sense::Kind::entity && run.participle && *cost > 0)
      fresh.category = Category::verb;
    if (sense.kind == Sense::Kind::value_alias) {
      fresh.values.push_back({run.exact, sense.entity, sense.index, sense.detail, true});
    }
    if (fresh.category == Category::guard_name) {
      lattice.push_back(std::move(fresh));
      continue;
    }
    const auto [found, added] = spans.try_emplace(fresh.category, fresh);
    Span& span = found->second;
    if (added || *cost > span.cost) continue;
    if (*cost < span.cost) {
      span = std::move(fresh);
    } else {
      span.senses.push_back(sense);
      span.values.insert(span.values.end(), fresh.values.begin(), fresh.values.end());
    }
  }
  for (auto& [category, span] : spans) {
    const auto derived = [](const Sense& sense) {
      return sense.origin == Sense::Origin::last_word;
    };
    // "number of visits" is no column that is called a number.
    if (category == Category::member && run.exact == "number" && run.before_of) span.cost += 8;
    if (category == Category::entity && std::ranges::all_of(span.senses, derived)) span.cost += 1;
    if (category == Category::member) {
      span.cost += std::ranges::all_of(span.senses, derived) ? 2 : 0;
      span.cost += spans.contains(Category::entity) || spans.contains(Category::metric) ? 1 : 0;
    }
    if (category == Category::term && run.plural && spans.contains(Category::term_thing))
      span.cost += 2;
    const bool is_noun = spans.contains(Category::entity) || spans.contains(Category::metric);
    if (category == Category::verb && is_noun && !run.participle && !run.after_verb_cue) continue;
    if (category == Category::member && run.plural && spans.contains(Category::flag)) continue;
    // "bookings" are not the column "booked".
    if (category == Category::member && is_noun && run.plural && span.cost >= other_form_cost)
      continue;
    if (category == Category::flag && spans.contains(Category::term)) continue;
    if (category == Category::event && !run.participle && !run.after_verb_cue &&
        spans.contains(Category::entity))
      continue;
    lattice.push_back(std::move(span));
  }
}

void add_names(const Sentence& sentence, const Vocabulary& vocabulary, Run run, std::size_t length,
               Lattice& lattice) {
  for (; run.end < sentence.words.size() && length < vocabulary.longest_name; ++length) {
    const Word& word = sentence.words[run.end];
    if (word.quoted || (length > 0 && word.after_comma)) return;
    if (length > 0 && !run.parted && is_auxiliary(word.text)) {
      Run parted = run;
      parted.parted = true;
      while (parted.end < sentence.words.size() && is_auxiliary(sentence.words[parted.end].text)) {
        ++parted.end;
      }
      add_names(sentence, vocabulary, parted, length, lattice);
    }
    run.add(word);
    ++run.end;
    run.before_of = run.end < sentence.words.size() && sentence.words[run.end].text == "of";
    const auto found = vocabulary.by_base.find(run.base);
    if (found != vocabulary.by_base.end()) add_spans(run, found->second, lattice);
  }
}

// The word is the name that has it and these others, and no namesake of the word alone.
void complete_name(const Sentence& sentence, const Vocabulary& vocabulary, std::size_t word,
                   const std::string& base, Category category, Lattice& lattice) {
  const auto found = vocabulary.by_base.find(base);
  if (found == vocabulary.by_base.end()) return;
  const bool is_plural = sentence.words[word].text != sentence.words[word].singular;
  Span whole{category, word, word + 1, 0, is_plural, found->second};
  std::erase_if(whole.senses, [&](const Sense& sense) {
    return category_of(sense.kind) != category || sense.origin > Sense::Origin::alias;
  });
  const auto is_a_figure_itself = [&](const Span& span) {
    return span.begin == word &&
           (span.category == Category::metric || span.category == Category::guard_name);
  };
  if (whole.senses.empty() || std::ranges::any_of(lattice, is_a_figure_itself)) return;
  std::erase_if(lattice, [&](const Span& span) {
    return (span.category == Category::member || span.category == category) && span.begin == word &&
           span.size() == 1;
  });
  lattice.push_back(std::move(whole));
}

// "colour code and description" and "billing and shipping city" say the shared words once.
void add_shared_words(const Sentence& sentence, const Vocabulary& vocabulary, Lattice& lattice) {
  const std::vector<Word>& words = sentence.words;
  if (std::ranges::count(words, "and", &Word::text) == 0) return;
  const auto bases = [&](std::size_t begin, std::size_t end) {
    std::string text;
    for (std::size_t word = begin; word < end; ++word)
      text += (word == begin ? "" : " ") + words[word].base;
    return text;
  };
  const auto is_in_longer_name = [&](std::size_t word) {
    return std::ranges::any_of(lattice, [&](const Span& span) {
      return span.begin <= word && word < span.end && span.size() > 1;
    });
  };
  for (const Span& name : Lattice(lattice)) {
    if ((name.category != Category::member && name.category != Category::metric) || name.size() < 2)
      continue;
    if (const std::size_t next = name.end + 1;
        next < words.size() && words[name.end].text == "and" && !is_in_longer_name(next))
      complete_name(sentence, vocabulary, next,
                    bases(name.begin, name.end - 1) + " " + words[next].base, name.category,
                    lattice);
    if (name.begin < 2 || words[name.begin - 1].text != "and" || is_in_longer_name(name.begin - 2))
      continue;
    for (std::size_t head = name.begin + 1; head < name.end; ++head)
      complete_name(sentence, vocabulary, name.begin - 2,
                    words[name.begin - 2].base + " " + bases(head, name.end), name.category,
                    lattice);
  }
}

// After "who", "that" or "not", anywhere after "did", or between a plural and a preposition.
bool is_verb_position(const Sentence& sentence, std::size_t word) {
  const std::vector<Word>& words = sentence.words;
  if (word > 0 && word + 1 < words.size() && words[word - 1].text != words[word - 1].singular &&
      words[word].text == words[word].singular && is_preposition(words[word + 1].text) &&
      words[word + 1].text != "of")
    return true;
  for (std::size_t before = 0; before < word; ++before) {
    const std::string& cue = sentence.words[before].text;
    const bool next_to_it =
        before + 1 == word && text::is_one_of(cue, "who that which not never only ever");
    if (next_to_it || cue == "do" || cue == "does" || cue == "did") return true;
  }
  return false;
}

// Tokens map to fewer words, so "-5" and "5" are one span: the one that takes in more.
template <class Found>
void add_found(const Sentence& sentence, Category category, Found Span::*slot, const Found& found,
               Lattice& lattice) {
  Span fresh{category, sentence.word_at(found.begin), sentence.word_at(found.end)};
  if (fresh.begin >= fresh.end) return;
  fresh.*slot = found;
  const auto same = std::ranges::find_if(lattice, [&](const Span& span) {
    return span.category == category && span.begin == fresh.begin && span.end == fresh.end;
  });
  if (same == lattice.end()) {
    lattice.push_back(std::move(fresh));
  } else if (found.end - found.begin > ((*same).*slot).end - ((*same).*slot).begin) {
    *same = std::move(fresh);
  }
}

// "more than a week"
void add_articles_as_ones(const Sentence& sentence, Lattice& lattice) {
  const std::vector<Word>& words = sentence.words;
  for (std::size_t word = 1; word + 1 < words.size(); ++word) {
    if (text::is_one_of(words[word].text, "a an") && seconds_in(words[word + 1].text) &&
        text::is_one_of(words[word - 1].text, "than within under over least most of"))
      lattice.push_back(
          {.category = Category::number, .begin = word, .end = word + 1, .number = {.value = "1"}});
  }
}

void add_clock_times(const Sentence& sentence, Lattice& lattice) {
  const std::vector<Word>& words = sentence.words;
  for (std::size_t begin = 0; begin < words.size(); ++begin) {
    std::string text;
    for (std::size_t end = begin;
         end < std::min(words.size(), begin + 2) && !words[end].quoted && !sentence.glued(begin);) {
      text += words[end++].text;
      if (const std::optional<int> hour = hour_named(text))
        lattice.push_back({.category = Category::clock,
                           .begin = begin,
                           .end = end,
                           .number = {.value = std::to_string(*hour)}});
    }
  }
}

// "2024" is no period of its own inside "2024-13-45".
void drop_date_fragments(const Sentence& sentence, Lattice& lattice) {
  const auto is_digits = [&](std::size_t word) {
    return sentence.tokens[sentence.words[word].token].kind == text::Token::Kind::number;
  };
  const auto runs_on = [&](std::size_t word) {
    return word < sentence.words.size() && sentence.glued(word) && is_digits(word) &&
           is_digits(word - 1);
  };
  std::erase_if(lattice, [&](const Span& span) {
    return span.category == Category::period && (runs_on(span.begin) || runs_on(span.end));
  });
}

// The "10" of "top 10%" is no count.
void drop_bare_percentages(Lattice& lattice) {
  std::vector<std::size_t> starts;
  for (const Span& span : lattice) {
    if (span.category == Category::number && span.number.percent) starts.push_back(span.begin);
  }
  std::erase_if(lattice, [&](const Span& span) {
    return span.category == Category::number && !span.number.percent &&
           std::ranges::count(starts, span.begin) > 0;
  });
}

}  // namespace

Category category_of(Sense::Kind kind) {
  switch (kind) {
    case Sense::Kind::entity:
      return Category::entity;
    case Sense::Kind::member:
    case Sense::Kind::hidden_column:
      return Category::member;
    case Sense::Kind::metric:
      return Category::metric;
    case Sense::Kind::ranking_metric:
      return Category::ranking_metric;
    case Sense::Kind::flag:
    case Sense::Kind::opposite_flag:
      return Category::flag;
    case Sense::Kind::event:
      return Category::event;
    case Sense::Kind::verb:
    case Sense::Kind::linking_verb:
      return Category::verb;
    case Sense::Kind::value_alias:
      return Category::value;
    case Sense::Kind::term:
      return Category::term;
    case Sense::Kind::term_thing:
      return Category::term_thing;
    case Sense::Kind::source:
      return Category::aside;
    case Sense::Kind::grain:
      return Category::own_grain;
    default:
      return Category::guard_name;
  }
}

void add_typed_text(const Sentence& sentence, Lattice& lattice) {
  for (Span& span : lattice) {
    span.typed = sentence.typed(span.begin, span.end);
    const std::size_t word = sentence.words[span.begin].token;
    const std::size_t floor = span.begin == 0 ? 0 : sentence.words[span.begin - 1].token + 1;
    std::size_t first = word;
    while (span.category != Category::quoted && first > floor &&
           sentence.tokens[first - 1].end == sentence.tokens[first].begin)
      --first;
    const std::size_t from = sentence.tokens[first].begin;
    span.marks = sentence.source.substr(from, sentence.tokens[word].begin - from);
  }
}

Lattice look_up_names(const Sentence& sentence, const Vocabulary& vocabulary, calendar::Date today,
                      const calendar::Calendar& calendar) {
  Lattice lattice;
  for (std::size_t word = 0; word < sentence.words.size(); ++word) {
    check_interrupts();
    const bool quoted = sentence.words[word].quoted;
    lattice.push_back({quoted ? Category::quoted : Category::any_word, word, word + 1});
    add_names(sentence, vocabulary,
              {.begin = word,
               .end = word,
               .after_verb_cue = is_verb_position(sentence, word),
               .after_be = word > 0 && is_form_of_be(sentence.words[word - 1].text)},
              0, lattice);
  }
  add_shared_words(sentence, vocabulary, lattice);
  for (const text::NumberSpan& number : text::find_numbers(sentence.tokens)) {
    add_found(sentence, number.ordinal ? Category::ordinal : Category::number, &Span::number,
              number, lattice);
  }
  for (const calendar::PeriodSpan& period :
       calendar::find_periods(sentence.tokens, today, calendar)) {
    add_found(sentence, Category::period, &Span::period, period, lattice);
  }

  add_articles_as_ones(sentence, lattice);
  add_clock_times(sentence, lattice);

  drop_date_fragments(sentence, lattice);
  drop_bare_percentages(lattice);
  weigh_in_context(sentence, vocabulary, lattice);
  return lattice;
}

}  // namespace dst::read
