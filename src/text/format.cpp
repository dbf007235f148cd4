#include "text/format.h"

#include <unicode/uchar.h>
#include <unicode/ucurr.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <map>
#include <optional>

#include "text/decimal.h"
#include "text/unicode.h"

namespace dst::text {
namespace {

std::string with_separators(std::string number) {
  const std::size_t first_digit = number.starts_with('-') ? 1 : 0;
  for (std::size_t at = std::min(number.find('.'), number.size()); at > first_digit + 3;) {
    at -= 3;
    number.insert(at, 1, ',');
  }
  return number;
}

// To `decimals`, or to as many more as it takes to keep `significant` digits.
Decimal rounded_visibly(const Decimal& number, int decimals, int significant) {
  return number.rounded(std::max(decimals, significant - number.magnitude()));
}

struct Currency {
  std::string prefix;
  int decimals = 2;
};

Currency look_up_currency(std::string_view code) {
  icu::UnicodeString name = icu::UnicodeString::fromUTF8(code);
  if (name.length() != 3) return {code.empty() ? "" : std::string(code) + ' '};
  UErrorCode status = U_ZERO_ERROR;
  int32_t length = 0;
  const UChar* iso = name.getTerminatedBuffer();
  const UChar* found = ucurr_getName(iso, "en", UCURR_SYMBOL_NAME, nullptr, &length, &status);
  const icu::UnicodeString symbol(found, length);
  Currency currency{"", ucurr_getDefaultFractionDigits(iso, &status)};
  symbol.toUTF8String(currency.prefix);
  if (u_isalpha(symbol.char32At(length - 1)) != 0) currency.prefix += ' ';
  return currency;
}

const Currency& find_currency(std::string_view code) {
  // The commonest are listed, to spare a first ask the loading of ICU's currency data.
  static std::map<std::string, Currency, std::less<>> known = {
      {"", {""}}, {"USD", {"$"}}, {"EUR", {"€"}}, {"GBP", {"£"}}};
  const auto found = known.find(code);
  if (found != known.end()) return found->second;
  return known.emplace(code, look_up_currency(code)).first->second;
}

std::size_t columns(char32_t character) {
  if (character < 0x80) return 1;
  const auto c = static_cast<UChar32>(character);
  if ((U_GET_GC_MASK(c) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) != 0) return 0;
  const int width = u_getIntPropertyValue(c, UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

}  // namespace

std::string format_number(std::string_view number) {
  const std::optional<Decimal> value = Decimal::parse(number);
  return value ? with_separators(rounded_visibly(*value, 2, 3).text()) : std::string(number);
}

std::string format_fixed(std::string_view number, int decimals) {
  const std::optional<Decimal> value = Decimal::parse(number);
  return value ? with_separators(value->rounded(decimals).text(decimals)) : std::string(number);
}

std::string format_money(std::string_view number, std::string_view currency) {
  const std::optional<Decimal> value = Decimal::parse(number);
  if (!value) return std::string(number);
  const auto& [prefix, decimals] = find_currency(currency);
  const bool below_smallest_coin = value->magnitude() <= -decimals;
  const Decimal shown =
      rounded_visibly(*value, decimals, below_smallest_coin ? 2 : value->magnitude());
  std::string text = with_separators(shown.text(decimals));
  return text.insert(text.starts_with('-') ? 1 : 0, prefix);
}

std::string format_percent(std::string_view fraction) {
  const std::optional<Decimal> value = Decimal::parse(fraction);
  if (!value) return std::string(fraction);
  const Decimal percent = value->times_ten_to(2);
  const auto is_whole = [](const Decimal& number) {
    return number.text() == "100" || number.text() == "-100";
  };
  Decimal shown = rounded_visibly(percent, 1, 2);
  for (int decimals = 2; is_whole(shown) && !is_whole(percent); ++decimals) {
    shown = percent.rounded(decimals);
  }
  return with_separators(shown.text()) + '%';
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  for (std::size_t at = 0; at < text.size();) {
    const Character c = character_at(text, at);
    width += columns(c.code);
    at = c.end;
  }
  return width;
}

std::string truncate(std::string_view text, std::size_t width) {
  if (display_width(text) <= width) return std::string(text);
  const std::string_view dots = std::string_view("...").substr(0, width);
  std::size_t used = dots.size();
  std::size_t at = 0;
  for (Character c = character_at(text, at); used + columns(c.code) <= width;
       c = character_at(text, at)) {
    used += columns(c.code);
    at = c.end;
  }
  return std::string(text.substr(0, at)).append(dots);
}

}  // namespace dst::text
