// A lens as JSON, for dst_describe. Each name is spelled as a request takes it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "answer/readable.h"
#include "calendar/calendar.h"
#include "lens/lens.h"

namespace dst::answer {

std::string lens_json(const lens::Lens& lens, const MayRead& may_read, calendar::Date today);

std::string lenses_json(const std::vector<std::shared_ptr<const lens::Lens>>& lenses);

}  // namespace dst::answer
