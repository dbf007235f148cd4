// Files as people type them: each slip loads rightly, or is named with its line.
#include "lens/files/project.h"
#include "lens/typed_text.h"
#include "project_fixture.h"

namespace dst::lens {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

using Strings = std::vector<std::string>;
using Table = std::vector<std::pair<std::string, std::string>>;

Strings values_of(const std::vector<Text>& texts) {
  Strings values;
  values.reserve(texts.size());
  for (const Text& text : texts) values.push_back(text.value);
  return values;
}

class SlipsTest : public ProjectTest {
 protected:
  Project read_one(const std::string& path, const std::string& text, Report::Origin origin) {
    report = Report(origin);
    return read_project({{path, text}}, report);
  }

  // `rest` starts on line 3. None if the file cannot be read.
  std::optional<EntitySpec> member_file(const std::string& rest,
                                        Report::Origin origin = Report::Origin::applied) {
    const Project project =
        read_one(entity_path("m"), "name: member\nsource: {table: members}\n" + rest, origin);
    if (project.shared.entities.empty()) return std::nullopt;
    return project.shared.entities[0];
  }

  EntitySpec sound(const std::string& rest, Report::Origin origin = Report::Origin::applied) {
    const std::optional<EntitySpec> spec = member_file(rest, origin);
    EXPECT_THAT(report.faults(), IsEmpty()) << rest;
    return spec.value_or(EntitySpec());
  }

  EntitySpec stored(const std::string& rest) { return sound(rest, Report::Origin::stored); }

  // From its line number on.
  std::string first_fault() {
    if (report.faults().empty()) return "none";
    return report.faults()[0].substr(report.faults()[0].find(':') + 1);
  }

  void expect_faults(const Table& table, Report::Origin origin = Report::Origin::applied) {
    for (const auto& [rest, fault] : table) {
      member_file(rest, origin);
      EXPECT_THAT(first_fault(), StartsWith(fault)) << rest;
    }
  }

  LensSpec lens_file(const std::string& rest) {
    const Project project = read_one(lens_path, "name: club\n" + rest, Report::Origin::applied);
    EXPECT_THAT(report.faults(), IsEmpty()) << rest;
    return project.lenses.at(0);
  }

  TermSpec term_page(const std::string& rest, Report::Origin origin = Report::Origin::applied) {
    const Project project =
        read_one("semantic/definitions/t.md", "---\nterm: keen\n" + rest + "---\nProse.\n", origin);
    return project.shared.terms.at(0);
  }
};

TEST_F(SlipsTest, AnUnclosedQuoteIsNamedOnItsOwnLine) {
  const std::string double_open = "3: the quote \" is not closed";
  const std::string single_open = "3: the quote ' is not closed";
  expect_faults({
      {"grain: \"a person\n", double_open},
      {"grain: \"a person", double_open},
      {"grain: 'a person\nhide: [pin]\n", single_open + " before line 4"},
      {"grain: \"a person”\nhide: [pin]\n", double_open},
      {"grain: \"a person'\n\n# A remark.\nhide: [pin]\n", double_open + " before line 6"},
      {"grain: \"in C:\\\"\nhide: [pin]\n", double_open},
      {"grain: \"a person\nhide: [pin]\ndescription: taller than 70\"\n", double_open},
      {"grain: \"a person\nhide: [pin]\ndescription: \"People\"\n", double_open},
      {"grain: 'a person\nhide: [pin]\n# for the members'\n", single_open},
      {"grain: 'a person\npopulation_filter: kind <> 'staff'\n", single_open},
      {"grain: 'a person\ndescription: the members'\n", single_open},
      {"hide:\n  - 'pin\n  - members'\n", "4: the quote ' is not closed before line 5"},
      {"fields:\n  - {name: 'a}\n  - {name: b'}\n", "4: the quote ' is not closed"},
      {"fields:\n  - name: 'a\n    timezone: UTC'\n", "4: the quote ' is not closed"},
      {"metrics: [{name: n, agg: count, label: 'all, filters: a = 1, description: its'}]\n",
       single_open},
      {"aliases: \"a\", \"b\"\n", "3: text follows the closing quote"},
      {"grain: 'a member's card'\n", "3: text follows the closing quote"},
  });
  term_page("summary: \"Comes often\nsql: member.visits > 9\n");
  EXPECT_THAT(first_fault(), StartsWith(double_open));
}

TEST_F(SlipsTest, QuotesThatAreClosedMaySpanLines) {
  EXPECT_EQ(sound("grain: \"one\n  note: two\"\n").entity.grain, "one note: two");
  EXPECT_EQ(sound("grain: 'one\ntwo''s' # a 'remark\n").entity.grain, "one two's");
  EXPECT_EQ(sound("grain: it's 5\" tall\n").entity.grain, "it's 5\" tall");
  EXPECT_EQ(sound("grain: |\n  \"one\n  \t'two: [\n").entity.grain, "\"one\n\t'two: [");
  EXPECT_EQ(sound("grain: one\n  \"two\n").entity.grain, "one \"two");
}

TEST_F(SlipsTest, AStoredFileGetsBackWhatAQuoteSwallowed) {
  EXPECT_EQ(stored("grain: \"a person\n").entity.grain, "a person");
  for (const std::string end : {"", "description: taller than 70\"\n"}) {
    const EntitySpec spec =
        stored("grain: \"a\n  person\nhide: [pin]\npopulation_filter: paid\n" + end);
    EXPECT_EQ(spec.entity.grain, "a person");
    EXPECT_THAT(values_of(spec.hide), ElementsAre("pin"));
    EXPECT_EQ(spec.population_filter.value, "paid");
  }
  EXPECT_EQ(stored("grain: \"one\nnote: two\"\n").entity.grain, "one note: two");
  EXPECT_EQ(term_page("summary: 'Often\nsql: paid\n", Report::Origin::stored).sql.value, "paid");
}

TEST_F(SlipsTest, AHarmlessSlipStopsAnApplyButNoStoredFile) {
  for (const std::string rest :
       {"grain: our #1 fan\n", "grain: !big news\n", "aliases: \"fan, patron\"\n",
        "aliases:\n  - fan\n    - patron\n", "hide: [a,\n  b]\ngrain:\n \tone\n",
        "dimensions:\n  - name: a\n    aliases: b, c\n  - name: b\n"}) {
    member_file(rest);
    EXPECT_NE(first_fault(), "none") << rest;
    EXPECT_EQ(stored(rest).entity.name, "member");
  }
}

TEST_F(SlipsTest, ARestrictionThatIsLostStopsAStoredFileToo) {
  const Table table = {
      {"grain: >\n  a person\n  hide: [pin]\n", "5: \"hide\" is read as part of the text"},
      {"grain: |\n  a person\n population_filter: paid\n", "5: \"population_filter\" is read as"},
      {"grain: a person\n  hide:pin\n", "4: \"hide\" is read as part of the text"},
      {"population_filter: !member.is_staff\n", "3: YAML drops a word that starts with \"!\""}};
  expect_faults(table);
  expect_faults(table, Report::Origin::stored);
  sound("description: |\n  filters: only those who pay\n  internal: yes\n  primary_key: id\n");
}

TEST_F(SlipsTest, OtherSlipsAreNamed) {
  expect_faults({
      {"fields:\n\t- name: a\n", "4: the line is indented with a tab"},
      {"grain: a\n\thide: [pin]\n", "4: the line is indented with a tab"},
      {"aliases: [a, b\nhide: [pin]\ngrain: x\n", "3: the bracket [ is not closed"},
      {"fields: [{name: a]\n", "3: the bracket { is not closed"},
      {"grain: ticket #12 of a day\n", "3: \" #\" starts a comment"},
      {"fields:\n  - name: a\n    hide: [a]\n",
       "5: unrecognized key \"fields.hide\"; check its indentation"},
      {"fields: [{name: a, aliases: b, c}]\n", "3: unrecognized key \"fields.c\"; quote text"},
      {"grain: a\n  hide: [pin]\n", "4: invalid YAML"},
      {"hide: [a]\nhide\u00A0: [b]\n", "4: invalid YAML: key \"hide\" is repeated"},
      {"---\nhide: [pin]\n", "4: invalid YAML: text follows the first document"},
  });
  term_page("audiences:\n  sales: a\n  sql: member.visits > 9\n");
  EXPECT_THAT(first_fault(), StartsWith("5: \"audiences.sql\" is indented too far"));
}

TEST_F(SlipsTest, ListsNeedNoBrackets) {
  const EntitySpec spec = sound(
      "aliases: fan, club’s patron; top 1,000\nprimary_key: club, number\nhide: pin, *_[a,b]\n"
      "internal: a,b\npinned_dimensions: c, d\nuse_cases: who pays, and when\n"
      "metrics:\n  - name: fees\n    aliases: “dues”, “subs”\n    agg: sum_distinct_on\n    expr: "
      "fee\n"
      "    distinct_on: coalesce(a, b), c\n    filters: kind IN ('a', 'b')\n");
  EXPECT_THAT(spec.entity.aliases, ElementsAre("fan", "club’s patron", "top 1,000"));
  EXPECT_THAT(values_of(spec.key), ElementsAre("club", "number"));
  EXPECT_THAT(values_of(spec.hide), ElementsAre("pin", "*_[a,b]"));
  EXPECT_THAT(values_of(spec.internal), ElementsAre("a", "b"));
  EXPECT_THAT(values_of(spec.pinned), ElementsAre("c", "d"));
  EXPECT_THAT(spec.use_when, ElementsAre("who pays, and when"));
  EXPECT_THAT(spec.metrics.at(0).metric.aliases, ElementsAre("dues", "subs"));
  EXPECT_THAT(values_of(spec.metrics.at(0).distinct_on), ElementsAre("coalesce(a, b)", "c"));
  EXPECT_THAT(values_of(spec.metrics.at(0).filters), ElementsAre("kind IN ('a', 'b')"));
  EXPECT_THAT(sound("aliases: [\"fan, junior\"]\n").entity.aliases, ElementsAre("fan, junior"));

  const LensSpec lens =
      lens_file("sources: till, web\nselect:\n  entities: a, b\n  definitions: c, d\n");
  EXPECT_THAT(lens.lens.sources, ElementsAre("till", "web"));
  EXPECT_EQ(lens.entities.size(), 2);
  EXPECT_THAT(values_of(lens.definitions), ElementsAre("c", "d"));

  const std::string contested = "status: ambiguous\npossible_mappings: ";
  EXPECT_THAT(values_of(term_page(contested + "a - m.a, b – m.b\n").mappings),
              ElementsAre("a - m.a", "b - m.b"));
  EXPECT_THAT(values_of(term_page(contested + "paid, in full - m.a\n").mappings),
              ElementsAre("paid, in full - m.a"));
}

TEST_F(SlipsTest, AStarMayBeWrittenInAnyWay) {
  for (const std::string star : {"\"*\"", "*", "[*]", "“*”", "[‘*’]"}) {
    EXPECT_EQ(lens_file("select: {entities: " + star + "}").entities.at(0).name.value, "*");
  }
  EXPECT_THAT(values_of(sound("hide: [*_pin, a]\n").hide), ElementsAre("*_pin", "a"));
}

TEST_F(SlipsTest, NumbersMayHaveSeparators) {
  for (const std::string hours : {"1,250.5", "1 250,5", "1\u202F250.5", "1.250,5", "1_250.5"}) {
    for (const std::string& rest : {"freshness: {max_hours: " + hours + ", feed: a}",
                                    "freshness:\n  feed: a\n  max_hours: " + hours}) {
      EXPECT_EQ(sound(rest).entity.freshness.value_or(Freshness()).max_hours, 1250.5) << rest;
    }
  }
  const Lens lens = lens_file(
                        "model: {max_rows_to_return: 1,000,000, temperature: 0,500}\n"
                        "gates: [{type: freshness, max_hours: 2,000}]")
                        .lens;
  EXPECT_EQ(lens.max_rows, 1'000'000);
  EXPECT_EQ(lens.model.temperature, 0.5);
  EXPECT_EQ(lens.gates.at(0).settings.at("max_hours"), "2000");
  for (const char* other : {"", "-", "1,2,3", "12,34.5", "1,000,00", "1 2", ",5", "1.2.3", "x"}) {
    EXPECT_EQ(plain_number(other), std::nullopt) << other;
  }
  files[lens_path] += "model: {max_rows_to_return: 5.000}\n";
  EXPECT_THAT(faults(), HasSubstr("could mean thousands"));
}

TEST_F(SlipsTest, ARecordedValueKeepsItsCommas) {
  const std::string entry = "{question: how much?, sql: SELECT 1, verified_value: ";
  EXPECT_EQ(parse_certified_answer(entry + "{value: 4,310.25}}", report).verified_value,
            R"({"value":"4,310.25"})");
  EXPECT_THAT(report.faults(), IsEmpty());
  parse_certified_answer(entry + "{vaule: 4}}", report);
  EXPECT_THAT(report.faults(), ElementsAre(HasSubstr("needs value, rows or row_count")));
}

TEST_F(SlipsTest, CurlyQuotesQuote) {
  EXPECT_EQ(sound("grain: “a: b #1”\n").entity.grain, "a: b #1");
  EXPECT_EQ(sound("“grain”: ‘a member’s card’ # why\n").entity.grain, "a member’s card");
  EXPECT_THAT(sound("aliases: [“a, b”, „c“]\n").entity.aliases, ElementsAre("a, b", "c"));
  EXPECT_EQ(sound("grain: “fans” and “patrons”\n").entity.grain, "“fans” and “patrons”");
  EXPECT_EQ(sound("grain: “fans”\n  who pay\n").entity.grain, "“fans” who pay");
}

TEST_F(SlipsTest, AHashInSqlIsNoComment) {
  EXPECT_EQ(sound("population_filter: doc #>> '{a}' = 'b' # why\n").population_filter.value,
            "doc #>> '{a}' = 'b'");
  EXPECT_EQ(sound("population_filter: tag <> 'a #1'\n").population_filter.value, "tag <> 'a #1'");
  EXPECT_EQ(sound("grain: a member's card #it's so\n").entity.grain, "a member's card");
}

TEST_F(SlipsTest, OddSpacesReadAsTheyLook) {
  for (const std::string rest :
       {"hide:\u00A0[pin]\n", "hide:\tpin\t# why\n\t\n", "hide:[pin]\n", "hide:pin\n",
        "hide:\n\u00A0\u00A0-\u00A0pin\u00A0\n", "\u200Bhi\u200Bde: p\u200Bin\u2060\n",
        "hide: pin\u00A0# why\n", "hide: [\u3000\"pin\"\u00A0]\n", "\uFEFFhide: pin\n"}) {
    EXPECT_THAT(values_of(sound(rest).hide), ElementsAre("pin")) << rest;
  }
  EXPECT_EQ(sound("grain: prix\u00A0:\u00A0net\n").entity.grain, "prix\u00A0:\u00A0net");
  EXPECT_TRUE(same_name("Price\u00A0", "price"));
  EXPECT_FALSE(same_name("é", "è"));
}

TEST_F(SlipsTest, PastedSqlIsReadOrNamed) {
  add_metric("name: a, agg: sum, expr: order_line.discount\u00A0+\u200B 1");
  EXPECT_THAT(sql(metric("order_line", "a").value.value()), testing::EndsWith("+ 1"));
  const Files clean = files;
  for (const auto& [filter, fault] :
       Table{{"order.status = ‘paid’", "the SQL has a curly quote"},
             {"order.status = 'paid\u200B'", "holds U+200B (zero width space)"},
             {"order.status = 'on\u00A0hold'", "holds U+00A0 (no-break space)"}}) {
    files = clean;
    add_metric("name: b, agg: count, filters: \"" + filter + "\"");
    EXPECT_THAT(faults(), HasSubstr(fault));
  }
  files = clean;
  add_metric("name: b, agg: count, filters: \"order.status = 'it’s' /* “why” */\"");
  EXPECT_EQ(faults(), "");
}

}  // namespace
}  // namespace dst::lens
