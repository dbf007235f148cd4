// From a request to its response.
#pragma once

#include "answer/response.h"
#include "answer/services.h"

namespace dst::answer {

// Throws an Error for a lens that cannot be used, or input past a limit. All else is a response.
Response respond(const Request& request, const Services& services);

}  // namespace dst::answer
