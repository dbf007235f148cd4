// A project from another tool's files: dbt's semantic_manifest.json.
#pragma once

#include <string>

#include "lens/catalog.h"
#include "lens/files/files.h"
#include "lens/files/report.h"

namespace dst::lens {

struct ImportSettings {
  std::string lens;
  std::string database;  // The current one.
  std::string timezone;
};

// Takes the manifest out of the files, and leaves those of a project, under clean paths. Throws an
// Error unless there is exactly one manifest.
std::string take_manifest(Files& files);

// The whole project: `earlier`, which may be empty, with the manifest's content in place of what
// was imported before. The report gets a warning for each thing that is left out.
Files import_project(const std::string& manifest, const Files& earlier,
                     const ImportSettings& settings, Catalog& catalog, Report& report);

}  // namespace dst::lens
