#include "answer/field_values.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <variant>

#include "base/error.h"
#include "base/strings.h"
#include "guard/premises.h"
#include "guard/scope/scope.h"
#include "guard/values/probe.h"
#include "lens/names.h"
#include "query/forms/names/lookup.h"
#include "query/forms/names/notation.h"
#include "query/forms/request.h"
#include "sql/side/value_queries.h"
#include "sql/statement.h"
#include "text/words.h"

namespace dst::answer {
namespace {

constexpr std::size_t max_argument_bytes = 1024;
// A search reads more than it lists, since SQL only narrows down what may match but for accents.
constexpr std::size_t max_candidates = 10 * guard::max_listed_values;
constexpr const char* ambiguous_column = "42702";
constexpr const char* read_failed = "YD005";

void check_argument(const std::string& text, const std::string& name) {
  if (text.size() <= max_argument_bytes) return;
  throw Error(sqlstate::limit_exceeded,
              "the " + name + " is longer than " + std::to_string(max_argument_bytes) + " bytes");
}

[[noreturn]] void cannot_list(const char* code, const std::string& field, std::string why,
                              std::string hint = {}) {
  throw Error(code, "cannot list the values of " + query::as_typed(field), std::move(hint),
              std::move(why));
}

template <class Value>
Value or_cannot_list(Outcome<Value> outcome, const std::string& field) {
  const auto* stop = std::get_if<NonAnswer>(&outcome);
  if (stop == nullptr) return std::get<Value>(std::move(outcome));
  const char* code = stop->status == Status::error           ? read_failed
                     : stop->status == Status::clarification ? ambiguous_column
                                                             : sqlstate::invalid_parameter;
  cannot_list(code, field, stop->message);
}

bool names_internal_member(const lens::Lens& lens, const std::string& name) {
  const auto exact = query::exact_field(lens, name);
  if (exact && exact->entity && exact->member) {
    return lens.member({*exact->entity, *exact->member}).internal;
  }
  return std::ranges::any_of(lens.entities, [&](const lens::Entity& entity) {
    const auto member = lens::find_named(entity.members, name);
    return member && entity.members[*member].internal;
  });
}

// A request's own words for these faults speak of its keys and places.
void require_field(const lens::Lens& lens, const std::string& name) {
  query::Lookup lookup(lens, std::nullopt, false);
  const std::vector<query::Sense> senses = lookup.senses(name);
  if (!senses.empty()) {
    if (senses.front().field.entity) return;
    cannot_list(sqlstate::invalid_parameter, name, "Each metric has its own time.",
                "Name a date of an entity.");
  }
  if (lookup.means_metric(name)) {
    cannot_list(sqlstate::invalid_parameter, name, "It is a metric, not a field.",
                "Ask for it with dst_query.");
  }
  if (query::contested_term(lens, name) != nullptr) return;
  if (names_internal_member(lens, name)) {
    cannot_list(sqlstate::invalid_parameter, name,
                "It is internal, so nothing can be filtered or grouped by it.");
  }
  query::Words nearest = text::most_alike(name, query::field_names(lens, name), 3);
  for (std::string& one : nearest) one = in_quotes(one);
  throw Error(sqlstate::undefined_object,
              "field " + query::as_typed(name) + " does not exist in lens " + in_quotes(lens.name),
              nearest.empty() ? "" : "The nearest that it has: " + join_list(nearest, "and") + ".");
}

// As a request for the field alone, so that roles, paths, grains and populations mean the same.
std::string distinct_sql(const lens::Lens& lens, const ValuesWanted& wanted) {
  require_field(lens, wanted.field);
  const auto request =
      query::parse_request(R"({"group_by": [)" + query::json_string(wanted.field) + "]}");
  const query::Query asked =
      or_cannot_list(query::read_request(lens, *request, std::nullopt).result, wanted.field);
  return or_cannot_list(sql::write_sql(lens, asked, {wanted.today}), wanted.field).sql;
}

}  // namespace

FieldValues field_values(const lens::Lens& lens, const ValuesWanted& wanted, Database& database,
                         const MayRead& may_read) {
  check_argument(wanted.field, "field");
  check_argument(wanted.search, "search");
  const std::size_t cap = std::min(
      {guard::max_listed_values, wanted.max_rows, lens.max_rows.value_or(wanted.max_rows)});
  const std::size_t limit = wanted.search.empty() ? cap : max_candidates;
  const std::string sql =
      sql::search_values_sql(distinct_sql(lens, wanted), wanted.search, limit + 1);

  const auto inspection = or_cannot_list(database.inspect(lens, sql), wanted.field);
  if (!may_read(sql)) {
    throw Error(sqlstate::insufficient_privilege,
                "permission denied for field " + query::as_typed(wanted.field));
  }
  auto stop = guard::check_scope(lens, *inspection, guard::Author::code);
  if (!stop) stop = guard::check_column_types(lens, *inspection);
  if (stop) cannot_list(sqlstate::wrong_state, wanted.field, stop->message);

  const Rows read = or_cannot_list(database.run(lens, sql, limit + 1), wanted.field);
  const std::string folded = text::fold(wanted.search);
  FieldValues found;
  for (const std::vector<Cell>& row : read.rows) {
    check_interrupts();
    std::string value = row[0].value_or("");
    if (row[1] == "true" || text::fold(value).find(folded) != std::string::npos) {
      found.values.push_back(std::move(value));
    }
  }
  found.is_cut = found.values.size() > cap || read.rows.size() > limit;
  found.values.resize(std::min(found.values.size(), cap));
  return found;
}

}  // namespace dst::answer
