// The `calendar` key, and what is read from a calendar table.
#include <chrono>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "lens/calendar_table.h"
#include "lens/compiled.h"
#include "lens/grains.h"
#include "project_fixture.h"

namespace dst::lens {
namespace {

using calendar::Grain;
using testing::HasSubstr;
using namespace std::chrono_literals;

class CalendarKey : public ProjectTest {
 protected:
  CalendarKey() {
    catalog = test::shop_catalog(
        {"days(id integer key, day date unique, noted date, year_start date, period_start date, "
         "label text)"});
    files[entity_path("retail_day")] = "{name: retail_day, source: {table: days}}";
  }

  void declare(const std::string& keys) {
    files[lens_path] = "{name: shop, select: {entities: [retail_day]}, calendar: {" + keys + "}}";
  }

  void declare_table(const std::string& grains, const std::string& day = "day") {
    declare("table: {entity: retail_day, day: " + day + ", grains: {" + grains + "}}");
  }
};

struct OneResult : Database {
  Outcome<Rows> result;
  int reads = 0;

  Outcome<std::shared_ptr<const guard::Inspection>> inspect(const Lens&,
                                                            const std::string&) override {
    return NonAnswer{};
  }
  Outcome<Rows> run(const Lens&, const std::string&, std::size_t) override {
    ++reads;
    return result;
  }
};

TEST_F(CalendarKey, HonoursEachKeyInAnySpelling) {
  declare(
      "fiscal_year_starts: SEPT., fiscal_year_named_by: Start, week_starts: Sun, periods: fiscal");
  EXPECT_EQ(loaded().calendar, (calendar::Calendar{9, false, 7, true, true}));
  declare("fiscal_year_starts: January");
  EXPECT_TRUE(loaded().calendar.has(Grain::fiscal_quarter));
  declare("week_starts: saturday");
  EXPECT_FALSE(loaded().calendar.has(Grain::fiscal_year));
}

TEST_F(CalendarKey, NamesEachFault) {
  for (const auto& [keys, fault] : std::vector<std::pair<std::string, std::string>>{
           {"fiscal_year_starts: ju", R"("calendar.fiscal_year_starts" cannot be "ju")"},
           {"week_starts: 0", R"(write a name from "monday" to "sunday")"},
           {"week_start: sunday", R"(did you mean "week_starts")"},
           {"periods: fiscal", R"("calendar.periods" is fiscal, which needs)"},
           {"fiscal_year_named_by: end", R"(needs "fiscal_year_starts")"},
           {"table: {entity: retail_day, day: day}", R"("calendar.table.grains" must name)"},
           {"table: {day: day, grains: {p: day}}", R"("calendar.table.entity" is required)"},
           {"table: {entity: order, day: id, grains: {p: id}}", "not an entity that the lens"}}) {
    declare(keys);
    EXPECT_THAT(faults(), HasSubstr(fault)) << keys;
  }
  for (const auto& [grains, fault] : std::vector<std::pair<std::string, std::string>>{
           {"Month: period_start", "is a built-in grain"},
           {"my period: period_start", "letters, digits and underscores"},
           {"p: day, P: day", "is listed twice"},
           {"fiscal_year: label", "which is not a date"},
           {"fiscal_year: year_strat", "not a member"}}) {
    declare_table(grains);
    EXPECT_THAT(faults(), HasSubstr(fault)) << grains;
  }
}

TEST_F(CalendarKey, ATableHasOneRowADay) {
  declare_table("fiscal_year: year_start", "noted");
  EXPECT_THAT(faults(), HasSubstr("which may repeat"));
  edit(entity_path("retail_day"), "source", "primary_key: noted, source");
  EXPECT_EQ(faults(), "");
}

TEST_F(CalendarKey, ATableGivesGrains) {
  declare_table("fiscal_year: year_start, Fiscal_Month: period_start");
  const Lens& lens = loaded();
  const auto start_of_grain = [&](const char* name) {
    return lens.member({0, tabled_start(lens, find_grain(lens, name).value()).value()}).name;
  };
  EXPECT_EQ(start_of_grain("fiscal_year"), "year_start");
  EXPECT_EQ(start_of_grain("fiscal_month"), "period_start");
  EXPECT_FALSE(lens.calendar.has(Grain::fiscal_quarter));
}

TEST_F(CalendarKey, PeriodsThatWereReadAreNotStored) {
  declare_table("fiscal_year: year_start");
  Lens lens = loaded();
  const calendar::Calendar declared = lens.calendar;
  lens.calendar.tabled_years.runs.push_back({2024y / 2 / 4, 2025y / 2 / 2, true});
  EXPECT_EQ(from_compiled(to_compiled(lens)).value().calendar, declared);
}

TEST_F(CalendarKey, TheTableIsReadOnlyForFiscalWords) {
  declare_table("fiscal_year: year_start");
  const Lens& lens = loaded();
  OneResult database;
  calendar_for(database, lens, "revenue last year by fiscal region");
  EXPECT_EQ(database.reads, 0);
  database.result = NonAnswer{Status::error, "timeout"};
  EXPECT_EQ(std::get<NonAnswer>(calendar_for(database, lens, "since FY24")).reason, "timeout");
  EXPECT_TRUE(needs_calendar_table(lens, "the year before", "from 2024-02-04 to 2025-02-01"));
  EXPECT_FALSE(needs_calendar_table(lens, "the year before", "from 2024-01-01 to 2024-12-31"));
}

TEST_F(CalendarKey, APeriodNeedsAllItsDaysAndTheNextOne) {
  declare_table("fiscal_year: year_start");
  OneResult database;
  database.result = Rows{.rows = {
                             {"fiscal_year", "2020-02-02", "2020-06-01", "2021-01-30", "244"},
                             {"fiscal_year", "2021-01-31", "2021-01-31", "2022-01-29", "364"},
                             {"fiscal_year", "2022-01-30", "2022-01-30", "2023-01-28", "363"},
                             {"fiscal_year", "2023-01-29", "2023-01-29", "2024-02-03", "371"},
                             {"fiscal_year", "2024-02-04", "2024-02-04", "2025-02-01", "364"},
                             {"fiscal_year", "infinity", "2030-01-01", "2030-01-01", "1"},
                             {"fiscal_year", std::nullopt, "2031-01-01", "2031-01-01", "1"},
                         }};
  const auto fetched = std::get<calendar::Calendar>(fetch_calendar(database, loaded()));
  EXPECT_EQ(fetched.tabled_years.runs,
            (std::vector<calendar::Tabled::Run>{{2021y / 1 / 31, 2022y / 1 / 30, true},
                                                {2023y / 1 / 29, 2024y / 2 / 4, true},
                                                {2024y / 2 / 4, 2025y / 2 / 2, false}}));
}

}  // namespace
}  // namespace dst::lens
