// Anchor vectors in dst.stored_anchor_vector, with a copy in the backend.
#pragma once

#include "model/routing.h"

namespace dst::pg {

model::VectorStore& anchor_vectors();

}  // namespace dst::pg
