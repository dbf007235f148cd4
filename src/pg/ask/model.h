// The providers that the settings name. Asking for one opens no file and no connection.
#pragma once

#include "model/model.h"

namespace dst::pg {

// Null where none is configured. Each lives as long as the backend, and follows the settings.
model::Model* configured_model();
model::Embedder* configured_embedder();

// This backend's running totals. An ask's share is the difference across it.
model::Usage model_usage();

}  // namespace dst::pg
