// The reader of the full form, whose writer is json.h.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "query/forms/names/document.h"
#include "query/forms/names/lookup.h"
#include "query/query.h"

namespace dst::query {

class FullForm {
 public:
  explicit FullForm(Lookup& lookup) : lookup_(lookup) {}

  // From the object under "query". The result means nothing if the lookup then has doubts.
  Query query(const Json& json);

 private:
  // Where a node stands, which says what a bare name means there.
  struct Setting {
    bool of_groups = false;  // A metric then wins over a field of the same name.
    Origins origins;
    std::span<const Json> keys;  // Those that a `within` chooses from.
  };

  [[nodiscard]] Setting rows_of(const Value& figure, const Setting& outer) const;

  // In full_form.cpp.
  Key key(const Json& json, const Setting& setting);
  Order order(const Json& json, const Setting& setting);
  Top top(const Json& json, const Setting& setting);
  std::vector<std::size_t> within(const Json& json, const Setting& setting);
  std::vector<EntityId> via(const Json& json, const char* key = "via");
  Test test(const Json& json, const Setting& setting);
  Test clause(const Json& json, const Setting& setting);
  Test quantifier(const Json& head, const Setting& setting);
  std::vector<Test> tests(std::span<const Json> list, const Setting& setting);

  // In full_form_values.cpp.
  Value value(const Json& json, const Setting& setting);
  Value named(const Json& at, const std::string& name, const Setting& setting);
  Value metric(const Json& head);
  Field field(const Json& json, const Setting& setting);
  Field named_field(const Json& at, const std::string& name, const Setting& setting);
  Field field_by_parts(const Json& json);
  Per per(const Json& head);
  Aggregate aggregate(const Json& head, const Setting& setting);
  Moved moved(const Json& head, const Setting& setting);
  Summary summary(const Json& head);

  Lookup& lookup_;
};

}  // namespace dst::query
