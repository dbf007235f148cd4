#include "pg/store/compiled_lens.h"

#include "base/error.h"
#include "base/strings.h"
#include "lens/compiled.h"
#include "lens/load/bundle.h"
#include "pg/edge/extension.h"
#include "pg/edge/spi.h"
#include "pg/edge/transaction.h"
#include "pg/execute/catalog.h"
#include "pg/store/project_files.h"

namespace dst::pg {
namespace {

// With the owner's rights, so that the lens is the same whoever asks first. Loading reads only the
// catalog, and runs nobody's code.
lens::Lens compile_again(const std::string& name, const lens::Files& files) {
  const std::optional<lens::StoredContext> context = stored_context(name);
  if (!context) throw NotCompiled(name, "its stored form is damaged");
  lens::Report report(lens::Report::Origin::stored);
  std::vector<lens::LoadedLens> loaded;
  rehearse([&] {
    server([] {
      SetUserIdAndSecContext(extension_owner(),
                             SECURITY_LOCAL_USERID_CHANGE | SECURITY_RESTRICTED_OPERATION);
    });
    Catalog catalog(context);
    loaded = lens::load_project(lens::bundle({{name, files}}), catalog, report);
  });
  if (!report.faults().empty()) throw NotCompiled(name, report.faults().front());
  lens::Lens lens = std::move(loaded.at(0).lens);
  lens.functions = context->functions;
  lens::restore_blocks(*context, lens);
  return lens;
}

}  // namespace

NotCompiled::NotCompiled(const std::string& lens, const std::string& cause)
    : Error(sqlstate::wrong_state,
            "cannot compile lens " + in_quotes(lens) + " for this version of dst: " + cause,
            "Take its files from dst_export, correct them and apply them.") {}

lens::Lens read_stored_lens(const std::string& name) {
  const Rows rows = bookkeep_latest(
      "SELECT compiled, files, version FROM dst.stored_lens WHERE name = $1", {name});
  if (rows.rows.empty()) {
    throw Error(sqlstate::undefined_object, "lens " + in_quotes(name) + " does not exist");
  }
  const std::vector<Cell>& row = rows.rows.front();
  if (std::optional<lens::Lens> lens = lens::from_compiled(*row[0])) return std::move(*lens);
  lens::Lens lens = compile_again(name, files_from_json(*row[1]));
  lens.version = std::stol(*row[2]);
  return lens;
}

std::optional<lens::StoredContext> stored_context(const std::string& name) {
  const Rows rows =
      bookkeep_latest("SELECT context, compiled FROM dst.stored_lens WHERE name = $1", {name});
  if (rows.rows.empty()) return std::nullopt;
  const std::vector<Cell>& row = rows.rows.front();
  return row[0] ? lens::read_context(*row[0]) : lens::context_in_0_1_0(*row[1]);
}

void save_compiled(const lens::Lens& lens) {
  bookkeep("UPDATE dst.stored_lens SET compiled = $2, context = $3 WHERE name = $1",
           {lens.name, lens::to_compiled(lens), lens::context_json(lens::context_of(lens))});
}

}  // namespace dst::pg
