// A value in SQL: its time buckets, and its comparisons with literals and periods.
#pragma once

#include <string>
#include <vector>

#include "lens/lens.h"
#include "query/query.h"
#include "query/types.h"
#include "sql/spellings.h"

namespace dst::sql {

using namespace query;

struct Operand {
  std::string sql;  // Binds tighter than any operator.
  Type type = Type::number;
  std::string sql_type;                  // Of a physical column; else empty.
  const lens::Member* member = nullptr;  // None for a bucket or a figure.
  const ColumnSpellings* spellings = nullptr;
};

Operand member_value(const lens::Entity& entity, const lens::Member& member,
                     const std::string& sql);

// Of a figure, or of anything else that is worked out.
Operand typed_operand(const lens::Lens& lens, const Typed& typed, const std::string& sql);

std::string date_sql(calendar::Date day);
std::string interval_sql(calendar::Span span);
std::string interval_sql(lens::Stride stride);  // In a grain that no table gives.

const char* operator_sql(Comparison op);

// A time as the lens's clock shows it: a `date`, or a `timestamp` with no zone.
std::string local_time(const lens::Lens& lens, const Operand& time);

// A `timestamptz`, or a `timestamp` in a zone of its own, as a `timestamptz`.
std::string instant_of(const lens::Lens& lens, const Operand& time);

// For a grain that no calendar table gives.
Operand bucket_value(const lens::Lens& lens, const Operand& value, Grain grain);

// The bare value against constant bounds, so that indexes and partition pruning work.
std::vector<std::string> period_conditions(const lens::Lens& lens, const Operand& time,
                                           const calendar::Period& period);

// Against a timestamp, a date stands for that whole day.
std::string compare_sql(const lens::Lens& lens, const Operand& value, Comparison op,
                        const std::string& literal);
std::string compare_sql(const lens::Lens& lens, const Operand& left, Comparison op,
                        const Operand& right);

std::string one_of_sql(const lens::Lens& lens, const Operand& value,
                       const std::vector<std::string>& literals);

// Everything that one_of_sql leaves out, NULL included.
std::string none_of_sql(const lens::Lens& lens, const Operand& value,
                        const std::vector<std::string>& literals);

std::string like_sql(const Operand& value, Matches::Part part, const std::string& text);

// NULL also for blank text and an empty array.
std::string null_if_empty(const Operand& value);

}  // namespace dst::sql
