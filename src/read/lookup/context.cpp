#include "read/lookup/context.h"

#include <algorithm>

#include "language/en/guess/idioms.h"
#include "language/en/stock_phrases.h"
#include "text/word_list.h"

namespace dst::read {
namespace {

constexpr int inflected_cost = 4;

// Unless the lens has one of their words. "My manager" is none of its rows.
void add_stock_phrases(const Sentence& sentence, Lattice& lattice) {
  for (const auto& [begin, end] : stock_phrases(sentence)) {
    const auto has_meaning = [begin = begin, end = end](const Span& span) {
      return span.begin < end && begin < span.end && span.cost < inflected_cost &&
             (span.category < Category::event || span.category == Category::value ||
              span.category == Category::guard_name);
    };
    if (sentence.words[begin].text == "my" || std::ranges::none_of(lattice, has_meaning))
      lattice.push_back({Category::courtesy, begin, end});
  }
}

bool is_a_verb(const Span& span) {
  return span.category == Category::verb || span.category == Category::event;
}

// Money that is made is not that of the things that are made, and what we spend is not our takings.
void weigh_whose_money(const Sentence& sentence, const Vocabulary& vocabulary, Lattice& lattice) {
  const std::vector<Word>& words = sentence.words;
  if (std::ranges::count(words, "much", &Word::text) > 0) {
    std::erase_if(lattice, [&](const Span& span) {
      return is_a_verb(span) && text::is_one_of(words[span.begin].text, "make made") &&

             (words[span.begin].text == "make" ||
              (span.begin > 0 && words[span.begin - 1].text == "we"));
    });
  }
  for (Span& span : lattice) {
    if (span.begin == 0 || words[span.begin - 1].text != "we" ||
        !text::is_one_of(words[span.begin].text, "spend spent pay paid"))
      continue;
    const std::vector<Sense> takings = senses_of_takings(vocabulary);
    const auto is_theirs = [&](const Sense& one) {
      const Sense& sense = span.senses.at(0);
      if (span.category == Category::metric)
        return one.entity == sense.entity && one.index == sense.index;
      return is_a_verb(span) && (span.end == words.size() || words[span.end].text != "out");
    };
    if (!span.senses.empty() && std::ranges::any_of(takings, is_theirs)) span.trust = Trust::unsure;
  }
}

// Those who "were phoned" are not those who have a phone.
void drop_columns_as_deeds(const Sentence& sentence, Lattice& lattice) {
  const auto ends_its_clause = [&](const Span& span) {
    return span.end == sentence.words.size() || std::ranges::any_of(lattice, [&](const Span& next) {
             return next.category == Category::period && next.begin >= span.end &&
                    next.begin <= span.end + 1;
           });
  };
  std::vector<std::size_t> deeds;
  for (const Span& span : lattice) {
    if (span.category == Category::member && span.cost >= inflected_cost && span.size() == 1 &&
        sentence.words[span.begin].text.ends_with("ed") && ends_its_clause(span))
      deeds.push_back(span.begin);
  }
  std::erase_if(lattice, [&](const Span& span) {
    return span.category == Category::member && span.size() == 1 &&
           std::ranges::count(deeds, span.begin) > 0;
  });
}

}  // namespace

void weigh_in_context(const Sentence& sentence, const Vocabulary& vocabulary, Lattice& lattice) {
  add_stock_phrases(sentence, lattice);
  weigh_whose_money(sentence, vocabulary, lattice);
  drop_columns_as_deeds(sentence, lattice);
}

}  // namespace dst::read
