#include "guard/values/spelled_groups.h"

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "base/database.h"
#include "base/lists.h"
#include "base/strings.h"
#include "guard/values/match.h"
#include "guard/values/repair.h"
#include "query/measures.h"
#include "query/walk.h"
#include "sql/side/spelling_queries.h"
#include "text/words.h"

namespace dst::guard {
namespace {

using Merged = std::map<std::string, std::string>;

constexpr std::size_t most_merged = 500;  // Each is a test of every row.
constexpr std::size_t most_compared = 100'000;

std::optional<MemberRef> text_member(const lens::Lens& lens, const query::Field* field) {
  if (field == nullptr || !field->member) return std::nullopt;
  const MemberRef member{*field->entity, *field->member};
  return lens.member(member).type == Type::text ? std::optional(member) : std::nullopt;
}

// An entity is grouped by its key, and its columns beside it are only shown.
std::optional<MemberRef> grouped_text(const lens::Lens& lens, const query::Query& query,
                                      const query::Key& key) {
  const std::optional<MemberRef> member = text_member(lens, key.value.as<query::Field>());
  const auto is_its_entity = [&](const query::Key& other) {
    const auto* field = other.value.as<query::Field>();
    return field != nullptr && field->entity == member->entity && !field->member;
  };
  if (!member || (query.rows && !query.distinct) || std::ranges::any_of(query.keys, is_its_entity))
    return {};
  return member;
}

bool cuts_groups(const query::Query& query) {
  return query.top || query.limit || !query.having.empty();
}

// The Query's rows by one Field and nothing more. None where it also reads rows outside `where`.
std::optional<query::Query> uncut(const lens::Lens& lens, const query::Query& query,
                                  const query::Field& field) {
  query::Query whole{
      .rows = query.rows, .distinct = query.distinct, .keys = {{{field}}}, .where = query.where};
  for (const query::Measure& measure : leaf_measures(lens, query)) {
    if (!measure.moves.empty() || query.fill == query::Fill::members) return std::nullopt;
  }
  bool has_summary = false;
  const auto add = [&](const query::Value& value) {
    const bool is_leaf = value.as<query::Metric>() || value.as<query::Aggregate>();
    if (is_leaf) add_once(whole.figures, value);
    has_summary |= value.as<query::Summary>() != nullptr;
    return !is_leaf;
  };
  for (const query::Value* value : group_values(query)) {
    walk(*value,
         query::Overloaded{add, [](const query::Is<query::Test, query::Query, query::Field> auto&) {
                             return false;
                           }});
  }
  return has_summary ? std::nullopt : std::optional(whole);
}

std::vector<std::string> texts_in(const Rows& rows, std::size_t column) {
  std::vector<std::string> texts;
  for (const std::vector<Cell>& row : rows.rows) {
    if (const Cell& cell = row[column]) texts.push_back(*cell);
  }
  return texts;
}

class Merger {
 public:
  Merger(ValueProbe& probe, calendar::Date today, sql::Spellings& spellings, Findings& findings)
      : probe_(probe),
        lens_(probe.lens()),
        today_(today),
        spellings_(spellings),
        findings_(findings) {}

  void visit(const query::Query& query, bool is_inner) {
    for (const query::Key& key : query.keys) {
      const std::optional<MemberRef> column = grouped_text(lens_, query, key);
      if (column && (is_inner || cuts_groups(query))) {
        merge_unseen(query, *key.value.as<query::Field>(), *column);
      }
    }
    const query::Measures measures(lens_, query);
    for (const query::Measure& measure : measures.all()) {
      if (measure.summary != nullptr) visit(breakdown_of(query, measure), true);
    }
    for (const query::Query& inner : looked_up(query)) visit(inner, true);
    for (const query::Measure& measure : measures.all()) {
      if (measure.function == query::Function::count_distinct) merge_counted(query, measure);
    }
  }

  // No `merged` means that the spellings could not be read. True if some were added.
  bool merge(MemberRef column, const std::optional<Merged>& merged) {
    if ((merged && merged->empty()) || probe_.traits(column).is_code) return false;
    const lens::Member& member = lens_.entities[column.entity].members[column.member];
    if (!merged || merged->size() > most_merged) {
      record_doubt("filter_values",
                   "A " + text::name_words(member.name) +
                       " that is stored in several spellings may count as several.",
                   findings_);
      return false;
    }
    Merged& all = spellings_[&member].merged;
    const std::size_t before = all.size();
    std::vector<std::string> values;
    for (const Merged* part : {&std::as_const(all), &*merged}) {
      for (const auto& [stored, shown] : *part) values.insert(values.end(), {stored, shown});
    }
    all = merged_spellings(values);
    if (before == 0) {
      findings_.notes.push_back("Spellings of one " + text::name_words(member.name) + ", such as " +
                                in_quotes(all.begin()->first) + " and " +
                                in_quotes(all.begin()->second) + ", count as one.");
    }
    return all.size() > before;
  }

 private:
  // A metric counts what its own SQL gives.
  void merge_counted(const query::Query& query, const query::Measure& measure) {
    query::Field own{measure.entity};
    const std::vector<lens::Member>& members = lens_.entities[measure.entity].members;
    for (lens::MemberId id = 0; id < members.size(); ++id) {
      if (&members[id].sql == measure.sql) own.member = id;
    }
    const query::Field* field = measure.value ? measure.value->as<query::Field>() : &own;
    if (const auto column = text_member(lens_, field)) merge_unseen(query, *field, *column);
  }

  void merge_unseen(const query::Query& query, const query::Field& field, MemberRef column) {
    const ColumnTraits& traits = probe_.traits(column);
    if (traits.is_code) return;
    std::optional<Merged> merged;
    if (!traits.is_small) merged = probe_.saved().merged(lens_, column);
    if (!merged) merged = read(query, field, traits.is_small);
    merge(column, merged);
  }

  // The Query's own tests keep the read of a large table to the rows that it reads itself.
  std::optional<Merged> read(const query::Query& query, const query::Field& field, bool is_small) {
    Outcome<sql::Statement> written = NonAnswer();
    if (const auto rows = is_small ? std::nullopt : uncut(lens_, query, field)) {
      written = sql::write_sql(lens_, *rows, {.today = today_, .spellings = spellings_});
    }
    if (std::holds_alternative<NonAnswer>(written)) {
      const query::Query all{.keys = {{{query::Field{field.entity, field.member}}}},
                             .figures = {{query::Aggregate{.entity = *field.entity}}}};
      written = sql::write_sql(lens_, all, {today_});
    }
    const auto* statement = std::get_if<sql::Statement>(&written);
    if (statement == nullptr) return std::nullopt;
    const Outcome<Rows> result =
        probe_.database().run(lens_, sql::respelled_values_sql(statement->sql), most_compared);
    const Rows* rows = std::get_if<Rows>(&result);
    if (rows == nullptr || rows->truncated) return std::nullopt;
    return merged_spellings(texts_in(*rows, 0));
  }

  ValueProbe& probe_;
  const lens::Lens& lens_;
  calendar::Date today_;
  sql::Spellings& spellings_;
  Findings& findings_;
};

}  // namespace

void merge_hidden_groups(ValueProbe& probe, const Subject& subject, sql::Spellings& spellings,
                         Findings& findings) {
  Merger(probe, subject.today, spellings, findings).visit(*subject.query, false);
}

bool merge_shown_groups(ValueProbe& probe, const Subject& subject, const Rows& result,
                        sql::Spellings& spellings, Findings& findings) {
  const query::Query& query = *subject.query;
  const std::vector<query::Output>& outputs = subject.statement->columns;
  Merger merger(probe, subject.today, spellings, findings);
  bool merged = false;
  for (std::size_t i = 0; i < std::min(outputs.size(), result.columns.size()); ++i) {
    if (outputs[i].role != query::Output::Role::group) continue;
    if (const auto column = grouped_text(probe.lens(), query, query.keys[outputs[i].index])) {
      merged = merger.merge(*column, merged_spellings(texts_in(result, i))) || merged;
    }
  }
  return merged;
}

}  // namespace dst::guard
