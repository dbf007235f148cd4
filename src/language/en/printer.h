// A Query in standard words and exact dates. The rules read those words back to the same Query.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "language/en/vocabulary.h"
#include "query/sketch.h"

namespace dst::en {

// Whose rows the tests beside a figure are said of: those of its first aggregate.
std::optional<lens::EntityId> entity_measured(const lens::Lens& lens, const query::Value& figure);
std::optional<lens::EntityId> entity_measured(const lens::Lens& lens, const query::Query& query);

// "3rd", "11th", "99.5th"
std::string ordinal(const std::string& number);

std::vector<std::size_t> all_keys(const query::Query& query);

class Printer {
 public:
  Printer(const lens::Lens& lens, const Vocabulary& vocabulary)
      : lens_(lens), vocabulary_(vocabulary) {}

  std::string say(const query::Query& query, query::Standing standing = query::Standing::whole);

 private:
  // printer.cpp
  [[nodiscard]] bool is_plain_ranking(const query::Sketch& sketch) const;
  std::string ranking_head(const query::Query& query);
  std::string list_head(query::Query& query, query::Standing standing);
  std::string table_head(query::Sketch& sketch);
  std::string columns_beside(const query::Sketch& sketch);
  std::string order(const query::Sketch& sketch);
  std::string keys(const query::Query& query, const std::vector<std::size_t>& which);
  std::string rows(lens::EntityId entity, std::vector<query::Test>* tests);

  // printer_values.cpp
  std::string noun(const query::Field& field);
  std::string part(const query::Value& value);
  std::string sole(const query::Value& figure);
  std::optional<std::string> short_form(const query::Value& value);
  std::string long_form(const query::Value& value);
  std::string via(const std::vector<lens::EntityId>& stops);

  // printer_tests.cpp
  std::string conditions(const std::vector<query::Test>& tests, bool terms_lead);
  [[nodiscard]] bool is_near(const query::Term& term) const;
  std::string joined(const std::vector<query::Test>& tests, const char* conjunction);
  std::string test(const query::Test& test, bool denied = false);
  std::string literal(const query::Value& of, const std::string& text);
  std::string linked(lens::EntityId rows, const query::Test& test);
  std::string period(const calendar::Period& period);

  const lens::Lens& lens_;
  const Vocabulary& vocabulary_;
  std::optional<lens::EntityId> row_;  // Whose row the tests in hand are of.
  bool is_having_ = false;
};

}  // namespace dst::en
