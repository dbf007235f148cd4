// The gate's Feeds, on this server.
#pragma once

#include "gate/gates.h"

namespace dst::pg {

gate::Feeds& feeds();

}  // namespace dst::pg
