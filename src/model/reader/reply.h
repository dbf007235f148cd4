// A model's reply as a Query. It is a request, as dst_query takes, and the same code reads it.
#pragma once

#include <string>
#include <variant>

#include "base/outcome.h"
#include "lens/lens.h"
#include "model/reader/menu.h"
#include "query/forms/names/present.h"
#include "query/query.h"

namespace dst::model {

// A strict schema cannot nest without end. So it has the commonest part of the full form, and lets
// "query" be a string with the JSON of any other.
std::string reply_schema(const lens::Lens& lens, const Menu& menu);

struct NoAnswer {};  // The model says that the lens cannot answer.

struct Fault {
  std::string message;  // A sentence for the model.
};

// The Query has a question's defaults, and has passed the checker. `findings` gains what its names
// and defaults rest on.
std::variant<query::Query, NoAnswer, Fault, NonAnswer> read_reply(const lens::Lens& lens,
                                                                  const std::string& reply,
                                                                  const query::Present& present,
                                                                  Findings& findings);

}  // namespace dst::model
