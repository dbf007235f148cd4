// The allow-list: functions that certified and model-written SQL may call.
#pragma once

#include "guard/inspection.h"

namespace dst::guard {

bool is_allowed(const FunctionUse& function);

}  // namespace dst::guard
