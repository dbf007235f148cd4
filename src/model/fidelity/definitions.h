// The tests and numbers in a lens's own definitions. A model's SQL must spell them out, and so
// they are not held against it.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/database.h"
#include "guard/inspection.h"
#include "guard/select.h"
#include "lens/lens.h"

namespace dst::model::fidelity {

// A term whose predicate the SQL holds.
struct TermUse {
  bool negated = false;
  bool loose = false;
  std::vector<const guard::Comparison*> parts;
};

class Definitions {
 public:
  Definitions(const lens::Lens& lens, Database& database) : lens_(lens), database_(database) {}

  // Their population filters, and the joins between them.
  void add_entities(const std::set<lens::EntityId>& entities);
  void add_metric(const lens::Reference& metric);

  [[nodiscard]] bool hold(const guard::Comparison& comparison) const;
  [[nodiscard]] bool hold(const guard::Select& select, const guard::Node& test) const;
  [[nodiscard]] bool hold(const std::string& number) const;

  [[nodiscard]] std::optional<TermUse> find_term(
      std::size_t term, const std::vector<guard::Comparison>& comparisons) const;

 private:
  [[nodiscard]] std::shared_ptr<const guard::Inspection> inspect(const lens::Expression& sql) const;
  void add(const lens::Expression& sql);

  const lens::Lens& lens_;
  Database& database_;
  std::vector<std::shared_ptr<const guard::Inspection>> inspections_;
  std::string formulas_;
};

// The computed dimensions that read a column.
std::vector<lens::MemberId> computed_from(const lens::Entity& entity, const std::string& column);

}  // namespace dst::model::fidelity
