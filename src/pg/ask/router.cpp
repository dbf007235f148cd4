#include "pg/ask/router.h"

#include <chrono>
#include <optional>

#include "model/routing.h"
#include "pg/ask/ask.h"
#include "pg/ask/model.h"
#include "pg/edge/function.h"
#include "pg/store/certified.h"
#include "pg/store/dictionary.h"
#include "pg/store/lenses.h"
#include "pg/store/model_vectors.h"
#include "pg/store/routing_words.h"
#include "route/carriers.h"
#include "route/gaps.h"
#include "route/index.h"
#include "route/json.h"
#include "route/new_words.h"
#include "route/requests.h"
#include "route/services.h"

namespace dst::pg {
namespace {

class Directory : public route::Directory {
 public:
  std::vector<std::shared_ptr<const route::Holders>> holders(
      const std::vector<std::string>& stems) override {
    return holders_of(stems);
  }

  bool may_use(const std::string& lens) override { return may_use_lens(lens); }
  std::vector<std::string> usable_lenses() override {
    std::vector<std::string> names = usable_lens_names();
    if (!outdated_lenses().empty()) {
      std::erase_if(names, [](const std::string& name) { return compile_fault(name).has_value(); });
    }
    return names;
  }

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

route::Decision route_request(const std::string& request, std::chrono::sys_seconds now) {
  Directory directory;
  Dictionary calendars;
  return route::route_request(request, now, directory, calendars);
}

std::vector<std::string> lenses_carrying(const std::string& metric) {
  Directory directory;
  return route::lenses_carrying(metric, directory);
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

DST_FUNCTION(dst_suggestions, call) {
  const std::string name = call.text(0);
  std::vector<std::vector<Cell>> rows;
  if (!may_use_lens(name) || compile_fault(name)) return call.rows(rows);
  for (const Guess& guess : route::read_picks(call.text(1))) {
    const std::optional<route::Suggestion> found = route::suggestion_of(*find_lens(name), guess);
    if (!found) continue;
    for (const std::string& stem : route::all_stems(guess.words))
      rows.push_back({stem, found->change, found->arguments});
  }
  return call.rows(rows);
}

}  // namespace dst::pg
