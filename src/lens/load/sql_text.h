// A fragment of authored SQL as tokens, with its column references picked out.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lens/catalog.h"
#include "lens/files/keys.h"
#include "lens/lens.h"

namespace dst::lens {

// A token, a whole dotted column reference, or a whole call that reads the clock.
struct Atom {
  std::string text;  // As written, but with a reserved word before a dot in quotes.
  SqlToken::Kind kind = SqlToken::Kind::symbol;
  bool spaced = false;                                // White space or a comment came before it.
  std::vector<std::string> names;                     // Of a column reference: its parts, unquoted.
  Expression::Clock clock = Expression::Clock::none;  // It is then a whole call, such as now().
};

// Drops comments. Refuses a second statement, a parameter and brackets that do not balance.
std::optional<std::vector<Atom>> scan_fragment(const Text& typed, Catalog& catalog, Report& report);

// Also parses it as one expression. A reference that a subquery's own FROM serves stays plain text.
std::optional<std::vector<Atom>> parse_fragment(const Text& sql, Catalog& catalog, Report& report);

// As scan_fragment, with each {name} as one atom. There must be one.
std::optional<std::vector<Atom>> scan_slots(const Text& expr, Catalog& catalog, Report& report);

// "invalid SQL "...": why"
void report_sql(Report& report, const Text& sql, const std::string& problem);

}  // namespace dst::lens
