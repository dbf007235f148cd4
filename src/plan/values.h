// A member's value in SQL: its time buckets, and its comparisons with literals and periods.
#pragma once

#include <string>
#include <vector>

#include "lens/lens.h"
#include "plan/plan.h"
#include "plan/spellings.h"

namespace dst::plan {

struct Value {
  std::string sql;  // Binds tighter than any operator.
  Type type = Type::number;
  std::string sql_type;                  // Of a physical column; else empty.
  const lens::Member* member = nullptr;  // None for a bucket or a figure.
  const ColumnSpellings* spellings = nullptr;
};

Value member_value(const lens::Entity& entity, const lens::Member& member, const std::string& sql);

const char* operator_sql(Comparison op);

// A time as the lens's clock shows it: a `date`, or a `timestamp` with no zone.
std::string local_time(const lens::Lens& lens, const Value& time);

Value bucket_value(const lens::Lens& lens, const Value& value, Bucket bucket);

// The bare value against constant bounds, so that indexes and partition pruning work.
std::vector<std::string> period_conditions(const lens::Lens& lens, const Value& time,
                                           const calendar::Period& period);

// Against a timestamp, a date stands for that whole day.
std::string compare_sql(const lens::Lens& lens, const Value& value, Comparison op,
                        const std::string& literal);
std::string compare_sql(const lens::Lens& lens, const Value& left, Comparison op,
                        const Value& right);

std::string one_of_sql(const lens::Lens& lens, const Value& value,
                       const std::vector<std::string>& literals);

// Everything that one_of_sql leaves out, NULL included.
std::string none_of_sql(const lens::Lens& lens, const Value& value,
                        const std::vector<std::string>& literals);

// For `contains`, `starts_with` and `ends_with`.
std::string like_sql(const Value& value, Filter::Kind kind, const std::string& text);

// Whether the text is a value of that type as a Plan spells it.
bool fits(Type type, const std::string& literal);

// NULL also for blank text and an empty array.
std::string null_if_empty(const Value& value);

}  // namespace dst::plan
