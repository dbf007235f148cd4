// Boils the server's analysed Query down to the core's values.
#pragma once

#include <string>
#include <vector>

#include "guard/inspection.h"
#include "guard/select.h"
#include "pg/edge/postgres.h"

extern "C" {
#include <nodes/nodeFuncs.h>
#include <nodes/parsenodes.h>
}

namespace dst::pg {

// The elements of a server List.
template <class Element>
std::vector<Element*> items(const List* list) {
  std::vector<Element*> elements;
  elements.reserve(list_length(list));
  for (int i = 0; i < list_length(list); ++i) {
    elements.push_back(static_cast<Element*>(list_nth(list, i)));
  }
  return elements;
}

// The expressions that an expression is directly made of.
List* parts_of(const ::Node* expression);

// Raises an error where the analysis would call a function that is not the server's and immutable.
::Query* analyse_safely(RawStmt* statement, const char* sql);

// Raises an error if any level of the query writes or locks rows.
void require_plain_select(::Query* query);

// Adds every table, column and function that the query names, by the server's own generic walk, so
// that the scope guard does not depend on translate() knowing each construct.
void collect_uses(::Query* query, guard::Inspection& inspection);

// `sql` is the text that was analysed, in the database's encoding. Offsets come out in UTF-8.
guard::Select translate(const ::Query* query, const std::string& sql);

}  // namespace dst::pg
