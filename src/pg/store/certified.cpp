#include "pg/store/certified.h"

#include <algorithm>
#include <chrono>
#include <optional>
#include <set>
#include <tuple>

#include "base/digest.h"
#include "base/error.h"
#include "calendar/instant.h"
#include "certified/entry_json.h"
#include "certified/pattern.h"
#include "pg/edge/spi.h"
#include "pg/edge/stored_rows.h"
#include "pg/execute/calendars.h"
#include "pg/store/lenses.h"

#define SELECT_ANSWERS                                                                          \
  "SELECT id, lens, question, sql, status, source, coalesce(verified_by, recorded_by), "        \
  "  created_by, coalesce(created_at, to_char(recorded_at AT TIME ZONE 'UTC', 'YYYY-MM-DD')), " \
  "  recorded_by, slots, sample_bindings, verified_value, asked_as, asked_key, "                \
  "  (SELECT recorded_at AT TIME ZONE timezone FROM dst.stored_lens WHERE name = lens), "       \
  "  (SELECT now() AT TIME ZONE timezone FROM dst.stored_lens WHERE name = lens) FROM "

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

std::optional<calendar::Date> day_of(const Cell& local_time) {
  const std::optional<calendar::Instant> time = calendar::parse_instant(local_time.value_or(""));
  if (!time) return std::nullopt;
  return std::chrono::floor<std::chrono::days>(*time);
}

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
                             .recorded_by = *row[9],
                             .certified_on = day_of(row[15]),
                             .real_today = day_of(row[16])};
    certified::read_parts({row[10], row[11], row[12]}, answer.entry);
    answers.push_back(std::move(answer));
  }
  return answers;
}

std::int64_t lookup_key_of(const lens::CertifiedAnswer& entry) {
  return digest(certified::filing_key(entry));
}

// Of a row of SELECT_ANSWERS. Version 0.1.0 stored this key without its words.
std::optional<std::int64_t> asked_key_of(const std::vector<Cell>& row) {
  if (row[13]) return lookup_key_of({*row[13]});
  return row[14] ? std::optional<std::int64_t>(std::stoll(*row[14])) : std::nullopt;
}

// Under the latest snapshot, like the lens that says whether these keys are outdated.
std::vector<certified::Answer> answers_by_stored_keys(const std::vector<std::int64_t>& keys,
                                                      const std::string& lens) {
  // Most questions are not certified, and this tells so at less cost.
  std::vector<Params> wanted;
  wanted.reserve(keys.size());
  for (const std::int64_t key : keys) wanted.push_back({key});
  if (stored_rows({"stored_certified_answer", {}, {"lookup_key"}}, wanted).empty() &&
      stored_rows({"stored_certified_answer", {}, {"asked_key"}}, {wanted.front()}).empty())
    return {};
  if (lens.empty()) return answers_of(bookkeep_latest(SELECT_BY_KEY(""), {keys, keys.front()}));
  return answers_of(
      bookkeep_latest(SELECT_BY_KEY("AND lens COLLATE \"C\" = $3"), {keys, keys.front(), lens}));
}

std::vector<certified::Answer> answers_by_fresh_keys(const std::vector<std::int64_t>& keys,
                                                     const std::vector<std::string>& lenses) {
  const Rows active = bookkeep_latest(
      SELECT_ANSWERS "dst.stored_certified_answer WHERE lens = ANY ($1) AND status = 'active'",
      {lenses});
  std::vector<certified::Answer> answers = answers_of(active);
  std::vector<certified::Answer> found;
  for (std::size_t i = 0; i < answers.size(); ++i) {
    check_interrupts();
    const bool is_filed = std::ranges::count(keys, lookup_key_of(answers[i].entry)) > 0;
    if (is_filed || asked_key_of(active.rows[i]) == keys.front())
      found.push_back(std::move(answers[i]));
  }
  return found;
}

class Store : public certified::Store {
 public:
  // Only an exact key, which comes first, can be an `asked_key`.
  std::vector<certified::Answer> find(const std::vector<std::string>& keys,
                                      const std::string& lens) override {
    std::vector<std::int64_t> digests;
    digests.reserve(keys.size());
    for (const std::string& key : keys) digests.push_back(digest(key));
    std::vector<std::string> outdated;
    if (lens.empty()) outdated = outdated_lenses();
    if (!lens.empty() && is_outdated(lens)) outdated = {lens};

    std::vector<certified::Answer> answers = answers_by_stored_keys(digests, lens);
    if (outdated.empty()) return answers;
    std::erase_if(
        answers, [&](const auto& answer) { return std::ranges::count(outdated, answer.lens) > 0; });
    for (certified::Answer& answer : answers_by_fresh_keys(digests, outdated))
      answers.push_back(std::move(answer));
    std::ranges::sort(answers, [](const auto& a, const auto& b) {
      return std::tie(a.lens, b.id) < std::tie(b.lens, a.id);
    });
    return answers;
  }

 protected:
  Outcome<calendar::Calendar> tabled_calendar(const lens::Lens& lens) override {
    return CalendarsOfAsk::fetch(lens);
  }
};

Cell unless_empty(const std::string& text) { return text.empty() ? Cell() : text; }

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
  if (certification.asked_as) asked_key = lookup_key_of({*certification.asked_as});
  return bookkeep(
      "INSERT INTO dst.stored_certified_answer (lens, question, sql, slots, sample_bindings, "
      "  verified_value, status, origin, recorded_by, recorded_at, source, verified_by, "
      "  created_by, created_at, file_entry, identity, lookup_key, asked_key, asked_as) "
      "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, statement_timestamp(), $10, $11, $12, $13, $14, "
      "  $15, $16, $17, $18) "
      "RETURNING id, status, recorded_by AS verified_by, recorded_at AS verified_at, origin, "
      "  recorded_by",
      {certification.lens, entry.question, entry.sql, parts.slots, parts.sample_bindings,
       parts.verified_value, entry.retired ? "retired" : "active",
       certification.from_file ? "file" : "insert", caller_name(), unless_empty(entry.source),
       unless_empty(entry.verified_by), unless_empty(entry.created_by),
       unless_empty(entry.created_at), certification.from_file ? certified::to_json(entry) : Cell(),
       identity, lookup_key_of(entry), asked_key, certification.asked_as});
}

// Where two questions are now the same, the later retires the earlier, as certifying it would have.
void rekey_certified_answers(const std::string& lens) {
  const Rows rows = bookkeep(
      SELECT_ANSWERS "dst.stored_certified_answer WHERE lens = $1 ORDER BY id DESC", {lens});
  const std::vector<certified::Answer> answers = answers_of(rows);
  std::set<std::int64_t> active;
  std::vector<long> superseded;
  for (const certified::Answer& answer : answers) {
    if (answer.entry.retired) continue;
    if (!active.insert(stored_identity(lens, answer.entry)).second) superseded.push_back(answer.id);
  }
  bookkeep("UPDATE dst.stored_certified_answer SET status = 'retired' WHERE id = ANY ($1)",
           {superseded});
  for (std::size_t i = 0; i < answers.size(); ++i) {
    bookkeep(
        "UPDATE dst.stored_certified_answer SET identity = $2, lookup_key = $3, asked_key = $4 "
        "WHERE id = $1 AND (identity, lookup_key, asked_key) IS DISTINCT FROM ($2, $3, $4)",
        {answers[i].id, stored_identity(lens, answers[i].entry), lookup_key_of(answers[i].entry),
         asked_key_of(rows.rows[i])});
  }
}

}  // namespace dst::pg
