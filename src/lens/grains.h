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

// The calendar table's member, where the grain's buckets are its values and not first days.
std::optional<MemberRef> label_of(const Lens& lens, calendar::Grain grain);

// The member's SQL, cut to the grain that it is known to. It binds tighter than any operator.
Expression at_its_grain(const Member& member);

// None unless it is in days, weeks, months, quarters or years.
std::optional<calendar::Span> span_of(Stride stride);

}  // namespace dst::lens
