#include "guard/scope/functions.h"

#include <set>
#include <string>

#include "base/strings.h"

namespace dst::guard {
namespace {

// Built-in functions that only compute from their arguments and the clock. Not here: any that
// reads a table, a file or a setting, waits, locks, signals, or takes its result's type from the
// caller (which could run a domain's checks).
constexpr const char* computing_functions =
    // Numbers
    "abs acos asin atan atan2 cbrt ceil ceiling cos cot degrees div exp floor gcd lcm ln log log10 "
    "min_scale mod pi pow power radians round scale sign sin sqrt tan trim_scale trunc "
    "width_bucket "
    // Text
    "ascii bit_length btrim casefold char_length character_length chr concat concat_ws format "
    "initcap is_normalized left length like_escape lower lpad ltrim md5 normalize octet_length "
    "overlay position regexp_count regexp_instr regexp_like regexp_match regexp_matches "
    "regexp_replace regexp_split_to_array regexp_split_to_table regexp_substr replace reverse "
    "right rpad rtrim similar_to_escape split_part starts_with string_to_array string_to_table "
    "strpos substr substring to_char to_hex to_number translate upper "
    "phraseto_tsquery plainto_tsquery to_tsquery to_tsvector ts_rank websearch_to_tsquery "
    // Time
    "age date_add date_bin date_part date_subtract date_trunc extract isfinite justify_days "
    "justify_hours justify_interval make_date make_interval make_time make_timestamp "
    "make_timestamptz now overlaps statement_timestamp timezone to_date to_timestamp "
    "transaction_timestamp "
    // Arrays and ranges
    "array_append array_cat array_length array_lower array_position array_positions array_prepend "
    "array_remove array_replace array_to_string array_upper cardinality generate_series "
    "generate_subscripts unnest daterange int4range int8range isempty lower_inc lower_inf numrange "
    "tsrange tstzrange upper_inc upper_inf "
    // JSON
    "array_to_json json_array_elements json_array_elements_text json_array_length json_build_array "
    "json_build_object json_each json_each_text json_extract_path json_extract_path_text "
    "json_object_keys json_typeof jsonb_array_elements jsonb_array_elements_text "
    "jsonb_array_length jsonb_build_array jsonb_build_object jsonb_each jsonb_each_text "
    "jsonb_extract_path jsonb_extract_path_text jsonb_object_keys jsonb_path_exists "
    "jsonb_path_match jsonb_path_query jsonb_path_query_array jsonb_path_query_first jsonb_typeof "
    "row_to_json to_json to_jsonb "
    // Casts written as calls, and the rest
    "bool date float4 float8 int2 int4 int8 interval numeric text time timestamp timestamptz "
    "current_user family host masklen network num_nonnulls num_nulls";

}  // namespace

bool is_allowed(const FunctionUse& function) {
  using enum FunctionUse::Kind;
  if (function.kind != built_in) return function.kind != other;
  static const std::set<std::string> names = [] {
    const std::vector<std::string> list = split(computing_functions, ' ');
    return std::set<std::string>(list.begin(), list.end());
  }();
  return names.contains(function.name);
}

}  // namespace dst::guard
