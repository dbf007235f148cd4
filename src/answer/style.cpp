#include "answer/style.h"

#include <array>
#include <chrono>
#include <cmath>
#include <string_view>

#include "base/parse.h"
#include "language/en/prose/labels.h"
#include "text/format.h"
#include "text/words.h"

namespace dst::answer {
namespace {

using Format = lens::Metric::Format;
using calendar::Grain;

// A number that names something, and so is neither formatted nor drawn.
bool is_identifier(const Column& column) {
  const std::string words = ' ' + text::name_words(column.name);
  for (const char* last : {" id", " key", " code", " year", " quarter", " month", " week"}) {
    if (words.ends_with(last)) return column.type == Type::integer || words == last;
  }
  return false;
}

std::string display_figure(const std::string& figure, const Style& style) {
  if (style.format == Format::percent) return text::format_percent(figure);
  // Cents are not euros, whatever the currency.
  if (style.format == Format::number || !style.unit.empty()) {
    std::string number = text::format_number(figure);
    if (style.unit.empty()) return number;
    return number + ' ' + (number == "1" ? text::singular(style.unit) : style.unit);
  }
  if (style.currency_sign || style.currency.empty()) {
    return text::format_money(figure, style.currency);
  }
  return style.currency + ' ' + text::format_money(figure, "");
}

// "FY2025", "Q1 FY2025"
std::string display_fiscal(calendar::Date start, const Style& style) {
  const calendar::Calendar& rules = style.fiscal.value();
  std::string year = "FY" + std::to_string(rules.fiscal_year_name(start).value());
  if (style.grain == Grain::fiscal_year) return year;
  return 'Q' + std::to_string(rules.fiscal_quarter_number(start).value()) + ' ' + year;
}

std::string display_bucket(const std::string& cell, Grain bucket) {
  constexpr std::array weekdays{"Monday", "Tuesday",  "Wednesday", "Thursday",
                                "Friday", "Saturday", "Sunday"};
  if (const auto number = parse_number<std::size_t>(cell)) {
    if (bucket == Grain::day_of_week && *number - 1 < weekdays.size())
      return weekdays.at(*number - 1);
    if (bucket == Grain::hour_of_day) return (*number < 10 ? "0" : "") + cell + ":00";
    if (bucket == Grain::month_of_year && *number - 1 < en::month_names.size())
      return en::month_names.at(*number - 1);
    if (bucket == Grain::quarter_of_year) return 'Q' + cell;
  }
  const auto date = date_of(cell);
  if (!date) return cell;
  const unsigned month = static_cast<unsigned>(std::chrono::year_month_day(*date).month()) - 1;
  std::string year = cell.substr(0, 4);
  if (bucket == Grain::year) return year;
  if (bucket == Grain::quarter) return 'Q' + std::to_string(month / 3 + 1) + ' ' + year;
  if (bucket == Grain::month) return en::month_names.at(month) + (' ' + year);
  return cell;
}

// Only a division gives so many decimals.
bool is_endless(const std::string& value, Type type) {
  constexpr std::size_t max_decimals = 10;
  const std::size_t point = value.find('.');
  return type == Type::number && point != std::string::npos && value.size() - point > max_decimals;
}

std::string display_value(std::string value, Type type) {
  if (is_endless(value, type)) return text::format_number(value);
  const std::size_t time = is_time(type) ? value.find('T') : std::string::npos;
  if (time != std::string::npos) value[time] = ' ';
  return value;
}

// A stored value keeps every digit, and has its currency or unit.
std::string display_stored(const std::string& value, const Style& style) {
  if (style.format == Format::number && style.unit.empty()) return display_value(value, style.type);
  if (is_endless(value, style.type)) return display_figure(value, style);
  return en::exact_amount(value,
                          {.format = style.format, .currency = style.currency, .unit = style.unit},
                          style.currency_sign);
}

}  // namespace

std::vector<Style> styles_of(const lens::Lens& lens, const query::Query& query,
                             const sql::Statement& statement, const std::vector<Column>& columns) {
  std::vector<Style> styles(columns.size());
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const query::Output& output = statement.columns.at(i);
    Style& style = styles[i];
    if (output.role == query::Output::Role::group) {
      style.grain = output.grain;
      const bool is_fiscal =
          output.grain == Grain::fiscal_quarter || output.grain == Grain::fiscal_year;
      if (is_fiscal && !lens.calendar_table) style.fiscal = lens.calendar;
      if (is_time(columns[i].type)) style.role = Style::Role::time;
      if (is_numeric(columns[i].type)) {
        const query::Output look =
            query::figure_outputs(lens, {.figures = {query.keys.at(output.index).value}}).front();
        style.format = look.format;
        style.currency = look.currency;
        style.unit = look.unit;
      }
    } else if (output.role == query::Output::Role::stale) {
      style.role = Style::Role::stale;
    } else {
      style = {Style::Role::figure, Grain::none, output.role, output.format, output.currency};
      style.unit = output.unit;
      style.period = output.period;
    }
    style.type = columns[i].type;
  }
  return styles;
}

std::vector<Style> styles_of(const std::vector<Column>& columns) {
  std::vector<Style> styles(columns.size());
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const Column& column = columns[i];
    styles[i].type = column.type;
    if (is_time(column.type)) styles[i].role = Style::Role::time;
    if (is_numeric(column.type) && !is_identifier(column)) styles[i].role = Style::Role::figure;
  }
  return styles;
}

std::vector<std::size_t> columns_with(const std::vector<Style>& styles, Style::Role role) {
  std::vector<std::size_t> columns;
  for (std::size_t i = 0; i < styles.size(); ++i) {
    if (styles[i].role == role) columns.push_back(i);
  }
  return columns;
}

std::string display(const Cell& cell, const Style& style) {
  if (style.role != Style::Role::figure) {
    if (!cell) return "(none)";
    if (const auto start = style.fiscal ? date_of(cell) : std::nullopt)
      return display_fiscal(*start, style);
    return style.grain < Grain::day ? display_stored(*cell, style)
                                    : display_bucket(*cell, style.grain);
  }
  if (!cell) return "none";
  return magnitude(cell) ? display_figure(*cell, style) : display_value(*cell, style.type);
}

std::optional<double> magnitude(const Cell& cell) {
  const auto number = cell ? parse_number<double>(*cell) : std::nullopt;
  return number && std::isfinite(*number) ? number : std::nullopt;
}

bool same_figure(const Cell& left, const Cell& right) {
  const auto digits = [](std::string_view number) {
    if (number.find('.') == std::string_view::npos || number.find('e') != std::string_view::npos) {
      return number;
    }
    number = number.substr(0, number.find_last_not_of('0') + 1);
    return number.substr(0, number.find_last_not_of('.') + 1);
  };
  return left && right && digits(*left) == digits(*right);
}

std::optional<calendar::Date> date_of(const Cell& cell) {
  if (!cell || cell->size() < 10 || (*cell)[4] != '-' || cell->ends_with("BC")) return std::nullopt;
  const std::string_view iso = *cell;
  const auto year = parse_number<int>(iso.substr(0, 4));
  const auto month = parse_number<int>(iso.substr(5, 2));
  const auto day = parse_number<int>(iso.substr(8, 2));
  if (!year || !month || !day) return std::nullopt;
  const std::chrono::year_month_day date = std::chrono::year(*year) / *month / *day;
  return date.ok() ? std::optional<calendar::Date>(date) : std::nullopt;
}

}  // namespace dst::answer
