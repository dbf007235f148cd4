#include "gate/stale_rows.h"

#include <algorithm>
#include <utility>

#include "base/quote.h"
#include "base/strings.h"
#include "gate/gates.h"
#include "sql/side/side_queries.h"
#include "text/format.h"

namespace dst::gate {
namespace {

// With a load-time column nothing reports that a refresh was partial, so the flag always counts.
bool may_hold_stale_rows(const lens::Freshness& freshness, Evidence& evidence) {
  if (freshness.feed.empty()) return !freshness.row_flag.empty();
  return is_partial(evidence.feed(freshness.feed).state);
}

Outcome<std::string> count_sql(const lens::Lens& lens, const Asked* asked, lens::EntityId id) {
  if (asked != nullptr) return sql::count_stale_sql(lens, asked->query, asked->setting, {id});
  const lens::Entity& entity = lens.entities[id];
  const std::string flag =
      quote_identifier(entity.name) + "." + quote_identifier(entity.freshness.value().row_flag);
  return "SELECT pg_catalog.count(*) " +
         sql::from_population(lens, id, {}, {flag + " IS NOT TRUE"});
}

Outcome<std::string> count_stale(const Asked* own, lens::EntityId entity, Evidence& evidence) {
  Outcome<std::string> sql = count_sql(evidence.lens(), own, entity);
  if (std::holds_alternative<NonAnswer>(sql)) return sql;
  Outcome<Rows> result = evidence.run(std::get<std::string>(sql));
  if (auto* failure = std::get_if<NonAnswer>(&result)) return std::move(*failure);
  return first_cell(std::get<Rows>(result)).value_or("0");
}

// What becomes of the stale rows in this answer.
std::string treatment(const Asked* own, bool hidden, bool one) {
  const std::string be = one ? "is" : "are";
  if (own == nullptr) return "may be included";
  if (hidden) return be + " left out";
  if (own->query.keys.empty()) return be + " included";
  if (own->query.rows) return be + " marked";
  return be + " included, and each line that holds one is marked";
}

bool lists_rows(const guard::Inspection& inspection) {
  return std::ranges::none_of(inspection.outputs, &guard::Output::aggregate);
}

}  // namespace

RowFreshness judge_rows(const guard::Inspection& inspection, const Asked* asked,
                        Evidence& evidence) {
  RowFreshness rows;
  for (const lens::EntityId id : evidence.entities()) {
    const lens::Entity& entity = evidence.lens().entities[id];
    if (!entity.freshness || !may_hold_stale_rows(*entity.freshness, evidence)) continue;
    const std::string opening = "The last refresh of " + entity.name + " was partial: ";
    if (entity.freshness->row_flag.empty()) {
      rows.notes.push_back(opening + "some rows may be stale.");
      continue;
    }

    // dst no more rewrites a view than it does fixed SQL.
    const Asked* own = evidence.is_behind_view(id) ? nullptr : asked;
    const Outcome<std::string> counted = count_stale(own, id, evidence);
    if (const auto* failure = std::get_if<NonAnswer>(&counted)) {
      return {.refusal = opening + could_not_check(*failure).reason};
    }
    const auto& count = std::get<std::string>(counted);
    if (count == "0") continue;

    const bool hidden = entity.freshness->hide_stale_rows;
    if (own == nullptr && hidden && lists_rows(inspection)) {
      return {.refusal = opening + "its stale rows must be hidden, and this query " +
                         (asked == nullptr ? "is fixed SQL" : "reads them through a view")};
    }
    if (own != nullptr) (hidden ? rows.stale.hidden : rows.stale.marked).push_back(id);
    const bool one = count == "1";
    rows.notes.push_back(opening + text::format_number(count) +
                         (one ? " stale row " : " stale rows ") + treatment(own, hidden, one) +
                         ".");
  }
  return rows;
}

}  // namespace dst::gate
