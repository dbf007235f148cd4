// Each draft is loaded, so these also prove that it applies.
#include "lens/draft/draft.h"

#include <random>

#include "lens/links/paths.h"
#include "project_fixture.h"

namespace dst::lens {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

class Draft : public ProjectTest {
 protected:
  void draft(const std::vector<std::string>& tables) {
    catalog.tables.clear();
    for (const std::string& definition : tables) catalog.tables.push_back(test::table(definition));
    files = draft_project("public", catalog.tables);
  }

  std::string name_of(const std::string& owner, std::optional<MemberId> Entity::*which) {
    const Entity& found = entity(owner);
    return found.*which ? found.members[*(found.*which)].name : "";
  }

  std::vector<std::string> joins() {
    std::vector<std::string> conditions;
    for (const Join& join : loaded().joins) conditions.push_back(sql(join.on));
    return conditions;
  }
};

TEST_F(Draft, NamesEntitiesInTheSingular) {
  draft({"OrderItems(a text)", "people(a text)", "dim_companies(a text)", "order_statuses(a text)",
         "user(a text)", "users(a text)"});
  EXPECT_THAT(names_of(loaded().entities),
              ElementsAre("order_item", "person", "company", "order_status", "user", "users"));
}

TEST_F(Draft, InventsNoMetricAndLetsNobodyIn) {
  draft({"sales(id integer key, amount numeric)"});
  EXPECT_THAT(entity("sale").metrics, IsEmpty());
  EXPECT_FALSE(lenses[0].access.everyone);
  edit("lenses/public/lens.yaml", "# access:\n#   allow:\n#  ", "access:\n  allow:\n ");
  loaded();
  EXPECT_THAT(lenses[0].access.roles, ElementsAre("analysts"));
}

TEST_F(Draft, DimensionsNameOrClassify) {
  draft(
      {"pets(id integer key, name text, Kind enum:cat|dog, is_tame boolean, town text, notes text,"
       " owner_email text, address2 text, story text, age integer)"});
  catalog.tables[0].columns[8].average_width = 400;
  files = draft_project("public", catalog.tables);
  std::vector<Member> members = entity("pet").members;
  EXPECT_EQ(members.size(), 10);
  std::erase_if(members, [](const Member& one) { return !one.dimension; });
  EXPECT_THAT(names_of(members), ElementsAre("name", "Kind", "is_tame", "town"));
  EXPECT_THAT(member("pet", "is_tame").aliases, ElementsAre("tame"));
  EXPECT_THAT(member("pet", "Kind").labels, ElementsAre("cat", "dog"));
}

TEST_F(Draft, HidesSecretsAndNothingElse) {
  draft(
      {"logins(id integer key, PasswordHash text, api_key text, reset_token text, ssn integer,"
       " token_count integer, password_changed_at date, secretary text, card_type text)"});
  EXPECT_THAT(entity("login").hidden_columns,
              ElementsAre("PasswordHash", "api_key", "reset_token", "ssn"));
}

TEST_F(Draft, ChoosesWhatNamesARow) {
  for (const auto& [columns, display] : std::map<std::string, std::string>{
           {"title text, FirstName text, lastname text", "full_name"},
           {"name text, first_name text, last_name text", "name"},
           {"vendor_name text, contact_name text", "vendor_name"},
           {"contact_name text, company_name text", "company_name"},
           {"vend_nm text, contact_name text", "vend_nm"},
           {"vendor text, code text", "vendor"},
           {"trade_name text", "trade_name"},
           {"kind_description text", "kind_description"},
           {"agent_name text, vendor_date date", "id"},
           {"a_name text, b_name text", "id"}}) {
    draft({"vendors(id integer key, " + columns + ")"});
    EXPECT_EQ(name_of("vendor", &Entity::display), display) << columns;
  }
}

TEST_F(Draft, ChoosesTheEventsOwnTimeOrNone) {
  for (const auto& [columns, time] : std::map<std::string, std::string>{
           {"due_on date, booking_date date, created_at timestamptz", "booking_date"},
           {"created_at timestamptz, booked_at timestamptz", "booked_at"},
           {"created_at timestamptz, updated_at timestamptz", "created_at"},
           {"created_at timestamptz required, paid_on date required", "paid_on"},
           {"birth_date date required, last_update timestamp required", ""},
           {"lastmodifieddate timestamp required, dateofbirth date required", ""},
           {"lst_upd_ts timestamp required, booking_updated_at timestamp required", ""},
           {"updatedat timestamp required, createdat timestamp", "createdat"},
           {"birthdate date required, joindate date", "joindate"},
           {"credit_date date required", "credit_date"},
           {"cancelled_at timestamptz", ""},
           {"check_in date required, check_out date required", ""}}) {
    draft({"bookings(id integer key, " + columns + ")"});
    EXPECT_EQ(name_of("booking", &Entity::time), time) << columns;
  }
}

TEST_F(Draft, NoEntityBorrowsAnIncidentalTime) {
  draft({"agents(id integer key, name text, hired_on date)",
         "clients(id integer key, name text, agent_id integer -> agents)",
         "carts(id integer key, created_at timestamptz)",
         "cart_items(cart_id integer -> carts, created_at timestamptz)"});
  EXPECT_EQ(name_of("agent", &Entity::time), "");
  EXPECT_EQ(name_of("cart", &Entity::time), "created_at");
  EXPECT_EQ(name_of("cart_item", &Entity::time), "");
}

TEST_F(Draft, AKeyNamedForARoleIsNoNameForItsTable) {
  draft({"people(id integer key, parent_id integer -> people)",
         "flats(id integer key, landlord_id integer -> people)"});
  EXPECT_THAT(entity("person").aliases, IsEmpty());
  EXPECT_THAT(entity("person_landlord").aliases, Contains("landlord"));
  EXPECT_THAT(entity("person_parent").aliases, Contains("parent"));
  EXPECT_THAT(joins(), UnorderedElementsAre("flat.landlord_id = person.id",
                                            "flat.landlord_id = person_landlord.id",
                                            "person.parent_id = person_parent.id"));
}

TEST_F(Draft, ARoleBesideItsPlainJoinIsNoLinkFromATableToItself) {
  const auto ways = [&](const std::string& role) {
    const Lens& lens = loaded();
    return nearest_paths(lens, test::entity_id(lens, "person"), test::entity_id(lens, role)).size();
  };
  draft({"people(id integer key)", "flats(landlord_id integer -> people)"});
  EXPECT_EQ(ways("person_landlord"), 0);
  draft({"people(id integer key)",
         "flats(landlord_id integer -> people, person_id integer -> people)"});
  EXPECT_EQ(ways("person_landlord"), 1);
}

TEST_F(Draft, ABridgeDoesNotTakeTheNameOfWhatItPairs) {
  draft({"posts(id integer key)", "tags(id integer key)",
         "post_tags(post_id integer -> posts, tag_id integer -> tags)",
         "tag_posts(post_id integer -> posts, tag_id integer -> tags, votes integer)",
         "mentions(post_id integer -> posts, tag_id integer -> tags)"});
  EXPECT_THAT(names_of(loaded().entities),
              ElementsAre("post", "tag", "post_tag_link", "tag_post", "mention"));
}

TEST_F(Draft, ADeclaredWayWinsATieWithAnInferredOne) {
  draft({"towns(id integer key)", "shops(id integer key, town_id integer -> towns)",
         "buyers(id integer key, town_id integer)",
         "sales(shop_id integer -> shops, buyer_id integer -> buyers)"});
  const auto ways = [&] {
    const Lens& lens = loaded();
    return paths_text(
        lens, nearest_paths(lens, test::entity_id(lens, "sale"), test::entity_id(lens, "town")));
  };
  EXPECT_EQ(ways(), "through \"shop\"");
  edit("semantic/relationships/buyer__town.yaml", "inferred: true", "");
  EXPECT_THAT(ways(), testing::HasSubstr(" and "));
}

TEST_F(Draft, ACalendarDatesTheRowsThatReferToItByTheirOwnDay) {
  const std::string calendar = "dim_date(date_key integer key, full_date date)";
  draft({calendar, "fct_sales(date_key integer)"});
  EXPECT_EQ(name_of("date", &Entity::time), "full_date");
  draft({calendar, "dim_pets(birth_date_key integer)"});
  EXPECT_EQ(name_of("date", &Entity::time), "");
}

TEST_F(Draft, AReportingLineReadsAsItsTarget) {
  draft({"nurses(id integer key, ReportsTo integer -> nurses)"});
  EXPECT_THAT(entity("nurse_manager").aliases, testing::IsSupersetOf({"manager", "boss"}));
}

TEST_F(Draft, OfTwoKeysThePlainOneNeedsNoRole) {
  draft({"ports(id integer key)", "ships(home_port_id integer -> ports, port_id integer -> ports)",
         "trips(origin integer -> ports, destination integer -> ports)"});
  EXPECT_THAT(joins(),
              UnorderedElementsAre("ship.port_id = port.id", "ship.home_port_id = port_home.id",
                                   "trip.origin = port_origin.id",
                                   "trip.destination = port_destination.id"));
  EXPECT_THAT(entity("port_home").aliases, Contains("home port"));
  EXPECT_THAT(entity("port").aliases, IsEmpty());
}

TEST_F(Draft, TablesThatReferToEachOtherNeedOneRole) {
  draft({"teams(id integer key, captain_id integer unique -> players)",
         "players(id integer key, team_id integer -> teams)"});
  EXPECT_THAT(joins(),
              ElementsAre("player.team_id = team.id", "team.captain_id = player_captain.id"));
  EXPECT_TRUE(loaded().joins[1].left_is_one);
}

TEST_F(Draft, TellsOfEachTableAsItGoes) {
  draft({"pets(id integer key)", "vets(id integer key)"});
  std::vector<std::string> steps;
  draft_project("public", catalog.tables,
                {.progress = [&](const std::string& step) { steps.push_back(step); }});
  EXPECT_THAT(steps, testing::IsSupersetOf(
                         {"reading table 2 of 2", "looking for the keys of table 1 of 2"}));
}

TEST_F(Draft, CommentsBecomeDescriptions) {
  draft({"pets(id integer key)"});
  catalog.tables[0].comment = "Cats: and \"dogs\",\n# too";
  catalog.tables[0].columns[0].comment = "[a], {b} - \\ caf\xC3\xA9";
  files = draft_project("public", catalog.tables);
  EXPECT_EQ(entity("pet").description, catalog.tables[0].comment);
  EXPECT_EQ(member("pet", "id").description, catalog.tables[0].columns[0].comment);
}

TEST_F(Draft, AnySchemaGivesAProjectThatLoads) {
  const std::vector<std::string> names = {"order",
                                          "Order",
                                          "orders",
                                          "user_id",
                                          "UserId",
                                          "null",
                                          "on",
                                          "2024",
                                          "a b",
                                          "a.b",
                                          "a/b",
                                          "#",
                                          "lens",
                                          "name",
                                          "token",
                                          "password",
                                          "id",
                                          "order_a",
                                          "a",
                                          "first_name",
                                          "last_name",
                                          "FullName",
                                          "*",
                                          "\xE9\xA1\xA7\xE5\xAE\xA2",
                                          std::string(63, 'x')};
  std::mt19937 random(11);
  const auto some_names = [&](std::size_t count) {
    std::vector<std::string> chosen = names;
    std::ranges::shuffle(chosen, random);
    chosen.resize(count);
    return chosen;
  };
  for (int round = 0; round < 100; ++round) {
    catalog.tables.clear();
    for (const std::string& name : some_names(4)) {
      Table& table = catalog.tables.emplace_back(Table{"public", name});
      for (const std::string& column : some_names(6)) {
        table.columns.push_back({column, "text", Type::text});
      }
      table.primary_key = {table.columns[0].name};
    }
    for (Table& table : catalog.tables) {
      for (std::size_t i = 1; i < 4; ++i) {
        const Table& target = catalog.tables[random() % catalog.tables.size()];
        table.foreign_keys.push_back(
            {{table.columns[i].name}, "public", target.name, target.primary_key});
      }
    }
    files = draft_project("public", catalog.tables);
    ASSERT_EQ(faults(), "") << round;
    EXPECT_GE(lenses[0].lens.joins.size(), 12);
  }
}

}  // namespace
}  // namespace dst::lens
