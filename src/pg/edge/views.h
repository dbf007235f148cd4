// Making views for the current user.
#pragma once

#include <string>

#include "pg/edge/postgres.h"

namespace dst::pg {

// With its schema, and quoted. `name` is a text that means what it would in the user's own SQL.
std::string name_for_new_view(Datum name);

// Of an existing view, or of one with such a name.
std::string view_name(Oid view);
Oid view_named(const std::string& name);

// Runs statements as the current user, under their search_path.
void execute_statements(const std::string& sql);

}  // namespace dst::pg
