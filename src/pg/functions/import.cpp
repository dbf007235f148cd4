// dst_import.
#include "lens/import/import.h"

#include "pg/edge/function.h"
#include "pg/edge/grants.h"
#include "pg/edge/spi.h"
#include "pg/execute/catalog.h"
#include "pg/functions/apply.h"
#include "pg/store/project_files.h"

namespace dst::pg {

DST_FUNCTION(dst_import, call) {
  require_named_grant(call);
  lens::Files files = files_from_json(call.text(0));
  const std::string manifest = lens::take_manifest(files);
  const std::optional<std::string> zone = session_zone();
  if (!zone) warning("the session's TimeZone has no IANA name, so a new lens's timezone is UTC");
  const lens::ImportSettings settings{
      call.text(1), first_column(query_as_caller("SELECT current_database()")).at(0),
      zone.value_or("UTC")};
  if (files.empty()) files = exported_files(settings.lens);

  Catalog catalog;
  lens::Report report;
  const lens::Files project = lens::import_project(manifest, files, settings, catalog, report);
  for (const std::string& message : report.notices()) notice(message);
  for (const std::string& message : report.warnings()) warning(message);
  return call.result(files_to_json(project));
}

}  // namespace dst::pg
