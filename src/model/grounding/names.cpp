// Finds the labels and dates in a model's prose.
#include <algorithm>
#include <cctype>
#include <span>

#include "base/error.h"
#include "base/strings.h"
#include "calendar/phrases/periods.h"
#include "model/grounding/prose.h"
#include "text/countries.h"
#include "text/numbers.h"
#include "text/word_list.h"
#include "text/words.h"

namespace dst::model::grounding {
namespace {

using Kind = text::Token::Kind;
using std::chrono::days;

constexpr std::size_t max_label_tokens = 24;
constexpr std::size_t max_country_tokens = 4;
constexpr std::string_view range_words =
    "from to between and since before after through until - till";
constexpr std::string_view relative_words =
    "last past this next previous prior current today yesterday tomorrow ago date ytd mtd qtd fytd "
    "fqtd";
// Labels such as 'IN' and 'A' are named only in capitals.
constexpr std::string_view little_words =
    "a an the in on at of to by as is it no or and so us be do for are was had has can per all up";

std::string key_of(const Text& text, Stretch stretch) {
  return text::value_key(
      std::span(text.tokens).subspan(stretch.begin, stretch.end - stretch.begin));
}

bool is_capitalised(const Text& text, std::size_t token) {
  return std::isupper(static_cast<unsigned char>(text.source[text.tokens[token].begin])) != 0;
}

bool is_in_capitals(const std::string& typed) {
  return std::ranges::none_of(typed, [](char c) { return c >= 'a' && c <= 'z'; });
}

// A bare number names a row only after its column's name: "store 7".
bool may_name(const Prose& prose, Stretch stretch, const std::string& key, const Labels& labels) {
  if (key.find_first_not_of("0123456789., ") == std::string::npos) {
    const std::string& before = prose.word(stretch.begin - 1);
    return before == "#" || labels.stems.contains(text::stem(before));
  }
  return !is_one_of(key, little_words) || is_in_capitals(prose.typed(stretch));
}

std::optional<Name> name_at(const Prose& prose, const Table& table, std::size_t begin) {
  if (prose.tokens[begin].kind == Kind::symbol) return std::nullopt;
  for (auto end = std::min(prose.tokens.size(), begin + max_label_tokens); end > begin; --end) {
    const text::Token& last = prose.tokens[end - 1];
    if (last.kind == Kind::symbol && !is_one_of(last.text, "+ #")) continue;
    const std::string key = key_of(prose, {begin, end});
    for (std::size_t column = 0; column < table.labels.size(); ++column) {
      const Labels& labels = table.labels[column];
      auto found = labels.rows.find(key);
      if (found == labels.rows.end()) found = labels.rows.find(text::singular(key));
      if (found != labels.rows.end() && may_name(prose, {begin, end}, found->first, labels)) {
        return Name{{begin, end}, column, found->second};
      }
    }
  }
  return std::nullopt;
}

// A surname alone, say.
std::optional<Name> part_of_name_at(const Prose& prose, const Table& table, std::size_t token) {
  const std::string& word = prose.word(token);
  if (!is_capitalised(prose, token) || is_one_of(word, little_words)) return std::nullopt;
  const auto names_series = [&](const Series& at) { return at.stems.contains(text::stem(word)); };
  if (std::ranges::any_of(table.series, names_series)) return std::nullopt;
  for (std::size_t column = 0; column < table.labels.size(); ++column) {
    const auto found = table.labels[column].parts.find(word);
    if (found != table.labels[column].parts.end()) {
      return Name{{token, token + 1}, column, found->second};
    }
  }
  return std::nullopt;
}

class DateFinder {
 public:
  DateFinder(Prose& prose, const Table& table, const Text& scope) : prose_(prose), table_(table) {
    const std::vector<calendar::PeriodSpan> spans =
        calendar::find_periods(scope.tokens, today_, table_.calendar);
    for (const calendar::PeriodSpan& span : spans) {
      check_interrupts();
      const auto contains = [&](const calendar::PeriodSpan& other) {
        return other.begin <= span.begin && span.end <= other.end &&
               other.end - other.begin > span.end - span.begin;
      };
      if (span.yearless || std::ranges::any_of(spans, contains)) continue;
      for (const calendar::Period& period : span.readings) {
        for (const auto& edge : {period.from, period.until}) {
          if (edge) edges_.insert(*edge);
        }
      }
    }
  }

  std::optional<std::string> run() {
    std::vector<calendar::PeriodSpan> spans =
        calendar::find_periods(prose_.tokens, today_, table_.calendar);
    std::ranges::stable_sort(spans, std::greater(), [](auto& at) { return at.end - at.begin; });
    for (const calendar::PeriodSpan& span : spans) {
      check_interrupts();
      const Stretch stretch{span.begin, span.end};
      if (!is_single_date(span)) continue;
      if (prose_.holds(stretch, relative_words) ? has_scope_length(span) : place(span)) {
        prose_.take(stretch);
      } else if (!could_be_figure(span)) {
        return in_quotes(prose_.typed(stretch)) + " is not a period of the result";
      }
    }
    return std::nullopt;
  }

 private:
  // The ends of a range are read one by one, since each may name a row.
  [[nodiscard]] bool is_single_date(const calendar::PeriodSpan& span) const {
    const Stretch stretch{span.begin, span.end};
    if (!prose_.is_free(stretch) || span.readings.size() != 1) return false;
    const calendar::Period& period = span.readings.front();
    if (!period.from || !period.until) return false;
    if (span.end == span.begin + 1 && is_one_of(prose_.word(span.begin), "may march mar")) {
      return is_capitalised(prose_, span.begin);
    }
    const bool has_dash = prose_.holds(stretch, "-");
    const bool one_month_at_most = *period.until - *period.from <= days(31);
    return has_dash ? one_month_at_most : !prose_.holds(stretch, range_words);
  }

  [[nodiscard]] bool could_be_figure(const calendar::PeriodSpan& span) const {
    return span.end == span.begin + 1 && prose_.tokens[span.begin].kind == Kind::number;
  }

  // "The last 30 days" cannot be placed without a clock, but it can be measured.
  [[nodiscard]] bool has_scope_length(const calendar::PeriodSpan& span) const {
    const auto tokens = std::span(prose_.tokens).subspan(span.begin, span.end - span.begin);
    if (text::find_numbers(tokens).empty()) return true;
    const days length = *span.readings[0].until - *span.readings[0].from;
    const days slack = prose_.holds({span.begin, span.end}, "days weeks") ? days(0) : days(3);
    return std::ranges::any_of(edges_, [&](calendar::Date from) {
      const auto until = edges_.lower_bound(from + length - slack);
      return until != edges_.end() && *until <= from + length + slack;
    });
  }

  // Whether the period names rows, which it then records, or is the query's own.
  bool place(const calendar::PeriodSpan& span) {
    const calendar::Period& period = span.readings.front();
    for (std::size_t column = 0; column < table_.labels.size(); ++column) {
      Name name{{span.begin, span.end}, column};
      const auto& dates = table_.labels[column].dates;
      for (std::size_t row = 0; row < dates.size(); ++row) {
        if (dates[row] && fits(column, period) && lies_in(*dates[row], period, span.yearless)) {
          name.rows.push_back(row);
        }
      }
      if (!name.rows.empty()) {
        prose_.names.push_back(std::move(name));
        return true;
      }
    }
    prose_.dates.push_back({{span.begin, span.end}, period});
    const bool starts = is_edge(*period.from, span.yearless);
    const bool ends = is_edge(*period.until, span.yearless);
    const bool in_range = is_one_of(prose_.word(span.begin - 1), range_words) ||
                          is_one_of(prose_.word(span.end), range_words);
    return (starts && ends) || (in_range && (starts || ends));
  }

  // A year's row is dated 1 January, but "January" does not name it.
  [[nodiscard]] bool fits(std::size_t column, const calendar::Period& period) const {
    const days length = *period.until - *period.from;
    return length == days(1) || length >= days(365) ||
           !table_.labels[column].stems.contains("year");
  }

  static bool lies_in(calendar::Date date, const calendar::Period& period, bool any_year) {
    if (any_year) {
      const std::chrono::year_month_day day(date);
      date = std::chrono::year_month_day(*period.from).year() / day.month() / day.day();
    }
    return *period.from <= date && date < *period.until;
  }

  [[nodiscard]] bool is_edge(calendar::Date date, bool any_year) const {
    return std::ranges::any_of(edges_, [&](calendar::Date edge) {
      return lies_in(edge, {date, date + days(1)}, any_year);
    });
  }

  Prose& prose_;
  const Table& table_;
  // Only years that the text states are used, so any day will do. A leap year has every day.
  const calendar::Date today_ = std::chrono::year(2000) / 12 / 31;
  std::set<calendar::Date> edges_;  // Of the periods in the scope.
};

// The country that starts at a token, and where it ends.
std::pair<std::string, std::size_t> country_at(const Text& text, std::size_t begin) {
  for (auto end = std::min(text.tokens.size(), begin + max_country_tokens); end > begin; --end) {
    if (!text.is_free({begin, end}) || text.tokens[end - 1].kind != Kind::word) continue;
    const std::string key = key_of(text, {begin, end});
    if (key.size() <= 3 && !is_in_capitals(text.typed({begin, end}))) continue;
    if (std::string code = text::country_code(key); !code.empty()) return {code, end};
  }
  return {"", begin + 1};
}

}  // namespace

void find_names(Prose& prose, const Table& table) {
  for (std::size_t at = 0; at < prose.tokens.size();) {
    check_interrupts();
    std::optional<Name> name = name_at(prose, table, at);
    if (!name) name = part_of_name_at(prose, table, at);
    at = name ? name->end : at + 1;
    if (!name) continue;
    prose.take(*name);
    prose.names.push_back(std::move(*name));
  }
}

std::optional<std::string> find_dates(Prose& prose, const Table& table, const Text& scope) {
  std::optional<std::string> fault = DateFinder(prose, table, scope).run();
  std::ranges::sort(prose.names, {}, &Name::begin);
  return fault;
}

std::optional<std::string> find_stranger(const Prose& prose, const Table& table,
                                         const Text& scope) {
  std::set<std::string> known;  // Stems, and country codes in capitals.
  for (std::size_t at = 0; at < scope.tokens.size(); ++at) {
    known.insert(text::stem(scope.word(at)));
    known.insert(country_at(scope, at).first);
  }
  for (const Series& series : table.series) known.insert(series.stems.begin(), series.stems.end());
  for (const Labels& labels : table.labels) known.insert(labels.stems.begin(), labels.stems.end());
  const bool rows_have_names = table.labels.size() > (table.time ? 1U : 0U);

  for (std::size_t at = 0; at < prose.tokens.size(); ++at) {
    const std::string& word = prose.word(at);
    if (word.empty() || !is_capitalised(prose, at) || known.contains(text::stem(word))) continue;
    const auto [country, end] = country_at(prose, at);
    const bool is_name = prose.sentence_at(at).begin != at ||
                         is_one_of(prose.word(at + 1), "had led leads tops topped 's");
    const bool strange = country.empty() ? rows_have_names && is_name &&
                                               !is_one_of(word, "i it they each that which null")
                                         : !known.contains(country);
    if (strange) return in_quotes(prose.typed({at, end})) + " is not in the result";
    at = end - 1;
  }
  return std::nullopt;
}

}  // namespace dst::model::grounding
