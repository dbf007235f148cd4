// Functions that SQL can call:
//
//   DST_FUNCTION(dst_greet, call) { return call.result("Hello, " + call.text(0)); }
//
// with CREATE FUNCTION ... LANGUAGE c AS 'MODULE_PATHNAME', 'dst_greet'. Use it in namespace
// dst::pg, outside any unnamed namespace.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/rows.h"
#include "pg/edge/boundary.h"
#include "pg/edge/clock.h"
#include "pg/edge/postgres.h"

#define DST_FUNCTION(name, call)                                              \
  static Datum name##_body(::dst::pg::Call&);                                 \
  extern "C" {                                                                \
  _Pragma("GCC visibility push(default)") PG_FUNCTION_INFO_V1(name);          \
  _Pragma("GCC visibility pop") Datum name(PG_FUNCTION_ARGS) {                \
    ::dst::pg::Call arguments(fcinfo);                                        \
    return ::dst::pg::entry([&arguments] { return name##_body(arguments); }); \
  }                                                                           \
  }                                                                           \
  static Datum name##_body(                                                   \
      [[maybe_unused]] ::dst::pg::Call& call) /* NOLINT(bugprone-macro-parentheses) */

namespace dst::pg {

// One call's arguments, counted from 0, and its result. All text is UTF-8.
class Call {
 public:
  explicit Call(FunctionCallInfo info) : info_(info) {}

  [[nodiscard]] FunctionCallInfo info() const { return info_; }
  [[nodiscard]] bool is_null(int argument) const { return info_->args[argument].isnull; }

  // An argument of any type (text, json, jsonb, uuid, an array ...) as its text.
  [[nodiscard]] Cell optional_text(int argument) const;
  [[nodiscard]] std::optional<Instant> optional_instant(int argument) const;

  // These throw an Error for NULL.
  [[nodiscard]] std::string text(int argument) const;
  [[nodiscard]] bool boolean(int argument) const { return text(argument) == "true"; }
  [[nodiscard]] std::int64_t integer(int argument) const { return std::stoll(text(argument)); }
  [[nodiscard]] double number(int argument) const;

  // Results are given as text, and read as the types that the function declares.
  Datum result(const Cell& value);
  Datum null() { return result(std::nullopt); }
  static Datum nothing() { return 0; }                       // RETURNS void
  Datum record(const std::vector<Cell>& cells);              // OUT parameters
  Datum rows(const std::vector<std::vector<Cell>>& values);  // RETURNS TABLE or SETOF

  // What a record or a row must hold: for SETOF record, the caller's column definition list.
  [[nodiscard]] std::vector<Column> result_columns() const;

 private:
  [[nodiscard]] TupleDesc result_description() const;

  FunctionCallInfo info_;
};

}  // namespace dst::pg
