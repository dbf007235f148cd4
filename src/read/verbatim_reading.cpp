#include "read/verbatim_reading.h"

#include <algorithm>
#include <utility>

#include "language/en/printer.h"
#include "query/walk.h"
#include "read/build/verbatim.h"
#include "read/interpreter.h"
#include "text/word_list.h"

namespace dst::read {
namespace {

// Whether it has what readings do and questions seldom do: brackets, exact dates or formal words.
bool is_formal(const Sentence& sentence, const Lattice& lattice) {
  const auto is_formal_word = [](const Word& word) {
    return word.opens > 0 ||
           (!word.quoted &&
            text::is_one_of(word.text, "via applies showing keeping ascending descending"));
  };
  const auto is_exact_period = [](const Span& span) {
    return span.category == Category::period &&
           std::ranges::any_of(span.period.readings, [&](const calendar::Period& period) {
             return has_exact_date(span, period);
           });
  };
  // In "by X for TERM", a question may say the term of X.
  const auto by = std::ranges::find(sentence.words, "by", &Word::text) - sentence.words.begin();
  const auto is_late_term = [&](const Span& span) {
    return span.category == Category::term && std::cmp_greater(span.begin, by) &&
           sentence.words[span.begin - 1].text == "for";
  };
  return std::ranges::any_of(sentence.words, is_formal_word) ||
         std::ranges::any_of(lattice, is_exact_period) || std::ranges::any_of(lattice, is_late_term);
}

// A question counts rows by their entity's own metric, which gives the same number.
Query with_own_counts(const lens::Lens& lens, Query query) {
  query::walk(query, query::Overloaded{[&](Value& value) {
                                         const auto* count = value.as<query::Aggregate>();
                                         if (count != nullptr && !count->of)
                                           value = query::count_of(lens, count->entity);
                                         return true;
                                       },
                                       [](const query::Is<Query, Test, Field> auto&) { return true; }});
  return query;
}

}  // namespace

std::optional<Query> read_verbatim(const Sentence& sentence, const Chart& chart, Context context,
                                   const Query* everyday) {
  const auto is_said = [&](const Query& query) {
    return Printer(context.lens, context.vocabulary).say(query) == sentence.source;
  };
  if (everyday != nullptr && (!is_formal(sentence, context.lattice) || is_said(*everyday)))
    return std::nullopt;
  for (const Candidate& one : Interpreter(chart, context).whole("VERBATIM")) {
    const Query& query = one.meaning.as<Reading>()->query;
    if (!is_said(query)) continue;
    const bool is_same = everyday != nullptr && with_own_counts(context.lens, query) ==
                                                    with_own_counts(context.lens, *everyday);
    return is_same ? std::nullopt : std::optional(query);
  }
  return std::nullopt;
}

}  // namespace dst::read
