// A Query as a person would say it. It leaves out no test, period or denominator, but unlike the
// reading (language/en/printer.h) it need not be read back.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "query/columns.h"
#include "query/sketch.h"

namespace dst::en {

struct Phrase {
  std::string text;
  bool is_open = false;  // It ends in a clause, which words that follow could be taken to continue.

  // After a comma, if it is open.
  Phrase& add(const Phrase& more);
};

class Prose {
 public:
  // With no `currency_sign`, money has its code.
  Prose(const lens::Lens& lens, bool currency_sign) : lens_(lens), currency_sign_(currency_sign) {}

  // "number of customers with more than 1 order". `times` are the members that periods and buckets
  // were applied to, which it names too.
  std::string say(const query::Query& query, const std::vector<lens::MemberRef>& times = {});

  // What heads each of the Query's columns.
  std::vector<std::string> headings(const query::Query& query,
                                    const std::vector<query::Output>& columns);

  // What one group of the key is called: "country", "month".
  std::string group_noun(const query::Value& key);

 private:
  using Tests = std::vector<query::Test>;

  // Where the words in hand stand.
  struct Place {
    const query::Query* query = nullptr;
    std::optional<lens::EntityId> row;  // Whose row the tests are of.
    bool is_row_named = false;          // They follow its noun, so its members need no owner.
    std::size_t depth = 0;              // Of clauses within clauses.
    bool has_period = false;            // The whole Query has one.
  };
  class Visit;

  // What is said of a noun. A noun's modifiers come in the order of their leads.
  struct Modifier {
    enum class Lead { none, that, whose, where, with };

    Lead lead = Lead::none;
    Phrase phrase;
  };

  // The rows that a figure counts, if that is all it does.
  struct Counted {
    lens::EntityId entity = 0;
    Tests tests;
  };

  enum class Number { one, several };

  // queries.cpp
  Phrase list(const query::Sketch& sketch);
  Phrase table(const query::Sketch& sketch);
  Phrase share_of_part(const query::Sketch& sketch);
  Phrase figures(const query::Sketch& sketch, const Phrase& by);
  Phrase comparison(const query::Beside& beside);
  Phrase groups(const query::Query& query, query::Standing standing);
  Phrase ranked(const query::Query& query, const std::string& noun, const Phrase& by);
  Phrase keys(const query::Query& query, const std::vector<std::size_t>& which);
  std::string afterthoughts(const query::Sketch& sketch, const query::Query& whole);

  // values.cpp
  std::string noun(const query::Field& field);
  Phrase value(const query::Value& value);
  Phrase definite(const query::Value& value);
  Phrase scoped(const query::Value& figure, Tests tests);
  Phrase operand(const query::Value& value);
  Phrase arithmetic(const query::Value& whole);
  Phrase aggregate(const query::Aggregate& aggregate);
  Phrase moved(const query::Moved& moved);
  Phrase summary(const query::Summary& summary);
  Phrase per(const query::Per& per);
  std::string within(const std::vector<std::size_t>& keys);
  [[nodiscard]] std::optional<Counted> counted(const query::Value& figure) const;
  [[nodiscard]] bool takes_plural(const query::Value& value) const;
  [[nodiscard]] std::string literal(const query::Value& of, const std::string& text) const;

  // modifiers.cpp
  Phrase rows(lens::EntityId entity, Tests tests, Number number, bool plays_role = false);
  Phrase modifiers(const Tests& tests, Number number);
  Modifier modifier(const query::Test& test, Number number, bool denied = false);
  std::optional<Modifier> dated(const query::During& during);
  std::optional<Phrase> count_compared(const query::Value& figure, const query::Compare& compare);
  Phrase scope(const Tests& tests);
  [[nodiscard]] std::optional<lens::EntityId> entity_of(const query::Term& term) const;
  [[nodiscard]] std::optional<std::string> kind_named(const query::Term& term) const;

  // statements.cpp
  Phrase statements(const Tests& tests, const std::string& conjunction);
  Phrase statement(const query::Test& test, bool denied = false);
  std::optional<Phrase> predicate(const query::Test& test, bool denied);
  std::optional<Modifier> flag(const query::Test& test, bool denied, Number number);
  [[nodiscard]] std::string is_of_kind(const query::Term& term, bool denied, Number number) const;
  Phrase junction(const Tests& tests, bool is_any, bool denied);
  Phrase every(const query::Every& every);
  Phrase among(const query::Among& among, const std::string& is, bool denied);
  [[nodiscard]] std::optional<lens::EntityId> read_across_many(const query::Test& test) const;
  [[nodiscard]] Tests flattened(const Tests& tests) const;
  [[nodiscard]] Phrase closed(Phrase phrase) const;

  // headings.cpp
  std::string key_heading(const query::Query& query, const query::Output& column);
  std::string figure_heading(const query::Value& figure);

  const lens::Lens& lens_;
  bool currency_sign_;
  Place place_;
  std::vector<lens::MemberRef> said_times_;
};

// Goes to another place, and back when it ends.
class Prose::Visit {
 public:
  explicit Visit(Prose& prose) : prose_(prose), outer_(prose.place_) {}
  Visit(Prose& prose, std::optional<lens::EntityId> row, bool is_named) : Visit(prose) {
    prose.place_.row = row;
    prose.place_.is_row_named = is_named;
  }
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;
  ~Visit() { prose_.place_ = outer_; }

 private:
  Prose& prose_;
  Place outer_;
};

// What the test is said of, where it has one subject.
std::optional<query::Value> subject_of(const query::Test& test);

}  // namespace dst::en
