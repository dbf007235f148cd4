#include "model/grounding/composer.h"

#include <gmock/gmock.h>

#include "results.h"
#include "scripted_model.h"

namespace dst::test {
namespace {

using model::Wording;
using testing::HasSubstr;
using testing::Not;

Wording worded(ScriptedModel& model, const Sample& sample, const lens::Lens& lens = {}) {
  return std::get<Wording>(model::compose(model, lens, "who leads", sample.evidence()));
}

TEST(Composer, ServesTrueWordsAsOnePlainLine) {
  ScriptedModel model({"**France** had\n410 orders.\x1b\xC2\x9B\n"});
  const Wording wording = worded(model, by_country());
  EXPECT_EQ(wording.text, "France had 410 orders.");
  EXPECT_TRUE(wording.grounding.passed);
}

TEST(Composer, FramesTheRowsAfterASecondFailure) {
  ScriptedModel model({"Ada Quist had 77 visits."});
  const Wording wording = worded(model, cut_off());
  EXPECT_EQ(model.prompts.size(), 2);
  EXPECT_THAT(model.prompts[1].turns.back().text, HasSubstr("\"77\""));
  EXPECT_THAT(
      wording.text,
      HasSubstr("\"who leads\" has more than 3 rows and 2 columns: name Ada Quist, visits 12;"));
  EXPECT_FALSE(wording.grounding.passed);
  EXPECT_THAT(wording.text + wording.grounding.reason, Not(HasSubstr("77")));
}

TEST(Composer, AProviderThatFailsOnTheRetryLeavesTheCheckFailed) {
  ScriptedModel model({"France had 77 orders.", model::Failure{"down"}});
  EXPECT_FALSE(worded(model, by_country()).grounding.passed);
}

TEST(Composer, AProviderThatFailsAtOnceLeavesTheWordingToCode) {
  ScriptedModel model({model::Failure{"down"}});
  EXPECT_TRUE(std::holds_alternative<model::Failure>(
      model::compose(model, {}, "q", by_country().evidence())));
}

TEST(Composer, SendsNoMoreRowsThanTheLensAllows) {
  ScriptedModel model({"France leads."});
  worded(model, by_country(), {.model = {.max_rows_to_compose = 2}});
  EXPECT_THAT(model.sent(), HasSubstr("Germany"));
  EXPECT_THAT(model.sent(), Not(HasSubstr("Norway")));
  EXPECT_THAT(model.sent(), HasSubstr("more rows than these"));
}

}  // namespace
}  // namespace dst::test
