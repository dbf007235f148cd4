// Claims that need no figure: "rose", "more than", "the highest".
#include <algorithm>
#include <utility>

#include "model/grounding/context.h"
#include "text/word_list.h"
#include "text/words.h"

namespace dst::model::grounding {
namespace {

// The change that "from A to B" or "B, up from A" spells out after a word.
std::optional<Number> stated_change(const Context& context, std::size_t token) {
  const Prose& prose = context.prose;
  const Stretch sentence = prose.sentence_at(token);
  const Figure* from = nullptr;
  const Figure* to = nullptr;
  for (std::size_t at = token + 1; at < sentence.end && !context.direction_at(at); ++at) {
    if (prose.word(at) == "from" && from == nullptr) from = prose.figure_from(at + 1);
    if (prose.word(at) == "to" && to == nullptr) to = prose.figure_from(at + 1);
  }
  if (from == nullptr) return std::nullopt;
  if (to != nullptr) return to->value - from->value;
  std::optional<Number> change;
  for (const Figure& figure : prose.figures) {
    if (Stretch{sentence.begin, token}.holds(figure.begin)) change = figure.value - from->value;
  }
  return change;
}

bool is_true_direction(const Context& context, const Direction& direction) {
  const Stretch place{direction.token, direction.token + 1};
  const auto agrees = [&](Number change) { return change * direction.sign > 0; };
  if (const std::optional<Number> change = stated_change(context, direction.token)) {
    return agrees(*change);
  }
  const std::vector<const Series*> series = context.series_at(place);
  const std::vector<Contrast> contrasts = context.contrasts(direction, series);
  const Stretch rest{place.end, context.prose.sentence_at(place.begin).end};
  const bool between_names = !direction.over_time && !context.names_in(rest).empty();

  const auto change = std::ranges::find_if(series, &Series::change);
  if (change != series.end() && !(between_names && !contrasts.empty())) {
    const RowSet rows = context.subject(place).value_or(context.table.all_rows());
    if (contrasts.empty() || rows.size() == 1) {
      return std::ranges::any_of(
          rows, [&](std::size_t row) { return agrees((*change)->values[row].value_or(0)); });
    }
  }
  // "More" with nothing to compare says nothing; "rose" with nothing to compare is made up.
  if (contrasts.empty()) return !direction.over_time;
  // With no time named, the whole run is meant: the first contrast of each series.
  const Series* seen = nullptr;
  return std::ranges::any_of(contrasts, [&](const Contrast& pair) {
    const bool first = std::exchange(seen, pair.series) != pair.series;
    return (first || !direction.over_time) && agrees(pair.value - pair.base);
  });
}

// Whether the name that a superlative is said of, or one listed with it, holds that place.
bool is_true_superlative(const Context& context, std::size_t token) {
  const Prose& prose = context.prose;
  const Table& table = context.table;
  const Stretch place{token, token + 1};
  const auto is_qualified = [&](const Figure& at) {
    return at.end == token || at.begin == place.end;
  };
  if (table.labels.size() != 1 || is_one_of(prose.word(token - 1), "next at not") ||
      is_one_of(prose.word(place.end), "recent recently of") ||
      std::ranges::any_of(prose.figures, is_qualified)) {
    return true;
  }
  std::optional<RowSet> rows = context.subject(place);
  if (!rows || context.names_in(prose.clause_at(token)).empty()) return true;
  for (const Name* name : context.names_in(prose.sentence_at(token))) {
    const RowSet listed = rows_of(context.list_ending_in(*name));
    if (intersect(listed, *rows).size() == rows->size()) rows = listed;
  }

  const bool leading = is_one_of(prose.word(token), leading_words);
  const bool low = is_one_of(prose.word(token), low_words);
  std::vector<const Series*> series = context.series_at(place);
  std::erase_if(series, [](const Series* at) { return at->label; });
  return series.empty() || std::ranges::any_of(series, [&](const Series* of) {
           const std::vector<std::size_t> ranked = ranking(*of);
           return std::ranges::any_of(*rows, [&](std::size_t row) {
             if (ranked.empty()) return false;
             // Where lower is better, the query has put the lowest first.
             const bool lowest = low || (leading && row == 0 && !table.time);
             return (!low && of->values[row] == of->values[ranked.front()]) ||
                    (lowest && of->values[row] == of->values[ranked.back()]);
           });
         });
}

}  // namespace

std::optional<std::size_t> find_false_claim(const Context& context) {
  const Prose& prose = context.prose;
  for (std::size_t at = 0; at < prose.tokens.size(); ++at) {
    const std::string& word = prose.word(at);
    // A column's own name claims nothing: "price drop", "top speed".
    const auto is_named = [&](const Series& of) { return of.stems.contains(text::stem(word)); };
    if (std::ranges::any_of(context.table.series, is_named)) continue;
    const std::optional<Direction> direction = context.direction_at(at);
    if (direction && direction->sign != 0 && !is_true_direction(context, *direction)) return at;
    const bool superlative =
        is_one_of(word, high_words) || is_one_of(word, low_words) || is_one_of(word, leading_words);
    if (superlative && !is_true_superlative(context, at)) return at;
  }
  return std::nullopt;
}

}  // namespace dst::model::grounding
