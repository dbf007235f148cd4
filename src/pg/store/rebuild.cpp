#include "pg/store/rebuild.h"

#include "base/error.h"
#include "base/strings.h"
#include "lens/compiled.h"
#include "pg/edge/extension.h"
#include "pg/edge/spi.h"
#include "pg/edge/transaction.h"
#include "pg/edge/worker.h"
#include "pg/store/certified.h"
#include "pg/store/compiled_lens.h"
#include "pg/store/dictionary_store.h"
#include "pg/store/invalidation.h"
#include "pg/store/routing_words.h"
#include "pg/store/rulings.h"
#include "text/edition.h"

namespace dst::pg {
namespace {

// The lens's row is locked.
void rebuild(const std::string& name) {
  const lens::Lens lens = read_stored_lens(name);
  save_compiled(lens);
  save_routing_words(lens);
  rekey_dictionaries(lens);
  rekey_certified_answers(name);
  rekey_rulings(name);
  bookkeep("UPDATE dst.stored_lens SET edition = $2 WHERE name = $1", {name, current_edition()});
}

// A subscriber's rows are its publisher's to write.
#define OUTDATED_LENSES                                     \
  "SELECT name FROM dst.stored_lens l WHERE edition <> $1 " \
  "AND tableoid NOT IN (SELECT srrelid FROM pg_subscription_rel) "

// A lens that lacks its words or values is still being restored, and whoever holds the lock of an
// outdated lens is rebuilding it. One lens that fails stops no other.
void rebuild_all() {
  const Rows outdated = bookkeep(
      OUTDATED_LENSES
      "AND EXISTS (SELECT FROM dst.routing_word WHERE lens = l.name) "
      "AND NOT EXISTS (SELECT FROM dst.stored_dictionary d WHERE lens = l.name AND n_values > 0 "
      "  AND NOT EXISTS (SELECT FROM dst.stored_value "
      "                  WHERE (member, entity, lens) = (d.member, d.entity, d.lens))) "
      "FOR NO KEY UPDATE SKIP LOCKED",
      {current_edition()});
  for (const std::string& name : first_column(outdated)) {
    const std::string failed = "could not rebuild lens " + in_quotes(name) + ": ";
    try {
      if (const auto failure = attempt([&] { rebuild(name); })) log_line(failed + failure->message);
    } catch (const Error& error) {
      log_line(failed + error.what());
    }
  }
}

}  // namespace

const std::string& current_edition() {
  static const std::string edition =
      std::string(lens::compiled_form) + " dst " DST_VERSION ", " + text::library_editions();
  return edition;
}

void rebuild_if_outdated(const std::string& lens) {
  require_same_version();
  const Rows outdated =
      bookkeep(OUTDATED_LENSES "AND name = $2 FOR NO KEY UPDATE", {current_edition(), lens});
  if (!outdated.rows.empty()) rebuild(lens);
}

void request_rebuild() {
  static std::uint64_t requested_in = 0;
  const std::uint64_t generation = cache_generation();
  if (requested_in == generation || RecoveryInProgress()) return;
  if (call_worker("dst rebuilder", "dst_rebuild_worker", MyDatabaseId)) requested_in = generation;
}

}  // namespace dst::pg

extern "C" __attribute__((visibility("default"))) void dst_rebuild_worker(Datum database) {
  dst::pg::entry([database] {
    dst::pg::connect_worker(DatumGetObjectId(database));
    dst::pg::in_worker_transaction(dst::pg::rebuild_all);
  });
}
