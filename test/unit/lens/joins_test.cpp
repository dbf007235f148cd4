#include "project_fixture.h"

namespace dst::lens {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Joins : public ProjectTest {
 protected:
  // Its path sorts last, so it is the lens's last join.
  void relate(const std::string& keys) {
    files["semantic/relationships/z.yaml"] = "{" + keys + "}";
  }

  const Join& tag_to_category(const std::string& on, const std::string& kind = "many_to_one") {
    relate("left: tag, right: category, on: " + on + ", relationship: " + kind);
    return loaded().joins.back();
  }
};

TEST_F(Joins, AUniqueIndexProvesTheOneSide) {
  const Join& join = tag_to_category("(category.id) = tag.id");
  EXPECT_TRUE(join.right_is_one && !join.right_unproven);
  EXPECT_FALSE(join.left_is_one);
  EXPECT_THAT(join.right_columns, ElementsAre("id"));
}

TEST_F(Joins, AnyOtherOneSideIsLeftToTheProbe) {
  const Join& join = tag_to_category("tag.name = category.name", "one_to_one");
  EXPECT_TRUE(join.right_is_one && join.right_unproven && join.left_unproven);
  EXPECT_THAT(join.left_columns, ElementsAre("name"));
}

TEST_F(Joins, AFurtherConditionKeepsTheProof) {
  const Join& join = tag_to_category("tag.id = category.id AND category.name <> 'x'");
  EXPECT_FALSE(join.right_unproven);
  EXPECT_THAT(join.right_columns, IsEmpty());
}

TEST_F(Joins, AnEqualityThatNeedNotHoldProvesNothing) {
  for (const char* on : {"tag.id = category.id OR tag.name = category.name",
                         "NOT (tag.id > 0 AND tag.id = category.id)",
                         "(tag.id > 0 AND tag.id = category.id AND tag.id > 0) = false",
                         "tag.id = category.id / 10", "tag.id <= category.id"}) {
    EXPECT_TRUE(tag_to_category(on).right_unproven) << on;
  }
}

TEST_F(Joins, WithNoCardinalityOnlyAProofMakesASideOne) {
  const Join& join = tag_to_category("tag.name = category.name", "null");
  EXPECT_FALSE(join.left_is_one || join.right_is_one);
  EXPECT_TRUE(tag_to_category("tag.id = category.id", "null").right_is_one);
}

TEST_F(Joins, TheConditionHasThreeSpellings) {
  for (const std::string key : {"\"on\"", "condition", "true"}) {
    relate("left: tag, right: category, " + key + ": tag.id = category.id");
    EXPECT_EQ(sql(loaded().joins.back().on), "tag.id = category.id");
  }
}

TEST_F(Joins, ARoleCopiesItsEntityWithoutMetrics) {
  relate("left: staff, right: order, role: first, on: staff.id = order.id");
  EXPECT_EQ(sql(loaded().joins.back().on), "staff.id = order_first.id");
  const Entity& copy = entity("order_first");
  EXPECT_EQ(copy.role_of, test::entity_id(lenses[0].lens, "order"));
  EXPECT_THAT(copy.aliases, ElementsAre("first order", "first purchase", "first"));
  EXPECT_THAT(copy.metrics, IsEmpty());
  EXPECT_EQ(sql(member("order_first", "channel").sql), "order_first.channel");
  EXPECT_EQ(member("order_first", "channel").value_aliases.size(), 2);
}

TEST_F(Joins, ARoleLetsAnEntityReferToItself) {
  relate(
      "left: staff, right: staff, role: boss, aliases: chief, on: staff.boss_id = staff_boss.id");
  EXPECT_TRUE(loaded().joins.back().right_is_one);
  EXPECT_EQ(entity("staff_boss").aliases.front(), "chief");
}

TEST_F(Joins, Faults) {
  for (const auto& [keys, fault] : std::map<std::string, std::string>{
           {"left: tag, right: category", "\"on\" is required"},
           {"left: tag, right: categroy, on: 'true'", "did you mean \"category\"?"},
           {"left: tag, right: category, on: tag.id = 1", "must read \"tag\" and \"category\""},
           {"left: tag, right: category, on: tag.id = product.id", "and no other entity"},
           {"left: staff, right: staff, on: staff.boss_id = staff.id",
            "give the relationship a role"},
           {"left: customer, right: order, on: order.id = customer.id", "is already defined in"},
           {"left: tag, right: order, role: line, on: tag.id = order.id", "which already exists"},
           {"left: tag, right: order, role: Big, on: tag.id = order.id", "must be lower-case"}}) {
    relate(keys);
    EXPECT_THAT(faults(), HasSubstr(fault));
  }
}

TEST_F(Joins, ALensWithOneEndHasNoJoin) {
  edit(lens_path, "    - staff\n", "");
  EXPECT_EQ(loaded().joins.size(), test::shop_lens().joins.size() - 1);
  EXPECT_THAT(notices(), HasSubstr("only one end of customer__staff"));
}

}  // namespace
}  // namespace dst::lens
