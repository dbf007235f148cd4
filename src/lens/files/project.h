// A project's files, sorted by where they stand and read into specs.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "lens/files/files.h"
#include "lens/files/specs.h"

namespace dst::lens {

// What semantic/ holds.
struct Layer {
  std::vector<EntitySpec> entities;
  std::vector<RelationshipSpec> relationships;
  std::vector<TermSpec> terms;
  // These keep a project of many lenses from reading the whole layer for each.
  std::map<std::string, std::size_t> entity_index;             // By lower-case name.
  std::multimap<std::string, std::size_t> relationship_index;  // By that of each end.
  std::map<std::string, std::size_t> term_index;               // By the words of its name.
  bool incomplete = false;  // A file could not be read, so a missing name may be no fault.

  [[nodiscard]] const EntitySpec* find_entity(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> entity_names() const;
};

struct Project {
  Files files;  // Those that were read, with clean paths and line ends.
  std::vector<LensSpec> lenses;
  Layer shared;
  std::map<std::string, Layer> own;  // By the folder of a lens that has a semantic/ of its own.

  [[nodiscard]] const Layer& layer_of(const LensSpec& lens) const;
};

Project read_project(const Files& files, Report& report);

// With forward slashes, and no "./".
std::string clean_path(std::string path);

// Whether a file at this path could be part of a project, and so is worth reading.
bool is_project_path(std::string_view path);

// Throws an Error if one more file takes a project past the limits on count and size.
class SizeCheck {
 public:
  void add(const std::string& path, std::size_t bytes);

 private:
  std::size_t files_ = 0;
  std::size_t bytes_ = 0;
};

// The part of a shared file's path from "semantic/" on, or empty for any other file.
std::string path_in_layer(const std::string& path);

// With its closing slash; empty at the top.
std::string folder_of(const std::string& path);

// Without ".yaml" or ".yml"; empty for any other file.
std::string stem_of(const std::string& path);

// No byte-order mark, and lines that end in a line feed.
std::string clean_text(std::string_view text);

// "lenses/<name>/"
std::string standard_folder(const std::string& lens);

}  // namespace dst::lens
