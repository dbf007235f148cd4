// What a lens holds that is not in its files, and that today's catalog cannot give back. It is
// stored beside the files, so that any later version can compile the same lens from the two.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lens/lens.h"

namespace dst::lens {

struct StoredContext {
  std::string search_path;             // As in Lens.
  std::vector<std::string> functions;  // As in Lens: one that was planted since is not among them.
  std::vector<std::string> tables;     // Each "schema.table" that an entity was found in.
  std::vector<std::string> blocks;     // What dst_probe found, each as block_of gives it.
  bool operator==(const StoredContext&) const = default;
};

StoredContext context_of(const Lens& lens);

// As JSON, and back.
std::string context_json(const StoredContext& context);
StoredContext read_context(std::string_view json);

// The Join::blocked of a join that repeats the rows of `many`. A stored context names joins by
// these words, so they never change.
std::string block_of(const Lens& lens, const Join& join, EntityId many);

// Blocks the joins that the context names, unless an index now proves them.
void restore_blocks(const StoredContext& context, Lens& lens);

}  // namespace dst::lens
