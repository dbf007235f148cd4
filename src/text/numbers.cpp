#include "text/numbers.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "base/error.h"
#include "text/decimal.h"
#include "text/unicode.h"
#include "text/word_list.h"

namespace dst::text {
namespace {

struct NumberWord {
  std::string_view cardinal;
  std::string_view ordinal;
  int value;
};

// ICU's spell-out parser would do, but it takes longer to load than a whole first ask may.
constexpr NumberWord number_words[] = {
    {"zero", "zeroth", 0},
    {"one", "first", 1},
    {"two", "second", 2},
    {"three", "third", 3},
    {"four", "fourth", 4},
    {"five", "fifth", 5},
    {"six", "sixth", 6},
    {"seven", "seventh", 7},
    {"eight", "eighth", 8},
    {"nine", "ninth", 9},
    {"ten", "tenth", 10},
    {"eleven", "eleventh", 11},
    {"twelve", "twelfth", 12},
    {"thirteen", "thirteenth", 13},
    {"fourteen", "fourteenth", 14},
    {"fifteen", "fifteenth", 15},
    {"sixteen", "sixteenth", 16},
    {"seventeen", "seventeenth", 17},
    {"eighteen", "eighteenth", 18},
    {"nineteen", "nineteenth", 19},
    {"twenty", "twentieth", 20},
    {"thirty", "thirtieth", 30},
    {"forty", "fortieth", 40},
    {"fifty", "fiftieth", 50},
    {"sixty", "sixtieth", 60},
    {"seventy", "seventieth", 70},
    {"eighty", "eightieth", 80},
    {"ninety", "ninetieth", 90},
};

struct Scale {
  std::string_view words;
  std::string_view suffixes;  // Only when written against the digits.
  int exponent;
};

constexpr Scale scales[] = {
    {"hundred", "", 2},        {"thousand", "k", 3},   {"million", "m mm mn", 6},
    {"billion bn", "b bn", 9}, {"trillion", "tn", 12},
};

constexpr std::pair<std::string_view, std::string_view> currencies[] = {
    {"USD", "$ usd dollar dollars bucks"},
    {"EUR", "€ eur euro euros"},
    {"GBP", "£ gbp pound pounds"},
    {"JPY", "¥ jpy yen"},
    {"INR", "₹ inr rupee rupees"},
    {"CNY", "cny rmb yuan"},
    {"KRW", "₩ krw"},
    {"CHF", "chf"},
    {"CAD", "cad"},
    {"AUD", "aud"},
    {"NZD", "nzd"},
    {"SEK", "sek"},
    {"NOK", "nok"},
    {"DKK", "dkk"},
    {"PLN", "pln"},
    {"CZK", "czk"},
    {"HUF", "huf"},
    {"BRL", "brl"},
    {"MXN", "mxn"},
    {"ZAR", "zar"},
    {"SGD", "sgd"},
    {"HKD", "hkd"},
    {"AED", "aed"},
};

std::string currency_of(std::string_view word) {
  for (const auto& [code, words] : currencies) {
    if (is_one_of(word, words)) return std::string(code);
  }
  return {};
}

int exponent_of(std::string_view word, std::string_view Scale::*spellings = &Scale::words) {
  for (const Scale& scale : scales) {
    if (is_one_of(word, scale.*spellings)) return scale.exponent;
  }
  return 0;
}

std::string scaled(const std::string& number, int exponent) {
  const std::optional<Decimal> decimal = Decimal::parse(number);
  return decimal ? decimal->times_ten_to(exponent).text() : number;
}

// Of two numbers with no sign.
bool is_less(std::string_view a, std::string_view b) {
  const auto key = [](std::string_view number) {
    number.remove_prefix(std::min(number.size(), number.find_first_not_of('0')));
    return std::pair(std::min(number.size(), number.find('.')), number);
  };
  return key(a) < key(b);
}

// A number in words, part read.
struct Spelled {
  std::int64_t value = 0;
  std::size_t end = 0;
  bool ordinal = false;
};

class Finder {
 public:
  explicit Finder(std::span<const Token> tokens) : tokens_(tokens) {}

  std::vector<NumberSpan> run() && {
    std::vector<NumberSpan> numbers;
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
      check_interrupts();
      std::optional<NumberSpan> number = starts_with_digit(at) ? in_digits(at) : in_words(at);
      if (!number) continue;
      at = number->end - 1;  // "five" is not a number of its own in "twenty-five".
      if (!numbers.empty()) share_scale(numbers.back(), *number);
      numbers.push_back(std::move(*number));
    }
    for (const NumberSpan& number : numbers) add_with_units(with_sign(number));
    return std::move(found_);
  }

 private:
  // Empty outside the tokens, also where an index has wrapped below zero.
  [[nodiscard]] std::string_view word(std::size_t at) const {
    if (at >= tokens_.size() || tokens_[at].kind == Token::Kind::quoted) return {};
    return tokens_[at].text;
  }

  [[nodiscard]] bool touches_previous(std::size_t at) const {
    return at > 0 && at < tokens_.size() && tokens_[at - 1].end == tokens_[at].begin;
  }

  [[nodiscard]] bool starts_with_digit(std::size_t at) const {
    return !word(at).empty() && (is_digit(word(at)[0]) || tokens_[at].kind == Token::Kind::number);
  }

  // Whether the mark makes one thing of the digits around it: "1,5", "1/2", "10:30", "1.2.3".
  [[nodiscard]] bool joins_digits(std::size_t mark) const {
    if (!touches_previous(mark) || !touches_previous(mark + 1) || !starts_with_digit(mark - 1) ||
        !starts_with_digit(mark + 1)) {
      return false;
    }
    const bool list = word(mark - 1).size() > 3 && word(mark + 1).size() > 3;
    return is_one_of(word(mark), ". / :") || (word(mark) == "," && !list);
  }

  [[nodiscard]] std::optional<NumberSpan> in_digits(std::size_t at) const {
    if (joins_digits(at - 1) || joins_digits(at + 1)) return std::nullopt;
    const std::string_view typed = word(at);
    NumberSpan number{at, at + 1,
                      std::string(typed.substr(0, typed.find_first_not_of("0123456789.,")))};
    std::string_view suffix = typed.substr(number.value.size());
    std::erase(number.value, ',');
    if (number.value.starts_with('.')) number.value.insert(0, "0");

    if (suffix.empty() && touches_previous(at + 1) &&
        exponent_of(word(at + 1), &Scale::suffixes) != 0) {
      suffix = word(number.end++);
    }
    if (is_one_of(suffix, "st nd rd th")) {
      number.ordinal = true;
    } else if (const int exponent = exponent_of(suffix, &Scale::suffixes)) {
      number.value = scaled(number.value, exponent);
    } else if (!suffix.empty()) {
      return std::nullopt;
    } else if (const int named = exponent_of(word(number.end))) {
      number.value = scaled(number.value, named);
      ++number.end;
    }
    return number;
  }

  [[nodiscard]] std::optional<Spelled> one_word(std::size_t at) const {
    for (const NumberWord& known : number_words) {
      if (word(at) == known.cardinal || word(at) == known.ordinal) {
        return Spelled{known.value, at + 1, word(at) == known.ordinal};
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Spelled> below_hundred(std::size_t at) const {
    if (word(at) == "a" && exponent_of(word(at + 1)) != 0) return Spelled{1, at + 1};
    const std::optional<Spelled> tens = one_word(at);
    if (!tens || tens->value < 20 || tens->ordinal) return tens;
    std::optional<Spelled> units = one_word(word(at + 1) == "-" ? at + 2 : at + 1);
    if (!units || units->value < 1 || units->value > 9) return tens;
    units->value += tens->value;
    return units;
  }

  // "two thousand and five" under scales[2]: each scale takes what smaller ones have made.
  [[nodiscard]] std::optional<Spelled> below_scale(std::size_t at, std::size_t limit) const {
    if (limit == 0) return below_hundred(at);
    const int exponent = scales[limit - 1].exponent;
    std::optional<Spelled> number = below_scale(at, limit - 1);
    if (!number || number->ordinal || exponent_of(word(number->end)) != exponent) return number;
    if (number->value > 9999) return std::nullopt;
    for (int i = 0; i < exponent; ++i) number->value *= 10;
    ++number->end;

    const bool joined = word(number->end) == "and";
    const std::optional<Spelled> rest = below_scale(number->end + (joined ? 1 : 0), limit - 1);
    // In "between one hundred and two hundred" the second is a number of its own.
    if (!rest || exponent_of(word(rest->end)) == exponent || (joined && rest->value > 99)) {
      return number;
    }
    return Spelled{number->value + rest->value, rest->end, rest->ordinal};
  }

  [[nodiscard]] std::optional<NumberSpan> in_words(std::size_t at) const {
    if (word(at) == "a" && word(at + 1) == "dozen") return NumberSpan{at, at + 2, "12"};
    if (word(at) == "half" && word(at + 1) == "a" && exponent_of(word(at + 2)) != 0) {
      return NumberSpan{at, at + 3, scaled("0.5", exponent_of(word(at + 2)))};
    }
    if (word(at) == "hundred") return NumberSpan{at, at + 1, "100"};
    const std::optional<Spelled> spelled = below_scale(at, std::size(scales));
    if (!spelled) return std::nullopt;
    return NumberSpan{at, spelled->end, std::to_string(spelled->value),
                      "", false,        spelled->ordinal};
  }

  // Of the scale that the number ends in, or 0.
  [[nodiscard]] int last_exponent(const NumberSpan& number) const {
    std::string_view last = word(number.end - 1);
    last.remove_prefix(std::min(last.size(), last.find_first_not_of("0123456789.,")));
    return std::max(exponent_of(last), exponent_of(last, &Scale::suffixes));
  }

  [[nodiscard]] bool is_range(const NumberSpan& low, const NumberSpan& high) const {
    const auto before = [&](const NumberSpan& number) {
      return number.begin - (currency_of(word(number.begin - 1)).empty() ? 1 : 2);
    };
    if (low.ordinal || high.ordinal || before(high) != low.end) return false;
    return is_one_of(word(low.end), "to -") ||
           (word(low.end) == "and" && word(before(low)) == "between");
  }

  // "Between 1 and 3 million" starts at a million, but "between 500 and 3 million" at 500.
  void share_scale(NumberSpan& low, const NumberSpan& high) const {
    const int exponent = last_exponent(high);
    if (exponent < 3 || last_exponent(low) >= 3 || !is_range(low, high)) return;
    std::string shared = scaled(low.value, exponent);
    if (is_less(shared, high.value)) low.value = std::move(shared);
  }

  // A hyphen after a word or a number is no sign: "top-5", "5-10".
  [[nodiscard]] bool is_minus(std::size_t at) const {
    if (word(at) == "negative") return true;
    if (word(at) == "minus") return !starts_with_digit(at - 1);
    return word(at) == "-" && touches_previous(at + 1) &&
           (!touches_previous(at) || tokens_[at - 1].kind == Token::Kind::symbol) &&
           !(touches_previous(at) && is_one_of(word(at - 1), "% -"));
  }

  // A sign or a code; a currency's name only follows.
  [[nodiscard]] std::string currency_before(std::size_t at) const {
    const bool ends_another_number = starts_with_digit(at - 2) && !touches_previous(at);
    return word(at - 1).size() <= 3 && !ends_another_number ? currency_of(word(at - 1)) : "";
  }

  // A signed number is never also given without its sign.
  [[nodiscard]] NumberSpan with_sign(NumberSpan number) const {
    if (number.ordinal) return number;
    const std::string currency = currency_of(word(number.begin - 1));
    if (!currency.empty() && is_minus(number.begin - 2)) {
      number.currency = currency;
      --number.begin;
    }
    if (is_minus(number.begin - 1)) {
      number.value.insert(0, "-");
      --number.begin;
    }
    return number;
  }

  void add_with_units(const NumberSpan& number) {
    found_.push_back(number);
    if (number.ordinal || !number.currency.empty()) return;
    const auto [begin, end] = std::pair(number.begin, number.end);
    if (const std::string currency = currency_before(begin); !currency.empty()) {
      found_.push_back({begin - 1, end, number.value, currency});
    }
    if (const std::string currency = currency_of(word(end));
        !currency.empty() && !(touches_previous(end + 1) && starts_with_digit(end + 1))) {
      found_.push_back({begin, end + 1, number.value, currency});
    }
    if (is_one_of(word(end), "% percent pct")) {
      found_.push_back({begin, end + 1, number.value, "", true});
    } else if (word(end) == "per" && word(end + 1) == "cent") {
      found_.push_back({begin, end + 2, number.value, "", true});
    }
  }

  std::span<const Token> tokens_;
  std::vector<NumberSpan> found_;
};

}  // namespace

std::vector<NumberSpan> find_numbers(std::span<const Token> tokens) { return Finder(tokens).run(); }

}  // namespace dst::text
