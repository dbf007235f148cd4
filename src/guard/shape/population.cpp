#include "guard/shape/population.h"

#include <functional>
#include <string>
#include <utility>
#include <variant>

#include "base/strings.h"
#include "guard/formula/definitions.h"
#include "guard/inspection.h"
#include "guard/shape/fanout.h"
#include "query/population.h"
#include "sql/side/side_queries.h"

namespace dst::guard {
namespace {

using ScanCheck = std::function<std::optional<NonAnswer>(ScanId, lens::EntityId)>;

// Of several entities on a table, the query may keep to any one.
std::optional<NonAnswer> check_scans(const lens::Lens& lens, const Select& select,
                                     const ScanCheck& check) {
  for (ScanId id = 0; id < select.scans.size(); ++id) {
    const Scan& scan = select.scans[id];
    std::optional<NonAnswer> stop;
    for (const lens::EntityId entity : entities_of(lens, {scan.schema, scan.table, scan.alias})) {
      stop = check(id, entity);
      if (!stop || stop->status == Status::error) break;
    }
    if (stop) return stop;
  }
  return std::nullopt;
}

NonAnswer reads_without(const lens::Entity& entity, const std::string& what) {
  return {Status::declined, "not_expressible",
          "The query reads " + in_quotes(entity.name) + " without " + what};
}

}  // namespace

std::optional<NonAnswer> check_population_filters(const std::shared_ptr<const lens::Lens>& lens,
                                                  const Select& select, Database& database) {
  return check_scans(
      *lens, select, [&](ScanId scan, lens::EntityId id) -> std::optional<NonAnswer> {
        if (!lens->entities[id].population_filter) return std::nullopt;
        Outcome<const Select*> filter = Definitions::of(lens)->population(id, database);
        if (auto* failure = std::get_if<NonAnswer>(&filter)) return std::move(*failure);
        if (keeps_to_population(select, scan, *std::get<0>(filter))) return std::nullopt;
        return reads_without(
            lens->entities[id],
            "its population_filter. Every use of that table must have the filter in "
            "its WHERE clause, exactly as the lens writes it.");
      });
}

// A parent that is joined has a scan of its own, which is checked in turn.
std::optional<NonAnswer> check_cascades(const std::shared_ptr<const lens::Lens>& lens,
                                        const Select& select, Database& database) {
  return check_scans(
      *lens, select, [&](ScanId scan, lens::EntityId id) -> std::optional<NonAnswer> {
        for (const query::Step& step : query::cascading_parents(*lens, id)) {
          Outcome<const Select*> link = Definitions::of(lens)->link(step.join, database);
          if (auto* failure = std::get_if<NonAnswer>(&link)) return std::move(*failure);
          if (keeps_to_population(select, scan, *std::get<0>(link))) continue;
          Outcome<Rows> result = database.run(*lens, sql::has_excluded_parent_sql(*lens, step), 1);
          if (auto* failure = std::get_if<NonAnswer>(&result)) return std::move(*failure);
          if (std::get<Rows>(result).rows.at(0).at(0) == "false") continue;
          return reads_without(lens->entities[id],
                               "an inner join to " + in_quotes(lens->entities[step.to].name) +
                                   ", so it keeps rows that a population_filter leaves out.");
        }
        return std::nullopt;
      });
}

}  // namespace dst::guard
