#include "pg/store/certified.h"

#include <chrono>

#include "base/digest.h"
#include "base/error.h"
#include "base/strings.h"
#include "certified/entry_json.h"
#include "certified/pattern.h"
#include "certified/validate.h"
#include "pg/edge/function.h"
#include "pg/edge/spi.h"
#include "pg/edge/view_write.h"
#include "pg/execute/database.h"
#include "pg/store/lenses.h"

#define SELECT_ANSWERS                                                                          \
  "SELECT id, lens, question, sql, status, source, coalesce(verified_by, recorded_by), "        \
  "  created_by, coalesce(created_at, to_char(recorded_at AT TIME ZONE 'UTC', 'YYYY-MM-DD')), " \
  "  recorded_by, slots, sample_bindings, verified_value FROM "

// One index probe a key, whatever the statistics say. Hiding the number of keys from the planner
// keeps it from planning each call anew.
#define SELECT_BY_KEY(and_lens)                                                         \
  SELECT_ANSWERS                                                                        \
  "(SELECT a.* FROM unnest((SELECT $1::bigint[])) key, LATERAL ("                       \
  "   SELECT * FROM dst.stored_certified_answer WHERE lookup_key = key " and_lens       \
  " OFFSET 0) a "                                                                       \
  " UNION ALL SELECT * FROM dst.stored_certified_answer WHERE asked_key = $2 " and_lens \
  ") a "                                                                                \
  "WHERE status = 'active' ORDER BY lens, id DESC"

namespace dst::pg {
namespace {

std::vector<certified::Answer> answers_of(const Rows& found) {
  std::vector<certified::Answer> answers;
  answers.reserve(found.rows.size());
  for (const std::vector<Cell>& row : found.rows) {
    check_interrupts();
    certified::Answer answer{.id = std::stol(*row[0]),
                             .lens = *row[1],
                             .entry = {.question = *row[2],
                                       .sql = *row[3],
                                       .retired = row[4] == "retired",
                                       .source = row[5].value_or(""),
                                       .verified_by = *row[6],
                                       .created_by = row[7].value_or(""),
                                       .created_at = *row[8]},
                             .recorded_by = *row[9]};
    certified::read_parts({row[10], row[11], row[12]}, answer.entry);
    answers.push_back(std::move(answer));
  }
  return answers;
}

class Store : public certified::Store {
 public:
  // Only an exact key, which comes first, can be an `asked_key`.
  std::vector<certified::Answer> find(const std::vector<std::string>& keys,
                                      const std::string& lens) override {
    std::vector<std::int64_t> digests;
    digests.reserve(keys.size());
    for (const std::string& key : keys) digests.push_back(digest(key));
    // Most questions are not certified, and this tells so at less cost.
    const Rows any = bookkeep(
        "SELECT FROM unnest((SELECT $1::bigint[])) key, LATERAL ("
        "  SELECT FROM dst.stored_certified_answer WHERE lookup_key = key OFFSET 0) a "
        "UNION ALL SELECT FROM dst.stored_certified_answer WHERE asked_key = $2",
        {digests, digests.front()});
    if (any.rows.empty()) return {};
    if (lens.empty()) return answers_of(bookkeep(SELECT_BY_KEY(""), {digests, digests.front()}));
    return answers_of(
        bookkeep(SELECT_BY_KEY("AND lens COLLATE \"C\" = $3"), {digests, digests.front(), lens}));
  }
};

Cell unless_empty(const std::string& text) { return text.empty() ? Cell() : text; }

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

certified::Store& certified_store() {
  static Store store;
  return store;
}

std::vector<certified::Answer> stored_answers(const std::string& lens) {
  return answers_of(
      bookkeep(SELECT_ANSWERS
               "dst.stored_certified_answer a "
               "WHERE lens = $1 AND (status = 'active' OR file_entry IS NOT NULL AND NOT EXISTS ("
               "  SELECT FROM dst.stored_certified_answer b "
               "  WHERE b.identity = a.identity AND b.status = 'active')) ORDER BY id",
               {lens}));
}

std::int64_t stored_identity(const std::string& lens, const lens::CertifiedAnswer& entry) {
  return digest(lens + '\n' + certified::identity(entry));
}

Rows store_answer(const Certification& certification) {
  const lens::CertifiedAnswer& entry = certification.entry;
  const std::int64_t identity = stored_identity(certification.lens, entry);
  // Two certifiers of one lens take turns, so that the second retires the first's row.
  bookkeep("SELECT FROM dst.stored_lens WHERE name = $1 FOR NO KEY UPDATE", {certification.lens});
  if (!entry.retired) {
    bookkeep(
        "UPDATE dst.stored_certified_answer SET status = 'retired' "
        "WHERE identity = $1 AND status = 'active'",
        {identity});
  }
  const certified::JsonParts parts = certified::json_parts(entry);
  std::optional<std::int64_t> asked_key;
  if (certification.asked_as) asked_key = digest(certified::filing_key({*certification.asked_as}));
  return bookkeep(
      "INSERT INTO dst.stored_certified_answer (lens, question, sql, slots, sample_bindings, "
      "  verified_value, status, origin, recorded_by, recorded_at, source, verified_by, "
      "  created_by, created_at, file_entry, identity, lookup_key, asked_key) "
      "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, statement_timestamp(), $10, $11, $12, $13, $14, "
      "  $15, $16, $17) "
      "RETURNING id, status, recorded_by AS verified_by, recorded_at AS verified_at, origin, "
      "  recorded_by",
      {certification.lens, entry.question, entry.sql, parts.slots, parts.sample_bindings,
       parts.verified_value, entry.retired ? "retired" : "active",
       certification.from_file ? "file" : "insert", caller_name(), unless_empty(entry.source),
       unless_empty(entry.verified_by), unless_empty(entry.created_by),
       unless_empty(entry.created_at), certification.from_file ? certified::to_json(entry) : Cell(),
       identity, digest(certified::filing_key(entry)), asked_key});
}

Rows certify(const lens::Lens& lens, const Certification& certification) {
  const lens::CertifiedAnswer& entry = certification.entry;
  if (auto fault = certified::check_question(entry)) throw Error(*fault);
  if (auto fault = certified::check_sql(entry, lens, database())) throw Error(*fault);
  if (auto fault = certified::check_askable(entry, lens)) throw Error(*fault);
  if (certified::goes_stale(entry)) {
    warning("the question's period moves with the calendar, but the SQL does not read the clock",
            "Use current_date in the SQL, or certify a template with a date_range slot.");
  }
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
