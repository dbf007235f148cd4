#include "model/routing.h"

#include <gmock/gmock.h>

#include <map>

#include "scripted_model.h"

namespace dst::model {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;

struct FakeEmbedder : Embedder {
  Result<std::vector<Vector>> embed(const std::vector<std::string>& texts) override {
    std::vector<Vector> vectors;
    for (const std::string& text : texts) {
      asked.push_back(text);
      vectors.push_back(known.at(text));
    }
    return vectors;
  }

  std::map<std::string, Vector> known = {
      {"east", {1, 0}}, {"north", {0, 1}}, {"west", {-1, 0}}, {"north-east", {0.6F, 0.8F}}};
  std::vector<std::string> asked;
};

struct FakeStore : VectorStore {
  std::vector<Vector> find(const std::vector<std::string>& texts) override {
    std::vector<Vector> vectors;
    for (const std::string& text : texts) vectors.push_back(saved[text]);
    return vectors;
  }
  void save(const std::vector<std::string>& texts, const std::vector<Vector>& vectors) override {
    for (std::size_t i = 0; i < texts.size(); ++i) saved[texts[i]] = vectors[i];
  }

  std::map<std::string, Vector> saved;
};

const std::vector<route::Candidate> candidates = {
    {"a", {"north", "north-east", ""}}, {"b", {"west"}}, {"c", {}}};

TEST(CosineScores, AreThoseOfTheNearestAnchorAndNeverNegative) {
  FakeEmbedder embedder;
  FakeStore store;
  EXPECT_THAT(std::get<0>(CosineScorer(embedder, store).score("east", candidates)),
              ElementsAre(DoubleNear(0.6, 1e-6), 0, 0));
}

TEST(CosineScores, EmbedOnlyWhatIsMissingOrOfAnotherSize) {
  FakeEmbedder embedder;
  FakeStore store;
  store.saved = {{"north", {0, 1}}, {"west", {1, 0, 0}}};
  CosineScorer(embedder, store).score("east", candidates);
  EXPECT_THAT(embedder.asked, ElementsAre("east", "north-east", "west"));
  EXPECT_EQ(store.saved["west"], (Vector{-1, 0}));
}

TEST(ChooseLens, TakesOnlyALensThatWasOffered) {
  const auto choice = [](const char* reply) {
    test::ScriptedModel model({reply});
    return LensChooser(model).choose("where", candidates);
  };
  EXPECT_EQ(std::get<0>(choice("```json\n{\"lens\": \"b\"}\n```")), 1);
  EXPECT_EQ(std::get<0>(choice(R"json({"lens": "(none)"})json")), std::nullopt);
  for (const char* junk : {R"({"lens": "d"})", R"({"lens": 1})", "b"}) {
    EXPECT_TRUE(std::holds_alternative<route::Outage>(choice(junk))) << junk;
  }
}

}  // namespace
}  // namespace dst::model
