// A Plan in the making, and the steps that each add one part of it.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "read/binder.h"
#include "read/frame.h"

namespace dst::read {

// What a ranking goes by: a measure, or a field of the ranked rows.
struct Ranking {
  const Placed* noun = nullptr;
  bool descending = true;
  std::size_t count = 1;
  bool only_last = false;
  std::optional<std::size_t> measure;
  std::optional<Field> field;
};

struct Draft {
  // The index of the measure or the group, which is added if it is new.
  std::size_t add_measure(const plan::Measure& measure);
  std::size_t add_group(Field field);

  // The same for a figure, which may bring a rollup with it.
  std::size_t add_figure(const Node& figure);

  // The first thing that the question asks for or whose attributes it asks for; else null.
  [[nodiscard]] const Placed* head_thing() const;

  [[nodiscard]] std::optional<std::size_t> time_group() const;

  Binder& binder;
  const Frame& frame;
  const plan::Plan* base = nullptr;              // What a follow-up changes.
  const plan::Measure* outer_measure = nullptr;  // What an inner ranking goes by, unless it says.

  plan::Plan plan;
  Near near;
  EntityId root = 0;
  std::optional<plan::Rollup::Kind> rollup;
  std::vector<const Node*> counted;  // Nouns that became a count, and so are not groups.
  const Node* rolled_up = nullptr;   // The noun whose passing groups are counted.
  std::optional<Ranking> ranking;
  std::optional<Field> linked_time;
  bool ranking_spent = false;  // It became a minimum or a maximum.
  bool side_by_side = false;   // One figure is asked for twice, under different conditions.
  bool says_fewest = false;
};

// Phrases to a Plan. Throws Misread, or a NonAnswer where the lens cannot serve what they mean.
plan::Plan bind_plan(Binder& binder, const Phrases& phrases, const plan::Plan* base = nullptr,
                     const plan::Measure* outer_measure = nullptr);

// The steps, in order.
void add_measures(Draft& draft);
void add_thresholds(Draft& draft);
void choose_ranking(Draft& draft);
void add_sorted_measures(Draft& draft);
void add_columns(Draft& draft);
void add_filters(Draft& draft);
void add_derived(Draft& draft);
void add_order(Draft& draft);
void settle_times(Draft& draft);
void check_markers(const Draft& draft, const Phrases& phrases);

// "Which has more, X or Y?"
bool picks_one(const Node& extreme);

// The 5 of "top 5".
std::optional<std::size_t> stated_count(const Node& extreme);

// The columns of a list that names none.
std::vector<Field> default_columns(const lens::Lens& lens, EntityId entity);

// Whether the standard words for a Plan already count the members that have no rows.
bool implies_empty_groups(const lens::Lens& lens, const plan::Plan& plan);

}  // namespace dst::read
