#include "pg/store/routing_words.h"

#include <algorithm>
#include <map>
#include <optional>
#include <unordered_map>

#include "base/digest.h"
#include "lens/compiled.h"
#include "pg/edge/postgres.h"
#include "pg/edge/spi.h"
#include "pg/edge/stored_rows.h"
#include "pg/store/invalidation.h"
#include "pg/store/lenses.h"
#include "route/index.h"

namespace dst::pg {
namespace {

using route::Holders;

// One lens's rows of the table.
struct LensWords {
  std::int64_t family = 0;
  std::vector<std::int64_t> words;
  std::vector<const char*> kinds;  // One for each word.
};

LensWords words_in(const lens::Lens& lens) {
  const route::IndexWords index = route::index_words(lens);
  LensWords found{digest(lens::to_compiled(route::without_identity(lens)))};
  const auto add = [&](const route::Stems& stems, const char* kind) {
    for (const std::string& stem : stems) found.words.push_back(digest(stem));
    found.kinds.resize(found.words.size(), kind);
  };
  add(index.names, "name");
  add(index.anchors, "anchor");
  add(index.sources, "source");
  return found;
}

// A lens whose files no longer load is left to its stored words. A question that they match then
// gets the error that names the cause, and is not answered from another lens.
std::map<std::string, LensWords> words_of_outdated_lenses() {
  std::map<std::string, LensWords> words;
  for (const std::string& name : outdated_lenses()) {
    if (may_use_lens(name) && !compile_fault(name)) words[name] = words_in(*find_lens(name));
  }
  return words;
}

void add_holder(Holders& holders, std::string_view kind, std::int64_t id, const std::string& lens) {
  if (kind != "name") {
    (kind == "anchor" ? holders.anchors : holders.sources).push_back(lens);
    return;
  }
  auto family = std::ranges::lower_bound(holders.names, id, {}, &route::Family::id);
  if (family == holders.names.end() || family->id != id)
    family = holders.names.insert(family, {id});
  family->lenses.push_back(lens);
}

// The words that this backend has looked up, found or not.
class WordCache {
 public:
  std::vector<std::shared_ptr<const Holders>> find(const std::vector<std::string>& stems) {
    const std::uint64_t generation = cache_generation();
    const bool is_anothers = derived_for_ != InvalidOid && derived_for_ != GetUserId();
    if (generation != generation_ || size_ > max_size || is_anothers) *this = WordCache(generation);
    std::vector<std::int64_t> missing;
    for (const std::string& stem : stems) {
      if (!words_.contains(digest(stem))) missing.push_back(digest(stem));
    }
    if (!missing.empty()) load(missing);
    std::vector<std::shared_ptr<const Holders>> found;
    found.reserve(stems.size());
    for (const std::string& stem : stems) found.push_back(words_.at(digest(stem)));
    return found;
  }

  explicit WordCache(std::uint64_t generation = 0) : generation_(generation) {}

 private:
  static constexpr std::size_t max_size = 100'000;  // Words and their lenses: some 10 MB.

  void load(const std::vector<std::int64_t>& words) {
    if (!outdated_) {
      outdated_ = words_of_outdated_lenses();
      if (!outdated_lenses().empty()) derived_for_ = GetUserId();
    }
    std::unordered_map<std::int64_t, Holders> loaded;
    for (const std::int64_t word : words) loaded[word];
    std::vector<Params> wanted;
    wanted.reserve(loaded.size());
    for (const auto& [word, holders] : loaded) wanted.push_back({word});
    for (const std::vector<Cell>& row :
         stored_rows({"routing_word", {"word", "kind", "family", "lens"}, {"word"}}, wanted)) {
      if (outdated_->contains(*row[3])) continue;
      add_holder(loaded[std::stoll(*row[0])], *row[1], std::stoll(*row[2]), *row[3]);
      ++size_;
    }
    for (const auto& [lens, own] : *outdated_) {
      for (std::size_t i = 0; i < own.words.size(); ++i) {
        const auto held = loaded.find(own.words[i]);
        if (held == loaded.end()) continue;
        add_holder(held->second, own.kinds[i], own.family, lens);
        ++size_;
      }
    }
    for (auto& [word, holders] : loaded) {
      for (route::Family& family : holders.names) std::ranges::sort(family.lenses);
      words_.emplace(word, std::make_shared<const Holders>(std::move(holders)));
    }
    size_ += words.size();
  }

  std::uint64_t generation_;
  std::size_t size_ = 0;
  std::unordered_map<std::int64_t, std::shared_ptr<const Holders>> words_;
  std::optional<std::map<std::string, LensWords>> outdated_;
  Oid derived_for_ = InvalidOid;  // The user whose lenses those are.
};

}  // namespace

std::vector<std::shared_ptr<const Holders>> holders_of(const std::vector<std::string>& stems) {
  static WordCache cache;
  return cache.find(stems);
}

void save_routing_words(const lens::Lens& lens) {
  const LensWords own = words_in(lens);
  bookkeep(
      "WITH wanted AS (SELECT word, kind, $2::bigint AS family "
      "                FROM unnest($3::bigint[], $4::text[]) w (word, kind)), "
      "held AS (SELECT word, kind, family FROM dst.routing_word WHERE lens = $1), "
      "removed AS (DELETE FROM dst.routing_word WHERE lens = $1 "
      "            AND (word, kind, family) NOT IN (TABLE wanted)) "
      "INSERT INTO dst.routing_word SELECT *, $1 FROM (TABLE wanted EXCEPT TABLE held) added",
      {lens.name, own.family, own.words, own.kinds});
}

}  // namespace dst::pg
