#include "route/similarity.h"

#include <gmock/gmock.h>

#include <cmath>

#include "model/routing.h"
#include "world.h"

namespace dst::route {
namespace {

using testing::HasSubstr;

constexpr const char* question = "how is the weather treating us";

// Each text's cosine with the question is as listed, or else 0.
struct Embedder : model::Embedder, model::VectorStore {
  std::map<std::string, double> cosines = {{question, 1}};
  bool down = false;

  model::Result<std::vector<model::Vector>> embed(const std::vector<std::string>& texts) override {
    if (down) return model::Failure{"no reply"};
    std::vector<model::Vector> vectors;
    for (const std::string& text : texts) {
      const double cosine = cosines[text];
      vectors.push_back(
          {static_cast<float>(cosine), static_cast<float>(std::sqrt(1 - cosine * cosine))});
    }
    return vectors;
  }

  std::vector<model::Vector> find(const std::vector<std::string>& texts) override {
    return std::vector<model::Vector>(texts.size());
  }

  void save(const std::vector<std::string>&, const std::vector<model::Vector>&) override {}
};

struct Decider : model::Model {
  model::Result<std::string> reply;
  std::vector<std::string> prompts;

  model::Result<std::string> complete(const model::Prompt& prompt) override {
    prompts.push_back(prompt.system);
    return reply;
  }
};

class Similarity : public testing::Test {
 protected:
  void SetUp() override {
    world_.add("a", "description: first, select: {entities: [customer]}",
               {{"lenses/a/queries.yaml", "use_when: [which regulars have drifted away]"}});
    world_.add("b", "description: second, select: {entities: [product]}");
  }

  Decision with_scores(double a, double b) {
    embedder_.cosines["first"] = a;
    embedder_.cosines["second"] = b;
    world_.scorer = &scorer_;
    return world_.route(question);
  }

  void model_replies(model::Result<std::string> reply) {
    decider_.reply = std::move(reply);
    world_.chooser = &chooser_;
  }

  World world_;
  Embedder embedder_;
  Decider decider_;
  model::CosineScorer scorer_{embedder_, embedder_};
  model::LensChooser chooser_{decider_};
};

TEST_F(Similarity, TheBestLensNeeds078) {
  EXPECT_EQ(outcome(with_scores(0.78, 0.1)), "a");
  const Decision missed = with_scores(0.7799, 0.1);
  EXPECT_EQ(outcome(missed), "no_lens");
  EXPECT_EQ(missed.method, "embedding");
  EXPECT_EQ(missed.nearest_miss.value().lens, "a");
  EXPECT_NEAR(missed.nearest_miss.value().score, 0.7799, 1e-6);
}

TEST_F(Similarity, TheBestLensNeedsAMarginOf007) {
  EXPECT_EQ(outcome(with_scores(0.78, 0.85)), "b");
  const Decision missed = with_scores(0.7801, 0.85);
  EXPECT_EQ(outcome(missed), "no_lens");
  EXPECT_THAT(missed.reason, HasSubstr("too close"));
}

TEST_F(Similarity, From095NoMarginIsNeeded) {
  EXPECT_EQ(outcome(with_scores(0.95, 0.94)), "a");
  EXPECT_EQ(outcome(with_scores(0.9499, 0.94)), "no_lens");
  EXPECT_EQ(outcome(with_scores(0.99, 0.99)), "no_lens");
}

TEST_F(Similarity, AModelDecidesOnlyBelow095) {
  model_replies(R"({"lens": "b"})");
  EXPECT_EQ(outcome(with_scores(0.95, 0.1)), "a");
  EXPECT_TRUE(decider_.prompts.empty());
  const Decision decided = with_scores(0.9499, 0.1);
  EXPECT_EQ(outcome(decided), "b");
  EXPECT_EQ(decided.method, "model");
}

TEST_F(Similarity, AModelsNoStands) {
  model_replies(R"json({"lens": "(none)"})json");
  EXPECT_EQ(outcome(with_scores(0.9, 0.1)), "no_lens");
}

TEST_F(Similarity, AModelNeitherSeesNorPicksAForbiddenLens) {
  world_.forbidden = {"b"};
  model_replies(R"({"lens": "b"})");
  EXPECT_EQ(outcome(with_scores(0.1, 0.99)), "no_lens");
  EXPECT_THAT(decider_.prompts.at(0), testing::Not(HasSubstr("second")));
}

TEST_F(Similarity, AQuestionThatCodeReadsCallsNoProvider) {
  model_replies(R"({"lens": "a"})");
  EXPECT_EQ(outcome(world_.route("how many products")), "b");
  EXPECT_TRUE(decider_.prompts.empty());
}

TEST_F(Similarity, WithTheModelDownTheScoresDecideAndItSaysSo) {
  model_replies(model::Failure{"no reply"});
  const Decision routed = with_scores(0.9, 0.1);
  EXPECT_EQ(outcome(routed), "a");
  EXPECT_THAT(routed.reason, HasSubstr("model is down (no reply)"));
  EXPECT_THAT(with_scores(0.5, 0.1).stop.value().message, HasSubstr("model is down"));
}

TEST_F(Similarity, WithTheEmbedderDownWordsDecideAndItSaysSo) {
  embedder_.down = true;
  const Decision decision = with_scores(0.99, 0.1);
  EXPECT_EQ(outcome(decision), "no_lens");
  EXPECT_EQ(decision.method, "word_overlap");
  EXPECT_THAT(decision.reason, HasSubstr("embedding provider is down"));
}

TEST_F(Similarity, WordOverlapRoutesAnAnchorsOwnWordsAndLittleElse) {
  const Decision decision = world_.route("Which regulars drifted away in 2024?");
  EXPECT_EQ(outcome(decision), "a");
  EXPECT_EQ(decision.score, 1);
  EXPECT_EQ(outcome(world_.route("which suppliers have raised their rents")), "no_lens");
  EXPECT_EQ(outcome(world_.route("which wealthy regulars have drifted away")), "no_lens");
  EXPECT_EQ(outcome(world_.route("which boats have drifted")), "no_lens");
}

TEST_F(Similarity, GrammarPeriodsAndNumbersAreNoLikeness) {
  const Decision decision = world_.route("which 5 have the most in March 2024");
  EXPECT_EQ(decision.score, 0);
  EXPECT_FALSE(decision.nearest_miss);
}

}  // namespace
}  // namespace dst::route
