// The readings of random Queries on test/fixtures/workshop.sql. READINGS and SEED in the
// environment change how many for each lens, and which. UNREAD shows that many of those that do not
// read back.
#include <gtest/gtest.h>

#include <iostream>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "base/error.h"
#include "differences.h"
#include "naive.h"
#include "query/check.h"
#include "query/forms/json.h"
#include "random_queries.h"
#include "read/resolver.h"
#include "shrink.h"
#include "sql/statement.h"
#include "text/tokens.h"

namespace dst::property {
namespace {

constexpr unsigned least_percent_read_back = 97;

class WholeDictionary : public read::Dictionary {
 public:
  explicit WholeDictionary(Tables& tables) {
    for (EntityId id = 0; id < tables.lens.entities.size(); ++id) {
      const std::vector<lens::Member>& members = tables.lens.entities[id].members;
      for (lens::MemberId member = 0; member < members.size(); ++member) {
        if (!members[member].dimension || members[member].type != Type::text) continue;
        const Data& cells = tables.column(id, member);
        for (const Datum& value : std::set(cells.begin(), cells.end())) {
          const std::string stored = print(value);
          if (!value.is_null()) values_.push_back({text::value_key(stored), id, member, stored});
        }
      }
    }
  }

  std::vector<read::StoredValue> find(const lens::Lens&,
                                      const std::vector<std::string>& keys) override {
    const std::set wanted(keys.begin(), keys.end());
    std::vector<read::StoredValue> found = values_;
    std::erase_if(found,
                  [&](const read::StoredValue& value) { return !wanted.contains(value.key); });
    return found;
  }

 private:
  std::vector<read::StoredValue> values_;
};

// From a Query to its reading, and back.
struct Trip {
  enum class Result {
    no_sql,     // Nobody is shown its reading.
    read_back,  // To the same rows, and the reading of that Query gives the Query itself.
    unread,     // To no answer.
    unsettled,  // To the same rows, but the reading of that Query does not give the Query itself.
    wrong,      // To other rows.
  };

  Result result = Result::no_sql;
  std::string detail;
};

class RandomReading : public testing::TestWithParam<const char*> {
 protected:
  Outcome<query::Query> resolve(const std::string& reading) {
    try {
      const auto result = resolver.resolve({reading, "", today}, dictionary).result;
      if (const auto* query = std::get_if<query::Query>(&result)) return *query;
      const auto* stop = std::get_if<NonAnswer>(&result);
      return stop != nullptr ? *stop : NonAnswer{.message = "It was taken to be about the lens."};
    } catch (const Error& error) {
      if (error.code != sqlstate::limit_exceeded) throw;
      return NonAnswer{.message = error.what()};
    }
  }

  std::optional<std::string> sql_of(const query::Query& query) const {
    const Outcome<sql::Statement> written = sql::write_sql(lens, query, {.today = today});
    const auto* statement = std::get_if<sql::Statement>(&written);
    return statement != nullptr ? std::optional(statement->sql) : std::nullopt;
  }

  // Rows that tie may come in another order, and the naive evaluation knows which those are.
  std::string other_rows(const query::Query& query, const std::string& sql) {
    const std::vector<Data> got = server.query(sql, lens.timezone);
    if (got == server.query(sql_of(query).value(), lens.timezone)) return "";
    NaiveRows rows(tables, today);
    return differences(got, NaiveTable(rows, query).lines(), query.limit);
  }

  // The reader has one form for Queries that say the same, such as tests in another order. So the
  // first trip must keep the rows, and from then on the Query itself must come back.
  Trip travel(const query::Query& query, bool is_first = true) {
    using enum Trip::Result;
    if (!sql_of(query)) return {no_sql};
    const std::string reading = resolver.reading(query);
    const Outcome<query::Query> outcome = resolve(reading);
    if (const auto* stop = std::get_if<NonAnswer>(&outcome))
      return {unread, reading + "\n  " + stop->message};
    const auto& back = std::get<query::Query>(outcome);
    if (back == query) return {read_back};

    const std::string both = reading + "\n  " + resolver.reading(back) + "\n  " +
                             query::to_json(lens, query).dump() + "\n  " +
                             query::to_json(lens, back).dump();
    const std::optional<std::string> sql = sql_of(back);
    if (!sql) return {unread, both + "\n  That has no SQL."};
    if (const std::string rows = other_rows(query, *sql); !rows.empty())
      return {wrong, both + "\n" + rows};
    if (!is_first) return {unsettled, both};
    const Trip again = travel(back, false);
    return {again.result == unread ? unsettled : again.result, again.detail};
  }

  std::string shrunk_report(const query::Query& query, Trip::Result result) {
    const auto ends_alike = [&](const query::Query& smaller) {
      return !query::find_fault(lens, smaller) && travel(smaller).result == result;
    };
    return "as of " + calendar::iso_date(today) + ": " + travel(shrink(query, ends_alike)).detail;
  }

  Connection server;
  lens::Lens lens = server.applied_lens(GetParam());
  Tables tables{lens};
  WholeDictionary dictionary{tables};
  read::Resolver resolver{std::make_shared<lens::Lens>(lens)};
  RandomQueries queries{tables,
                        setting("SEED", 1) * 1000 + static_cast<unsigned>(lens.name.size())};
  calendar::Date today;
};

TEST_P(RandomReading, ReadsBackToItsQuery) {
  using enum Trip::Result;
  const unsigned count = setting("READINGS", 200);
  std::map<Trip::Result, unsigned> results;
  for (unsigned drawn = 0; drawn < count && results[wrong] < setting("FAILURES", 5); ++drawn) {
    const query::Query query = queries.next();
    today = queries.today();
    const Trip::Result result = travel(query).result;
    ++results[result];
    if (result == wrong) {
      ADD_FAILURE() << "Query " << drawn << " " << shrunk_report(query, result);
    } else if (result > read_back && results[unread] + results[unsettled] <= setting("UNREAD", 0)) {
      std::cout << "Query " << drawn << " " << shrunk_report(query, result) << "\n";
    }
  }
  std::cout << lens.name << ": " << results[read_back] << " read back, " << results[unread]
            << " unread, " << results[unsettled] << " unsettled, " << results[wrong] << " wrong, "
            << results[no_sql] << " with no SQL\n";
  if (results[wrong] > 0) return;
  EXPECT_LE(results[no_sql], count / 8);
  EXPECT_GE(results[read_back] * 100, (count - results[no_sql]) * least_percent_read_back);
}

INSTANTIATE_TEST_SUITE_P(Workshop, RandomReading, testing::Values("fiscal", "four_four_five"),
                         [](const auto& lens) { return std::string(lens.param); });

}  // namespace
}  // namespace dst::property
