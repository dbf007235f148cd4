// Figures as measures.
#pragma once

#include <optional>
#include <vector>

#include "read/binder.h"
#include "read/frame.h"

namespace dst::read {

struct Figure {
  plan::Measure measure;
  std::optional<plan::Rollup::Kind> rollup;  // "average" of something that is itself an aggregate.
};

// Several for "highest and lowest price".
std::vector<Figure> figures_of(Binder& binder, const Frame& frame, const Node& figure,
                               const Near& near);

// The one plain measure that a figure or a counted noun stands for.
plan::Measure measure_of(Binder& binder, const Frame& frame, const Node& phrase, const Near& near);

// The lens's own count of an entity where it declares one, else a count of rows.
plan::Measure count_of(const lens::Lens& lens, EntityId entity);

// How often a verb happened to something: "most borrowed", "borrowed more than twice".
plan::Measure times_of(Binder& binder, const Node& verb, const Node* thing);

// The entity on the many side of a verb's link.
EntityId entity_linking(Binder& binder, const Node& verb, const Near& near);

const lens::Metric* metric_of(const lens::Lens& lens, const plan::Measure& measure);

bool counts_rows(const lens::Lens& lens, const plan::Measure& measure);

// Whether a member with no rows has a figure of zero.
bool starts_at_zero(const lens::Lens& lens, const plan::Measure& measure);

}  // namespace dst::read
