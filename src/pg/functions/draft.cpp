// dst_draft.
#include "lens/draft/draft.h"

#include <chrono>

#include "base/error.h"
#include "base/strings.h"
#include "lens/limits.h"
#include "pg/edge/function.h"
#include "pg/edge/grants.h"
#include "pg/edge/spi.h"
#include "pg/execute/catalog.h"
#include "pg/execute/table_data.h"
#include "pg/store/project_files.h"

namespace dst::pg {
namespace {

std::vector<lens::Table> readable_tables(const std::string& schema) {
  std::vector<lens::Table> tables = describe_schema(schema);
  if (!tables.empty()) return tables;
  throw Error(
      sqlstate::wrong_state,
      "schema " + in_quotes(schema) + " has no table or view that you can read",
      "Name the schema that holds your data, and check that you have SELECT on its tables.");
}

lens::DraftContext::Listener notice_now_and_then() {
  return [last = std::chrono::steady_clock::now()](const std::string& step) mutable {
    if (std::chrono::steady_clock::now() - last < std::chrono::seconds(2)) return;
    notice(step);
    last = std::chrono::steady_clock::now();
  };
}

}  // namespace

DST_FUNCTION(dst_draft, call) {
  require_named_grant(call);
  const std::vector<std::string> schemas = schemas_named(call.text(0));
  std::vector<lens::Table> tables;
  for (const std::string& schema : schemas) {
    for (lens::Table& table : readable_tables(schema)) tables.push_back(std::move(table));
  }
  std::string name = join(schemas, "_");
  if (name.size() > lens::limit::name_bytes) name = schemas.front();

  TableData data;
  const auto report = [&](const std::string& guesses) {
    notice("drafted lens " + in_quotes(name) + " from " + std::to_string(tables.size()) +
               (tables.size() == 1 ? " table" : " tables"),
           "Check these guesses. \"dst-project draft\" writes the files into a folder.", guesses);
  };
  return call.result(files_to_json(lens::draft_project(
      name, tables, {session_zone().value_or("UTC"), &data, notice_now_and_then(), report})));
}

}  // namespace dst::pg
