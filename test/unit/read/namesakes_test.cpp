// Lenses in which hundreds of tables share the names of their columns.
#include <gmock/gmock.h>

#include "asking.h"

namespace dst::test {
namespace {

constexpr std::size_t table_count = 600;  // More than the interpreter would keep as ties.
constexpr lens::EntityId invoice = table_count - 2;
constexpr lens::MemberId amount = 2;

lens::Entity table_named(const std::string& name) {
  lens::Entity entity{.name = name, .schema = "public", .table = name, .key = {0}, .display = 1};
  for (const auto& [column, type] : {std::pair{"id", Type::integer},
                                     {"name", Type::text},
                                     {"amount", Type::number},
                                     {"status", Type::text}}) {
    entity.members.push_back(
        {.name = column, .column = column, .type = type, .dimension = type == Type::text});
  }
  return entity;
}

// All belong to the client, and those that the questions name come last.
lens::Lens star(std::size_t size = table_count) {
  lens::Lens lens{.name = "wide"};
  for (std::size_t id = 0; id + 2 < size; ++id) {
    const auto letter = [](std::size_t number) { return static_cast<char>('a' + number % 26); };
    lens.entities.push_back(table_named({'z', 'q', letter(id / 26), letter(id), 'k'}));
  }
  lens.entities.push_back(table_named("invoice"));
  lens.entities.push_back(table_named("client"));
  for (lens::EntityId id = 0; id + 1 < size; ++id)
    lens.joins.push_back({.left = id, .right = size - 1, .right_is_one = true});
  return lens;
}

read::Resolution ask_in(lens::Lens lens, const std::string& question) {
  return Asker(std::make_shared<const lens::Lens>(std::move(lens)), {}).ask(question);
}

TEST(Namesakes, TheTableThatIsNamedHasTheColumn) {
  EXPECT_EQ(outcome(ask_in(star(), "total amount of invoices")), "sum of invoice amount");
  EXPECT_EQ(outcome(ask_in(star(), "average amount of invoices by status")),
            "average invoice amount by invoice status");
}

TEST(Namesakes, WithNoTableNamedItAsks) {
  const read::Resolution vague = ask_in(star(), "total amount by status");
  EXPECT_EQ(outcome(vague), "clarification: ambiguous_reading");
  EXPECT_FALSE(vague.is_tie) << "four that agree do not speak for the rest";
}

TEST(Namesakes, WhoMayBeAnyOfThem) {
  EXPECT_EQ(outcome(ask_in(star(), "who has the highest amount")),
            "clarification: ambiguous_reading");
}

TEST(Namesakes, OneRareColumnSaysWhichTable) {
  lens::Lens lens = star();
  lens.entities[invoice].members.push_back(
      {.name = "terms", .column = "terms", .type = Type::text, .dimension = true});
  EXPECT_EQ(outcome(ask_in(lens, "total amount by terms")),
            "sum of invoice amount by invoice terms");
}

TEST(Namesakes, AParentIsFoundPastItsManyChildren) {
  lens::Lens lens = star();
  lens.entities[invoice].members[amount].name = "memo";
  EXPECT_THAT(outcome(ask_in(lens, "invoices with amount over 5")),
              testing::HasSubstr("client amount"));
}

lens::Lens with_numbers_only_in(std::initializer_list<lens::EntityId> entities) {
  lens::Lens lens = star(100);
  for (lens::Entity& entity : lens.entities) entity.members[amount].type = Type::text;
  for (const lens::EntityId id : entities) lens.entities[id].members[amount].type = Type::number;
  return lens;
}

TEST(Namesakes, TheOnlyOneThatFitsIsFoundOutsideTheSample) {
  EXPECT_EQ(outcome(ask_in(with_numbers_only_in({98}), "average amount")),
            "average invoice amount");
}

TEST(Namesakes, TheOnlyOneThatFitsInTheSampleIsNotTakenForTheOnlyOne) {
  EXPECT_EQ(outcome(ask_in(with_numbers_only_in({0, 98}), "average amount")),
            "clarification: ambiguous_reading");
}

}  // namespace
}  // namespace dst::test
