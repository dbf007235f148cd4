#include "pg/store/rulings.h"

#include <unordered_set>

#include "base/digest.h"
#include "certified/normal_form.h"
#include "pg/edge/spi.h"
#include "pg/store/invalidation.h"
#include "pg/store/lenses.h"

namespace dst::pg {
namespace {

const std::unordered_set<std::int64_t>& rejected_entries() {
  static std::unordered_set<std::int64_t> entries;
  static std::optional<std::uint64_t> loaded_at;
  const std::uint64_t generation = cache_generation();
  if (loaded_at == generation) return entries;
  const Rows found =
      bookkeep_latest("SELECT entry FROM dst.stored_ruling WHERE state = 'rejected'");
  entries.clear();
  for (const std::vector<Cell>& row : found.rows) entries.insert(std::stoll(*row[0]));
  loaded_at = generation;
  return entries;
}

bool is_rejected(const ReviewEntry& entry) {
  const bool outdated = is_outdated(entry.lens);
  const std::unordered_set<std::int64_t>& rejected = rejected_entries();
  if (rejected.empty()) return false;
  if (!outdated) return rejected.contains(entry_key(entry));
  return !bookkeep_latest("SELECT FROM dst.ruling WHERE entry = $1 AND state = 'rejected'",
                          {entry_key(entry)})
              .rows.empty();
}

}  // namespace

// The bound on length is only for a direct call of dst.entry_key: no longer question is traced.
std::int64_t entry_key(const ReviewEntry& entry) {
  const std::size_t most = 16'000;
  return digest(entry.lens + '\n' + certified::question_key(entry.question.substr(0, most)) + '\n' +
                entry.sql);
}

Rows save_ruling(const ReviewEntry& entry, const std::string& state,
                 const std::optional<Cell>& note) {
  return bookkeep(
      "INSERT INTO dst.stored_ruling AS r VALUES ($1, $2, $3, $4, $5, $6, clock_timestamp(), $8) "
      "ON CONFLICT (entry) DO UPDATE SET state = excluded.state, ruled_by = excluded.ruled_by, "
      "  ruled_at = excluded.ruled_at, question = excluded.question, "
      "  note = CASE WHEN $7 THEN excluded.note ELSE r.note END "
      "RETURNING ruled_by, ruled_at",
      {entry_key(entry), entry.lens, entry.sql, state, note.value_or(Cell()), caller_name(),
       note.has_value(), entry.question});
}

std::optional<Check> check_not_rejected(const std::string& lens, const std::string& question,
                                        const std::string& sql) {
  if (!is_rejected({lens, question, sql})) return std::nullopt;
  return Check{"not_rejected", false, "A reviewer rejected this answer to this question."};
}

void rekey_rulings(const std::string& lens) {
  // Version 0.1.0 stored no question. A ruling that has no trace left to give one keeps its key.
  bookkeep(
      "UPDATE dst.stored_ruling r SET question = t.subject FROM dst.reviewable_trace t "
      "WHERE r.lens = $1 AND r.question IS NULL AND t.home = $1 AND t.served_sql = r.sql "
      "  AND dst.entry_key($1, t.subject, r.sql) = r.entry "
      "  AND EXISTS (SELECT FROM dst.stored_ruling WHERE lens = $1 AND question IS NULL)",
      {lens});
  bookkeep(
      "DELETE FROM dst.stored_ruling WHERE lens = $1 AND entry NOT IN (SELECT stored_entry FROM "
      "dst.ruling WHERE lens = $1)",
      {lens});
  bookkeep(
      "UPDATE dst.stored_ruling SET entry = dst.entry_key(lens, question, sql) "
      "WHERE lens = $1 AND entry <> dst.entry_key(lens, question, sql)",
      {lens});
}

}  // namespace dst::pg
