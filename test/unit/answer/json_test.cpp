#include "answer/output/json.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "responses.h"

namespace dst::answer {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

json parsed(const Response& response) { return json::parse(to_json(response)); }

TEST(Json, AnAnswerIsIndentedWithOneRowALine) {
  Response response = answered({label("country"), label("city")}, {{"FI", "Oulu"}, {"PE", {}}});
  response.findings.checks = {{"freshness", false, "old"}};
  response.findings.citations = {{"metric", "revenue"}};
  response.findings.assumptions = {"A week starts on Monday."};
  response.data_as_of = std::chrono::sys_seconds(std::chrono::seconds(1709285405));
  EXPECT_EQ(to_json(response), R"({
  "status": "answered",
  "answer": "The sentence.",
  "reading": "the reading",
  "columns": ["country", "city"],
  "column_types": ["text", "text"],
  "rows": [
    ["FI", "Oulu"],
    ["PE", null]
  ],
  "row_count": 2,
  "truncated": false,
  "sql": "SELECT 1",
  "confidence": "verified",
  "source": "resolver",
  "composition": "code",
  "lens": "shop",
  "assumptions": ["A week starts on Monday."],
  "checks": [
    {"name": "freshness", "status": "fail", "reason": "old"}
  ],
  "citations": [
    {"type": "metric", "ref": "revenue"}
  ],
  "data_as_of": "2024-03-01T09:30:05Z"
})");
}

TEST(Json, AClarificationHasNoFieldOfAnAnswer) {
  EXPECT_EQ(parsed(clarification()), json::parse(R"({
    "status": "clarification", "answer": "Which sales?", "reading": "sales", "lens": "shop",
    "assumptions": [],
    "clarification": {"kind": "ambiguous_term", "term": "sales", "question": "Which sales?",
                      "options": ["money", "items"]}})"));
}

TEST(Json, NumbersKeepEveryDigit) {
  const std::string digits = "12345678901234567890123.12345678901234567890";
  EXPECT_THAT(to_json(answered({number("n")}, {{digits}, {"-1e+300"}})),
              HasSubstr('[' + digits + "],\n    [-1e+300]"));
}

TEST(Json, WhatIsNoJsonNumberIsAString) {
  const Response response = answered({number("n")}, {{"NaN"}, {"Infinity"}, {"-Infinity"}, {"$1"}});
  EXPECT_EQ(parsed(response)["rows"],
            json::parse(R"([["NaN"],["Infinity"],["-Infinity"],["$1"]])"));
}

TEST(Json, EachTypeTakesItsOwnForm) {
  const Response response = answered(
      {label("zip"), {{"ok", "boolean", Type::boolean}}, {{"doc", "jsonb", Type::json}}, month()},
      {{"007", "true", R"({"a": [1]})", "2024-03-01"}});
  EXPECT_EQ(parsed(response)["rows"][0], json::parse(R"(["007", true, {"a": [1]}, "2024-03-01"])"));
}

TEST(Json, EveryCharacterComesBack) {
  std::string text = "東京 é ";
  for (int code = 1; code < 128; ++code) text += static_cast<char>(code);
  Response response = answered({label(text)}, {{text}});
  response.answer = text;
  const json read = parsed(response);
  EXPECT_EQ(read["answer"], text);
  EXPECT_EQ(read["columns"][0], text);
  EXPECT_EQ(read["rows"][0][0], text);
}

TEST(Json, TheRowCapIsNotTheRowCount) {
  Response response = answered({label("a")}, {{"x"}, {"y"}});
  response.result->truncated = true;
  EXPECT_EQ(parsed(response).at("row_count"), nullptr);
  EXPECT_EQ(parsed(response)["truncated"], true);
  EXPECT_FALSE(json::parse(trace_json({}, response, {})).contains("row_count"));
}

TEST(Json, AnExplanationHasColumnDefinitionsAndNoRows) {
  Response response = answered({label("Country"), number("n")}, {});
  response.explained = true;
  const json read = parsed(response);
  EXPECT_EQ(read["column_definitions"], R"("Country" text, n numeric)");
  EXPECT_FALSE(read.contains("rows") || read.contains("row_count") || read.contains("truncated"));
}

TEST(TraceJson, IsOneLineWithNoFigureAndNoSentence) {
  Response response = answered({dollars("revenue")}, {{"98765.43"}});
  response.trace = {.sql = "SELECT\n1", .probes = 2, .timings = {{"run", 1.23456}}};
  const std::string line = trace_json({.question = "a\nb"}, response, {"id", "then", "ann", 2});
  EXPECT_THAT(line, Not(testing::ContainsRegex("\n|98765|The sentence")));
  const json read = json::parse(line);
  EXPECT_EQ(read["question"], "a\nb");
  EXPECT_EQ(read["caller"], "ann");
  EXPECT_EQ(read["sql"], "SELECT\n1");
  EXPECT_EQ(read["probes"], 2);
  EXPECT_EQ(read["timings"]["run"], 1.235);
}

}  // namespace
}  // namespace dst::answer
