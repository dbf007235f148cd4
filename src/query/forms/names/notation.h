// How the JSON forms spell names, operators, days and spans. Reader and writer share it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lens/lens.h"
#include "query/forms/names/document.h"
#include "query/query.h"

namespace dst::query {

// Each list is in the order of its enum.
struct Keywords {
  Words arithmetic{"add", "subtract", "multiply", "divide", "share", "growth", "otherwise"};
  Words functions{"count",   "count_distinct", "sum",   "average", "minimum",
                  "maximum", "percentile",     "first", "last"};
  Words moves{"earlier", "rolling", "to_date", "all_time", "running"};
  Words duration_units{"second", "minute", "hour", "day", "week", "month", "year"};
  Words span_units{"day", "week", "month", "quarter", "half", "year"};
  Words comparisons{"=", "<", "<=", ">", ">="};
  Words parts{"contains", "starts with", "ends with"};
  Words cuts{"rows", "percent", "place"};
  Words fills{"none", "buckets", "members"};
};

const Keywords& keywords();

template <class Enum>
const std::string& keyword(const Words& words, Enum value) {
  return words.at(static_cast<std::size_t>(value));
}

inline constexpr std::string_view clock_name = "time";

// "order.customer.country", "time:month". It may read back as another Field, or as none.
std::string spell_field(const lens::Lens& lens, const Field& field);

// What the text says by the lens's own names alone: entities, then perhaps a member and a grain.
std::optional<Field> exact_field(const lens::Lens& lens, std::string_view text);

// "revenue", or "order.revenue" where that name alone would mean more than this metric.
std::string spell_metric(const lens::Lens& lens, Metric metric);

// Those of that name or `entity.name`. One in the same case beats the others.
std::vector<Metric> exact_metrics(const lens::Lens& lens, std::string_view text);

// A name without its case, plural, hyphens and underscores, none of which gets it past a guard.
std::string name_key(std::string_view name);

template <class Named>
bool has_alias(const Named& named, const std::string& key) {
  return std::ranges::any_of(named.aliases,
                             [&](const std::string& a) { return name_key(a) == key; });
}

// What the lens says of a name before any metric may have it.
const lens::Term* contested_term(const lens::Lens& lens, std::string_view name);
const lens::NotComputable* not_computable(const lens::Lens& lens, std::string_view name);

inline bool is_guarded(const lens::Lens& lens, std::string_view name) {
  return contested_term(lens, name) != nullptr || not_computable(lens, name) != nullptr;
}

// "2024-01-01/2024-06-30", both included, with ".." for an open end.
std::string spell_days(const calendar::Period& period);
std::optional<calendar::Period> exact_days(std::string_view text);

// "7 days"
std::string spell_span(calendar::Span span);
std::optional<calendar::Span> exact_span(std::string_view text);

}  // namespace dst::query
