// A declined question, read by a scripted model on the shop lens.
#pragma once

#include <gmock/gmock.h>

#include "base/database.h"
#include "base/strings.h"
#include "model/reader/reader.h"
#include "scripted_model.h"
#include "support/shop.h"
#include "text/tokens.h"

namespace dst::test {

using Strings = std::vector<std::string>;

struct Places : read::Dictionary {
  std::vector<read::StoredValue> find(const lens::Lens& lens, const Strings& keys) override {
    std::vector<read::StoredValue> found;
    for (const char* city : {"Oslo", "Lyon", "Most"}) {
      if (std::ranges::count(keys, text::value_key(city)) == 0) continue;
      found.push_back({text::value_key(city), entity_id(lens, "customer"),
                       member_id(lens, "customer", "city"), city});
    }
    return found;
  }
};

struct NoDatabase : Database {
  Outcome<std::shared_ptr<const guard::Inspection>> inspect(const lens::Lens&,
                                                            const std::string&) override {
    throw std::logic_error("a Query needs no database");
  }
  Outcome<Rows> run(const lens::Lens&, const std::string&, std::size_t) override {
    throw std::logic_error("only the road runs queries");
  }
};

// JSON, from text that has ' for each quote.
inline std::string as_json(std::string text) {
  std::ranges::replace(text, '\'', '"');
  return text;
}

// From the keys of a full form.
inline std::string reply(const std::string& body) { return as_json("{'query': {" + body + "}}"); }

inline const std::string revenue = "'figures': ['revenue']";
inline const std::string customers = "'figures': [{'count': 'customer'}]";
inline const std::string in_oslo = "['customer.city', '=', 'Oslo']";
inline const std::string in_2024 = "['time', 'during', '2024-01-01/2024-12-31']";

inline std::string where(const std::string& tests) { return ", 'where': [" + tests + "]"; }
inline std::string by(const std::string& key) { return ", 'keys': ['" + key + "']"; }
inline std::string first(int count, const std::string& order = "-revenue") {
  return ", 'order': ['" + order + "'], 'limit': " + std::to_string(count);
}

class Reader : public testing::Test {
 protected:
  std::optional<NonAnswer> run(const std::string& text,
                               std::vector<model::Result<std::string>> replies) {
    const read::Resolver resolver(lens);
    const read::Question question{text, follows, std::chrono::year(2025) / 6 / 30};
    Places places;
    read::Resolution resolution = resolver.resolve(question, places);
    if (resolution.decline) resolution.result = *resolution.decline;
    const auto* unread = std::get_if<NonAnswer>(&resolution.result);
    if (unread == nullptr || unread->status != Status::declined)
      throw std::logic_error("needs no model: " + text);
    model = ScriptedModel(std::move(replies));
    proposals.clear();
    NoDatabase database;
    return model::read_with_model(model, database, places, lens, resolver, question, resolution,
                                  [&](const model::Proposal& proposal) {
                                    proposals.push_back(proposal);
                                    return stop;
                                  });
  }

  // The notes of the answer, or "fault: " and what the model was told.
  std::string judge(const std::string& question, const std::string& body) {
    if (const auto end = run(question, {reply(body)})) {
      return model.prompts.size() > 1 ? "fault: " + model.prompts.back().turns.back().text
                                      : end->reason;
    }
    return join(proposals.back().findings.notes, " ");
  }

  void accepts(const std::string& question, const std::string& body) {
    EXPECT_THAT(judge(question, body), testing::StartsWith("A model read"))
        << question << ": " << body;
  }

  void rejects(const std::string& question, const std::string& body, const std::string& naming) {
    const std::string verdict = judge(question, body);
    EXPECT_THAT(verdict, testing::AllOf(testing::StartsWith("fault"), testing::HasSubstr(naming)))
        << question << ": " << body;
  }

  [[nodiscard]] const query::Query& served() const { return proposals.back().query.value(); }

  void add_file(const std::string& path, const std::string& text) {
    lens::Files files = shop_files();
    files[path] = text;
    lens = std::make_shared<const lens::Lens>(load_lens(files));
  }

  std::shared_ptr<const lens::Lens> lens = shared_shop_lens();
  std::string follows;
  std::optional<NonAnswer> stop;  // What the road says.
  ScriptedModel model{{}};
  std::vector<model::Proposal> proposals;
};

}  // namespace dst::test
