// What a lens's expressions read.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lens/lens.h"

namespace dst::query {

std::vector<lens::EntityId> entities_read(const lens::Expression& expression);

// Physical names, unquoted.
std::vector<std::string> columns_read(const lens::Expression& expression, lens::EntityId entity);

// Whether it is plainly NULL where all its columns are. A CASE or a coalesce, for one, is not.
bool needs_values(const lens::Expression& expression);

// Whether it only does arithmetic on that entity's NOT NULL columns.
bool is_never_null(const lens::Lens& lens, const lens::Expression& expression,
                   lens::EntityId entity);

// The member that is this expression and nothing more, if there is one.
std::optional<lens::MemberRef> as_member(const lens::Lens& lens,
                                         const lens::Expression& expression);

// As format_type prints it; empty where the lens does not know.
std::string column_type(const lens::Entity& entity, const std::string& column);

lens::Expression column_expression(lens::EntityId entity, const std::string& column);

}  // namespace dst::query
