#include "gate/evidence.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "base/quote.h"
#include "lens/render.h"

namespace dst::gate {
namespace {

// A table has at most 1,600 columns, and the longest result here is a list of them.
constexpr std::size_t most_rows = 1600;

// ISO 8601 in UTC. A `date` or `timestamp` is in the lens's time zone unless its field has one.
std::string latest_sql(const lens::Entity& entity, const std::string& column) {
  std::string time = "pg_catalog.max(" + quote_identifier(column) + ")";
  const auto member = std::ranges::find(entity.members, column, &lens::Member::column);
  if (member != entity.members.end() && !member->timezone.empty() &&
      member->type != Type::timestamptz) {
    time += "::timestamp AT TIME ZONE " + quote_literal(member->timezone);
  }
  return "SELECT (" + time + ")::timestamp with time zone AT TIME ZONE 'UTC' FROM " +
         lens::quote_table(entity);
}

// A view that declares its own freshness speaks for all that it reads.
bool lies_behind(const lens::Lens& lens, const lens::Entity& entity, const guard::TableRead& view) {
  const auto gates_view = [&](const lens::Entity& other) {
    return other.freshness && other.table == view.table && other.schema == view.schema;
  };
  return entity.freshness &&
         std::ranges::count(view.behind, std::pair(entity.schema, entity.table)) > 0 &&
         std::ranges::none_of(lens.entities, gates_view);
}

}  // namespace

Evidence::Evidence(const lens::Lens& lens, const guard::Inspection& inspection, Database& database,
                   Feeds& feeds)
    : lens_(lens), database_(database), feeds_(feeds) {
  for (lens::EntityId id = 0; id < lens.entities.size(); ++id) {
    const lens::Entity& entity = lens.entities[id];
    const auto is_its_table = [&](const guard::TableRead& read) {
      return read.table == entity.table && read.schema == entity.schema;
    };
    for (const guard::TableRead& read : inspection.tables) {
      if (lies_behind(lens, entity, read)) behind_views_.insert(id);
    }
    if (is_behind_view(id) || std::ranges::any_of(inspection.tables, is_its_table)) {
      entities_.push_back(id);
    }
  }
}

const Feed& Evidence::feed(const std::string& name) {
  if (!known_feeds_.contains(name)) {
    const FeedRecord record = feeds_.record(name);
    known_feeds_.emplace(name, Feed{record, State(record.state)});
  }
  return known_feeds_.at(name);
}

Outcome<std::optional<calendar::Instant>> Evidence::latest(const lens::Entity& entity,
                                                           const std::string& column) {
  Outcome<Rows> result = run(latest_sql(entity, column));
  if (auto* failure = std::get_if<NonAnswer>(&result)) return std::move(*failure);
  return calendar::parse_instant(first_cell(std::get<Rows>(result)).value_or(""));
}

Outcome<Rows> Evidence::run(const std::string& sql) {
  if (!known_results_.contains(sql)) {
    known_results_.emplace(sql, database_.run(lens_, sql, most_rows));
  }
  return known_results_.at(sql);
}

Outcome<Rows> Evidence::columns(const lens::Entity& entity) {
  // Types are named as at apply: with their schema, unless that is pg_catalog.
  static const lens::Lens catalog{.search_path = "pg_catalog, pg_temp"};
  return database_.run(catalog,
                       "SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute "
                       "WHERE attnum > 0 AND NOT attisdropped AND attrelid = to_regclass(" +
                           quote_literal(lens::quote_table(entity)) + ")",
                       most_rows);
}

Cell first_cell(const Rows& rows) {
  return rows.rows.empty() || rows.rows[0].empty() ? std::nullopt : rows.rows[0][0];
}

Verdict could_not_check(const NonAnswer& failure) {
  return {false, "the check could not run: " + one_line(failure.message)};
}

}  // namespace dst::gate
