#include "builder.h"

namespace dst::query {
namespace {

class Values : public QueryTest {
 protected:
  void SetUp() override {
    use({"{name: t, source: {table: t}, fields: [{name: day}, {name: local}, {name: utc, timezone: "
         "UTC},"
         " {name: instant}, {name: ratio}, {name: n}, {name: flag}, {name: mood}, {name: code}, "
         "{name: note}]}"},
        {"t(day date, local timestamp, utc timestamp, instant timestamptz, ratio real, n integer,"
         " flag boolean, mood enum:sad|glad, code character, note text)"});
    lens.timezone = "Asia/Tokyo";
  }

  std::string where(const query::Test& filter) {
    const std::string all = filtered("t", {filter});
    return all.substr(all.find("WHERE ") + 6);
  }

  std::string since(const std::string& member) {
    return where(during({.from = 2024y / 3 / 1}, field(member)));
  }

  std::string bucket(const std::string& member, Grain grain) {
    const std::string all = sql({.rows = id("t"), .keys = {key(member, grain)}});
    return all.substr(7, all.find(" AS ") - 7);
  }
};

TEST_F(Values, PeriodsCompareTheBareColumnInTheLensTimeZone) {
  EXPECT_EQ(since("t.day"), "t.day >= DATE '2024-03-01'");
  EXPECT_EQ(since("t.local"), "t.local >= TIMESTAMP '2024-03-01'");
  EXPECT_EQ(since("t.instant"), "t.instant >= TIMESTAMP '2024-03-01' AT TIME ZONE 'Asia/Tokyo'");
  EXPECT_EQ(since("t.utc"),
            "t.utc >= TIMESTAMP '2024-03-01' AT TIME ZONE 'Asia/Tokyo' AT TIME ZONE 'UTC'");
}

TEST_F(Values, BucketsDoNotDependOnTheSessionsTimeZone) {
  EXPECT_EQ(bucket("t.day", Grain::week), "date_trunc('week', t.day::timestamp)::date");
  EXPECT_EQ(bucket("t.instant", Grain::day), "(t.instant AT TIME ZONE 'Asia/Tokyo')::date");
  EXPECT_EQ(bucket("t.utc", Grain::hour_of_day),
            "date_part('hour', t.utc AT TIME ZONE 'UTC' AT TIME ZONE 'Asia/Tokyo')::integer");
}

TEST_F(Values, ADateAgainstATimestampIsThatWholeDay) {
  const auto compared = [&](Comparison op) {
    return where({Compare{{field("t.local")}, op, {Constant{"2024-02-29"}}}});
  };
  EXPECT_EQ(compared(Comparison::at_most), "t.local < TIMESTAMP '2024-03-01'");
  EXPECT_EQ(compared(Comparison::greater), "t.local >= TIMESTAMP '2024-03-01'");
  EXPECT_EQ(where(is("t.local", {"2024-02-29"})),
            "t.local >= TIMESTAMP '2024-02-29' AND t.local < TIMESTAMP '2024-03-01'");
}

TEST_F(Values, TimesOfDifferentKindsAreComparedOnTheLensClock) {
  EXPECT_EQ(where({Compare{{field("t.instant")}, Comparison::less, {field("t.day")}}}),
            "t.instant AT TIME ZONE 'Asia/Tokyo' < t.day");
}

TEST_F(Values, LiteralsTakeTheColumnsType) {
  EXPECT_EQ(where(is("t.n", {"-1", "2.5"})), "t.n IN (-1, 2.5)");
  EXPECT_EQ(where(is("t.ratio", {"0.1"})), "t.ratio = '0.1'");
  EXPECT_EQ(where(is("t.flag", {"true"})), "t.flag = true");
  EXPECT_EQ(where(is("t.mood", {"glad"})), "t.mood = 'glad'");
  EXPECT_EQ(where(is("t.mood", {"glad", "cross"})), "t.mood::text IN ('glad', 'cross')");
}

TEST_F(Values, TextThatIsNotOfTheTypeNeverReachesTheSql) {
  for (const query::Test& filter :
       {is("t.n", {"1 OR true"}), is("t.n", {"1."}), is("t.flag", {"maybe"}),
        is("t.day", {"2023-02-29"}), is("t.note", {std::string(1, '\0')})}) {
    EXPECT_THAT(declined({.figures = {count("t")}, .where = {filter}}),
                HasSubstr("is not a value that"));
  }
}

TEST_F(Values, PatternsKeepWildcardsAsText) {
  EXPECT_EQ(where({Matches{field("t.note"), Matches::Part::contains, "5%_\\"}}),
            R"(t.note COLLATE "default" ILIKE E'%5\\%\\_\\\\%')");
  EXPECT_EQ(where({Matches{field("t.code"), Matches::Part::ends_with, "x"}}),
            R"(t.code::text COLLATE "default" ILIKE '%x')");
}

TEST_F(Values, NegationKeepsNulls) {
  EXPECT_EQ(where(is_not(is("t.note", {"a", "b"}))),
            "(t.note NOT IN ('a', 'b') OR t.note IS NULL)");
  EXPECT_EQ(where(is_not(during(year(2021y), field("t.day")))),
            "(t.day >= DATE '2021-01-01' AND t.day < DATE '2022-01-01') IS NOT TRUE");
}

TEST_F(Values, RealsAreSummedInDoublePrecision) {
  EXPECT_THAT(sql({.figures = {of(Function::sum, "t.ratio"), of(Function::sum, "t.n")}}),
              AllOf(HasSubstr("sum(t.ratio::double precision)"), HasSubstr("sum(t.n)")));
}

}  // namespace
}  // namespace dst::query
