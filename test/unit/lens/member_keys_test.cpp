// Validity, lists, verbs, units and sort orders.
#include <map>

#include "project_fixture.h"

namespace dst::lens {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class MemberKeys : public ProjectTest {
 protected:
  void add_role(const std::string& left, const std::string& column, const std::string& right,
                const std::string& role) {
    const std::string copy = right + "_" + role;
    files["semantic/relationships/" + copy + ".yaml"] = "{left: " + left + ", right: " + right +
                                                        ", role: " + role + ", on: " + left + "." +
                                                        column + " = " + copy + ".id}";
  }

  std::vector<std::string> listed(const std::string& owner) {
    std::vector<std::string> names;
    for (const MemberRef shown : entity(owner).list) {
      const Lens& lens = lenses[0].lens;
      names.push_back(lens.entities[shown.entity].name + "." + lens.member(shown).name);
    }
    return names;
  }
};

TEST_F(MemberKeys, FaultsOfAnEntity) {
  for (const auto& [keys, fault] : std::map<std::string, std::string>{
           {"valid: ordered_at", "must be a map of keys"},
           {"valid: {from: ordered_at}", "\"valid.to\" is required"},
           {"valid: {from: ordered_at, to: shipped_on, at: x}", "unrecognized key \"valid.at\""},
           {"valid: {from: ordered_at, to: shiped_on}", "did you mean \"shipped_on\"?"},
           {"valid: {from: status, to: shipped_on}", "is not a date or timestamp"},
           {"valid: {from: shipped_on, to: shipped_on}", "needs two different members"},
           {"list: [totl]", "did you mean \"total\"?"},
           {"list: [customer.nme]", "not a member of entity \"customer\""},
           {"list: [customer.]", "which is no member"},
           {"list: [customer.card_number]", "which is hidden"},
           {"list: [custmer.city]", "is no entity or role; did you mean \"customer\"?"},
           {"list: [order_line.quantity]", "no many-to-one relationships lead there"}}) {
    files = test::shop_files();
    files[entity_path("order")] += keys;
    EXPECT_THAT(faults(), HasSubstr(fault)) << keys;
  }
}

TEST_F(MemberKeys, FaultsOfADimension) {
  for (const auto& [keys, fault] : std::map<std::string, std::string>{
           {"expr: order.total, verbs: [paid]", "only for a date or timestamp"},
           {"expr: order.status, unit: days", "only for a number"},
           {"expr: order.total, order: [1, 2]", "is only for text, enum or boolean values"},
           {"expr: order.status, order: [new, old, new]", "has \"new\" twice"},
           {"expr: order.total > 1, order: [true, maybe]", "which is not true or false"}}) {
    files = test::shop_files();
    add_dimension("order", "name: d, " + keys);
    EXPECT_THAT(faults(), HasSubstr(fault)) << keys;
  }
}

TEST_F(MemberKeys, ValidityNamesTwoTimes) {
  files[entity_path("order")] += "valid: {from: ordered_at, to: Order.Shipped_On}";
  const Entity& order = entity("order");
  EXPECT_EQ(order.members[order.valid.value().from].name, "ordered_at");
  EXPECT_EQ(order.members[order.valid.value().to].name, "shipped_on");
}

TEST_F(MemberKeys, AListShowsItsOwnMembersAndItsParents) {
  add_role("staff", "boss_id", "staff", "boss");
  files[entity_path("order")] += "list: [id, order.total, customer.city, staff.name, id]";
  files[entity_path("staff")] += "list: [team, boss.name, staff_boss.team]";
  EXPECT_THAT(listed("order"),
              ElementsAre("order.id", "order.total", "customer.city", "staff.name"));
  EXPECT_THAT(listed("staff"), ElementsAre("staff.team", "staff_boss.name", "staff_boss.team"));
  EXPECT_THAT(listed("staff_boss"), ElementsAre("staff_boss.team"));
}

TEST_F(MemberKeys, AListLeavesOutWhatTheLensDoesNotSelect) {
  files[entity_path("customer")] += "list: [city, staff.name]";
  edit(lens_path, "    - staff\n", "");
  EXPECT_THAT(listed("customer"), ElementsAre("customer.city"));
  EXPECT_THAT(notices(), HasSubstr("leaves \"staff.name\" out of \"list\""));
}

TEST_F(MemberKeys, ARoleThatTwoParentsPlayMustBeSpelledOut) {
  add_role("order", "id", "staff", "main");
  add_role("order", "id", "tag", "main");
  files[entity_path("order")] += "list: [main.name]";
  EXPECT_THAT(faults(), HasSubstr("several entities have that role"));
}

TEST_F(MemberKeys, AUnitComesFromAMemberThatTheRowReaches) {
  for (const auto& [keys, fault] : std::map<std::string, std::string>{
           {"expr: order.status, unit_from: channel", "only for a number"},
           {"expr: order.total, unit_from: chanel", "did you mean \"channel\"?"},
           {"expr: order.total, unit_from: order_line.quantity", "no many-to-one relationships"}}) {
    files = test::shop_files();
    add_dimension("order", "name: due, " + keys);
    EXPECT_THAT(faults(), HasSubstr(fault)) << keys;
  }
  files = test::shop_files();
  add_dimension("order", "name: due, expr: order.total, unit_from: staff.team");
  EXPECT_TRUE(member("order", "due").unit_from);
  edit(lens_path, "    - staff\n", "");
  EXPECT_THAT(faults(), HasSubstr("does not select that entity"));
}

TEST_F(MemberKeys, AFieldOrADimensionHasVerbsAndAUnit) {
  edit(entity_path("order"), "{name: shipped_on}", "{name: shipped_on, verbs: [shipped, sent]}");
  add_dimension("order", "name: cents, expr: order.total * 100, unit: cents");
  EXPECT_THAT(member("order", "shipped_on").verbs, ElementsAre("shipped", "sent"));
  EXPECT_EQ(member("order", "cents").unit, "cents");
}

TEST_F(MemberKeys, AnOrderHoldsStoredValues) {
  add_role("staff", "boss_id", "staff", "boss");
  edit(entity_path("staff"), "{name: team}", "{name: team, order: [Sales, 'R, D', 7]}");
  edit(entity_path("customer"), "{name: subscribed}", "{name: subscribed, order: [True, FALSE]}");
  EXPECT_THAT(member("staff", "team").order, ElementsAre("Sales", "R, D", "7"));
  EXPECT_THAT(member("staff_boss", "team").order, ElementsAre("Sales", "R, D", "7"));
  EXPECT_THAT(member("customer", "subscribed").order, ElementsAre("true", "false"));
}

TEST_F(MemberKeys, AnOrderIsBounded) {
  std::string values = "v0";
  for (int i = 1; i < 1000; ++i) values += ", v" + std::to_string(i);
  edit(entity_path("staff"), "{name: team}", "{name: team, order: [" + values + "]}");
  EXPECT_EQ(faults(), "");
  edit(entity_path("staff"), "v0", "v, v0");
  EXPECT_THAT(faults(), HasSubstr("has more than 1000 values"));
}

TEST_F(MemberKeys, AnOrderOfAnEnumHoldsItsLabels) {
  catalog = test::shop_catalog({"tasks(id integer key, urgency enum:low|high)"});
  files[entity_path("task")] =
      "{name: task, source: {table: tasks}, dimensions: [{name: urgency, order: [High, low]}]}";
  edit(lens_path, "    - staff\n", "    - staff\n    - task\n");
  EXPECT_THAT(member("task", "urgency").order, ElementsAre("high", "low"));
  edit(entity_path("task"), "High", "hihg");
  EXPECT_THAT(faults(), HasSubstr("has \"hihg\", which is not a label of its enum"));
}

}  // namespace
}  // namespace dst::lens
