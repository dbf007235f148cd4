#include "answer/output/typed_rows.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/error.h"
#include "responses.h"

namespace dst::answer {
namespace {

using testing::HasSubstr;

Error error_of(const Response& response) {
  try {
    require_whole_answer(response);
  } catch (const Error& error) {
    return error;
  }
  return {"", "none"};
}

std::vector<Column> named(const std::vector<std::string>& names) {
  std::vector<Column> columns;
  for (const std::string& name : names) columns.push_back(label(name).column);
  return columns;
}

TEST(TypedRows, EachNonAnswerHasItsSqlstateAndItsSentence) {
  for (const auto& [status, code] : {std::pair{Status::clarification, "YD001"},
                                     {Status::refused, "YD002"},
                                     {Status::declined, "YD003"},
                                     {Status::data_blind, "YD004"},
                                     {Status::error, "YD005"}}) {
    const Error error = error_of({.status = status, .answer = "Why not."});
    EXPECT_EQ(error.code, code);
    EXPECT_EQ(error.detail, "Why not.");
    EXPECT_NE(error.hint, "");
  }
}

TEST(TypedRows, AClarificationGivesItsOptionsAndAWayToPick) {
  const Error error = error_of(clarification());
  EXPECT_THAT(error.detail, HasSubstr(R"("money" and "items")"));
  EXPECT_THAT(error.hint, HasSubstr("revenue"));
}

TEST(TypedRows, ACutOffAnswerIsAnErrorAndAnEmptyOneIsNot) {
  Response response = answered({label("a")}, {});
  EXPECT_EQ(error_of(response).code, "");
  response.result->truncated = true;
  EXPECT_EQ(error_of(response).code, "YD006");
}

TEST(TypedRows, DefinitionsAreValidWhateverTheNames) {
  EXPECT_EQ(column_definitions(named({"name", "name", "name_2", "order", "a\"b"})),
            R"(name text, name_2 text, name_2_2 text, "order" text, "a""b" text)");
  EXPECT_EQ(column_definitions({{"price", "numeric(10,2)", Type::number}}), "price numeric");
}

TEST(TypedRows, ColumnsMayBeRenamedButNotSwappedOrMiscounted) {
  const std::vector<Column> answer = named({"revenue", "units"});
  EXPECT_NO_THROW(require_same_columns(named({"revenue", "units"}), answer));
  EXPECT_NO_THROW(require_same_columns(named({"a", "b"}), answer));
  EXPECT_THROW(require_same_columns(named({"units", "revenue"}), answer), Error);
  EXPECT_THROW(require_same_columns(named({"revenue"}), answer), Error);
}

}  // namespace
}  // namespace dst::answer
