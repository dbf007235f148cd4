// What a draft makes of the rows.
#include <map>
#include <set>

#include "lens/draft/draft.h"
#include "project_fixture.h"

namespace dst::lens {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

using Values = std::vector<std::string>;

// "1 2 -" is three rows, the last of them NULL. A shorter column repeats.
class FakeData : public TableData {
 public:
  std::map<std::string, std::vector<Values>> columns;  // By table.

  std::optional<Rows> sample(const Table& table) override {
    if (!columns.contains(table.name)) return std::nullopt;
    Rows rows{.rows = rows_of(table, names_of(table.columns))};
    for (const TableColumn& column : table.columns) rows.columns.push_back({column.name});
    return rows;
  }

  std::optional<Overlap> overlap(const Table& from, const ForeignKey& key,
                                 const Table& to) override {
    const auto own = rows_of(from, key.columns);
    const auto theirs = rows_of(to, key.target_columns);
    Overlap overlap;
    for (const std::vector<Cell>& row : std::set(own.begin(), own.end())) {
      if (contains(row, std::nullopt)) continue;
      ++overlap.values;
      if (contains(theirs, row)) ++overlap.found;
    }
    return overlap;
  }

  bool is_unique(const Table& table, const Values& names) override {
    const auto rows = rows_of(table, names);
    return std::set(rows.begin(), rows.end()).size() == rows.size();
  }

  bool is_constant(const Table&, const std::string&) override { return false; }

 private:
  std::vector<std::vector<Cell>> rows_of(const Table& table, const Values& names) {
    const std::vector<Values>& all = columns.at(table.name);
    std::vector<std::vector<Cell>> rows(std::ranges::max(all, {}, &Values::size).size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      for (const std::string& name : names) {
        const Values& column = all.at(find_named(table.columns, name).value());
        const std::string& value = column[i % column.size()];
        rows[i].push_back(value == "-" ? Cell() : value);
      }
    }
    return rows;
  }
};

std::string serial(int first, int last) {
  std::string numbers;
  for (int n = first; n <= last; ++n) numbers += std::to_string(n) + " ";
  return numbers;
}

class DraftOfRows : public ProjectTest {
 protected:
  void SetUp() override { catalog.tables.clear(); }

  // With no columns, the table cannot be read.
  void add(const std::string& definition, const Values& columns = {}) {
    catalog.tables.push_back(test::table(definition));
    for (const std::string& column : columns) {
      data_.columns[catalog.tables.back().name].push_back(split(column, ' '));
    }
    files = draft_project(
        "public", catalog.tables,
        {.data = &data_, .report = [this](const std::string& text) { guesses = text; }});
  }

  Values inferred() {
    Values conditions;
    for (const Join& join : loaded().joins) {
      if (join.inferred) conditions.push_back(sql(join.on));
    }
    return conditions;
  }

  Values key_of(const std::string& name) {
    const Entity& found = entity(name);
    Values key;
    for (const MemberId part : found.key) key.push_back(found.members[part].name);
    return key;
  }

  std::string unit_source(const std::string& owner, const std::string& name) {
    const std::optional<MemberRef> source = member(owner, name).unit_from;
    const Lens& lens = loaded();
    return source ? lens.entities[source->entity].name + "." + lens.member(*source).name : "";
  }

  std::string guesses;

 private:
  FakeData data_;
};

TEST_F(DraftOfRows, APrimaryKeyIsNamedAsOneAndUnique) {
  add("tbl_vend(region text, vend_no integer)", {"a b c", "1 2 3"});
  add("visits(id integer)", {"1 1 2"});
  add("scores(points integer)", {"1 2 3 4"});
  add("slip_rows(slip_no integer, row_no integer)", {serial(1, 11) + serial(1, 11), "1 2"});
  EXPECT_THAT(key_of("vend"), ElementsAre("vend_no"));
  EXPECT_THAT(key_of("visit"), IsEmpty());
  EXPECT_THAT(key_of("score"), IsEmpty());
  EXPECT_THAT(key_of("slip_row"), ElementsAre("slip_no", "row_no"));
  EXPECT_THAT(files.at(entity_path("vend")), HasSubstr("# This key is inferred"));
}

TEST_F(DraftOfRows, NamesProposeALink) {
  add("warehouses(id integer key)", {"1 2 3"});
  add("tbl_vend(vend_no integer key)", {"1 2 3"});
  add("dim_colour(colour_sk integer key)", {"1 2 3"});
  add("lands(id integer key, code text)", {"1 2", "FI SE"});
  add("crates(whse_id integer, vendor_id integer, coloursk integer, land_code text)",
      {"1 3", "2 3", "1", "SE"});
  add("bins(b_warehousekey integer, b_size integer)", {"1 1 2", "1 2"});
  EXPECT_THAT(
      inferred(),
      testing::IsSupersetOf({"crate.whse_id = warehouse.id", "crate.vendor_id = vend.vend_no",
                             "crate.land_code = land.code", "bin.b_warehousekey = warehouse.id"}));
  EXPECT_THAT(guesses, HasSubstr("crate.whse_id to warehouse"));
}

TEST_F(DraftOfRows, TheRowsDecide) {
  add("docks(id integer key)", {serial(1, 9)});
  add("boats(dock_id integer)", {serial(1, 9) + "1 77"});
  add("cranes(dock_id integer)", {"1 1 50 51"});
  EXPECT_THAT(inferred(), ElementsAre("boat.dock_id = dock.id"));
  EXPECT_THAT(guesses, HasSubstr("No join was found for: crane.dock_id."));
}

TEST_F(DraftOfRows, SmallNumbersAgreeByChance) {
  add("ratings(id integer key)", {serial(1, 200)});
  add("rooms(id integer key)", {serial(1, 9)});
  add("room_statuses(id integer key)", {serial(1, 9)});
  add("inns(id integer key, rating integer, rooms integer, num_room integer, floor integer,"
      " status_id integer, legacy_room_id integer)",
      {serial(1, 6), "1 2 3 4 5", "8 9", "8 9", "8 9", "8 9", "8 9"});
  EXPECT_THAT(inferred(), IsEmpty());
}

TEST_F(DraftOfRows, ParticularValuesNeedNoName) {
  add("pilots(id integer key)", {"4711 9032 15877 23419 60123"});
  add("fields(code text key)", {"HEL ARN OSL CPH"});
  add("hops(flown integer, base text, cost integer)",
      {"4711 9032 60123 4711", "HEL ARN OSL", "4711 9032 60123"});
  EXPECT_THAT(inferred(),
              UnorderedElementsAre("hop.flown = pilot.id", "hop.base = field.code",
                                   "hop.flown = pilot_flown.id", "hop.base = field_base.code"));
}

TEST_F(DraftOfRows, AJobIsDoneByStaff) {
  add("employees(id integer key, boss_id integer)", {"1 2 3", "- 1 2"});
  add("deals(owner_id integer, buyer_id integer)", {"1 2 3 3", "1 2 3"});
  add("notes(owner_id integer, owner_type text)", {"1 2 3 3", "deal"});
  EXPECT_THAT(inferred(), UnorderedElementsAre("employee.boss_id = employee_boss.id",
                                               "deal.owner_id = employee.id",
                                               "deal.owner_id = employee_owner.id"));
}

TEST_F(DraftOfRows, TwoLikelyTargetsGiveNoLinkUnlessOneFitsFarBetter) {
  add("sales_orders(order_id integer key)", {serial(1, 6)});
  add("work_orders(order_id integer key)", {serial(1, 7)});
  add("parcels(order_id integer)", {"1 2 2"});
  EXPECT_THAT(inferred(), IsEmpty());
  add("labels(order_id integer)", {"1 7 7"});
  EXPECT_THAT(inferred(), ElementsAre("label.order_id = work_order.order_id"));
}

TEST_F(DraftOfRows, AKeyMayExtendAnotherTableButNotACopyOfItself) {
  add("guests(guest_id integer key)", {"1 2 3"});
  add("guest_details(guest_id integer key)", {"1 2"});
  add("stg_guests(guest_id integer key)", {"1 2 3"});
  add("stays(guest_id integer)", {"1 1"});
  EXPECT_THAT(inferred(), UnorderedElementsAre("guest_detail.guest_id = guest.guest_id",
                                               "stay.guest_id = guest.guest_id"));
}

TEST_F(DraftOfRows, AKeyOfSeveralColumns) {
  add("halls(id integer key)", {"1 2"});
  add("seats(hall_id integer key, seat_no integer key)", {"1 1 2", "1 2 1"});
  add("rents(hall_id integer key, year integer key)", {"1 2", "2024"});
  add("tickets(id integer key, hall_id integer, seat_no integer, year integer)",
      {"1 2", "1 2", "2 1", "2024"});
  EXPECT_THAT(inferred(),
              UnorderedElementsAre(
                  "seat.hall_id = hall.id", "rent.hall_id = hall.id", "ticket.hall_id = hall.id",
                  "ticket.hall_id = seat.hall_id AND ticket.seat_no = seat.seat_no"));
}

TEST_F(DraftOfRows, ATableThatCannotBeReadGoesByItsPlainestNames) {
  add("docks(id integer key)");
  add("boats(dock_id integer, dock integer)");
  EXPECT_THAT(inferred(), ElementsAre("boat.dock_id = dock.id"));
  EXPECT_THAT(guesses, HasSubstr("Not read, so check these for secrets: dock, boat."));
}

TEST_F(DraftOfRows, ARoleThatSinglesOutOneRowHasNoPlainLink) {
  add("players(id integer key)", {serial(1, 9)});
  add("teams(captain_id integer -> players)", {"1 5"});
  EXPECT_THAT(entity("player").aliases, IsEmpty());
  // The players of a team are not its captain alone.
  EXPECT_FALSE(files.contains("semantic/relationships/team__player.yaml"));
  EXPECT_TRUE(files.contains("semantic/relationships/team__player__captain.yaml"));
}

TEST_F(DraftOfRows, SecretsAreKnownByTheirValuesAndByWhatTheyReferTo) {
  add("members(ssn integer key, payment text, contact text, town text)",
      {"7 8", "4242424242424242", "a@b.test", "Oulu"});
  add("loans(borrower integer -> members.ssn)", {"7"});
  EXPECT_THAT(entity("member").hidden_columns, ElementsAre("ssn", "payment"));
  EXPECT_THAT(entity("loan").hidden_columns, ElementsAre("borrower"));
  EXPECT_FALSE(member("member", "contact").dimension);
  EXPECT_TRUE(member("member", "town").dimension);
}

TEST_F(DraftOfRows, MoneyTakesTheCurrencyOfItsRowOrOfItsDocument) {
  add("bills(id integer key, ccy text, fee numeric, fee_usd numeric, tax_rate numeric)",
      {"1 2", "EUR SEK", "1", "1", "1"});
  add("bill_rows(bill_id integer, price numeric, qty integer, weight_kg numeric)",
      {"1 1", "1", "1", "1"});
  add("fines(currency text, amount numeric)", {"EUR EUR", "1"});
  add("stocks(uom text, qty numeric)", {"kg box", "1"});
  EXPECT_EQ(unit_source("bill", "fee"), "bill.ccy");
  EXPECT_EQ(unit_source("bill_row", "price"), "bill.ccy");
  EXPECT_EQ(unit_source("stock", "qty"), "stock.uom");
  for (const char* name : {"id", "fee_usd", "tax_rate"}) EXPECT_EQ(unit_source("bill", name), "");
  EXPECT_EQ(unit_source("bill_row", "qty"), "");
  EXPECT_EQ(unit_source("fine", "amount"), "");
  EXPECT_EQ(member("bill_row", "weight_kg").unit, "kg");
}

TEST_F(DraftOfRows, ASpanIsOfRowsThatLast) {
  add("leases(start_date date, end_date date)", {"2023-01-05 2023-06-05", "2023-06-05 -"});
  add("rides(started_at timestamptz, ended_at timestamptz)", {"2023-01-05", "2023-01-05"});
  add("plans(trial_start date, trial_end date)", {"2023-01-05", "-"});
  add("tariffs(validfrom date, validto date)", {"2023-01-01 2023-07-01", "2023-06-30 2023-12-31"});
  EXPECT_TRUE(entity("lease").valid);
  EXPECT_FALSE(entity("ride").valid);
  EXPECT_FALSE(entity("plan").valid);
  const Entity& tariff = entity("tariff");
  const Expression end = tariff.members[tariff.valid.value().to].sql;
  EXPECT_THAT(sql(end), HasSubstr("tariff.validto + 1"));
}

}  // namespace
}  // namespace dst::lens
