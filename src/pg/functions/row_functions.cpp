// The functions for tools that want typed rows: dst_rows, and views that ask.
#include <optional>
#include <string>
#include <vector>

#include "answer/output/typed_rows.h"
#include "base/error.h"
#include "base/quote.h"
#include "base/strings.h"
#include "pg/ask/ask.h"
#include "pg/edge/function.h"
#include "pg/edge/views.h"
#include "pg/functions/request.h"

namespace dst::pg {
namespace {

Datum rows_of(Call& call, const answer::Request& request) {
  const std::vector<Column> declared = call.result_columns();
  answer::Response response = ask(request, Tracing::kept_past_error);
  answer::require_whole_answer(response);
  answer::fit_added_columns(declared, response);
  answer::fit_stale_column(declared, response);
  const Rows& result = response.result.value();
  answer::require_same_columns(declared, result.columns);
  warn_unless_verified(response);
  return call.rows(result.rows);
}

std::optional<std::size_t> max_rows_of(const Call& call, int argument) {
  if (call.is_null(argument)) return std::nullopt;
  const std::int64_t max_rows = call.integer(argument);
  if (max_rows < 1) throw Error(sqlstate::invalid_parameter, "max_rows must be at least 1");
  return static_cast<std::size_t>(max_rows);
}

}  // namespace

DST_FUNCTION(dst_rows, call) {
  return call.is_null(0) ? call.rows({}) : rows_of(call, request_of(call));
}

DST_FUNCTION(dst_view_rows, call) {
  return rows_of(
      call, {.question = call.text(0), .lens = lens_of(call, 1), .max_rows = max_rows_of(call, 2)});
}

DST_FUNCTION(dst_create_view, call) {
  if (call.is_null(0) || call.is_null(1)) return call.null();
  const std::string question = call.text(1);
  const std::optional<std::size_t> max_rows = max_rows_of(call, 3);
  const std::string lens = lens_of(call, 2);
  const answer::Response response =
      ask({.question = question, .lens = lens, .explain = true}, Tracing::none);
  answer::require_whole_answer(response);

  // With no lens named, each read is routed among the lenses that its reader may use.
  const std::vector<std::string> arguments{quote_literal(question),
                                           lens.empty() ? "NULL" : quote_literal(lens),
                                           max_rows ? std::to_string(*max_rows) : "NULL"};
  const std::string select = "SELECT * FROM dst.view_rows(" + join(arguments, ", ") +
                             ") AS answer(" +
                             answer::column_definitions(response.result.value().columns) + ')';
  const std::string view = name_for_new_view(call.info()->args[0].value);
  execute_statements("CREATE VIEW " + view + " AS " + select + "; COMMENT ON VIEW " + view +
                     " IS " + quote_literal(question));
  return ObjectIdGetDatum(view_named(view));
}

}  // namespace dst::pg
