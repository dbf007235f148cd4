#include "lens/load/build.h"

#include "base/error.h"
#include "base/strings.h"
#include "lens/limits.h"
#include "lens/names.h"

namespace dst::lens {

const TableColumn* Source::find_column(const std::string& name) const {
  if (!table) return nullptr;
  const std::optional<std::size_t> found = find_named(table->columns, name);
  return found ? &table->columns[*found] : nullptr;
}

void Budget::spend(std::size_t bytes) {
  spent_ += bytes;
  if (spent_ <= limit::built_bytes) return;
  throw Error(sqlstate::limit_exceeded,
              "the project's lenses take more than " +
                  std::to_string(limit::built_bytes / limit::megabyte) + " MB",
              "Apply the project a few lenses at a time.");
}

void Budget::spend(const Source& source) {
  const std::size_t columns = source.table ? source.table->columns.size() : 0;
  spend(columns * sizeof(TableColumn) +
        (source.spec->fields.size() + source.spec->dimensions.size()) * sizeof(Member));
}

std::set<EntityId> Build::reached_from(EntityId from) const {
  std::set<EntityId> reached{from};
  for (std::size_t before = 0; before != reached.size();) {
    check_interrupts();
    before = reached.size();
    for (const Join& join : lens.joins) {
      if (join.right_is_one && reached.contains(join.left)) reached.insert(join.right);
      if (join.left_is_one && reached.contains(join.right)) reached.insert(join.left);
    }
  }
  return reached;
}

std::string Build::find_timezone(const Text& name) {
  if (std::optional<std::string> zone = catalog.find_timezone(name.value)) return *zone;
  report.fault(name.place, "time zone " + in_quotes(name.value) +
                               " does not exist; use an IANA name, such as Europe/Paris");
  return "UTC";
}

}  // namespace dst::lens
