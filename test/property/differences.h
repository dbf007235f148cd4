// How the server's rows differ from those expected.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "naive.h"

namespace dst::property {

// Empty where they do not. Lines of one tier may come in any order, and the limit may keep any.
std::string differences(const std::vector<Data>& got, const std::vector<Line>& expected,
                        std::optional<std::size_t> limit = {});

}  // namespace dst::property
