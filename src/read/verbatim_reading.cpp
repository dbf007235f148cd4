#include "read/verbatim_reading.h"

#include <algorithm>
#include <array>
#include <utility>

#include "language/en/printer.h"
#include "query/walk.h"
#include "read/formal/verbatim.h"
#include "read/interpreter.h"
#include "text/word_list.h"

namespace dst::read {
namespace {

// Whether it has what only a reading says.
bool is_formal(const Sentence& sentence) {
  constexpr auto phrases = std::to_array<std::string_view>(
      {"(", " via ", " applies", " at any time", " on no day", " a missing ", ", in any order",
       ", including empty periods"});
  return std::ranges::any_of(phrases, [&](std::string_view phrase) {
    return sentence.source.find(phrase) != std::string::npos;
  });
}

// Whether it has what readings often say, and questions seldom do.
bool is_stilted(const Sentence& sentence, const Lattice& lattice) {
  const auto is_stilted_word = [](const Word& word) {
    return !word.quoted && text::is_one_of(word.text, "showing having ascending descending");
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
  return std::ranges::any_of(sentence.words, is_stilted_word) ||
         std::ranges::any_of(lattice, is_exact_period) ||
         std::ranges::any_of(lattice, is_late_term);
}

// A question counts rows by their entity's own metric, which gives the same number.
Query with_own_counts(const lens::Lens& lens, Query query) {
  query::walk(query,
              query::Overloaded{[&](Value& value) {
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
                                   const Resolution& everyday) {
  const auto* answer = std::get_if<Query>(&everyday.result);
  const auto* stop = std::get_if<NonAnswer>(&everyday.result);
  if (answer != nullptr && everyday.reading == sentence.source) return std::nullopt;
  // Words that somebody may have typed do not settle a choice that is theirs to make.
  const bool is_open = stop != nullptr && stop->status == Status::clarification;
  if (!is_formal(sentence) && (is_open || !is_stilted(sentence, context.lattice)))
    return std::nullopt;

  Printer printer(context.lens, context.vocabulary);
  for (const Candidate& one : Interpreter(chart, context).whole("VERBATIM")) {
    const Query& query = one.meaning.as<Reading>()->query;
    if (printer.say(query) != sentence.source) continue;
    const bool is_same = answer != nullptr && with_own_counts(context.lens, query) ==
                                                  with_own_counts(context.lens, *answer);
    return is_same ? std::nullopt : std::optional(query);
  }
  return std::nullopt;
}

}  // namespace dst::read
