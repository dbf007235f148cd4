// What a place in the prose speaks of: which rows, which series, and in which direction.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "model/grounding/prose.h"
#include "model/grounding/table.h"

namespace dst::model::grounding {

inline constexpr std::string_view high_words =
    "highest most largest biggest greatest maximum peak peaked peaking";
inline constexpr std::string_view low_words = "lowest least smallest fewest minimum";
inline constexpr std::string_view leading_words = "top tops topped best led leads leading leader";

struct Direction {
  std::size_t token = 0;
  int sign = 0;            // 0 for "a gap of".
  bool over_time = false;  // "rose", as against "more".
};

// A figure, and the one that it is set against.
struct Contrast {
  const Series* series = nullptr;
  Number value = 0;
  Number base = 0;
};

class Context {
 public:
  Context(const Prose& prose, const Table& table) : prose(prose), table(table) {}

  // The rows that the nearest labels name; none where no label is in reach.
  [[nodiscard]] std::optional<RowSet> subject(Stretch place) const;
  [[nodiscard]] std::vector<const Name*> names_in(Stretch stretch) const;
  // A name with those listed just before it: "A, B and C".
  [[nodiscard]] std::vector<const Name*> list_ending_in(const Name& last) const;
  // The series named next to the place, or else all.
  [[nodiscard]] std::vector<const Series*> series_at(Stretch place) const;

  [[nodiscard]] std::optional<Direction> direction_at(std::size_t token) const;
  [[nodiscard]] std::optional<Direction> direction_of(const Figure& figure) const;
  // What the word at `direction` could be comparing, in these series.
  [[nodiscard]] std::vector<Contrast> contrasts(const Direction& direction,
                                                const std::vector<const Series*>& series) const;

  const Prose& prose;
  const Table& table;

 private:
  struct Pick {
    const Name* name = nullptr;
    bool inherited = false;  // From another clause.
  };
  struct Pair {
    RowSet rows;
    RowSet base;
  };

  [[nodiscard]] Pick nearest_name(Stretch place, std::size_t column) const;
  [[nodiscard]] const Name* respective_name(Stretch place, std::size_t column) const;
  [[nodiscard]] std::vector<Pair> pairs_over_time(Stretch place) const;
  [[nodiscard]] std::vector<Pair> pairs_of_names(Stretch place) const;
};

RowSet intersect(const RowSet& left, const RowSet& right);
RowSet rows_of(const std::vector<const Name*>& names);

// Whether a figure is a cell, or one step from the cells, of the rows that it is said of.
bool traces(const Figure& figure, const Context& context);

// The first word that claims a rise, a fall or a lead that the rows do not show.
std::optional<std::size_t> find_false_claim(const Context& context);

}  // namespace dst::model::grounding
