#include "query/paths.h"

#include <gmock/gmock.h>

namespace dst::query {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// Entities are numbers, and each link leads many-to-one.
lens::Lens graph(std::size_t size, const std::vector<std::pair<EntityId, EntityId>>& links) {
  lens::Lens lens;
  lens.entities.resize(size);
  for (const auto& [left, right] : links)
    lens.joins.push_back({.left = left, .right = right, .right_is_one = true});
  return lens;
}

std::vector<std::string> stops(const std::vector<Path>& paths) {
  std::vector<std::string> all;
  for (const Path& path : paths) {
    std::string& text = all.emplace_back();
    for (const Step& step : path) text += (step.to_many ? "<" : ">") + std::to_string(step.to);
  }
  return all;
}

TEST(Paths, AnEntityReachesItselfAndNothingUnlinked) {
  EXPECT_THAT(stops(nearest_paths(graph(2, {}), 0, 0)), ElementsAre(""));
  EXPECT_THAT(nearest_paths(graph(2, {}), 0, 1), IsEmpty());
}

TEST(Paths, LinksAreWalkedBothWays) {
  const lens::Lens chain = graph(3, {{0, 1}, {1, 2}});
  EXPECT_THAT(stops(nearest_paths(chain, 0, 2)), ElementsAre(">1>2"));
  EXPECT_THAT(stops(nearest_paths(chain, 2, 0)), ElementsAre("<1<0"));
}

TEST(Paths, ALongerWayBeatsOneThroughASharedParent) {
  const lens::Lens lens = graph(5, {{0, 1}, {2, 1}, {0, 3}, {3, 4}, {4, 2}});
  EXPECT_THAT(stops(nearest_paths(lens, 0, 2)), ElementsAre(">3>4>2"));
}

TEST(Paths, TiesAreAllGivenAndViaPicksOne) {
  const lens::Lens diamond = graph(4, {{0, 1}, {0, 2}, {1, 3}, {2, 3}});
  EXPECT_THAT(stops(nearest_paths(diamond, 0, 3)), ElementsAre(">1>3", ">2>3"));
  EXPECT_THAT(stops(nearest_paths(diamond, 0, 3, {2})), ElementsAre(">2>3"));
  EXPECT_THAT(stops(nearest_paths(diamond, 0, 1, {2})), ElementsAre(">2>3<1"));
}

TEST(Paths, NoEntityIsMetTwice) {
  EXPECT_THAT(nearest_paths(graph(3, {{0, 1}, {0, 2}}), 0, 1, {2}), IsEmpty());
}

TEST(Paths, ADenseSchemaGivesAtMostEightOfItsTies) {
  // Thirty layers of four, each linked to all of the next: 4^29 equal paths.
  std::vector<std::pair<EntityId, EntityId>> links;
  for (EntityId from = 0; from < 120; ++from) {
    for (EntityId to = 0; to < 4; ++to) links.emplace_back(from, from / 4 * 4 + 4 + to);
  }
  const std::vector<Path> paths = nearest_paths(graph(124, links), 0, 120);
  ASSERT_EQ(paths.size(), 8U);
  EXPECT_EQ(paths.front().size(), 30U);
}

TEST(TimeFields, OwnThenNearestParentsAndNeverAChild) {
  lens::Lens lens = graph(6, {{0, 1}, {0, 2}, {1, 3}, {4, 5}});
  for (const EntityId dated : {1, 3, 4}) lens.entities[dated].time = 0;
  EXPECT_THAT(time_fields(lens, 1), ElementsAre(Field{1, 0}));
  EXPECT_THAT(time_fields(lens, 0), ElementsAre(Field{1, 0}));
  EXPECT_THAT(time_fields(lens, 5), IsEmpty());
  lens.entities[2].time = 0;
  EXPECT_THAT(time_fields(lens, 0), ElementsAre(Field{1, 0}, Field{2, 0}));
}

}  // namespace
}  // namespace dst::query
