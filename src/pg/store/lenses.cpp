#include "pg/store/lenses.h"

#include <algorithm>
#include <optional>

#include "base/error.h"
#include "base/strings.h"
#include "lens/compiled.h"
#include "pg/edge/encoding.h"
#include "pg/edge/function.h"
#include "pg/edge/spi.h"
#include "text/words.h"

extern "C" {
#include <catalog/pg_namespace.h>
#include <commands/trigger.h>
}

namespace dst::pg {
namespace {

// Of compiled text. In memory a lens takes about five times that.
constexpr std::size_t most_cached_bytes = std::size_t{2} * 1024 * 1024;
constexpr char role_separator = '\n';

std::uint64_t generation = 1;
Oid watched_table = InvalidOid;

Oid stored_lens_table() {
  return get_relname_relid("stored_lens", get_namespace_oid("dst", false));
}

// The table is looked up afresh, since the extension may have been dropped and created again.
void on_invalidation(Datum, Oid table) {
  if (table != watched_table && table != InvalidOid) return;
  watched_table = InvalidOid;
  ++generation;
}

struct Audience {
  bool everyone = false;
  std::string roles;
};

struct CachedLens {
  std::shared_ptr<const lens::Lens> lens;  // Null if it is stored in another form.
  Audience audience;
  std::size_t bytes = 0;
  std::uint64_t last_use = 0;
};

// The current user's rights, for the length of one call.
class Doorman {
 public:
  bool admits(const Audience& audience) {
    if (audience.everyone || is_owner()) return true;
    return std::ranges::any_of(split(audience.roles, role_separator),
                               [&](const std::string& role) { return is_member(role); });
  }

 private:
  bool is_owner() {
    if (owner_) return *owner_;
    return *(owner_ = server([] {
               const Oid owner = GetSysCacheOid1(NAMESPACENAME, Anum_pg_namespace_nspowner,
                                                 CStringGetDatum("dst"));
               return has_privs_of_role(GetUserId(), owner);
             }));
  }

  bool is_member(const std::string& role) {
    if (const auto known = member_.find(role); known != member_.end()) return known->second;
    const std::string name = to_server(role);
    return member_[role] = server([&] {
             const Oid oid = get_role_oid(name.c_str(), true);
             return oid != InvalidOid && has_privs_of_role(GetUserId(), oid);
           });
  }

  std::optional<bool> owner_;
  std::map<std::string, bool> member_;
};

class LensCache {
 public:
  // Emptied first if a table has changed.
  static LensCache& current() {
    static LensCache cache;
    const std::uint64_t now = cache_generation();
    if (cache.generation_ != now) {
      cache = LensCache();
      cache.generation_ = now;
    }
    return cache;
  }

  const CachedLens* find(const std::string& name) {
    auto found = lenses_.find(name);
    if (found == lenses_.end()) {
      std::optional<CachedLens> loaded = load(name);
      if (!loaded) return nullptr;
      make_room(loaded->bytes);
      found = lenses_.emplace(name, std::move(*loaded)).first;
    }
    found->second.last_use = ++uses_;
    return &found->second;
  }

  const std::map<std::string, Audience>& directory() {
    if (directory_) return *directory_;
    const Rows rows = bookkeep_latest(
        "SELECT name, allow_everyone, array_to_string(allow_roles, chr(10)) FROM dst.stored_lens");
    std::map<std::string, Audience> audiences;
    for (const std::vector<Cell>& row : rows.rows) audiences[*row[0]] = {row[1] == "true", *row[2]};
    return directory_.emplace(std::move(audiences));
  }

  // Loads no lens.
  const Audience* audience(const std::string& name) {
    if (const auto found = lenses_.find(name); found != lenses_.end()) {
      return &found->second.audience;
    }
    const auto found = directory().find(name);
    return found == directory().end() ? nullptr : &found->second;
  }

 private:
  static std::optional<CachedLens> load(const std::string& name) {
    const Rows rows = bookkeep_latest(
        "SELECT compiled, allow_everyone, array_to_string(allow_roles, chr(10))"
        " FROM dst.stored_lens WHERE name = $1",
        {name});
    if (rows.rows.empty()) return std::nullopt;
    const std::vector<Cell>& row = rows.rows.front();
    CachedLens loaded{.audience = {row[1] == "true", *row[2]}, .bytes = row[0]->size()};
    if (std::optional<lens::Lens> lens = lens::from_compiled(*row[0])) {
      loaded.lens = std::make_shared<const lens::Lens>(std::move(*lens));
    }
    return loaded;
  }

  void make_room(std::size_t bytes) {
    bytes_ += bytes;
    while (bytes_ > most_cached_bytes && lenses_.size() > 1) {
      const auto oldest = std::ranges::min_element(
          lenses_, {}, [](const auto& entry) { return entry.second.last_use; });
      bytes_ -= oldest->second.bytes;
      lenses_.erase(oldest);
    }
  }

  std::uint64_t generation_ = 0;
  std::uint64_t uses_ = 0;
  std::size_t bytes_ = 0;
  std::map<std::string, CachedLens> lenses_;
  std::optional<std::map<std::string, Audience>> directory_;
};

std::shared_ptr<const lens::Lens> readable(const CachedLens& cached, const std::string& name) {
  if (cached.lens) return cached.lens;
  throw Error(sqlstate::wrong_state,
              "lens " + in_quotes(name) + " was compiled by another version of dst",
              "Compile it again with SELECT dst_apply(dst_export()).");
}

[[noreturn]] void deny(const CachedLens& cached, const std::string& name) {
  const bool has_owner = cached.lens && !cached.lens->owner.empty();
  throw Error(sqlstate::insufficient_privilege, "permission denied for lens " + in_quotes(name),
              "Ask its owner" + (has_owner ? ", " + cached.lens->owner + "," : "") +
                  " to add one of your roles to access.allow.");
}

}  // namespace

std::uint64_t cache_generation() {
  server([] {
    static bool registered = false;
    if (!registered) CacheRegisterRelcacheCallback(on_invalidation, 0);
    registered = true;
    AcceptInvalidationMessages();
    if (watched_table == InvalidOid) watched_table = stored_lens_table();
  });
  return generation;
}

void invalidate_caches() {
  ++generation;
  server([] { CacheInvalidateRelcacheByRelid(stored_lens_table()); });
}

void throw_unknown_lens(const std::string& name) {
  constexpr std::size_t most_listed = 5;
  const std::vector<std::string> usable = usable_lens_names();
  const std::vector<std::string> near = text::nearest(name, usable, 1);
  std::string hint = "SELECT name FROM dst.lens lists the lenses that you may use.";
  if (!near.empty()) {
    hint = "The closest lens is " + in_quotes(near.front()) + ".";
  } else if (!usable.empty() && usable.size() <= most_listed) {
    hint = "You may use " + join_list(usable, "and") + ".";
  }
  throw Error(sqlstate::undefined_object, "lens " + in_quotes(name) + " does not exist", hint);
}

std::shared_ptr<const lens::Lens> find_lens(const std::string& name) {
  const CachedLens* cached = LensCache::current().find(name);
  if (cached == nullptr) throw_unknown_lens(name);
  if (!Doorman().admits(cached->audience)) deny(*cached, name);
  return readable(*cached, name);
}

std::shared_ptr<const lens::Lens> find_lens_unchecked(const std::string& name) {
  const CachedLens* cached = LensCache::current().find(name);
  return cached == nullptr ? nullptr : readable(*cached, name);
}

bool may_use_lens(const std::string& name) {
  const Audience* audience = LensCache::current().audience(name);
  return audience != nullptr && Doorman().admits(*audience);
}

std::vector<std::string> usable_lens_names() {
  Doorman doorman;
  std::vector<std::string> names;
  for (const auto& [name, audience] : LensCache::current().directory()) {
    if (doorman.admits(audience)) names.push_back(name);
  }
  return names;
}

void set_blocked_joins(const lens::Lens& lens, const std::map<std::size_t, std::string>& reasons) {
  lens::Lens probed = lens;
  bool changed = false;
  for (std::size_t i = 0; i < probed.joins.size(); ++i) {
    probed.joins[i].blocked = reasons.contains(i) ? reasons.at(i) : "";
    changed = changed || probed.joins[i].blocked != lens.joins[i].blocked;
  }
  if (!changed) return;

  // An apply may have replaced the lens while it was being probed.
  const Rows rows = bookkeep(
      "SELECT compiled FROM dst.stored_lens WHERE name = $1 FOR NO KEY UPDATE", {lens.name});
  if (rows.rows.empty()) return;
  std::optional<lens::Lens> stored = lens::from_compiled(*rows.rows[0][0]);
  if (!stored) return;
  lens::copy_blocked_joins(probed, *stored);
  bookkeep("UPDATE dst.stored_lens SET compiled = $2 WHERE name = $1",
           {lens.name, lens::to_compiled(*stored)});
}

DST_FUNCTION(dst_may_use, call) {
  return call.result(may_use_lens(call.text(0)) ? "true" : "false");
}

DST_FUNCTION(dst_invalidate_cache, call) {
  if (!CALLED_AS_TRIGGER(call.info())) {
    throw Error(sqlstate::wrong_state, "this function can only be called as a trigger");
  }
  invalidate_caches();
  return Call::nothing();
}

}  // namespace dst::pg
