#include "language/en/units.h"

#include <array>
#include <charconv>
#include <set>
#include <utility>

#include "base/parse.h"
#include "base/strings.h"
#include "text/tokens.h"
#include "text/word_list.h"
#include "text/words.h"

namespace dst::en {

std::optional<double> seconds_in(std::string_view unit) {
  constexpr std::array<std::pair<std::string_view, double>, 9> units{{{"millisecond", 0.001},
                                                                      {"ms", 0.001},
                                                                      {"second", 1},
                                                                      {"sec", 1},
                                                                      {"minute", 60},
                                                                      {"min", 60},
                                                                      {"hour", 3600},
                                                                      {"day", 86400},
                                                                      {"week", 604800}}};
  for (const auto& [name, seconds] : units) {
    if (name == unit) return seconds;
  }
  return std::nullopt;
}

std::optional<double> scale_of(const std::string& word) {
  const std::string one = text::singular(word);
  if (one == "thousand") return 1e3;
  if (one == "million") return 1e6;
  return one == "billion" ? std::optional(1e9) : std::nullopt;
}

bool is_unit(const std::string& word) {
  return seconds_in(text::singular(word)) || scale_of(word) ||
         text::is_one_of(word,
                         "kg kgs grams lb lbs oz cm mm km meters metres miles ft feet inches mph "
                         "kph kwh usd eur gbp dollars euros");
}

std::optional<std::string> time_unit_of(const lens::Member& member) {
  if (!member.unit.empty()) return text::singular(text::fold(member.unit));
  for (const std::string& said :
       {text::name_words(member.name), join(member.aliases, " "), member.description}) {
    std::set<std::string> units;
    for (const text::Token& token : text::tokenize(said)) {
      const std::string word = text::singular(token.text);
      if (token.text == "min" || !seconds_in(word)) continue;
      units.insert(word == "min"   ? "minute"
                   : word == "sec" ? "second"
                   : word == "ms"  ? "millisecond"
                                   : word);
    }
    if (units.size() == 1) return *units.begin();
  }
  return std::nullopt;
}

std::string scaled(const std::string& number, double factor) {
  if (factor == 1) return number;
  double value = 0;
  std::from_chars(number.data(), number.data() + number.size(), value);
  // Fifteen digits drop the noise of binary arithmetic; the second step drops the exponent.
  std::array<char, 400> digits{};
  char* const limit = digits.data() + digits.size();
  char* end =
      std::to_chars(digits.data(), limit, value * factor, std::chars_format::general, 15).ptr;
  std::from_chars(digits.data(), end, value);
  end = std::to_chars(digits.data(), limit, value, std::chars_format::fixed).ptr;
  return {digits.data(), end};
}

std::optional<int> hour_named(std::string_view text) {
  if (text == "noon" || text == "midday") return 12;
  if (text == "midnight") return 0;
  if (!text.ends_with("am") && !text.ends_with("pm")) return std::nullopt;
  const int hour = parse_number<int>(text.substr(0, text.size() - 2)).value_or(0);
  if (hour < 1 || hour > 12) return std::nullopt;
  return hour % 12 + (text.ends_with("pm") ? 12 : 0);
}

}  // namespace dst::en
