// One value in memory, and the arithmetic and aggregates of such values.
#pragma once

#include <compare>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "query/query.h"

namespace dst::property {

inline constexpr double day_length = 86'400'000;

struct Datum {
  enum class Kind { null, number, text, date, time };

  Kind kind = Kind::null;
  double number = 0;  // Of a date or a time, the milliseconds since 1970 on the lens's clock.
  std::string text;   // A boolean is "true" or "false".
  std::optional<std::size_t> row;  // Of an entity; the rest is then its display.
  bool rounded = false;            // The server may hold other last digits.
  double stored_ahead = 0;         // A time in a zone of its own is shown as it is stored.
  std::optional<double> instant;   // Of a time with an offset, the milliseconds since 1970 in UTC.

  [[nodiscard]] bool is_null() const { return kind == Kind::null && !row; }
  [[nodiscard]] Datum shown() const {
    return {kind, number, text, std::nullopt, rounded, stored_ahead, instant};
  }
  [[nodiscard]] calendar::Date day() const;

  // NULL is last, and equals itself. Numbers that differ only by rounding are equal.
  std::weak_ordering operator<=>(const Datum& other) const;
  bool operator==(const Datum& other) const { return (*this <=> other) == 0; }
};

using Data = std::vector<Datum>;

// How often a result has rested on a tie that the server may break either way.
inline std::size_t close_calls = 0;

Datum number(double value);
Datum date(calendar::Date day);

// A time with an offset is put on the clock of `zone`.
Datum parse(const std::string& text, Datum::Kind kind, const std::string& zone = "UTC");
std::string print(const Datum& datum);

// Of what two values show, where a row's fate hangs on it.
std::weak_ordering decide(const Datum& a, const Datum& b);
bool passes(const Datum& left, query::Comparison op, const Datum& right);

Datum calculate(query::Arithmetic::Operator op, const Datum& left, const Datum& right);
Datum duration(const Datum& from, const Datum& to, query::Duration::Unit unit);

// Passes over NULLs. Neither `first` nor `last`.
Datum aggregate(query::Function function, Data values, double fraction = 0);

}  // namespace dst::property
