#include "query/query.h"

namespace dst::query {

bool Value::operator==(const Value&) const = default;
bool Test::operator==(const Test&) const = default;
bool Query::operator==(const Query&) const = default;

}  // namespace dst::query
