// Finds the figures in a model's prose, and how exactly each is meant.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "base/strings.h"
#include "model/grounding/prose.h"
#include "text/numbers.h"
#include "text/word_list.h"

namespace dst::model::grounding {
namespace {

using Hedge = Figure::Hedge;
using Unit = Figure::Unit;

constexpr Number max_rounding = 0.05;  // How far "1M" or "about 1,000" may be from the truth.
constexpr Number max_bound_gap = 0.1;  // And "over 1,000".
constexpr const char* digits = "0123456789";
constexpr std::string_view vague_amounts =
    "tens dozen dozens hundred hundreds thousand thousands million millions billion billions "
    "trillion trillions thirds fifths tenths tenfold twofold threefold";

struct Fraction {
  std::string_view words;
  Number value;
};

constexpr std::array fractions = {
    Fraction{"half halves", 1.0L / 2}, Fraction{"third thirds", 1.0L / 3},
    Fraction{"quarter quarters", 1.0L / 4}, Fraction{"fifth fifths", 1.0L / 5},
    Fraction{"tenth tenths", 1.0L / 10}};

constexpr std::array multiples = {Fraction{"twice double doubled doubles doubling", 2},
                                  Fraction{"triple tripled triples", 3},
                                  Fraction{"quadruple quadrupled", 4}, Fraction{"halved", 0.5}};

// "half of", "two thirds of", "twice"
std::optional<Figure> proportion_at(const Prose& prose, std::size_t at) {
  for (const Fraction& multiple : multiples) {
    if (is_one_of(prose.word(at), multiple.words)) {
      return Figure{{at, at + 1}, multiple.value, multiple.value / 10, false, Unit::times};
    }
  }
  static constexpr std::array<std::string_view, 4> counts = {"a one", "two", "three", "four"};
  const auto* count =
      std::ranges::find_if(counts, [&](auto words) { return is_one_of(prose.word(at), words); });
  const std::size_t part = count != counts.end() ? at + 1 : at;
  const Number times = count != counts.end() ? static_cast<Number>(count - counts.begin() + 1) : 1;
  if (prose.word(part) != "half" && (part == at || prose.word(part + 1) != "of")) return {};
  for (const Fraction& fraction : fractions) {
    if (!is_one_of(prose.word(part), fraction.words)) continue;
    Figure figure{{at, part + 1}, 100 * times * fraction.value, 2, true, Unit::percent};
    if (is_one_of(prose.word(part + 1), "as")) {
      figure = {{at, part + 1}, times * fraction.value, 0.05, false, Unit::times};
    }
    return figure;
  }
  return std::nullopt;
}

// Sets the step from the digits as typed: "1.20M" is good to 10,000.
void set_precision(Figure& figure, const std::string& typed) {
  const std::size_t first = typed.find_first_of(digits);
  if (first == std::string::npos) {
    figure.scaled = std::fabs(figure.value) >= 1000 && std::fmod(figure.value, 1000) == 0;
    if (figure.value != std::floor(figure.value)) figure.step = 0.1;
    while (figure.scaled && std::fmod(figure.value, figure.step * 10) == 0) figure.step *= 10;
    return;
  }
  std::string number = typed.substr(first, typed.find_last_of(digits) + 1 - first);
  std::erase(number, ',');
  if (first > 0 && typed[first - 1] == '.') number.insert(0, "0.");
  const Number mantissa = std::strtold(number.c_str(), nullptr);
  const Number scale = mantissa > 0 ? std::round(std::fabs(figure.value) / mantissa) : 1;
  const std::size_t point = std::min(number.find('.'), number.size() - 1);
  figure.step = std::max<Number>(scale, 1) / std::pow(10.0L, number.size() - 1 - point);
  figure.scaled = scale > 1;
}

Figure figure_of(const Prose& prose, const text::NumberSpan& span) {
  Figure figure{{span.begin, span.end}, std::strtold(span.value.c_str(), nullptr)};
  const std::string typed = prose.typed(figure);
  set_precision(figure, typed);
  figure.currency = span.currency;
  figure.dollar_sign = span.currency == "USD" && typed.find("US") == std::string::npos;
  const std::string& next = prose.word(span.end);
  if (span.ordinal) {
    figure.unit = Unit::rank;
  } else if (is_one_of(next, "percentage points pp")) {
    figure.unit = Unit::points;
  } else if (span.percent) {
    figure.unit = Unit::percent;
  } else if (is_one_of(next, "x × fold") ||
             (next == "times" &&
              prose.holds({span.end + 1, span.end + 2}, "as the that more higher larger what"))) {
    figure.unit = Unit::times;
  }
  if (figure.unit == Unit::points || figure.unit == Unit::times) ++figure.end;
  if (next == "percentage" && is_one_of(prose.word(figure.end), "point points")) ++figure.end;
  return figure;
}

// Words that only look like numbers: "the top one", "the first".
bool is_idiom(const Prose& prose, const Figure& figure) {
  if (figure.end != figure.begin + 1) return false;
  const std::string& word = prose.word(figure.begin);
  const std::string& before = prose.word(figure.begin - 1);
  if (word == "first") return !is_one_of(before, "ranked ranks came comes placed is was");
  return word == "one" && (is_one_of(prose.word(figure.end), "of another") ||
                           is_one_of(before, "the this that no each every top last next") ||
                           before.ends_with("est"));
}

void add_hedge(const Prose& prose, Figure& figure) {
  const std::string& before = prose.word(figure.begin - 1);
  const std::string pair = prose.word(figure.begin - 2) + "_" + before;
  const bool more_than = is_one_of(pair, "more_than greater_than at_least");
  const bool less_than = is_one_of(pair, "less_than fewer_than at_most");
  const bool close_to = pair == "close_to";
  const std::size_t length = more_than || less_than || close_to ? 2 : 1;
  if (close_to || is_one_of(before, "about around roughly approximately ~")) {
    figure.hedge = Hedge::about;
  } else if (more_than || is_one_of(before, "over above exceeding exceeded")) {
    figure.hedge = Hedge::above;
  } else if (less_than || is_one_of(before, "nearly almost under below")) {
    figure.hedge = Hedge::below;
  } else {
    return;
  }
  figure.begin -= length;
  if (is_one_of(prose.word(figure.begin - 1), "just slightly")) --figure.begin;
}

// A number of the query's own, in the company that it keeps there: "top 5", "route 66".
bool repeats_scope(const Prose& prose, std::size_t token, const Text& scope) {
  const std::string& word = prose.word(token);
  const bool is_number = word.find_first_of(digits) == 0;
  for (std::size_t at = 0; at < scope.tokens.size(); ++at) {
    if (scope.word(at) != word) continue;
    const auto shares = [&](const std::string& here, const std::string& there) {
      return here == there && here.size() > 2 && !is_one_of(here, "and was the for with");
    };
    if (!is_number || shares(prose.word(token - 1), scope.word(at - 1))) return true;
  }
  return false;
}

// A bound of the query's own, said as a bound: "orders over $100".
bool is_scope_bound(const Prose& prose, const Figure& figure, const Text& scope) {
  if (is_one_of(prose.word(figure.begin - 1), "was were is are totalled totaled reached")) {
    return false;
  }
  Hedge side = figure.hedge;
  if (prose.word(figure.end) == "or") {
    side = is_one_of(prose.word(figure.end + 1), "less fewer") ? Hedge::below : Hedge::above;
  }
  if (side != Hedge::above && side != Hedge::below) return false;
  return std::ranges::any_of(text::find_numbers(scope.tokens), [&](const text::NumberSpan& span) {
    const Number bound = std::strtold(span.value.c_str(), nullptr);
    const Stretch before{span.begin - std::min<std::size_t>(span.begin, 2), span.begin};
    return std::fabs(bound * (figure.unit == Unit::percent && !span.percent ? 100 : 1) -
                     figure.value) < 1e-9 &&
           scope.holds(before, side == Hedge::above ? "> >= more over above least greater"
                                                    : "< <= less fewer under below most");
  });
}

}  // namespace

bool Figure::says(Number actual) const {
  const Number gap = std::fabs(actual - value);
  const Number size = std::fabs(actual);
  const Number half_step = step / 2 * (1 + 1e-9L);
  const Number excess = size - std::fabs(value);
  if (hedge == Hedge::above || hedge == Hedge::below) {
    const bool right_side = hedge == Hedge::above ? excess >= 0 : excess <= 0;
    return right_side && gap <= std::max(half_step, max_bound_gap * size);
  }
  if (hedge == Hedge::none) return gap <= half_step && (!scaled || gap <= max_rounding * size);
  // Only "about" makes trailing zeros a rounding.
  Number coarse = step;
  for (int i = 0; i < 18 && value != 0 && std::fmod(value, coarse * 10) == 0; ++i) coarse *= 10;
  if (unit == Unit::percent && scaled) coarse = 2 * max_rounding * size;  // "about a third"
  return (gap <= half_step && !scaled) || (gap <= coarse / 2 && gap <= max_rounding * size);
}

std::optional<std::string> find_figures(Prose& prose, const Text& scope) {
  std::vector<text::NumberSpan> spans = text::find_numbers(prose.tokens);
  std::ranges::stable_sort(spans, std::greater(), &text::NumberSpan::end);
  for (std::size_t at = 0; at < prose.tokens.size(); ++at) {
    const std::string word = prose.word(at);
    const bool has_digit = word.find_first_of(digits) != std::string::npos;
    const auto span = std::ranges::find_if(spans, [&](const text::NumberSpan& candidate) {
      return candidate.begin == at && prose.is_free({at, candidate.end});
    });
    std::optional<Figure> figure = proportion_at(prose, at);
    if (!figure && span != spans.end()) figure = figure_of(prose, *span);
    if (has_digit && (!figure || figure->end == at + 1) && repeats_scope(prose, at, scope))
      continue;
    if (!figure) {
      if (!has_digit && !is_one_of(word, vague_amounts)) continue;
      return in_quotes(prose.typed({at, at + 1})) + " is not a figure that can be checked";
    }
    if (is_idiom(prose, *figure)) continue;
    add_hedge(prose, *figure);
    if (!is_scope_bound(prose, *figure, scope)) prose.figures.push_back(*figure);
    prose.take(*figure);
  }
  return std::nullopt;
}

}  // namespace dst::model::grounding
