// The type of a Value, and the texts that a type can hold.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/rows.h"
#include "query/query.h"

namespace dst::query {

struct Typed {
  Type type = Type::number;
  std::optional<lens::MemberRef> member;  // Where each value is one of a member's own.
};

// Every index in these must be in range. "The time" counts as a timestamp.
Typed type_of(const lens::Lens& lens, const Field& field);
Typed type_of(const lens::Lens& lens, const Value& value);

// The SQL type that a lens's table gives a field of this type.
const char* tool_type(Type type);

// Of a Constant in a Duration.
Type time_type(const std::string& text);

// Whether the text is a value of that type as a Query spells it.
bool fits(Type type, const std::string& text);

// The values of a member with an order of its own, or of an enum, and where a text is among them.
const std::vector<std::string>& ranked_values(const lens::Member& member);
std::optional<std::size_t> rank_of(const lens::Member& member, const std::string& text);

Function function_of(lens::Metric::Aggregate aggregate);

}  // namespace dst::query
