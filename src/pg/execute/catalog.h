// The server's catalog, scanner, parser and analyser, as loading a project needs them.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "lens/catalog.h"
#include "lens/context.h"

namespace dst::pg {

// It remembers its answers, since lenses share most of their SQL. Keep one for one call only.
class Catalog : public lens::Catalog {
 public:
  // With a context, it has that search path in place of the caller's, and only those tables.
  explicit Catalog(std::optional<lens::StoredContext> context = std::nullopt)
      : context_(std::move(context)) {}

  std::vector<std::string> search_path() override;
  std::optional<lens::Table> find_table(const std::string& schema,
                                        const std::string& name) override;
  std::vector<std::string> table_names() override;
  std::vector<std::string> role_names() override;
  std::optional<std::string> find_timezone(const std::string& name) override;

  lens::Checked<std::vector<lens::SqlToken>> scan(const std::string& sql) override;
  lens::Checked<std::vector<lens::ColumnReference>> column_references(
      const std::string& sql) override;
  lens::Checked<lens::Analysis> analyse(const std::string& select,
                                        const std::string& search_path) override;

 private:
  using Pair = std::pair<std::string, std::string>;

  std::optional<lens::StoredContext> context_;
  std::map<Pair, std::optional<lens::Table>> tables_;
  std::optional<std::vector<std::string>> roles_;
  std::map<std::string, lens::Checked<std::vector<lens::SqlToken>>> scans_;
  std::map<std::string, lens::Checked<std::vector<lens::ColumnReference>>> parses_;
  std::map<Pair, lens::Checked<lens::Analysis>> analyses_;
};

// One schema's name, or several with commas between. Throws unless the caller may use each.
std::vector<std::string> schemas_named(const std::string& list);

// The tables and views of a schema that the caller can read, with their foreign keys. Partitions
// are folded into their parent, and what belongs to an extension is left out.
std::vector<lens::Table> describe_schema(const std::string& schema);

// None where the setting is no zone that a lens can have, such as "UTC+3".
std::optional<std::string> session_zone();

}  // namespace dst::pg
