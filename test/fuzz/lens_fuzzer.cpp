// The input is "<path>\n<text>", and adds that file to a small project or replaces it.
#include <cstddef>
#include <cstdint>
#include <string>

#include "base/error.h"
#include "lens/compiled.h"
#include "lens/listing.h"
#include "lens/load/bundle.h"
#include "lens/render.h"
#include "require.h"
#include "support/shop.h"

namespace {

using namespace dst;
using test::require;

// Every input loads all of it, so it is as small as lets each kind of file refer to another.
const lens::Files small_project = {
    {"lenses/shop/lens.yaml", "{name: shop, select: {entities: '*', definitions: '*'}}"},
    {"semantic/entities/staff.yaml",
     "{name: staff, source: {table: public.staff}, fields: [{name: id}, {name: boss_id}]}"},
    {"semantic/entities/order.yaml",
     "{name: order, source: {table: public.orders}, default_time_field: ordered_at,"
     " fields: [{name: customer_id}, {name: ordered_at}, {name: total}],"
     " dimensions: [{name: channel}], metrics: [{name: buyers, agg: count}]}"}};

// What loaded must survive storing, and exporting and applying again.
void check(const lens::LoadedLens& loaded, test::FakeCatalog& catalog) {
  const std::string compiled = lens::to_compiled(loaded.lens);
  require(lens::to_compiled(lens::from_compiled(compiled).value()) == compiled);
  for (const lens::Join& join : loaded.lens.joins) {
    require(!lens::render(join.on, loaded.lens).empty());
  }
  lens::list_terms(loaded.lens);

  lens::Report report;
  const auto again =
      lens::load_project(lens::bundle({{loaded.lens.name, loaded.files}}), catalog, report);
  require(report.faults().empty() && again.size() == 1 && again[0].files == loaded.files);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static test::FakeCatalog catalog = test::shop_catalog();
  const std::string input(reinterpret_cast<const char*>(data), size);
  const std::size_t line_end = input.find('\n');
  if (line_end == std::string::npos) return 0;
  lens::Files files = small_project;
  files[input.substr(0, line_end)] = input.substr(line_end + 1);

  lens::Report report;
  std::vector<lens::LoadedLens> lenses;
  try {
    lenses = lens::load_project(files, catalog, report);
  } catch (const Error&) {
    return 0;  // A limit. Any other exception is a finding.
  }
  if (!report.faults().empty()) return 0;
  for (const lens::LoadedLens& loaded : lenses) check(loaded, catalog);
  return 0;
}
