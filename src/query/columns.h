// What the columns of a result are called, and how they are shown.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "query/query.h"

namespace dst::query {

struct Output {
  // Those from `share` to `running_total` are worked out from the `measure` before them.
  enum class Role {
    group,  // Also a column of a list.
    measure,
    share,
    baseline,  // The same in another period.
    difference,
    growth,
    running_total,
    stale,  // True on a line that holds a stale row.
  };

  std::string name;
  Role role = Role::group;
  std::size_t index = 0;  // In the Query's keys for a group, else in its figures.
  lens::Metric::Format format = lens::Metric::Format::number;
  std::string currency;
  std::string unit;
  Grain grain = Grain::none;
  std::optional<calendar::Period> period;  // Of either side of a comparison of periods.
};

std::string name_of(const lens::Lens& lens, const Value& value);

// One for each of the Query's figures.
std::vector<Output> figure_outputs(const lens::Lens& lens, const Query& query);

}  // namespace dst::query
