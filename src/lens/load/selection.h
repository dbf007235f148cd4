// What one lens takes from its project.
#pragma once

#include <vector>

#include "lens/files/project.h"

namespace dst::lens {

struct Selection {
  struct TakenEntity {
    const EntitySpec* spec = nullptr;
    const std::vector<Text>* metrics = nullptr;  // Null: all of them.
  };

  struct TakenTerm {
    const TermSpec* spec = nullptr;
    bool by_wildcard = false;
  };

  std::vector<TakenEntity> entities;
  std::vector<const RelationshipSpec*> relationships;
  std::vector<TakenTerm> terms;
};

Selection select(const LensSpec& lens, const Layer& layer, Report& report);

// The lens's own files under lenses/<name>/, and those that it takes under semantic/.
Files files_of(const LensSpec& lens, const Selection& selection, const Project& project);

}  // namespace dst::lens
