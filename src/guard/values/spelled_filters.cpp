#include "guard/values/spelled_filters.h"

#include <algorithm>
#include <functional>
#include <map>
#include <span>
#include <string_view>
#include <utility>

#include "base/lists.h"
#include "base/quote.h"
#include "base/strings.h"
#include "guard/inspection.h"
#include "guard/values/live_values.h"
#include "guard/values/match.h"
#include "guard/values/repair.h"
#include "text/spelling.h"
#include "text/tokens.h"
#include "text/words.h"

namespace dst::guard {
namespace {

const lens::Member& member_used(const lens::Lens& lens, const ValueUse& use) {
  return lens.entities[use.column.entity].members[use.column.member];
}

// The question's runs of up to `longest` tokens as they were typed, and what it has in quotes.
std::vector<std::string> runs_of(const std::string& question, std::size_t longest) {
  using Kind = text::Token::Kind;
  const std::vector<text::Token> tokens = text::tokenize(question);
  std::vector<std::string> runs;
  for (std::size_t first = 0; first < tokens.size(); ++first) {
    if (tokens[first].kind == Kind::quoted) runs.push_back(tokens[first].text);
    if (tokens[first].kind == Kind::symbol) continue;
    const std::size_t begin = tokens[first].begin;
    for (const text::Token& last :
         std::span(tokens).subspan(first, std::min(longest, tokens.size() - first))) {
      if (last.kind == Kind::quoted) break;
      if (last.kind != Kind::symbol) runs.push_back(question.substr(begin, last.end - begin));
    }
  }
  return runs;
}

// The words that the resolver took for the literal, unless they are the literal.
std::string typed_for(ValueProbe& probe, const std::string& question, const ValueUse& use) {
  constexpr std::size_t longest_other_name = 4;
  const std::vector<std::string> runs =
      runs_of(question, std::max(longest_other_name, text::tokenize(use.literal).size() + 1));
  if (std::ranges::count(runs, use.literal) > 0) return "";
  std::vector<std::string> keys;
  keys.reserve(runs.size());
  for (const std::string& run : runs) keys.push_back(text::value_key(run));
  const auto run_with = [&](const std::string& key) {
    for (std::size_t i = 0; i < runs.size() && !key.empty(); ++i) {
      if (keys[i] == key && text::meaningful_marks(runs[i]) == text::meaningful_marks(use.literal))
        return runs[i];
    }
    return std::string();
  };

  const std::string key = text::value_key(use.literal);
  if (key.empty()) return "";
  std::vector<std::string> names{key, text::plural(key), text::singular(key)};
  for (const auto& [spoken, stored] : member_used(probe.lens(), use).value_aliases) {
    if (stored == use.literal) names.push_back(text::value_key(spoken));
  }
  for (const std::string& name : names) {
    if (std::string run = run_with(name); !run.empty()) return run;
  }
  if (probe.coverage(use.column) == Coverage::none) return "";
  for (const read::StoredValue& found : probe.saved().find(probe.lens(), keys)) {
    const bool is_this =
        MemberRef{found.entity, found.member} == use.column && found.value == use.literal;
    if (is_this) return run_with(found.key);
  }
  return "";
}

// The shape guard has seen the literal as it is written, so a query may not quietly match the
// spelling that an excluded metric filters by.
bool respells_an_excluded_metric(const lens::Lens& lens, const ValueUse& use) {
  const std::string sought = text::fold(quote_literal(text::unpadded(use.literal)));
  const auto respells = [&](const lens::Expression& sql) {
    return std::ranges::any_of(sql.pieces, [&](const lens::Expression::Piece& piece) {
      return piece.text.find(quote_literal(use.literal)) == std::string::npos &&
             text::fold(piece.text).find(sought) != std::string::npos;
    });
  };
  return std::ranges::any_of(lens.entities, [&](const lens::Entity& entity) {
    return std::ranges::any_of(entity.metrics, [&](const lens::Metric& metric) {
      return !metric.selected && (std::ranges::any_of(metric.filters, respells) ||
                                  (metric.value && respells(*metric.value)));
    });
  });
}

// A pattern in the query costs less than a second scan, but would hide an index or a partition.
bool is_read_first(ValueProbe& probe, const Subject& subject, const ValueUse& use) {
  const ColumnTraits& traits = probe.traits(use.column);
  if (traits.is_code) return !use.typed.empty();
  if (subject.query == nullptr) return true;
  if (respells_an_excluded_metric(probe.lens(), use)) return true;
  const bool has_labels = !member_used(probe.lens(), use).labels.empty();
  return !has_labels &&
         (traits.is_small || traits.is_partition_key || can_seek(traits, {use.literal, use.typed}));
}

void note_spellings(const lens::Lens& lens, const ValueUse& use, std::vector<std::string> others,
                    Findings& findings) {
  std::erase(others, use.literal);
  if (others.empty()) return;
  std::ranges::transform(others, others.begin(), in_quotes);
  add_once(findings.notes,
           "The " + describe_use(lens, use) + " includes " + join_list(others, "and") + ".");
}

struct SqlEdit {
  std::size_t begin = 0;
  std::string text;
};

// What takes the place of a literal, and perhaps of the operator before it, to list `more` too.
std::optional<SqlEdit> listing_more(const std::string& sql, const Comparison& comparison,
                                    const Literal& literal, const std::vector<std::string>& more) {
  const std::size_t next = sql.find_first_not_of(" \t\r\n", literal.offset + literal.length);
  if (literal.length == 0 || (next != std::string::npos && sql[next] == ':')) return std::nullopt;
  std::string list = quote_literal(literal.text);
  for (const std::string& value : more) list += ", " + quote_literal(value);

  const std::string_view before = text::unpadded(std::string_view(sql).substr(0, literal.offset));
  const std::size_t end = before.data() - sql.data() + before.size();
  if (before.ends_with("<>") || before.ends_with("!=")) {
    return SqlEdit{end - 2, " NOT IN (" + list + ")"};
  }
  if (before.ends_with('=')) return SqlEdit{end - 1, " IN (" + list + ")"};
  const std::string lead = text::fold(before);
  const bool is_listed =
      comparison.literals.size() > 1 || lead.ends_with(" in (") || lead.ends_with(" in(");
  return is_listed ? std::optional(SqlEdit{literal.offset, list}) : std::nullopt;
}

}  // namespace

void look_up_spellings(ValueProbe& probe, const Subject& subject, std::vector<ValueUse>& uses) {
  std::map<MemberRef, std::map<std::string, std::string>> unread;
  for (ValueUse& use : uses) {
    if (subject.query != nullptr) use.typed = typed_for(probe, subject.question, use);
    if (probe.spellings(use.column, use.literal) == nullptr && is_read_first(probe, subject, use)) {
      unread[use.column][use.literal] = use.typed.empty() ? use.literal : use.typed;
    }
  }
  for (const auto& [column, literals] : unread) probe.read_spellings(column, literals);
}

sql::Spellings filter_spellings(ValueProbe& probe, const Subject& subject, Findings& findings) {
  sql::Spellings spellings;
  for (const ValueUse& use : find_value_uses(probe.lens(), subject).uses) {
    if (use.authored || probe.traits(use.column).is_code) continue;
    const ColumnTraits& traits = probe.traits(use.column);
    const lens::Member* member = &member_used(probe.lens(), use);
    const std::vector<std::string>* read = probe.spellings(use.column, use.literal);
    if (read == nullptr && member->labels.empty()) {
      // Only a query that is explained has skipped a read that is due.
      if (subject.only_explained && is_read_first(probe, subject, use)) continue;
      const std::string typed = typed_for(probe, subject.question, use);
      spellings[member].open[use.literal] = {use.literal, typed.empty() ? use.literal : typed};
      spellings[member].has_character_codes = traits.has_character_codes;
      continue;
    }
    std::vector<std::string> stored =
        read != nullptr ? *read : spellings_of(use.literal, member->labels);
    if (stored.size() < 2 && (read == nullptr || stored.empty() || stored[0] == use.literal)) {
      continue;
    }
    note_spellings(probe.lens(), use, stored, findings);
    spellings[member].stored[use.literal] = std::move(stored);
  }
  return spellings;
}

std::optional<std::string> with_all_spellings(ValueProbe& probe, const Subject& subject,
                                              const std::vector<ValueUse>& uses,
                                              Findings& findings) {
  // By their ends, from the last to the first, so that offsets stay true.
  std::map<std::size_t, SqlEdit, std::greater<>> edits;
  for (const Comparison& comparison : subject.inspection.comparisons) {
    const std::optional<MemberRef> column = equated_member(probe.lens(), comparison);
    for (const ValueUse& use : uses) {
      const auto literal = std::ranges::find(comparison.literals, use.literal, &Literal::text);
      if (use.column != column || literal == comparison.literals.end()) continue;
      if (probe.traits(use.column).is_code) continue;
      const std::vector<std::string>* read = probe.spellings(use.column, use.literal);
      std::vector<std::string> more = read != nullptr ? *read : std::vector<std::string>();
      for (const Literal& listed : comparison.literals) std::erase(more, listed.text);
      if (read != nullptr && more.empty()) continue;
      const std::optional<SqlEdit> edit =
          read != nullptr ? listing_more(subject.sql, comparison, *literal, more) : std::nullopt;
      if (edit) {
        edits[literal->offset + literal->length] = *edit;
        note_spellings(probe.lens(), use, more, findings);
      } else {
        record_doubt(
            "filter_values",
            "Other spellings of the " + describe_use(probe.lens(), use) + " may be left out.",
            findings);
      }
    }
  }
  if (edits.empty()) return std::nullopt;
  std::string sql = subject.sql;
  for (const auto& [end, edit] : edits) sql.replace(edit.begin, end - edit.begin, edit.text);
  return sql;
}

}  // namespace dst::guard
