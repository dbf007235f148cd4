#include "answer/wording.h"

#include <algorithm>
#include <chrono>

#include "answer/summary.h"
#include "base/lists.h"
#include "base/strings.h"
#include "calendar/phrases/periods.h"
#include "language/en/prose/labels.h"
#include "language/en/prose/prose.h"
#include "lens/grains.h"
#include "text/format.h"

namespace dst::answer {
namespace {

using calendar::Grain;
using Sentences = std::vector<std::string>;

std::string capitalized(std::string text) {
  if (!text.empty() && text.front() >= 'a' && text.front() <= 'z') text.front() -= 'a' - 'A';
  return text;
}

std::string digits(std::size_t count) { return text::format_number(std::to_string(count)); }

void note_size(const Served& served, Sentences& notes) {
  const std::size_t rows = served.result.rows.size();
  const auto& query = served.candidate.query;
  if (served.result.truncated) {
    notes.push_back("The result is cut off after " + digits(rows) + (rows == 1 ? " row" : " rows") +
                    "; narrow the question or raise dst.max_rows.");
  } else if (query && query->top && query->top->within.empty() &&
             query->top->cut != query::Top::Cut::percent &&
             rows > (query->top->cut == query::Top::Cut::place ? 1 : query->top->count)) {
    notes.push_back("A tie at the cut makes it " + digits(rows) + " rows.");
  }
}

void note_summary(const lens::Lens& lens, const query::Summary& summary, Sentences& notes) {
  using enum query::Function;
  const query::Query& breakdown = *summary.of;
  const bool minds_empty_groups =
      summary.function == average || summary.function == percentile || summary.function == minimum;
  if (!minds_empty_groups || breakdown.fill != query::Fill::none || breakdown.keys.empty()) return;
  const std::string groups =
      breakdown.keys.size() == 1
          ? en::plural_label(en::Prose(lens, false).group_noun(breakdown.keys.front().value))
          : "groups";
  const char* figure = summary.function == average   ? "average"
                       : summary.function == minimum ? "minimum"
                       : summary.fraction == 0.5     ? "median"
                                                     : "percentile";
  add_once(notes, std::string("The ") + figure + " is over the " + groups + " that have rows.");
}

void note_unfinished_bucket(const lens::Lens& lens, const Served& served, calendar::Date today,
                            Sentences& notes) {
  for (const std::size_t column : columns_with(served.styles, Style::Role::time)) {
    const Style& style = served.styles[column];
    if (!is_days(style.grain) || tabled_start(lens, style.grain)) continue;
    const std::optional<calendar::Date> current = lens.calendar.around(style.grain, today).from;
    const Cell start = calendar::iso_date(*current);
    if (std::ranges::any_of(served.result.rows,
                            [&](const auto& row) { return row[column] == start; })) {
      add_once(notes, (style.grain == Grain::week ? "The week of " : "") + display(start, style) +
                          " is not over yet.");
    }
  }
}

// Periods that both stop at the same point, as "to date" gives, are compared like for like.
void note_unfinished_period(const Served& served, calendar::Date today, Sentences& notes) {
  for (const Style& style : served.styles) {
    if (!style.period) continue;
    const calendar::Period& period = *style.period;
    const calendar::Date tomorrow = today + std::chrono::days(1);
    const bool to_date = period.until == tomorrow && period.from != today;
    if (to_date || (period.until && *period.until <= today)) continue;
    add_once(notes, "The period " + calendar::describe(period) +
                        " is not over yet, so the comparison is not like for like.");
  }
}

bool reads(const Served& served, const lens::Lens& lens, lens::EntityId id) {
  if (served.statement) return std::ranges::count(served.statement->entities, id) > 0;
  const lens::Entity& entity = lens.entities[id];
  return !entity.role_of &&
         std::ranges::any_of(served.inspection->tables, [&entity](const guard::TableRead& table) {
           return table.schema == entity.schema && table.table == entity.table;
         });
}

void note_populations(const lens::Lens& lens, const Served& served, Sentences& notes) {
  for (lens::EntityId id = 0; id < lens.entities.size(); ++id) {
    const lens::Entity& entity = lens.entities[id];
    if (entity.population.empty() || !reads(served, lens, id)) continue;
    add_once(notes, "Scope of " + en::plural_label(en::entity_label(lens, id)) + ": " +
                        as_sentence(entity.population));
  }
}

}  // namespace

void put_in_words(Served& served, const lens::Lens& lens, bool currency_sign) {
  const Candidate& candidate = served.candidate;
  for (Style& style : served.styles) style.currency_sign = currency_sign;
  if (!candidate.query) {
    served.headline = candidate.reading;
    return;
  }
  const sql::Statement& statement = served.statement.value();
  en::Prose prose(lens, currency_sign);
  served.headline = candidate.added_keys == 0 ? prose.say(*candidate.query, statement.time_fields)
                                              : prose.say(candidate.asked(), statement.time_fields);
  // One figure is all in the sentence.
  if (candidate.query->keys.empty() && candidate.query->figures.size() == 1) return;
  std::vector<std::string> headings = prose.headings(*candidate.query, statement.columns);
  const std::size_t first_added = candidate.query->keys.size() - candidate.added_keys;
  for (std::size_t i = 0; i < served.styles.size(); ++i) {
    const query::Output& column = statement.columns.at(i);
    served.styles[i].heading = std::move(headings[i]);
    served.styles[i].is_added =
        column.role == query::Output::Role::group && column.index >= first_added;
  }
}

std::string sentence(const lens::Lens& lens, const Served& served) {
  std::string lead = as_sentence(capitalized(served.headline));
  if (lead.back() != '?') lead.back() = ':';
  const std::string summary = summarize(lens, served);
  return lead + ' ' + summary + (summary.ends_with('.') ? "" : ".");
}

std::vector<std::string> caveats(const lens::Lens& lens, const Served& served,
                                 calendar::Date today) {
  Sentences notes;
  note_size(served, notes);
  if (const auto& query = served.candidate.query) {
    for (const query::Value& figure : query->figures) {
      if (const auto* summary = figure.as<query::Summary>()) note_summary(lens, *summary, notes);
    }
    note_unfinished_period(served, today, notes);
    note_unfinished_bucket(lens, served, today, notes);
    for (const std::string& note : served.statement.value().notes) add_once(notes, note);
  }
  note_populations(lens, served, notes);
  for (const std::string& note : served.candidate.findings.notes) add_once(notes, note);
  return notes;
}

std::string as_sentence(std::string_view prose) {
  std::string text;
  text.reserve(prose.size() + 1);
  for (const char next : prose) {
    const bool is_space = next == ' ' || next == '\n' || next == '\r' || next == '\t';
    if (!is_space || (!text.empty() && text.back() != ' ')) text += is_space ? ' ' : next;
  }
  if (text.ends_with(' ')) text.pop_back();
  if (!text.ends_with('.') && !text.ends_with('?') && !text.ends_with('!')) text += '.';
  return text;
}

}  // namespace dst::answer
