// The input is a dbt manifest over the shop's tables. Its extra key "earlier" holds the files that
// it is merged with, each as text or as JSON. It gives an Error, or a project that a second import
// leaves as it is, and that has every file of the author's own.
#include <cstddef>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>

#include "base/error.h"
#include "base/json.h"
#include "lens/import/import.h"
#include "require.h"
#include "support/shop.h"

namespace {

using namespace dst;
using test::require;

lens::Files earlier_files(const nlohmann::json& input) {
  lens::Files files;
  if (!input.contains("earlier") || !input["earlier"].is_object()) return files;
  for (const auto& [path, content] : input["earlier"].items()) {
    files[path] = content.is_string() ? content.get<std::string>() : print_json(content);
  }
  return files;
}

lens::Files imported(const std::string& manifest, const lens::Files& earlier) {
  static test::FakeCatalog catalog = test::shop_catalog({"days(day date key, season text)"});
  lens::Report report;
  return lens::import_project(manifest, earlier, {"shop", "shop", "UTC"}, catalog, report);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string input(reinterpret_cast<const char*>(data), size);
  lens::Files earlier = earlier_files(parse_json(input));
  earlier["semantic_manifest.json"] = input;
  lens::Files project;
  try {
    project = imported(lens::take_manifest(earlier), earlier);
  } catch (const Error& error) {
    require(*error.what() != '\0');
    return 0;
  }
  for (const auto& [path, text] : earlier) {
    const bool is_shared_with_dbt = text.find("imported") != std::string::npos ||
                                    path.find("lens.y") != std::string::npos ||
                                    path.find("cases.y") != std::string::npos;
    require(is_shared_with_dbt || (project.contains(path) && project.at(path) == text));
  }
  // Only a share, since this doubles the cost.
  if (size % 4 == 0 || !earlier.empty()) require(imported(input, project) == project);
  return 0;
}
