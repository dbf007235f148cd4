#include "pg/functions/router.h"

#include <algorithm>
#include <chrono>
#include <unordered_map>

#include "base/digest.h"
#include "base/error.h"
#include "lens/compiled.h"
#include "model/routing.h"
#include "pg/edge/function.h"
#include "pg/edge/spi.h"
#include "pg/functions/ask.h"
#include "pg/functions/model.h"
#include "pg/store/certified.h"
#include "pg/store/dictionary.h"
#include "pg/store/lenses.h"
#include "pg/store/model_vectors.h"
#include "route/carriers.h"
#include "route/gaps.h"
#include "route/index.h"
#include "route/json.h"
#include "route/services.h"

namespace dst::pg {
namespace {

using route::Holders;

// The words that this backend has looked up, found or not.
class WordCache {
 public:
  std::vector<std::shared_ptr<const Holders>> find(const std::vector<std::string>& stems) {
    const std::uint64_t generation = cache_generation();
    if (generation != generation_ || size_ > max_size) *this = WordCache(generation);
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

  static void add(Holders& holders, const std::string& kind, std::int64_t family,
                  std::string lens) {
    if (kind != "name") {
      (kind == "anchor" ? holders.anchors : holders.sources).push_back(std::move(lens));
      return;
    }
    if (holders.names.empty() || holders.names.back().id != family)
      holders.names.push_back({family});
    holders.names.back().lenses.push_back(std::move(lens));
  }

  void load(const std::vector<std::int64_t>& words) {
    const Rows found = bookkeep_latest(
        "SELECT word, kind, family, lens FROM dst.routing_word WHERE word = ANY ($1) "
        "ORDER BY word, kind, family",
        {words});
    std::unordered_map<std::int64_t, Holders> loaded;
    for (const std::vector<Cell>& row : found.rows) {
      add(loaded[std::stoll(*row[0])], *row[1], std::stoll(*row[2]), *row[3]);
    }
    for (const std::int64_t word : words) {
      for (route::Family& family : loaded[word].names) std::ranges::sort(family.lenses);
      words_.emplace(word, std::make_shared<const Holders>(std::move(loaded[word])));
    }
    size_ += words.size() + found.rows.size();
  }

  std::uint64_t generation_;
  std::size_t size_ = 0;
  std::unordered_map<std::int64_t, std::shared_ptr<const Holders>> words_;
};

class Directory : public route::Directory {
 public:
  std::vector<std::shared_ptr<const Holders>> holders(
      const std::vector<std::string>& stems) override {
    static WordCache cache;
    return cache.find(stems);
  }

  bool may_use(const std::string& lens) override { return may_use_lens(lens); }
  std::vector<std::string> usable_lenses() override { return usable_lens_names(); }
  std::shared_ptr<const lens::Lens> lens(const std::string& name) override {
    return find_lens(name);
  }

  read::Resolution resolve(const std::shared_ptr<const lens::Lens>& lens,
                           const read::Question& question) override {
    return resolver_for(lens)->resolve(question, dictionary_);
  }

 private:
  Dictionary dictionary_;
};

std::chrono::sys_seconds now() {
  return std::chrono::floor<std::chrono::seconds>(statement_time());
}

}  // namespace

route::Decision route_question(const route::Question& question) {
  Directory directory;
  route::Services services{directory, certified_store()};
  std::optional<model::LensChooser> chooser;
  std::optional<model::CosineScorer> scorer;
  if (model::Model* model = configured_model()) services.chooser = &chooser.emplace(*model);
  if (model::Embedder* embedder = configured_embedder()) {
    services.scorer = &scorer.emplace(*embedder, anchor_vectors());
  }
  return route::route(question, services);
}

std::vector<std::string> lenses_carrying(const std::string& metric) {
  Directory directory;
  return route::lenses_carrying(metric, directory);
}

void index_lens(const lens::Lens& lens) {
  const route::IndexWords index = route::index_words(lens);
  std::vector<std::int64_t> words;
  std::vector<std::string> kinds;
  const auto add = [&](const route::Stems& stems, const char* kind) {
    for (const std::string& stem : stems) words.push_back(digest(stem));
    kinds.resize(words.size(), kind);
  };
  add(index.names, "name");
  add(index.anchors, "anchor");
  add(index.sources, "source");
  bookkeep(
      "WITH wanted AS (SELECT word, kind, $2::bigint AS family "
      "                FROM unnest($3::bigint[], $4::text[]) w (word, kind)), "
      "held AS (SELECT word, kind, family FROM dst.routing_word WHERE lens = $1), "
      "removed AS (DELETE FROM dst.routing_word WHERE lens = $1 "
      "            AND (word, kind, family) NOT IN (TABLE wanted)) "
      "INSERT INTO dst.routing_word SELECT *, $1 FROM (TABLE wanted EXCEPT TABLE held) added",
      {lens.name, digest(lens::to_compiled(route::without_identity(lens))), words, kinds});
}

DST_FUNCTION(dst_route, call) {
  return call.result(route::to_json(route_question({call.text(0), "", now()})));
}

DST_FUNCTION(dst_gap_words, call) {
  Directory directory;
  const route::Question question{call.text(0), call.optional_text(2).value_or(""), now()};
  const route::Shortfall shortfall = route::find_shortfall(
      question, call.optional_text(1).value_or(""), directory, certified_store());
  const Cell nearest = shortfall.nearest_lens.empty() ? Cell() : shortfall.nearest_lens;
  std::vector<std::vector<Cell>> rows;
  for (std::size_t gap = 0; gap < shortfall.gaps.size(); ++gap) {
    std::size_t rank = 0;
    for (const route::GapWord& word : shortfall.gaps[gap]) {
      rows.push_back(
          {std::to_string(gap + 1), std::to_string(++rank), word.word, word.stem, nearest});
    }
  }
  return call.rows(rows);
}

}  // namespace dst::pg
