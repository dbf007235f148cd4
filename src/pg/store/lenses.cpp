#include "pg/store/lenses.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/error.h"
#include "base/strings.h"
#include "lens/compiled.h"
#include "lens/derived.h"
#include "pg/edge/boundary.h"
#include "pg/edge/clock.h"
#include "pg/edge/encoding.h"
#include "pg/edge/extension.h"
#include "pg/edge/spi.h"
#include "pg/edge/stored_rows.h"
#include "pg/store/compiled_lens.h"
#include "pg/store/invalidation.h"
#include "pg/store/rebuild.h"
#include "pg/store/table_changes.h"
#include "text/words.h"

namespace dst::pg {
namespace {

// Of compiled text. In memory a lens takes about five times that.
constexpr std::size_t most_cached_bytes = std::size_t{2} * 1024 * 1024;
// One lens counts for no more, or a wide one would push out all others and be pushed out by each.
constexpr std::size_t most_bytes_of_one = most_cached_bytes / 8;

// What is known of a lens without loading it.
struct Listing {
  bool everyone = false;
  std::vector<std::string> roles;
  bool outdated = false;
};

struct LensDirectory {
  std::map<std::string, Listing> listings;
  std::vector<std::string> outdated;
};

struct CachedLens {
  // Null until it is needed, if it is stored in another form.
  std::shared_ptr<const lens::Lens> applied;
  std::shared_ptr<const lens::Lens> current;  // With its drift, as of `table_generation`.
  std::uint64_t table_generation = 0;
  // The generation in which `current` was made. Of the time before a load, nothing is known.
  std::uint64_t current_since = 0;
  Listing listing;
  std::string owner;
  std::size_t bytes = 0;
  std::uint64_t last_use = 0;
  std::optional<NotCompiled> failure;
  Instant failed_in;
};

std::shared_ptr<const lens::Lens> shared(lens::Lens lens) {
  return lens::keeping_derived(std::make_shared<const lens::Lens>(std::move(lens)));
}

// Of the three columns after the first.
Listing listing_in(const std::vector<Cell>& row) {
  Listing listing{row[1] == "true", texts_in(*row[2]), row[3] != current_edition()};
  if (listing.outdated) request_rebuild();
  return listing;
}

// The current user's rights, for the length of one call.
class Doorman {
 public:
  bool admits(const Listing& listing) {
    if (listing.everyone || is_owner()) return true;
    return std::ranges::any_of(listing.roles,
                               [&](const std::string& role) { return is_member(role); });
  }

 private:
  bool is_owner() {
    if (owner_) return *owner_;
    return *(owner_ = server([] { return has_privs_of_role(GetUserId(), extension_owner()); }));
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

  CachedLens* find(const std::string& name) {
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

  const LensDirectory& directory() {
    if (directory_) return *directory_;
    const auto rows =
        stored_rows({"stored_lens", {"name", "allow_everyone", "allow_roles", "edition"}});
    LensDirectory found;
    for (const std::vector<Cell>& row : rows) {
      if ((found.listings[*row[0]] = listing_in(row)).outdated) found.outdated.push_back(*row[0]);
    }
    return directory_.emplace(std::move(found));
  }

  [[nodiscard]] bool holds(const lens::Lens& lens) const {
    const auto found = lenses_.find(lens.name);
    return found != lenses_.end() && found->second.current.get() == &lens;
  }

  // Loads no lens.
  const Listing* listing(const std::string& name) {
    if (const auto found = lenses_.find(name); found != lenses_.end())
      return &found->second.listing;
    const auto found = directory().listings.find(name);
    return found == directory().listings.end() ? nullptr : &found->second;
  }

 private:
  static std::optional<CachedLens> load(const std::string& name) {
    const auto rows =
        stored_rows({"stored_lens",
                     {"compiled", "allow_everyone", "allow_roles", "edition", "owner"},
                     {"name"}},
                    {{name}});
    if (rows.empty()) return std::nullopt;
    const std::vector<Cell>& row = rows.front();
    CachedLens loaded{.listing = listing_in(row),
                      .owner = *row[4],
                      .bytes = std::min(row[0]->size(), most_bytes_of_one)};
    if (std::optional<lens::Lens> lens = lens::from_compiled(*row[0])) {
      loaded.applied = shared(std::move(*lens));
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
  std::optional<LensDirectory> directory_;
};

void compile(CachedLens& cached, const std::string& name) {
  // Mending a table invalidates nothing here, so each statement tries once.
  if (cached.failure && cached.failed_in == statement_time()) throw NotCompiled(*cached.failure);
  try {
    cached.applied = shared(read_stored_lens(name));
  } catch (const NotCompiled& failure) {
    cached.failure = failure;
    cached.failed_in = statement_time();
    throw;
  }
}

// What is kept for a lens goes by its address, so that changes only when the lens does.
void follow_tables(CachedLens& cached) {
  const std::uint64_t generation = table_generation();
  if (cached.table_generation == generation) return;
  std::optional<lens::Lens> drifted = current_drift(*cached.applied);
  cached.table_generation = generation;
  if (drifted && cached.current && to_compiled(*drifted) == to_compiled(*cached.current)) return;
  const auto before =
      std::exchange(cached.current, drifted ? shared(std::move(*drifted)) : cached.applied);
  if (before != cached.current) cached.current_since = generation;
}

std::shared_ptr<const lens::Lens> readable(CachedLens& cached, const std::string& name) {
  if (!cached.applied) compile(cached, name);
  follow_tables(cached);
  return cached.current;
}

[[noreturn]] void deny(const CachedLens& cached, const std::string& name) {
  throw Error(sqlstate::insufficient_privilege, "permission denied for lens " + in_quotes(name),
              "Ask its owner" + (cached.owner.empty() ? "" : ", " + cached.owner + ",") +
                  " to add one of your roles to access.allow.");
}

}  // namespace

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
  CachedLens* cached = LensCache::current().find(name);
  if (cached == nullptr) throw_unknown_lens(name);
  if (!Doorman().admits(cached->listing)) deny(*cached, name);
  return readable(*cached, name);
}

std::shared_ptr<const lens::Lens> find_lens_unchecked(const std::string& name) {
  CachedLens* cached = LensCache::current().find(name);
  return cached == nullptr ? nullptr : readable(*cached, name);
}

bool is_cached(const lens::Lens& lens) { return LensCache::current().holds(lens); }

bool has_drifted_since(const std::string& name, std::uint64_t generation) {
  if (name.empty() || table_generation() == generation || compile_fault(name)) return false;
  CachedLens* cached = LensCache::current().find(name);
  if (cached == nullptr) return false;
  readable(*cached, name);
  return cached->current_since > generation;
}

bool may_use_lens(const std::string& name) {
  const Listing* listing = LensCache::current().listing(name);
  return listing != nullptr && Doorman().admits(*listing);
}

bool is_outdated(const std::string& name) {
  const Listing* listing = LensCache::current().listing(name);
  return listing != nullptr && listing->outdated;
}

std::optional<Error> compile_fault(const std::string& name) {
  try {
    if (is_outdated(name)) find_lens_unchecked(name);
    return std::nullopt;
  } catch (const NotCompiled& failure) {
    return failure;
  }
}

bool skip_with_warning(const std::string& name) {
  const std::optional<Error> fault = may_use_lens(name) ? compile_fault(name) : std::nullopt;
  if (fault) warning(fault->what(), fault->hint);
  return fault.has_value();
}

std::vector<std::string> outdated_lenses() { return LensCache::current().directory().outdated; }

std::vector<std::string> usable_lens_names() {
  Doorman doorman;
  std::vector<std::string> names;
  for (const auto& [name, listing] : LensCache::current().directory().listings) {
    if (doorman.admits(listing)) names.push_back(name);
  }
  return names;
}

void set_blocked_joins(const lens::Lens& lens, const std::map<std::size_t, std::string>& reasons) {
  const lens::Lens stored = read_stored_lens(lens.name);
  lens::Lens probed = stored;
  bool changed = false;
  for (std::size_t i = 0; i < probed.joins.size(); ++i) {
    probed.joins[i].blocked = reasons.contains(i) ? reasons.at(i) : "";
    changed = changed || probed.joins[i].blocked != stored.joins[i].blocked;
  }
  if (changed) save_compiled(probed);
}

}  // namespace dst::pg
