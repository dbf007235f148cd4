#include "pg/functions/certified_file.h"

#include <map>
#include <set>

#include "base/error.h"
#include "base/strings.h"
#include "certified/entry_json.h"
#include "certified/validate.h"
#include "pg/edge/spi.h"
#include "pg/execute/database.h"
#include "pg/store/certified.h"

namespace dst::pg {
namespace {

using Entry = lens::CertifiedAnswer;

// The file's entries in its order, each with its identity. Of two for one question, an active one
// stands.
std::vector<std::pair<std::int64_t, const Entry*>> distinct_entries(const lens::LoadedLens& loaded,
                                                                    lens::Report& report) {
  std::vector<std::pair<std::int64_t, const Entry*>> distinct;
  std::map<std::int64_t, std::size_t> places;
  for (const Entry& entry : loaded.certified_answers) {
    check_interrupts();
    if (const auto fault = certified::check_question(entry)) {
      report.fault({entry.file, entry.line}, fault->what());
      continue;
    }
    const std::int64_t identity = stored_identity(loaded.lens.name, entry);
    const auto [place, is_new] = places.emplace(identity, distinct.size());
    if (is_new) distinct.emplace_back(identity, &entry);
    const Entry*& kept = distinct[place->second].second;
    if (kept->retired) kept = &entry;
    if (!entry.retired && kept->sql != entry.sql) {
      report.fault({entry.file, entry.line}, "certifies the question of line " +
                                                 std::to_string(kept->line) + " with other SQL");
    }
  }
  return distinct;
}

bool is_as_applied(std::int64_t identity, const Entry& entry) {
  const Rows found =
      bookkeep("SELECT 1 FROM dst.stored_certified_answer WHERE identity = $1 AND file_entry = $2",
               {identity, certified::to_json(entry)});
  return !found.rows.empty();
}

// An exported answer that comes back in a file is still the row that its certifier inserted.
bool adopt_inserted(std::int64_t identity, const Entry& entry) {
  const certified::JsonParts parts = certified::json_parts(entry);
  const Rows adopted = bookkeep(
      "UPDATE dst.stored_certified_answer SET file_entry = $2, status = $3 "
      "WHERE identity = $1 AND status = 'active' AND origin = 'insert' AND sql = $4 "
      "  AND (slots, sample_bindings, verified_value) "
      "    IS NOT DISTINCT FROM ($5::jsonb, $6::jsonb, $7::jsonb) RETURNING 1",
      {identity, certified::to_json(entry), entry.retired ? "retired" : "active", entry.sql,
       parts.slots, parts.sample_bindings, parts.verified_value});
  return !adopted.rows.empty();
}

// What became of the entry, or empty if nothing did.
std::string apply_entry(const std::string& lens, std::int64_t identity, const Entry& entry,
                        lens::Report& report) {
  if (is_as_applied(identity, entry)) return "";
  const Rows earlier = bookkeep(
      "UPDATE dst.stored_certified_answer "
      "SET file_entry = NULL, status = CASE origin WHEN 'file' THEN 'retired' ELSE status END "
      "WHERE identity = $1 AND (status = 'active' OR file_entry IS NOT NULL) "
      "RETURNING status, recorded_by",
      {identity});
  if (adopt_inserted(identity, entry)) return entry.retired ? "retired" : "";
  for (const std::vector<Cell>& row : earlier.rows) {
    if (row[0] != "active" || entry.retired) continue;
    report.warning({entry.file, entry.line},
                   "retires the answer that " + in_quotes(*row[1]) + " certified by INSERT");
  }
  store_answer({lens, entry, true});
  return earlier.rows.empty() ? "created" : entry.retired ? "retired" : "updated";
}

Rows remove_unlisted(const std::string& lens, const std::vector<std::int64_t>& listed) {
  return bookkeep(
      "WITH unlisted AS (SELECT identity FROM dst.stored_certified_answer "
      "                  WHERE lens = $1 AND file_entry IS NOT NULL "
      "                  EXCEPT SELECT unnest($2::bigint[])), "
      "kept AS (UPDATE dst.stored_certified_answer SET file_entry = NULL "
      "         WHERE origin = 'insert' AND identity = ANY (ARRAY(TABLE unlisted))), "
      "removed AS (DELETE FROM dst.stored_certified_answer "
      "            WHERE origin = 'file' AND identity = ANY (ARRAY(TABLE unlisted)) "
      "            RETURNING id, question, file_entry) "
      "SELECT question FROM removed WHERE file_entry IS NOT NULL ORDER BY id",
      {lens, listed});
}

void check_entry(const Entry& entry, const lens::Lens& lens, lens::Report& report) {
  const lens::Place place{entry.file, entry.line};
  if (const auto fault = certified::check_sql(entry, lens, database())) {
    report.fault(place, fault->what());
  } else if (const auto doubt = certified::check_askable(entry, lens)) {
    report.warning(place, doubt->what());
  }
}

// Narrowing a lens must not wait on its certifiers, so this only warns. The answer is checked again
// whenever it is served.
void check_inserted(const lens::LoadedLens& loaded, const std::set<std::string>& checked,
                    lens::Report& report) {
  for (const certified::Answer& answer : stored_answers(loaded.lens.name)) {
    check_interrupts();
    if (answer.entry.retired || checked.contains(answer.entry.sql)) continue;
    if (!certified::check_sql(answer.entry, loaded.lens, database())) continue;
    report.warning({"lenses/" + loaded.lens.name + "/lens.yaml"},
                   "the answer certified for " + in_quotes(answer.entry.question) +
                       " cannot be served from this lens; certify it again, or retire it");
  }
}

}  // namespace

std::vector<ExampleChange> apply_certified_file(const lens::LoadedLens& loaded,
                                                lens::Report& report) {
  const std::string& lens = loaded.lens.name;
  std::vector<ExampleChange> changes;
  const auto note = [&](const std::string& question, const std::string& change) {
    if (!change.empty()) changes.push_back({"certified_answer", lens + ": " + question, change});
  };
  std::vector<std::int64_t> listed;
  std::set<std::string> checked;
  for (const auto& [identity, entry] : distinct_entries(loaded, report)) {
    listed.push_back(identity);
    if (!entry->retired) {
      check_entry(*entry, loaded.lens, report);
      checked.insert(entry->sql);
    }
    note(entry->question, apply_entry(lens, identity, *entry, report));
  }
  const Rows removed = remove_unlisted(lens, listed);
  for (const std::vector<Cell>& row : removed.rows) note(*row[0], "removed");
  check_inserted(loaded, checked, report);
  return changes;
}

}  // namespace dst::pg
