// The confidence of an answer: a pure function of its checks.
#pragma once

#include <string_view>
#include <vector>

#include "base/outcome.h"

namespace dst::guard {

enum class Confidence { verified, partial, unverified };

Confidence grade(const std::vector<Check>& checks);

std::string_view name(Confidence confidence);

}  // namespace dst::guard
