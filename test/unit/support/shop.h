// An invented shop, as tables, as project files and as a loaded lens. shop.cpp has the details.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "lens/load/load.h"
#include "support/fake_catalog.h"

namespace dst::test {

// The shop's tables and any others, each as table() takes it.
FakeCatalog shop_catalog(const std::vector<std::string>& more_tables = {});

// Change or add a file, then call load_lens, for a variant of the shop.
lens::Files shop_files();

// The project's first lens by name. Throws an Error that lists any faults. With no lens.yaml among
// the files, the lens is "test" and selects everything.
lens::Lens load_lens(lens::Files files, const std::vector<std::string>& more_tables = {});

const lens::Lens& shop_lens();
std::shared_ptr<const lens::Lens> shared_shop_lens();

// These throw if there is no such name.
lens::EntityId entity_id(const lens::Lens& lens, const std::string& entity);
lens::MemberId member_id(const lens::Lens& lens, const std::string& entity,
                         const std::string& member);
lens::MetricId metric_id(const lens::Lens& lens, const std::string& entity,
                         const std::string& metric);

}  // namespace dst::test
