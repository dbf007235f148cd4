// dst.routing_word, and a bounded cache of it in each backend.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "lens/lens.h"
#include "route/services.h"

namespace dst::pg {

// One for each stem, in order.
std::vector<std::shared_ptr<const route::Holders>> holders_of(
    const std::vector<std::string>& stems);

// Replaces the lens's words.
void save_routing_words(const lens::Lens& lens);

}  // namespace dst::pg
