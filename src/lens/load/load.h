// Project files to lenses.
#pragma once

#include <string>
#include <vector>

#include "lens/catalog.h"
#include "lens/files/examples.h"
#include "lens/files/files.h"
#include "lens/files/report.h"
#include "lens/lens.h"

namespace dst::lens {

struct Access {
  bool everyone = false;
  std::vector<std::string> roles;
};

struct LoadedLens {
  Lens lens;
  Access access;
  std::vector<CertifiedAnswer> certified_answers;
  std::vector<Case> cases;
  Files files;  // Its own and the shared ones that it uses, at their standard paths.
};

// Every lens of the project, by name. They are sound only if the report has no fault.
std::vector<LoadedLens> load_project(const Files& files, Catalog& catalog, Report& report);

}  // namespace dst::lens
