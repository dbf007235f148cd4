#include "calendar/instant.h"

#include <algorithm>
#include <array>
#include <cstdio>

#include "calendar/calendar.h"

namespace dst::calendar {
namespace {

using namespace std::chrono;

// Each method takes what it names from the front of the text.
class Cursor {
 public:
  explicit Cursor(std::string_view text) : rest_(text) {}

  [[nodiscard]] bool at_end() const { return rest_.empty(); }
  [[nodiscard]] bool at_digit() const { return !at_end() && rest_[0] >= '0' && rest_[0] <= '9'; }

  bool one_of(std::string_view characters) {
    if (at_end() || characters.find(rest_[0]) == std::string_view::npos) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::optional<int> digits(int count) {
    int value = 0;
    for (; count > 0; --count) {
      if (!at_digit()) return std::nullopt;
      value = value * 10 + (rest_[0] - '0');
      rest_.remove_prefix(1);
    }
    return value;
  }

 private:
  std::string_view rest_;
};

std::optional<sys_days> read_date(Cursor& cursor) {
  const std::optional<int> year = cursor.digits(4);
  const bool dashed = cursor.one_of("-");
  const std::optional<int> month = cursor.digits(2);
  if (cursor.one_of("-") != dashed) return std::nullopt;
  const std::optional<int> day = cursor.digits(2);
  if (!year || !month || !day || *year == 0) return std::nullopt;
  return make_date(*year, *month, *day);
}

std::optional<microseconds> read_fraction(Cursor& cursor) {
  if (!cursor.one_of(".,")) return 0us;
  if (!cursor.at_digit()) return std::nullopt;
  microseconds fraction = 0us;
  for (microseconds place = 100ms; cursor.at_digit(); place /= 10) {
    fraction += cursor.digits(1).value_or(0) * place;
  }
  return fraction;
}

// hh, hh:mm or hh:mm:ss.fff, with or without the colons.
std::optional<microseconds> read_clock(Cursor& cursor) {
  const std::optional<int> hour = cursor.digits(2);
  if (!hour) return std::nullopt;
  microseconds time = hours(*hour);
  for (const seconds unit : {60s, 1s}) {
    if (!cursor.one_of(":") && !cursor.at_digit()) return time;
    const std::optional<int> count = cursor.digits(2);
    if (!count || *count > 59) return std::nullopt;
    time += *count * unit;
  }
  const std::optional<microseconds> fraction = read_fraction(cursor);
  return fraction ? std::optional(time + *fraction) : std::nullopt;
}

std::optional<microseconds> read_offset(Cursor& cursor) {
  if (cursor.at_end() || cursor.one_of("Zz")) return 0us;
  const bool west = cursor.one_of("-");
  if (!west && !cursor.one_of("+")) return std::nullopt;
  const std::optional<microseconds> offset = read_clock(cursor);
  if (!offset || *offset >= 24h) return std::nullopt;
  return west ? -*offset : *offset;
}

}  // namespace

std::optional<Instant> parse_instant(std::string_view text) {
  Cursor cursor(text);
  const std::optional<sys_days> date = read_date(cursor);
  if (!date || cursor.at_end()) return date;
  if (!cursor.one_of("Tt ")) return std::nullopt;
  const std::optional<microseconds> time = read_clock(cursor);
  const std::optional<microseconds> offset = read_offset(cursor);
  if (!time || *time > 24h || !offset || !cursor.at_end()) return std::nullopt;
  return *date + *time - *offset;
}

std::string to_iso(Instant instant) {
  const sys_days day = floor<days>(instant);
  const year_month_day date(day);
  const hh_mm_ss time(floor<seconds>(instant - day));
  std::array<char, 64> text{};
  std::snprintf(text.data(), text.size(), "%04d-%02u-%02uT%02d:%02d:%02dZ",
                static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                static_cast<unsigned>(date.day()), static_cast<int>(time.hours().count()),
                static_cast<int>(time.minutes().count()), static_cast<int>(time.seconds().count()));
  return text.data();
}

std::string to_words(Instant instant) {
  std::string text = to_iso(instant);
  text[text.find('T')] = ' ';
  return text.substr(0, text.rfind(':')) + " UTC";
}

std::string to_words(Hours age) {
  const auto tenths = round<duration<long long, std::ratio<360>>>(std::max(age, Hours(0))).count();
  const std::string decimal = tenths % 10 == 0 ? "" : "." + std::to_string(tenths % 10);
  return std::to_string(tenths / 10) + decimal + "h";
}

}  // namespace dst::calendar
