// YAML as a plain tree with line numbers, read under limits.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "lens/files/report.h"

namespace dst::lens {

struct Node;
using NodePtr = std::shared_ptr<const Node>;

// Scalars stay text, so "on", "off" and "2024" mean what their key wants.
struct Node {
  enum class Kind { null, scalar, list, map };

  Kind kind = Kind::null;
  int line = 0;
  std::string text;
  bool bare = false;  // A scalar with no quotes.
  std::vector<NodePtr> items;
  std::vector<std::pair<NodePtr, NodePtr>> entries;  // Keys are scalars, and distinct.
  int column = 0;                                    // In bytes, from 0.
};

// The size of a tree with its aliases expanded.
struct YamlSize {
  std::size_t values = 0;
  std::size_t bytes = 0;
};

// Reads the files of one project, which share its limits.
class YamlReader {
 public:
  explicit YamlReader(Report& report) : report_(report) {}

  // Null after a fault. Throws an Error past a limit.
  NodePtr read(const std::string& file, const std::string& text);

 private:
  Report& report_;
  YamlSize total_;
};

// One scalar, quoted if a flow list or a YAML 1.1 reader would mistake it.
std::string yaml_scalar(const std::string& text);

// "[a, b]"
std::string yaml_list(const std::vector<std::string>& items);

}  // namespace dst::lens
