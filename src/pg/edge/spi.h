// dst's own fixed statements, each planned once a backend:
//
//   bookkeep("INSERT INTO dst.note (id, body) VALUES ($1, $2)", {id, body});
//
// They run with search_path pg_catalog, so qualify all else. A parameter takes the type that its
// place calls for, as in PREPARE; cast it where there is none ($1::text[]). SQL that is not a
// constant of dst's goes through pg/execute/guarded.h, never through here.
#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/rows.h"

namespace dst::pg {

// A parameter's text. Vectors become arrays; nullopt is NULL.
struct Param {
  Param(std::nullopt_t) {}
  Param(std::string value) : text(std::move(value)) {}
  Param(std::string_view value) : text(value) {}
  Param(const char* value) : text(value) {}
  Param(bool value) : text(value ? "true" : "false") {}
  Param(std::integral auto value) : text(std::to_string(value)) {}
  Param(double value);

  template <class Value>
  Param(const std::optional<Value>& value) : Param(value ? Param(*value) : Param(std::nullopt)) {}

  template <class Value>
  Param(const std::vector<Value>& values) : text("{") {
    for (const Value& value : values) append_element(Param(value).text);
    *text += '}';
  }

  Cell text;

 private:
  void append_element(const Cell& element);
};

using Params = std::vector<Param>;

// With the rights of the extension's owner. Sees the transaction's earlier writes.
Rows bookkeep(const char* sql, const Params& params = {});

// The same for a SELECT, under the latest snapshot whatever the isolation level: for caches.
Rows bookkeep_latest(const char* sql, const Params& params = {});

// With the caller's rights, so that current_user and has_table_privilege() speak of the caller.
Rows query_as_caller(const char* sql, const Params& params = {});

// Of a result whose first column holds no NULL.
std::vector<std::string> first_column(const Rows& rows);

// current_user
std::string caller_name();

}  // namespace dst::pg
