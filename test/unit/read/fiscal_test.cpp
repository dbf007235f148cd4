// Comparing and stepping through periods, under a lens's own calendar.
#include <memory>
#include <utility>

#include "asking.h"
#include "support/retail_calendar.h"

namespace dst::test {
namespace {

Asker shop_with(const calendar::Calendar& calendar) {
  lens::Lens lens = shop_lens();
  lens.calendar = calendar;
  return Asker(std::make_shared<const lens::Lens>(std::move(lens)));
}

#define AGAINST " compared with the period "

TEST(FiscalReadings, ByRule) {
  const Asker april = shop_with({.fiscal_year_starts = 4, .week_starts = 7});
  april.expect({
      {"revenue last fiscal year", "revenue from 2024-04-01 to 2025-03-31"},
      {"FY25 revenue in May", "revenue from 2024-05-01 to 2024-05-31"},
      {"FY25 revenue in February", "revenue from 2025-02-01 to 2025-02-28"},
      {"revenue FYTD vs last fiscal year",
       "revenue from 2025-04-01 to 2025-06-18" AGAINST "from 2024-04-01 to 2024-06-18"},
      {"revenue FYTD vs last year",
       "revenue from 2025-04-01 to 2025-06-18" AGAINST "from 2024-04-01 to 2024-06-18"},
      {"revenue growth from FY23 to FY25",
       "revenue from 2024-04-01 to 2025-03-31" AGAINST "from 2022-04-01 to 2023-03-31"},
      {"revenue this fiscal year vs last fiscal year",
       "revenue from 2025-04-01 to 2026-03-31" AGAINST "from 2024-04-01 to 2025-03-31"},
      {"revenue this fiscal year vs last year", "declined: not_expressible"},
  });
  april.expect({{"and the year before?", "revenue from 2023-04-01 to 2024-03-31"}},
               "revenue from 2024-04-01 to 2025-03-31");
  april.expect({{"and the week before?", "revenue from 2025-06-01 to 2025-06-07"}},
               "revenue from 2025-06-08 to 2025-06-14");
  april.expect({{"revenue FY23 vs FY24 vs FY25",
                 "(revenue from 2022-04-01 to 2023-03-31), (revenue from 2023-04-01 to 2024-03-31) "
                 "and (revenue from 2024-04-01 to 2025-03-31)"}});
  april.expect_declined({"FY25 revenue in Q1"});
  shop().expect_declined({"revenue last fiscal year", "revenue in FY2025"});
}

TEST(FiscalReadings, WhereBareWordsAreFiscal) {
  const Asker february = shop_with({.fiscal_year_starts = 2, .bare_is_fiscal = true});
  february.expect({
      {"revenue this year vs last year",
       "revenue from 2025-02-01 to 2026-01-31" AGAINST "from 2024-02-01 to 2025-01-31"},
      {"revenue in Q1 2025", "clarification: ambiguous_reading"},
      {"Q4 revenue by year", "revenue by fiscal year where month of year is 1 or 11 or 12"},
  });
  february.expect({{"revenue 2022 vs 2023 vs 2024",
                    "(revenue from 2022-01-01 to 2022-12-31), (revenue from 2023-01-01 to "
                    "2023-12-31) and (revenue from 2024-01-01 to 2024-12-31)"}});
}

TEST(FiscalReadings, ByTable) {
  const Asker retail = shop_with(retail_calendar());
  retail.expect({
      {"revenue in FY24 vs the previous year",
       "revenue from 2024-02-04 to 2025-02-01" AGAINST "from 2023-01-29 to 2024-02-03"},
      {"revenue growth in FY24",
       "revenue from 2024-02-04 to 2025-02-01" AGAINST "from 2023-01-29 to 2024-02-03"},
      {"revenue growth from FY23 to FY24",
       "revenue from 2024-02-04 to 2025-02-01" AGAINST "from 2023-01-29 to 2024-02-03"},
      {"revenue in Q4 FY24 vs the same quarter last year",
       "revenue from 2024-11-03 to 2025-02-01" AGAINST "from 2023-10-29 to 2024-02-03"},
      {"revenue FYTD vs last fiscal year",
       "revenue from 2025-02-02 to 2025-06-18" AGAINST "from 2024-02-04 to 2024-06-19"},
      {"revenue FYTD vs the same period last year",
       "revenue from 2025-02-02 to 2025-06-18" AGAINST "from 2024-02-04 to 2024-06-19"},
      {"revenue in May 2025 vs the same month last year",
       "revenue from 2025-05-01 to 2025-05-31" AGAINST "from 2024-05-01 to 2024-05-31"},
  });
  retail.expect({{"and the quarter before?", "revenue from 2023-10-29 to 2024-02-03"}},
                "revenue from 2024-02-04 to 2024-05-04");
  retail.expect_declined({"revenue this fiscal year", "revenue growth in FY22", "revenue in FY19",
                          "revenue FY19 to date vs FY18"});
}

#undef AGAINST

}  // namespace
}  // namespace dst::test
