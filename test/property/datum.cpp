#include "datum.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <iomanip>
#include <set>
#include <sstream>

#include "support/zone_rules.h"

namespace dst::property {
namespace {

bool is_near(double a, double b) {
  return std::abs(a - b) <= 3e-12 * std::max({1.0, std::abs(a), std::abs(b)});
}

Datum worked_out(double value, bool from_rounded) {
  Datum result = number(value);
  result.rounded = from_rounded || value * 1024 != std::round(value * 1024);
  return result;
}

// From "12:30:05.250+02", or any start of it.
double time_of_day(const std::string& text) {
  const double seconds = text.size() > 6 && text[5] == ':' ? std::stod(text.substr(6)) : 0;
  return std::round(((std::stoi(text) * 60 + std::stoi(text.substr(3))) * 60 + seconds) * 1000);
}

Datum percentile(Data values, double fraction) {
  std::ranges::sort(values);
  const auto count = static_cast<double>(values.size());
  if (values.front().kind != Datum::Kind::number) {
    return values[static_cast<std::size_t>(std::max(1.0, std::ceil(fraction * count))) - 1];
  }
  const double place = fraction * (count - 1);
  const Datum& low = values[static_cast<std::size_t>(std::floor(place))];
  const Datum& high = values[static_cast<std::size_t>(std::ceil(place))];
  return worked_out(std::lerp(low.number, high.number, place - std::floor(place)),
                    low.rounded || high.rounded || worked_out(place, false).rounded);
}

}  // namespace

calendar::Date Datum::day() const {
  return calendar::Date(std::chrono::days(static_cast<int>(std::floor(number / day_length))));
}

std::weak_ordering Datum::operator<=>(const Datum& other) const {
  if (row && other.row) return *row <=> *other.row;
  if (is_null() || other.is_null()) return is_null() <=> other.is_null();
  if (kind == Kind::text) return text.compare(other.text) <=> 0;
  if (number == other.number || (kind == Kind::number && is_near(number, other.number))) {
    return std::weak_ordering::equivalent;
  }
  return number < other.number ? std::weak_ordering::less : std::weak_ordering::greater;
}

Datum number(double value) { return {Datum::Kind::number, value}; }

Datum date(calendar::Date day) {
  return {Datum::Kind::date, static_cast<double>(day.time_since_epoch().count()) * day_length};
}

Datum parse(const std::string& text, Datum::Kind kind, const std::string& zone) {
  if (kind == Datum::Kind::number) return worked_out(std::stod(text), false);
  if (kind != Datum::Kind::date && kind != Datum::Kind::time) return {Datum::Kind::text, 0, text};
  Datum time = date(calendar::read_iso_date(text).value());
  if (text.size() == 10) return time;
  time.kind = Datum::Kind::time;
  time.number += time_of_day(text.substr(11));
  if (const auto sign = text.find_first_of("+-", 11); sign != std::string::npos) {
    time.number -= std::stoi(text.substr(sign)) * 3'600'000.0;
    time.instant = time.number;
    const std::chrono::sys_seconds instant{std::chrono::seconds(std::lround(time.number) / 1000)};
    time.number += static_cast<double>(test::system_utc_offset(zone, instant).count()) * 1000;
  }
  return time;
}

std::string print(const Datum& datum) {
  if (datum.kind == Datum::Kind::null) return "NULL";
  if (datum.kind == Datum::Kind::text) return datum.text;
  std::ostringstream out;
  if (datum.kind == Datum::Kind::number) {
    out << std::setprecision(15) << datum.number;
    return out.str();
  }
  out << calendar::iso_date(datum.day());
  if (datum.kind == Datum::Kind::time) {
    const long ms = std::lround(datum.number - date(datum.day()).number);
    out << std::setfill('0') << ' ' << std::setw(2) << ms / 3'600'000 << ':' << std::setw(2)
        << ms / 60'000 % 60 << ':' << std::setw(2) << ms / 1000 % 60 << '.' << std::setw(3)
        << ms % 1000;
  }
  return out.str();
}

std::weak_ordering decide(const Datum& a, const Datum& b) {
  const std::weak_ordering order = a.row || b.row ? a.shown() <=> b.shown() : a <=> b;
  if (order == 0 && (a.rounded || b.rounded) && &a != &b) ++close_calls;
  return order;
}

bool passes(const Datum& left, query::Comparison op, const Datum& right) {
  using enum query::Comparison;
  if (left.kind == Datum::Kind::null || right.kind == Datum::Kind::null) return false;
  const std::weak_ordering order = decide(left, right);
  if (order == 0) return op == equal || op == at_most || op == at_least;
  return order < 0 ? op == less || op == at_most : op == greater || op == at_least;
}

Datum calculate(query::Arithmetic::Operator op, const Datum& left, const Datum& right) {
  using enum query::Arithmetic::Operator;
  if (op == otherwise) return left.is_null() ? right : left;
  if (left.is_null() || right.is_null()) return {};
  const bool rounded = left.rounded || right.rounded;
  const double difference = left == right ? 0 : left.number - right.number;
  if (op == add) return worked_out(left.number + right.number, rounded);
  if (op == subtract) return worked_out(difference, rounded);
  if (op == multiply) return worked_out(left.number * right.number, rounded);
  if (decide(right, number(0)) == 0) return {};
  return worked_out(op == growth ? difference / std::abs(right.number) : left.number / right.number,
                    rounded);
}

Datum duration(const Datum& from, const Datum& to, query::Duration::Unit unit) {
  constexpr std::array<double, 7> seconds = {
      1, 60, 3600, 86'400, 7 * 86'400, 365.25 * 86'400 / 12, 365.25 * 86'400};
  if (from.is_null() || to.is_null()) return {};
  const bool has_passed = unit <= query::Duration::Unit::hour && from.instant && to.instant;
  return worked_out((has_passed ? *to.instant - *from.instant : to.number - from.number) / 1000 /
                        seconds.at(static_cast<std::size_t>(unit)),
                    false);
}

Datum aggregate(query::Function function, Data values, double fraction) {
  using query::Function;
  std::erase_if(values, [](const Datum& value) { return value.is_null(); });
  const Datum count = number(static_cast<double>(values.size()));
  if (function == Function::count) return number(count.number);
  if (function == Function::count_distinct) {
    if (std::ranges::any_of(values, &Datum::rounded)) ++close_calls;
    return number(static_cast<double>(std::set(values.begin(), values.end()).size()));
  }
  if (values.empty()) return {};
  if (function == Function::minimum) return std::ranges::min(values);
  if (function == Function::maximum) return std::ranges::max(values);
  if (function == Function::percentile) return percentile(std::move(values), fraction);
  Datum sum = number(0);
  for (const Datum& value : values) {
    sum.number += value.number;
    sum.rounded = sum.rounded || value.rounded;
  }
  if (function == Function::sum) return sum;
  return calculate(query::Arithmetic::Operator::divide, sum, count);
}

}  // namespace dst::property
