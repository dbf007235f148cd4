#include "pg/functions/certify.h"

#include "base/error.h"
#include "base/strings.h"
#include "certified/entry_json.h"
#include "certified/validate.h"
#include "pg/edge/function.h"
#include "pg/edge/spi.h"
#include "pg/edge/view_write.h"
#include "pg/execute/database.h"
#include "pg/store/lenses.h"
#include "pg/store/rebuild.h"

namespace dst::pg {
namespace {

std::string required(const NamedCells& row, const std::string& column) {
  if (const Cell& cell = row.at(column)) return *cell;
  throw Error("23502", "a certified answer needs a " + in_quotes(column),
              "Write INSERT INTO dst.certified_answer (lens, question, sql) VALUES (...).");
}

Rows certify_row(const NamedCells& row) {
  const auto lens = find_lens(required(row, "lens"));
  lens::CertifiedAnswer entry{required(row, "question"), required(row, "sql")};
  certified::check_and_read_parts(
      {row.at("slots"), row.at("sample_bindings"), row.at("verified_value")}, entry);
  return certify(*lens, {lens->name, entry});
}

Rows insert(const NamedCells& row) {
  if (row.at("status").value_or("active") != "active") {
    throw Error(sqlstate::invalid_parameter, "a new certified answer must be active",
                "Leave out the status.");
  }
  if (row.at("verified_by") && row.at("verified_by") != caller_name()) {
    warning("ignoring the value given for \"verified_by\"", "It is always the inserting role.");
  }
  return certify_row(row);
}

// Any change but retiring is a new certification, by whoever made the change.
Rows update(const ViewWrite& write) {
  write.allow_only("question sql status slots sample_bindings verified_value");
  const Cell& status = write.after().at("status");
  if (status != "active" && status != "retired") {
    throw Error(sqlstate::invalid_parameter, "invalid status " + in_quotes(status.value_or("")),
                "A certified answer is active or retired.");
  }
  if (status == "retired") write.allow_only("status");
  const Cell& id = write.before().at("id");
  if (write.before() == write.after()) return {{{"id"}}, {{id}}};
  const Rows retired = bookkeep(
      "UPDATE dst.stored_certified_answer SET status = 'retired' WHERE id = $1 RETURNING id", {id});
  return status == "retired" ? retired : certify_row(write.after());
}

}  // namespace

Rows certify(const lens::Lens& lens, const Certification& certification) {
  const lens::CertifiedAnswer& entry = certification.entry;
  if (auto fault = certified::check_question(entry)) throw Error(*fault);
  if (auto fault = certified::check_sql(entry, lens, database())) throw Error(*fault);
  if (auto fault = certified::check_askable(entry, lens)) throw Error(*fault);
  if (certified::goes_stale(entry)) {
    warning("the question's period moves with the calendar, but the SQL does not read the clock",
            "Fixed dates are served only for the present period. Use current_date in the SQL, or "
            "certify a template with a date_range slot.");
  }
  rebuild_if_outdated(lens.name);
  return store_answer(certification);
}

DST_FUNCTION(dst_write_certified_answer, call) {
  const ViewWrite write(call);
  if (write.before().empty()) return write.result(insert(write.after()));
  if (!write.after().empty()) return write.result(update(write));
  return write.result(bookkeep("DELETE FROM dst.stored_certified_answer WHERE id = $1 RETURNING id",
                               {write.before().at("id")}));
}

}  // namespace dst::pg
