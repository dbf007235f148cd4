// All that lies outside the pipeline, faked. Every query gives one figure, and calls are counted.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "answer/services.h"
#include "guard/inspection.h"
#include "guard/select.h"
#include "support/fake_feeds.h"
#include "support/shop.h"

namespace dst::answer {

class FakeWorld : Database, guard::SavedValues, certified::Store, model::Model {
 public:
  Services services() {
    return {
        .database = *this,
        .values = *this,
        .certified = *this,
        .feeds = feeds,
        .find_lens = [this](const std::string&) { return lens; },
        .resolver_for =
            [](const LensPointer& found) { return std::make_shared<read::Resolver>(found); },
        .carriers = [](const std::string&) { return std::vector<std::string>{"returns"}; },
        .check_not_rejected = [this](const auto&...) { return ruling; },
        .model = replies.empty() ? nullptr : this,
        .compose = compose,
        .max_rows = 100,
        .now = std::chrono::sys_days(std::chrono::year(2024) / 5 / 15) + std::chrono::hours(20)};
  }

  void certify(const std::string& question, const std::string& sql) {
    answers_.push_back({1, "shop", {.question = question, .sql = sql, .verified_by = "auditor"}});
  }

  LensPointer lens = test::shared_shop_lens();
  test::FakeFeeds feeds;
  guard::Inspection inspection;
  std::optional<NonAnswer> failure;  // Of every query.
  std::optional<Check> ruling;
  std::vector<std::string> replies;  // The model's; the last one repeats. With none, no model.
  Compose compose = Compose::what_it_read;

  std::vector<std::string> ran;
  std::size_t inspections = 0;
  std::size_t prompts = 0;
  std::size_t last_cap = 0;

 private:
  using Strings = std::vector<std::string>;

  // No two texts compute the same.
  Outcome<std::shared_ptr<const guard::Inspection>> inspect(const lens::Lens&,
                                                            const std::string& sql) override {
    ++inspections;
    // A derived metric's formula, whose tree would need real aggregates.
    if (sql.find("(max(0.0))") != std::string::npos)
      return NonAnswer{Status::error, "query_failed"};
    guard::Select tree;
    tree.blocks.emplace_back().outputs = {{guard::Node::Kind::call, sql}};
    auto inspected = std::make_shared<guard::Inspection>(inspection);
    inspected->select = std::make_shared<const guard::Select>(tree);
    return inspected;
  }

  Outcome<Rows> run(const lens::Lens&, const std::string& sql, std::size_t max_rows) override {
    ran.push_back(sql);
    last_cap = max_rows;
    if (failure) return *failure;
    return Rows{.columns = {{"figure", "numeric", Type::number}}, .rows = {{"1234.5"}}};
  }

  std::vector<read::StoredValue> find(const lens::Lens&, const Strings&) override { return {}; }
  guard::Coverage coverage(const lens::Lens&, guard::MemberRef) override { return {}; }
  Strings with_key(const lens::Lens&, guard::MemberRef, const std::string&) override { return {}; }
  Strings all(const lens::Lens&, guard::MemberRef) override { return {}; }
  guard::ColumnTraits traits(const lens::Lens&, guard::MemberRef) override { return {}; }
  std::optional<std::map<std::string, std::string>> merged(const lens::Lens&,
                                                           guard::MemberRef) override {
    return std::map<std::string, std::string>();
  }

  std::vector<certified::Answer> find(const Strings&, const std::string&) override {
    return answers_;
  }

  model::Result<std::string> complete(const model::Prompt&) override {
    return replies.at(std::min(prompts++, replies.size() - 1));
  }

  std::vector<certified::Answer> answers_;
};

}  // namespace dst::answer
