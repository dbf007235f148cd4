#include "route/carriers.h"

#include <algorithm>

#include "base/error.h"
#include "route/index.h"
#include "text/words.h"

namespace dst::route {
namespace {

constexpr std::size_t enough = 3;

bool selects(const lens::Lens& lens, const std::string& metric) {
  return std::ranges::any_of(lens.entities, [&metric](const lens::Entity& entity) {
    const auto found = std::ranges::find(entity.metrics, metric, &lens::Metric::name);
    return found != entity.metrics.end() && found->selected;
  });
}

}  // namespace

std::vector<std::string> lenses_carrying(const std::string& metric, Directory& directory) {
  const Stems stems = all_stems(text::name_words(metric));
  if (stems.empty()) return {};
  const auto holders = directory.holders({stems.begin(), stems.end()});
  const auto rarest = std::ranges::min(holders, {}, [](const auto& h) { return h->names.size(); });
  std::vector<std::string> carriers;
  for (const Family& family : rarest->names) {
    check_interrupts();
    const std::size_t before = carriers.size();
    for (const std::string& lens : family.lenses) {
      if (carriers.size() == enough) break;
      if (!directory.may_use(lens)) continue;
      if (carriers.size() == before && !selects(*directory.lens(lens), metric)) break;
      carriers.push_back(lens);
    }
  }
  std::ranges::sort(carriers);
  return carriers;
}

}  // namespace dst::route
