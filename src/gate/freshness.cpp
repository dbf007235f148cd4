#include "gate/freshness.h"

#include <algorithm>

#include "base/strings.h"
#include "query/measures.h"
#include "query/paths.h"

namespace dst::gate {
namespace {

Source column_source(const lens::Entity& entity, const lens::Freshness& freshness,
                     Evidence& evidence) {
  const auto latest = evidence.latest(entity, freshness.column);
  if (const auto* failure = std::get_if<NonAnswer>(&latest)) {
    return {entity.name, could_not_check(*failure)};
  }
  const auto time = std::get<std::optional<calendar::Instant>>(latest);
  return {entity.name, judge_age(time, evidence.now(), calendar::Hours(freshness.max_hours)), time};
}

bool is_dated_by_time_field(const lens::Entity& entity) {
  return !entity.freshness && entity.time && !entity.members[*entity.time].column.empty();
}

// What a Query measures or lists or, where that has no dates, the parent that it is dated by.
std::vector<lens::EntityId> dating_entities(const lens::Lens& lens, const query::Query& query) {
  const std::vector<lens::EntityId> own = query::central_entities(lens, query);
  std::vector<lens::EntityId> central = own;
  for (const lens::EntityId id : own) {
    if (lens.entities[id].freshness) continue;
    for (const query::Field& time : query::time_fields(lens, id)) central.push_back(*time.entity);
  }
  return central;
}

}  // namespace

Source feed_source(const std::string& feed, calendar::Hours limit, Evidence& evidence) {
  const Feed& reported = evidence.feed(feed);
  std::optional<calendar::Instant> good = good_data_time(reported.state);
  // A failed refresh has replaced the record of the last one that worked.
  if (!good || has_failed_refresh(reported.state)) {
    good = std::max(good, reported.record.earlier_good);
  }
  return {"feed " + in_quotes(feed), can_inform(reported.state, evidence.now(), limit), good};
}

std::vector<Source> declared_sources(Evidence& evidence) {
  std::vector<Source> sources;
  for (const lens::EntityId id : evidence.entities()) {
    const lens::Entity& entity = evidence.lens().entities[id];
    if (!entity.freshness) continue;
    const lens::Freshness& freshness = *entity.freshness;
    sources.push_back(
        freshness.feed.empty()
            ? column_source(entity, freshness, evidence)
            : feed_source(freshness.feed, calendar::Hours(freshness.max_hours), evidence));
  }
  return sources;
}

std::vector<Source> dated_sources(const query::Query* query, Evidence& evidence) {
  const std::vector<lens::Entity>& entities = evidence.lens().entities;
  std::vector<lens::EntityId> central;
  if (query != nullptr) central = dating_entities(evidence.lens(), *query);
  const auto speaks_for_the_rest = [&](lens::EntityId id) {
    return std::ranges::count(central, id) > 0 &&
           (entities[id].freshness || is_dated_by_time_field(entities[id]));
  };
  const bool measured_only = std::ranges::any_of(evidence.entities(), speaks_for_the_rest);

  std::vector<Source> sources;
  for (const lens::EntityId id : evidence.entities()) {
    const lens::Entity& entity = entities[id];
    if (!is_dated_by_time_field(entity) || (measured_only && !speaks_for_the_rest(id))) continue;
    const auto latest = evidence.latest(entity, entity.members[entity.time.value()].column);
    if (const auto* failure = std::get_if<NonAnswer>(&latest)) {
      sources.push_back({entity.name, could_not_check(*failure)});
    } else if (const auto time = std::get<std::optional<calendar::Instant>>(latest)) {
      // A due date may lie ahead without any clock being wrong.
      const calendar::Instant dated = std::min(*time, evidence.now());
      sources.push_back(
          {entity.name, judge_age(dated, evidence.now(), calendar::Hours::max()), dated});
    }
  }
  return sources;
}

}  // namespace dst::gate
