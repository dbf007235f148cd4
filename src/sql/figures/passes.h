// How one measure is read: the pass over the rows that gives it.
#pragma once

#include <optional>
#include <vector>

#include "sql/figures/block.h"

namespace dst::sql {

// What is taken from the time spine; see spine.h.
struct OnSpine {
  std::vector<std::size_t> keys;
  std::vector<std::vector<Test>> tests;  // By the number of the measure's spine moves above them.
  bool keeps_empty_buckets = true;       // No test rules out a group whose other keys are NULL.
  bool ends_today = false;
};

struct Source {
  Block block;
  std::vector<std::size_t> keys;  // All those of the Query that it has columns for.
  bool adds_rows = true;
  std::optional<Query> breakdown;  // Of a summary. Only the block's origin and figures then count.

  // Its buckets of this key are matched with those that come a span later.
  struct Lag {
    std::size_t key = 0;
    calendar::Span span;
    bool operator==(const Lag&) const = default;
  };
  std::optional<Lag> lag;
  std::optional<OnSpine> spine;
};

// A pass with that one figure.
Source source_of(Context& context, const Query& query, const Measure& measure, bool adds_rows);

// Whether one pass can give the figures of both.
bool can_share(const Source& one, const Source& other);

// The group columns, then one column for each figure.
Result write_source(Context& context, const Source& source);
Result write_pass(Context& context, const Block& block);

}  // namespace dst::sql
