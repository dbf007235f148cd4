// A model's prose, taken apart: the rows that it names, its figures, and the words between them.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/grounding/table.h"
#include "text/tokens.h"

namespace dst::model::grounding {

// Token indexes, half-open.
struct Stretch {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] bool holds(std::size_t token) const { return begin <= token && token < end; }
};

struct Name : Stretch {
  std::size_t column = 0;  // In Table::labels.
  RowSet rows;
};

// A period that names no row.
struct Date : Stretch {
  calendar::Period period;
};

// Its stretch takes in the hedge: "about 1,200".
struct Figure : Stretch {
  enum class Unit { plain, percent, points, times, rank };
  enum class Hedge { none, about, above, below };

  Number value = 0;
  Number step = 1;  // Of its last digit: 100,000 for "1.2M".
  bool scaled = false;
  Unit unit = Unit::plain;
  Hedge hedge = Hedge::none;
  std::string currency;
  bool dollar_sign = false;

  // Whether it is a fair way to say this number.
  [[nodiscard]] bool says(Number actual) const;
};

// Text as tokens, with its quotes opened.
struct Text {
  explicit Text(std::string_view text);

  [[nodiscard]] std::string typed(Stretch stretch) const;
  // The folded token, or "" past either end or where it is taken. Subtracting past 0 is safe.
  [[nodiscard]] const std::string& word(std::size_t token) const;
  [[nodiscard]] bool is_free(Stretch stretch) const;
  [[nodiscard]] bool holds(Stretch stretch, std::string_view words) const;
  void take(Stretch stretch);

  std::string source;
  std::vector<text::Token> tokens;
  std::vector<bool> taken;  // By a name, a date or a figure.
};

struct Prose : Text {
  using Text::Text;

  [[nodiscard]] Stretch sentence_at(std::size_t token) const;
  [[nodiscard]] Stretch clause_at(std::size_t token) const;
  [[nodiscard]] const Figure* figure_from(std::size_t token) const;

  std::vector<Name> names;      // In order.
  std::vector<Figure> figures;  // In order.
  std::vector<Date> dates;
};

// Each of these takes the tokens that it reads, and returns a fault if it meets one. They run in
// this order, so that a digit in a label or a date is not taken for a figure.
void find_names(Prose& prose, const Table& table);
std::optional<std::string> find_dates(Prose& prose, const Table& table, const Text& scope);
std::optional<std::string> find_figures(Prose& prose, const Text& scope);

// A place or a proper name that neither the rows nor the scope hold.
std::optional<std::string> find_stranger(const Prose& prose, const Table& table, const Text& scope);

}  // namespace dst::model::grounding
