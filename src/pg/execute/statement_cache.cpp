// inspect_select() and run_select(), over this backend's recent statements. Results are never kept.
#include <algorithm>
#include <cstdint>
#include <unordered_map>

#include "base/error.h"
#include "pg/edge/encoding.h"
#include "pg/edge/postgres.h"
#include "pg/edge/settings.h"
#include "pg/execute/guarded.h"
#include "pg/execute/statement.h"
#include "pg/inspect/allowed_functions.h"

extern "C" {
#include <optimizer/cost.h>
}

namespace dst::pg {
namespace {

constexpr std::size_t max_statements = 256;
constexpr std::size_t max_cached_bytes = std::size_t{16} * 1024 * 1024;
constexpr int max_attempts = 3;
// JIT compilation of a longer statement can take many seconds, and no timeout interrupts it.
constexpr std::size_t max_compiled_bytes = 2000;

// Counts the changes that alter what a query means but that the server's plan cache ignores:
// renamed enum labels, and a domain's checks.
std::uint64_t catalog_changes = 0;

std::uint64_t overtaken = 0;

struct Entry {
  std::shared_ptr<Statement> statement;
  std::uint64_t catalog_changes = 0;
  std::uint64_t last_use = 0;
  bool awaits_run = false;  // It has been inspected since it last ran.
};

class Cache {
 public:
  Cache() {
    for (const int catalog : {ENUMOID, CONSTROID}) {
      server([&] {
        CacheRegisterSyscacheCallback(
            catalog, [](Datum, int, uint32) { ++catalog_changes; }, 0);
      });
    }
  }

  Entry find(const std::string& key) const {
    const auto found = entries_.find(key);
    return found == entries_.end() ? Entry{} : found->second;
  }

  void keep(const std::string& key, Entry entry, bool may_have_grown) {
    entry.last_use = ++uses_;
    entries_[key] = std::move(entry);
    if (may_have_grown) trim();
  }

  void forget(const std::string& key) { entries_.erase(key); }

 private:
  // Someone holds its inspection, and may be about to run it.
  static bool is_in_use(const Entry& entry) {
    return entry.awaits_run && entry.statement->inspection().use_count() > 1;
  }

  void trim() {
    std::size_t bytes = 0;
    for (const auto& entry : entries_) bytes += entry.second.statement->bytes();
    while (entries_.size() > max_statements || bytes > max_cached_bytes) {
      const auto oldest =
          std::min_element(entries_.begin(), entries_.end(), [](const auto& a, const auto& b) {
            return std::pair(is_in_use(a.second), a.second.last_use) <
                   std::pair(is_in_use(b.second), b.second.last_use);
          });
      if (oldest->second.last_use == uses_ || is_in_use(oldest->second)) return;
      bytes -= oldest->second.statement->bytes();
      entries_.erase(oldest);
    }
  }

  std::unordered_map<std::string, Entry> entries_;
  std::uint64_t uses_ = 0;
};

// Never destroyed: at exit the server's memory is already gone.
Cache& cache() {
  static auto* const instance = new Cache;
  return *instance;
}

std::string key_of(const lens::Lens& lens, const std::string& sql) {
  return std::to_string(GetUserId()) + ' ' + std::to_string(max_parallel_workers_per_gather) + ' ' +
         lens.timezone + '\0' + lens.search_path + '\0' + sql;
}

bool is_current(const Entry& entry) {
  return entry.statement && entry.statement->is_current() &&
         entry.catalog_changes == catalog_changes;
}

Entry analyse(const std::string& sql, Statement::Purpose purpose, int way = 0) {
  const std::uint64_t changes_before = catalog_changes;
  return {std::make_shared<Statement>(sql, purpose, way), changes_before};
}

// For a statement whose tables changed, if only by ANALYZE, between its inspection and its run.
Entry analyse_again(const std::string& sql, const guard::Inspection& approved, int way) {
  Entry entry = analyse(sql, Statement::Purpose::inspect_and_run, way);
  const guard::Inspection& now = *entry.statement->inspection();
  if (now.tables != approved.tables || now.functions != approved.functions) {
    throw Error(sqlstate::wrong_state, tables_changed);
  }
  return entry;
}

bool is_overtaken(const Failure& failure) { return failure.message == tables_changed; }

}  // namespace

std::variant<std::shared_ptr<const guard::Inspection>, Failure> inspect_select(
    const lens::Lens& lens, const std::string& sql) {
  server([] { AcceptInvalidationMessages(); });
  const std::string key = key_of(lens, sql);
  Entry entry = cache().find(key);
  const bool is_reusable =
      is_current(entry) && entry.statement->inspection() && !entry.statement->holds_the_time();
  if (!is_reusable) {
    const auto failure =
        guarded(lens, [&] { entry = analyse(sql, Statement::Purpose::inspect_and_run); });
    if (failure) return *failure;
  }
  entry.awaits_run = true;
  cache().keep(key, entry, !is_reusable);
  return with_allowed_functions(entry.statement->inspection());
}

std::variant<Rows, Failure> run_select(const lens::Lens& lens, const std::string& sql,
                                       std::size_t max_rows, Spool* spool) {
  const std::string key = key_of(lens, sql);
  Entry entry = cache().find(key);
  const auto approved = entry.awaits_run ? entry.statement->inspection() : nullptr;
  if (!approved && entry.statement && entry.statement->holds_the_time()) entry = {};
  const std::size_t bytes_before = entry.statement ? entry.statement->bytes() : 0;

  Rows rows;
  std::optional<Failure> failure;
  int way = 0;
  for (int attempt = 0; attempt < max_attempts;) {
    bool has_started = false;
    failure = guarded(lens, [&] {
      if (sql.size() > max_compiled_bytes) server([] { pin_setting("jit", "off"); });
      if (!is_current(entry)) {
        entry = approved ? analyse_again(sql, *approved, way)
                         : analyse(sql, Statement::Purpose::run, way);
      }
      if (!approved) require_known_functions(lens, entry.statement->user_functions());
      has_started = true;
      rows = entry.statement->run(max_rows, spool);
    });
    if (!failure || !has_started) break;
    if (const std::optional<int> next = entry.statement->placement().way_after(*failure)) {
      const std::string why = to_server(failure->message);
      server([&] { elog(DEBUG1, "dst tries another way to run a query: %s", why.c_str()); });
      way = *next;
      entry = {};
      continue;
    }
    // A change may come to light only as the locks are taken.
    if (!is_overtaken(*failure)) break;
    ++attempt;
  }
  if (failure && is_overtaken(*failure)) ++overtaken;
  // A slower way is kept only where it helped.
  if (failure && way > 0) {
    cache().forget(key);
    return *failure;
  }
  if (entry.statement) {
    entry.awaits_run = false;
    cache().keep(key, entry, entry.statement->bytes() != bytes_before);
  }
  if (failure) return *failure;
  return rows;
}

std::uint64_t overtaken_statements() { return overtaken; }

}  // namespace dst::pg
