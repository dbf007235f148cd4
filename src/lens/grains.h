// The grains of one lens: the built-in ones, and those of its calendar table.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "calendar/grain.h"
#include "lens/lens.h"

namespace dst::lens {

std::vector<calendar::Grain> grains_of(const Lens& lens);
std::string grain_name(const Lens& lens, calendar::Grain grain);
std::optional<calendar::Grain> find_grain(const Lens& lens, std::string_view name);

// The member of the calendar table that gives the grain. None where a rule does.
std::optional<MemberId> tabled_start(const Lens& lens, calendar::Grain grain);

}  // namespace dst::lens
