// Project files to lenses.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "lens/catalog.h"
#include "lens/examples.h"
#include "lens/lens.h"
#include "lens/report.h"

namespace dst::lens {

using Files = std::map<std::string, std::string>;  // Path -> text.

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
