// dst_describe and dst_values: what the caller may ask of a lens.
#include <chrono>
#include <memory>
#include <variant>
#include <vector>

#include "answer/field_values.h"
#include "answer/output/description.h"
#include "base/error.h"
#include "base/strings.h"
#include "calendar/zone.h"
#include "pg/edge/function.h"
#include "pg/edge/settings.h"
#include "pg/execute/database.h"
#include "pg/execute/guarded.h"
#include "pg/store/dictionary_access.h"
#include "pg/store/lenses.h"

namespace dst::pg {
namespace {

constexpr const char* lock_timed_out = "55P03";

// SQL that cannot be analysed reads a closed schema, or a column that is gone.
answer::MayRead grants_in(const lens::Lens& lens) {
  return [&lens](const std::string& sql) {
    const auto inspected = inspect_select(lens, sql);
    const Failure* failure = std::get_if<Failure>(&inspected);
    if (failure == nullptr) return sight_of(provenance_of(*std::get<0>(inspected))) != Sight::none;
    if (failure->code == timed_out || failure->code == lock_timed_out) {
      throw Error(failure->code, "could not read the tables of lens " + in_quotes(lens.name) +
                                     ": " + failure->message);
    }
    return false;
  };
}

calendar::Date current_day_in(const lens::Lens& lens) {
  return calendar::local_date(
      std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()), lens.timezone);
}

}  // namespace

DST_FUNCTION(dst_describe, call) {
  if (!call.is_null(0)) {
    const auto lens = find_lens(call.text(0));
    return call.result(answer::lens_json(*lens, grants_in(*lens), current_day_in(*lens)));
  }
  std::vector<std::shared_ptr<const lens::Lens>> lenses;
  for (const std::string& name : usable_lens_names()) {
    if (!skip_with_warning(name)) lenses.push_back(find_lens(name));
  }
  return call.result(answer::lenses_json(lenses));
}

DST_FUNCTION(dst_values, call) {
  const auto lens = find_lens(call.text(1));
  const answer::ValuesWanted wanted{.field = call.text(0),
                                    .search = call.optional_text(2).value_or(""),
                                    .max_rows = settings().max_rows,
                                    .today = current_day_in(*lens)};
  const answer::FieldValues found =
      answer::field_values(*lens, wanted, database(), grants_in(*lens));
  if (found.is_cut) {
    notice("the list of values is cut off at " + std::to_string(found.values.size()),
           "Narrow it with a search.");
  }
  std::vector<std::vector<Cell>> rows;
  rows.reserve(found.values.size());
  for (const std::string& value : found.values) rows.push_back({value});
  return call.rows(rows);
}

}  // namespace dst::pg
