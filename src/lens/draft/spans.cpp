// The two times between which a row holds.
#include <algorithm>
#include <chrono>

#include "base/parse.h"
#include "lens/draft/parts.h"
#include "lens/names.h"

namespace dst::lens::draft {
namespace {

using Day = std::chrono::sys_days;

constexpr std::string_view starts = "from,start,started,starts,begin,beg,since";
constexpr std::string_view ends = "to,until,till,thru,through,end,ended,ends";
constexpr std::string_view validity = "valid,validity,effective,eff,active,dbt valid";

// What is left of a time's name without its one word for an edge; none if it has no such word.
std::optional<std::string> subject_of(const Field& field, std::string_view edges) {
  if (!is_time(field.column->type)) return std::nullopt;
  Words words = time_words_of(field);
  if (std::erase_if(words, [&](const std::string& word) { return is_any(word, edges); }) != 1)
    return std::nullopt;
  return phrase(words);
}

std::optional<Day> day_of(const Cell& cell) {
  if (!cell || !has_shape(cell->substr(0, 10), "9999-99-99")) return std::nullopt;
  const auto part = [&](std::size_t at, std::size_t size) {
    return *parse_number<int>(cell->substr(at, size));
  };
  return Day(std::chrono::year(part(0, 4)) / part(5, 2) / part(8, 2));
}

struct Lengths {
  std::size_t rows = 0;
  std::size_t lasting = 0;   // Open, or longer than a trip or a stay.
  std::size_t touching = 0;  // They end on a day on which a row starts,
  std::size_t adjacent = 0;  // or on the day before one, or on a month's last.
};

Lengths lengths_in(const Rows& sample, const Span& span) {
  constexpr std::chrono::days month(27);
  const std::optional<std::size_t> from = find_named(sample.columns, span.from);
  const std::optional<std::size_t> to = find_named(sample.columns, span.to);
  Lengths lengths;
  if (!from || !to) return lengths;
  std::set<Day> first_days;
  for (const std::vector<Cell>& row : sample.rows) {
    if (const std::optional<Day> day = day_of(row[*from])) first_days.insert(*day);
  }
  for (const std::vector<Cell>& row : sample.rows) {
    const std::optional<Day> first = day_of(row[*from]);
    const std::optional<Day> last = day_of(row[*to]);
    if (!first) continue;
    ++lengths.rows;
    if (!last || *last - *first >= month) ++lengths.lasting;
    if (!last) continue;
    const Day next = *last + std::chrono::days(1);
    const bool ends_month = std::chrono::year_month_day(next).day() == std::chrono::day(1);
    if (first_days.contains(*last)) ++lengths.touching;
    if (first_days.contains(next) || ends_month) ++lengths.adjacent;
  }
  return lengths;
}

}  // namespace

std::optional<Span> find_span(const Entity& entity, const Rows& sample) {
  std::vector<std::pair<Span, bool>>
      spans;  // With whether the names say that it is one of validity.
  for (const Field& from : entity.fields) {
    const std::optional<std::string> subject = subject_of(from, starts);
    if (!subject) continue;
    const bool is_explicit = is_any(*subject, validity);
    // trial_start and trial_end bound the trial, and not the row.
    if (!is_explicit && !subject->empty() &&
        naming(words_of(*subject), entity.noun) == Naming::none)
      continue;
    for (const Field& to : entity.fields) {
      if (subject_of(to, ends) == subject)
        spans.push_back({{from.column->name, to.column->name}, is_explicit});
    }
  }
  prefer(spans, [](const auto& one) { return one.second; });
  if (spans.size() != 1) return std::nullopt;
  auto [span, is_explicit] = spans.front();
  const Lengths lengths = lengths_in(sample, span);
  // The trips "on" a day are those that start then, and not those still under way at midnight.
  if (!is_explicit && lengths.lasting * 2 <= lengths.rows) return std::nullopt;
  span.includes_last_day = entity.field(span.to)->column->type == Type::date &&
                           lengths.adjacent > lengths.touching * 2 &&
                           lengths.adjacent * 4 > lengths.rows;
  if (span.includes_last_day && find_named(entity.table->columns, "first_day_after"))
    return std::nullopt;
  return span;
}

}  // namespace dst::lens::draft
