// A query's result, copied out of the server.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace dst {

// Enums, domains over strings and citext are `text`.
enum class Type {
  text,
  integer,
  number,
  money,
  boolean,
  date,
  timestamp,
  timestamptz,
  interval,
  json,
  array,
  other,
};

constexpr bool is_numeric(Type type) {
  return type == Type::integer || type == Type::number || type == Type::money;
}

// What can be added up and averaged.
constexpr bool is_amount(Type type) { return is_numeric(type) || type == Type::interval; }

constexpr bool is_time(Type type) {
  return type == Type::date || type == Type::timestamp || type == Type::timestamptz;
}

struct Column {
  std::string name;
  std::string sql_type;  // As format_type prints it.
  Type type = Type::other;
  Type element = Type::other;  // Of an array.
};

// UTF-8 text whatever the session's settings: every digit of a number, ISO 8601 for times,
// "true" or "false" for a boolean. Empty for NULL.
using Cell = std::optional<std::string>;

struct Rows {
  std::vector<Column> columns;
  std::vector<std::vector<Cell>> rows;
  bool truncated = false;
  std::size_t more = 0;  // Further rows, which went straight to the caller.
};

}  // namespace dst
