// Asks the shop questions, and states each outcome as one line that a table of cases can hold.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <initializer_list>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "base/strings.h"
#include "read/resolver.h"
#include "support/shop.h"
#include "text/tokens.h"
#include "text/words.h"

namespace dst::test {

// A Wednesday.
inline constexpr calendar::Date today{std::chrono::year(2025) / 6 / 18};

struct StoredColumn {
  const char* entity;
  const char* member;
  std::vector<const char*> values;
};

using StoredColumns = std::vector<StoredColumn>;

// Some of its values are also grammar, periods or guarded words.
inline StoredColumns shop_values() {
  return {{"customer", "full_name", {"Ada Moss"}},
          {"customer", "city", {"Paris", "São Paulo", "Nice"}},
          {"customer", "country", {"Brazil", "France", "Germany", "Iceland"}},
          {"customer", "segment", {"retail", "wholesale"}},
          {"order", "ship_country", {"Brazil", "France", "Germany"}},
          {"order", "status", {"paid", "cancelled"}},
          {"order", "channel", {"web", "app", "phone"}},
          {"category", "name", {"Tents", "Boots", "Stoves"}},
          {"product", "name", {"Today", "Most", "Volume Booster", "Profit Planner"}},
          {"product", "brand", {"Acme", "Salt and Stone"}},
          {"tag", "name", {"waterproof"}}};
}

class ListDictionary : public read::Dictionary {
 public:
  explicit ListDictionary(StoredColumns columns = shop_values()) : columns_(std::move(columns)) {}

  std::vector<read::StoredValue> find(const lens::Lens& lens,
                                      const std::vector<std::string>& keys) override {
    std::vector<read::StoredValue> found;
    for (const auto& [entity, member, values] : columns_) {
      for (const char* value : values) {
        const std::string key = text::value_key(value);
        if (std::ranges::count(keys, key) == 0) continue;
        found.push_back({key, entity_id(lens, entity), member_id(lens, entity, member), value});
      }
    }
    return found;
  }

 private:
  StoredColumns columns_;
};

// A Query is its reading. Anything else is "status: reason".
inline std::string outcome(const read::Resolution& resolution) {
  if (std::holds_alternative<query::Query>(resolution.result)) return resolution.reading;
  const auto* stop = std::get_if<NonAnswer>(&resolution.result);
  if (stop == nullptr) return "about: " + std::get<read::AboutLens>(resolution.result).words;
  if (stop->status == Status::clarification) return "clarification: " + stop->reason;
  return (stop->status == Status::refused ? "refused: " : "declined: ") + stop->reason;
}

struct Case {
  const char* question;
  const char* expected;
};

class Asker {
 public:
  explicit Asker(std::shared_ptr<const lens::Lens> lens, StoredColumns values = shop_values())
      : resolver_(std::move(lens)), values_(std::move(values)) {}
  explicit Asker(const lens::Files& files)
      : Asker(std::make_shared<const lens::Lens>(load_lens(files))) {}

  [[nodiscard]] read::Resolution ask(const std::string& question, const std::string& follows = "",
                                     bool with_model = false) const {
    ListDictionary dictionary(values_);
    return resolver_.resolve({question, follows, today, with_model}, dictionary);
  }

  [[nodiscard]] NonAnswer stop(const std::string& question) const {
    return std::get<NonAnswer>(ask(question).result);
  }

  // Each case also has to hold when it is retyped, and to stop holding with a word that nothing
  // defines.
  void expect(std::initializer_list<Case> cases, const std::string& follows = "") const {
    for (const Case& one : cases) {
      const read::Resolution resolution = ask(one.question, follows);
      EXPECT_EQ(outcome(resolution), one.expected) << "asked: " << one.question;
      if (outcome(resolution) != one.expected) continue;
      const std::string retyped = retype(one.question);
      EXPECT_EQ(outcome(ask(retyped, follows)), one.expected) << "retyped: " << retyped;
      if (const auto* query = std::get_if<query::Query>(&resolution.result)) {
        EXPECT_TRUE(reads_as(resolution.reading, *query)) << "read back: " << resolution.reading;
        expect_no_plan(std::string(one.question) + " excluding zorbs", follows);
      }
    }
  }

  void expect_declined(std::initializer_list<const char*> questions) const {
    for (const char* question : questions) {
      const std::string got = outcome(ask(question));
      EXPECT_TRUE(got.starts_with("declined")) << "asked: " << question << "\ngot: " << got;
    }
  }

  void expect_no_plan(const std::string& question, const std::string& follows = "") const {
    const read::Resolution resolution = ask(question, follows);
    EXPECT_TRUE(std::holds_alternative<NonAnswer>(resolution.result))
        << "asked: " << question << "\ngot: " << outcome(resolution);
  }

 private:
  [[nodiscard]] bool reads_as(const std::string& question, const query::Query& query) const {
    const read::Resolution resolution = ask(question);
    const auto* read = std::get_if<query::Query>(&resolution.result);
    return read != nullptr && *read == query;
  }

  // Shouted, loosely spaced and polite. Quoted text stays as it is.
  static std::string retype(const std::string& question) {
    std::string text = "  Please ";
    bool quoted = false;
    for (const char byte : question) {
      quoted = quoted != (byte == '"');
      if (!quoted && byte == ' ') text += ' ';
      text += !quoted && byte >= 'a' && byte <= 'z' ? static_cast<char>(byte - 'a' + 'A') : byte;
    }
    return text + " ?\r\n";
  }

  read::Resolver resolver_;
  StoredColumns values_;
};

inline const Asker& shop() {
  static const Asker asker(shared_shop_lens());
  return asker;
}

}  // namespace dst::test
