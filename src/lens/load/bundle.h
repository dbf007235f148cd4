// Stored lenses as files: what differs between two versions, and one project from many lenses.
#pragma once

#include <map>
#include <string>
#include <utility>

#include "lens/load/load.h"

namespace dst::lens {

// The kind ("entity", "relationship", "term") and name of each asset -> how it changed.
using Changes = std::map<std::pair<std::string, std::string>, std::string>;

// Adds the differences between two versions of one lens's files. Where lenses share an asset,
// "updated" beats "created", "removed" and "unchanged", in that order.
void add_changes(const Files& before, const Files& after, Changes& changes);

// One project that applies back to these lenses, given by name. They share semantic/, but for any
// whose copy of it differs: that one keeps a semantic/ inside its own folder.
Files bundle(const std::map<std::string, Files>& lenses);

}  // namespace dst::lens
