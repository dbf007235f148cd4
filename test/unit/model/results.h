// Query results for the tests of wording.
#pragma once

#include <string>
#include <vector>

#include "base/rows.h"
#include "model/grounding/grounding.h"

namespace dst::test {

struct Sample {
  Rows rows;
  std::vector<model::ColumnMeaning> meanings;
  std::string scope;

  [[nodiscard]] model::Evidence evidence() const { return {rows, meanings, scope}; }
};

inline Column text_column(const char* name) { return {name, "text", Type::text}; }
inline Column number_column(const char* name) { return {name, "numeric", Type::number}; }
inline Column date_column(const char* name) { return {name, "date", Type::date}; }

// Revenue adds up to 2,484,767.89, and orders to 1,000.
inline Sample by_country() {
  return {{{text_column("country"), number_column("revenue"), number_column("order_count")},
           {{"France", "1234567.89", "410"},
            {"Germany", "900200", "450"},
            {"United Kingdom", "250000", "115"},
            {"Norway", "100000", "25"}}},
          {{.label = true}, {.currency = "EUR"}, {}},
          "revenue and order count by country from 2024-01-01 to 2024-12-31"};
}

inline Sample by_month() {
  return {{{date_column("month"), number_column("units")},
           {{"2024-01-01", "200"}, {"2024-02-01", "250"}, {"2024-03-01", "150"}}},
          {{.label = true}, {}},
          "units by month from 2024-01-01 to 2024-03-31"};
}

inline Sample one_figure() {
  return {{{number_column("revenue")}, {{"4821.5"}}},
          {{.currency = "USD"}},
          "revenue where country is 'FI' and price > 100 from 2024-06-01 to 2024-06-30"};
}

inline Sample two_periods() {
  return {{{number_column("revenue_2024"), number_column("revenue_2023"),
            number_column("difference"), number_column("growth")},
           {{"900", "1200", "-300", "-0.25"}}},
          {{.currency = "USD"}, {.currency = "USD"}, {.currency = "USD"}, {.percent = true}},
          "revenue from 2024-01-01 to 2024-12-31 vs from 2023-01-01 to 2023-12-31"};
}

inline Sample rates() {
  return {{{text_column("channel"), number_column("return_rate")},
           {{"web", "0.3512"}, {"store", "0.1"}, {std::nullopt, "0.07"}}},
          {{.label = true}, {.percent = true}},
          "return rate by channel"};
}

inline Sample cut_off() {
  return {{{text_column("name"), number_column("visits")},
           {{"Ada Quist", "12"}, {"Bo Lind", "8"}, {"Route 66 Diner", "5"}},
           true},
          {{.label = true}, {}},
          "visits by customer"};
}

// Of SQL, nothing is known but the columns' names.
inline Sample by_code_and_year() {
  return {
      {{text_column("country"), {"year", "integer", Type::integer}, number_column("tickets")},
       {{"FI", "2023", "40"}, {"FI", "2024", "60"}, {"NO", "2023", "35"}, {"NO", "2024", "21"}}},
      {},
      "SELECT country, extract(year FROM day) AS year, count(*) AS tickets FROM ticket"};
}

}  // namespace dst::test
