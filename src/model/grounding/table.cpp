#include "model/grounding/table.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/error.h"
#include "base/parse.h"
#include "base/strings.h"
#include "calendar/phrases/periods.h"
#include "text/countries.h"
#include "text/tokens.h"
#include "text/word_list.h"
#include "text/words.h"

namespace dst::model::grounding {
namespace {

constexpr std::size_t max_countries = 300;

// Of an ISO 8601 date or time, or of a year.
std::optional<calendar::Date> parse_date(const std::string& cell) {
  const std::string iso = cell.size() == 4 ? cell + "-01-01" : cell;
  if (iso.size() < 10) return std::nullopt;
  const std::chrono::year_month_day date{
      std::chrono::year(parse_number<int>(iso.substr(0, 4)).value_or(0)),
      std::chrono::month(parse_number<unsigned>(iso.substr(5, 2)).value_or(0)),
      std::chrono::day(parse_number<unsigned>(iso.substr(8, 2)).value_or(0))};
  return date.ok() ? std::optional<calendar::Date>(date) : std::nullopt;
}

class ColumnName {
 public:
  explicit ColumnName(const std::string& name) : words_(split(text::name_words(name), ' ')) {}

  [[nodiscard]] bool holds(std::string_view list) const {
    return std::ranges::any_of(words_, [&](const auto& word) { return is_one_of(word, list); });
  }

  [[nodiscard]] bool ends_in(std::string_view list) const {
    return !words_.empty() && is_one_of(words_.back(), list);
  }

  [[nodiscard]] std::set<std::string> stems() const {
    std::set<std::string> stems;
    for (const std::string& word : words_) {
      if (!is_one_of(word, "of in per by to the total")) stems.insert(text::stem(word));
    }
    return stems;
  }

  [[nodiscard]] std::optional<calendar::Period> period(const calendar::Calendar& calendar) const {
    std::optional<calendar::Period> longest;
    std::size_t length = 0;
    for (const calendar::PeriodSpan& span :
         calendar::find_periods(text::tokenize(join(words_, " ")), {}, calendar)) {
      if (span.yearless || span.readings.size() != 1 || span.end - span.begin <= length) continue;
      longest = span.readings.front();
      length = span.end - span.begin;
    }
    return longest;
  }

 private:
  std::vector<std::string> words_;
};

Series read_series(const Evidence& evidence, std::size_t column, const ColumnMeaning& meaning) {
  const ColumnName name(evidence.rows.columns[column].name);
  const bool guessed = evidence.columns.empty();
  Series series{
      .stems = name.stems(),
      .currency = meaning.currency,
      .fraction = meaning.percent ||
                  (guessed && name.holds("share rate ratio fraction proportion growth margin")),
      .change = name.holds("change difference diff delta growth"),
      .label = meaning.label,
      .period = meaning.period ? meaning.period : name.period(evidence.calendar)};
  const bool said_percent = guessed && name.holds("pct percent percentage");
  for (const auto& row : evidence.rows.rows) {
    const auto value = row[column] ? parse_number<Number>(*row[column]) : std::nullopt;
    series.values.push_back(value && std::isfinite(*value) ? value : std::nullopt);
    if (value && std::fabs(*value) > 1 && guessed) {
      series.percentage = said_percent || (series.fraction && !series.change);
    }
  }
  series.fraction = !series.percentage && (series.fraction || said_percent);
  return series;
}

void add_country_names(const std::string& column_name, Labels& labels) {
  if (labels.rows.size() > max_countries) return;
  std::vector<std::string> values;
  for (const auto& entry : labels.rows) values.push_back(entry.first);
  if (!text::holds_countries({column_name}, values)) return;
  for (const std::string& value : values) {
    const RowSet rows = labels.rows.at(value);
    for (const std::string& key : text::country_keys(text::country_code(value))) {
      labels.rows.try_emplace(key, rows);
    }
  }
}

Labels read_labels(const Rows& rows, std::size_t index) {
  const Column& column = rows.columns[index];
  const ColumnName name(column.name);
  const bool dated = is_time(column.type) || name.ends_in("year");
  Labels labels{.stems = name.stems()};
  for (std::size_t row = 0; row < rows.rows.size(); ++row) {
    check_interrupts();
    const Cell& cell = rows.rows[row][index];
    if (dated) labels.dates.push_back(cell ? parse_date(*cell) : std::nullopt);
    labels.keys.push_back(cell && column.type != Type::boolean ? text::value_key(*cell) : "");
    const std::string& key = labels.keys.back();
    if (key.empty()) continue;
    labels.rows[key].push_back(row);
    if (dated || key.find(' ') == std::string::npos) continue;
    for (const std::string& word : split(key, ' ')) {
      RowSet& holders = labels.parts[word];
      if (holders.empty() || holders.back() != row) holders.push_back(row);
    }
  }
  labels.distinct = labels.rows.size();
  if (dated) labels.rows.clear();  // Dates are matched as periods, however they are written.
  if (column.type == Type::text && !dated) add_country_names(column.name, labels);
  return labels;
}

}  // namespace

Table::Table(const Evidence& evidence)
    : calendar(evidence.calendar),
      size(evidence.rows.rows.size()),
      truncated(evidence.rows.truncated) {
  for (std::size_t i = 0; i < evidence.rows.columns.size(); ++i) {
    const Column& column = evidence.rows.columns[i];
    ColumnMeaning meaning;
    if (i < evidence.columns.size()) {
      meaning = evidence.columns[i];
    } else {
      meaning.label = ColumnName(column.name).ends_in("id year quarter month week day hour");
    }
    if (is_numeric(column.type)) series.push_back(read_series(evidence, i, meaning));
    if (is_numeric(column.type) && !meaning.label) continue;
    labels.push_back(read_labels(evidence.rows, i));
    if (!time && !labels.back().dates.empty()) time = labels.size() - 1;
  }
}

RowSet Table::all_rows() const {
  RowSet rows(size);
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

RowSet Table::timeline(std::size_t row) const {
  RowSet line;
  for (std::size_t other = 0; other < size; ++other) {
    const auto agrees = [&](const Labels& column) {
      return !column.dates.empty() || column.keys[other] == column.keys[row];
    };
    if (date_of(other) && std::ranges::all_of(labels, agrees)) line.push_back(other);
  }
  std::ranges::stable_sort(line, {}, [&](std::size_t at) { return date_of(at); });
  return line;
}

std::optional<calendar::Date> Table::date_of(std::size_t row) const {
  return time ? labels[*time].dates[row] : std::nullopt;
}

bool Table::has_name(std::size_t row) const {
  return std::ranges::any_of(labels, [&](const Labels& at) { return !at.keys[row].empty(); });
}

std::optional<Number> sum(const Series& series, const RowSet& rows) {
  std::optional<Number> total;
  for (const std::size_t row : rows) {
    if (series.values[row]) total = total.value_or(0) + *series.values[row];
  }
  return total;
}

std::vector<std::size_t> ranking(const Series& series) {
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < series.values.size(); ++row) {
    if (series.values[row]) rows.push_back(row);
  }
  std::ranges::stable_sort(rows, std::greater(), [&](auto row) { return *series.values[row]; });
  return rows;
}

}  // namespace dst::model::grounding
