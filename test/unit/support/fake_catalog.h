// A catalog with no server. Its reading of SQL is rough, but enough for the SQL of test lenses.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lens/catalog.h"

namespace dst::test {

// From "sale(id integer key, code text unique, buyer_id integer required -> buyer, at date
// indexed)". The schema is public unless the name gives one. "enum:a|b" is an enum type, "key" on
// several columns makes a composite key, and "-> table" refers to the column "id" of that table, or
// to
// "-> table.column".
lens::Table table(const std::string& definition);

class FakeCatalog : public lens::Catalog {
 public:
  std::vector<lens::Table> tables;
  std::vector<std::string> roles = {"analysts", "auditor"};

  std::vector<std::string> search_path() override { return {"public"}; }
  std::optional<lens::Table> find_table(const std::string& schema,
                                        const std::string& name) override;
  std::vector<std::string> table_names() override;
  std::vector<std::string> role_names() override { return roles; }
  std::optional<std::string> find_timezone(const std::string& name) override;
  lens::Checked<std::vector<lens::SqlToken>> scan(const std::string& sql) override;
  lens::Checked<std::vector<lens::ColumnReference>> column_references(
      const std::string& sql) override;
  lens::Checked<lens::Analysis> analyse(const std::string& select,
                                        const std::string& search_path) override;
};

}  // namespace dst::test
