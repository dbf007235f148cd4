// Links that need a role or a verb to tell them apart, and words that are also stored values.
#include <gtest/gtest.h>

#include "read/asking.h"

namespace dst::test {
namespace {

const std::vector<std::string> tables{
    "firms(id integer key, name text)",
    "agents(id integer key, firm_id integer, reports_to integer, first_name text, last_name text)",
    "claims(id integer key, firm_id integer, filer_id integer, approver_id integer, state text, "
    "term text, filed_at date, amount number)",
};

const lens::Files files{
    {"semantic/entities/firm.yaml", R"(
name: firm
source: {table: firms}
fields: [{name: id}]
dimensions: [{name: name}]
)"},
    {"semantic/entities/agent.yaml", R"(
name: agent
source: {table: agents}
display: full_name
fields: [{name: id}, {name: firm_id}, {name: reports_to}, {name: first_name}, {name: last_name}]
dimensions: [{name: full_name, expr: "agent.first_name || ' ' || agent.last_name"}]
)"},
    {"semantic/entities/claim.yaml", R"(
name: claim
source: {table: claims}
default_time_field: filed_at
fields: [{name: id}, {name: firm_id}, {name: filer_id}, {name: approver_id}, {name: filed_at}, {name: amount}]
dimensions: [{name: state}, {name: term}]
metrics: [{name: payout, agg: sum, expr: claim.amount}]
)"},
    {"semantic/relationships/a.yaml",
     "{left: agent, right: firm, on: agent.firm_id = firm.id, relationship: many_to_one}"},
    {"semantic/relationships/b.yaml",
     "{left: claim, right: firm, on: claim.firm_id = firm.id, relationship: many_to_one}"},
    {"semantic/relationships/c.yaml",
     "{left: claim, right: agent, on: claim.filer_id = agent.id, relationship: many_to_one, "
     "role: filer, verbs: [lodged]}"},
    {"semantic/relationships/d.yaml",
     "{left: claim, right: agent, on: claim.approver_id = agent.id, relationship: many_to_one, "
     "role: approver}"},
    {"semantic/relationships/e.yaml",
     "{left: agent, right: agent, on: agent.reports_to = agent_mentor.id, "
     "relationship: many_to_one, role: mentor}"},
};

std::string asked(const std::string& question) {
  static const Asker asker(std::make_shared<lens::Lens>(load_lens(files, tables)),
                           {{"agent", "full_name", {"Ada Moss"}},
                            {"firm", "name", {"Acme"}},
                            {"claim", "state", {"open", "low"}},
                            {"claim", "term", {"annual"}}});
  return outcome(asker.ask(question));
}

TEST(Roles, AVerbPutsItsObjectInItsRole) {
  EXPECT_EQ(asked("how many claims were lodged by Ada Moss"),
            R"(number of claims where filer is "Ada Moss")");
  EXPECT_EQ(asked("how many claims did Ada Moss lodge"),
            R"(number of claims where filer is "Ada Moss")");
  EXPECT_EQ(asked("payout for claims approved by Ada Moss"),
            R"(payout where approver is "Ada Moss")");
  EXPECT_EQ(asked("who lodged the most claims"), "top 1 filer by number of claims");
}

TEST(Roles, AreNeverSkippedByADetourThroughASharedParent) {
  EXPECT_EQ(asked("payout by agent"), "clarification: ambiguous_reading");
  EXPECT_EQ(asked("payout for Ada Moss"), "clarification: ambiguous_reading");
  EXPECT_EQ(asked("agents with no claims"), "clarification: ambiguous_reading");
}

TEST(Roles, APassiveVerbsAgentsNarrowAndDoNotBreakDown) {
  EXPECT_EQ(asked("how much payout was brought in by the firms named Acme"),
            R"(payout where firm is "Acme")");
  EXPECT_EQ(asked("payout by firms in 2024"), "payout by firm from 2024-01-01 to 2024-12-31");
}

TEST(Roles, ALinkOfAnEntityToItselfKeepsItsDirection) {
  EXPECT_EQ(asked("agents who report to Ada Moss"), R"(list agents where mentor is "Ada Moss")");
  EXPECT_EQ(asked("who reports to Ada Moss"), R"(list agents where mentor is "Ada Moss")");
  EXPECT_EQ(asked("who is the mentor of Ada Moss"),
            R"x(list mentors where there is some agent (where agent is "Ada Moss"))x");
}

TEST(Roles, TwoVerbsKeepTheirObjectsApart) {
  EXPECT_EQ(asked("payout for claims lodged by Ada Moss and approved by Ada Moss"),
            R"(payout where filer is "Ada Moss" and approver is "Ada Moss")");
}

TEST(Roles, TheSubjectOfAnActiveVerbHasTheRole) {
  EXPECT_EQ(asked("which agent mentored the most agents"), "top 1 mentor by number of agents");
  EXPECT_EQ(asked("agents who mentored Ada Moss"),
            R"(list agents as mentor where there is some agent (where agent is "Ada Moss"))");
}

TEST(StoredWords, AreValuesBeforeTheirNounAndNotAsVerbsOrDegrees) {
  EXPECT_EQ(asked("how many open claims"), R"(number of claims where state is "open")");
  EXPECT_EQ(asked("how many claims did Acme open"), "clarification: ambiguous_reading");
  EXPECT_EQ(asked("which firms have low payout"), "clarification: ambiguous_reading");
  EXPECT_EQ(asked("how many annual claims"), R"(number of claims where term is "annual")");
  EXPECT_EQ(asked("annual payout"), "clarification: ambiguous_reading");
}

}  // namespace
}  // namespace dst::test
