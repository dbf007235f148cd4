// A project's files to and from jsonb, and from a folder on the server.
#pragma once

#include <string>

#include "lens/load/load.h"

namespace dst::pg {

// From {"path": "file text"}. Throws an Error for any other shape.
lens::Files files_from_json(const std::string& json);
std::string files_to_json(const lens::Files& files);

// Throws an Error unless the caller has the privileges of pg_read_server_files.
lens::Files read_directory(const std::string& path);

}  // namespace dst::pg
