// The server's values and types as the core's Cell and Column, and back.
#pragma once

#include <string>
#include <vector>

#include "base/rows.h"
#include "pg/edge/postgres.h"

namespace dst::pg {

Type type_of(Oid type);

Column column_of(const char* name, Oid type, int32 typmod = -1);
// With its length or precision, and the same under any search_path.
std::string declared_type(Oid type, int32 typmod);

std::vector<Column> columns_of(TupleDesc description);

// Turns the values of one type into text, in the forms that base/rows.h promises.
class Printer {
 public:
  explicit Printer(Oid type);

  std::string operator()(Datum value);

 private:
  char* print(Datum value);

  Oid base_type_ = InvalidOid;
  FmgrInfo output_{};
};

// By the type's input function. A character that the database cannot hold gets a stand-in.
Datum to_datum(const std::string& text, Oid type, int32 typmod = -1);

}  // namespace dst::pg
