// What the router needs of the world.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "certified/answer.h"
#include "lens/lens.h"
#include "read/resolver.h"
#include "route/advisers.h"

namespace dst::route {

// Lenses that differ only in name, prose and access. They read every question alike, so the router
// asks one for all.
struct Family {
  std::int64_t id = 0;
  std::vector<std::string> lenses;  // In name order.
};

// The lenses that have a word in their IndexWords, whoever may use them.
struct Holders {
  std::vector<Family> names;  // In order of id.
  std::vector<std::string> anchors;
  std::vector<std::string> sources;
};

class Directory {
 public:
  virtual ~Directory() = default;

  // One for each stem, in order.
  virtual std::vector<std::shared_ptr<const Holders>> holders(
      const std::vector<std::string>& stems) = 0;

  virtual bool may_use(const std::string& lens) = 0;
  virtual std::vector<std::string> usable_lenses() = 0;  // In name order.

  // Of a lens that the caller may use.
  virtual std::shared_ptr<const lens::Lens> lens(const std::string& name) = 0;
  virtual read::Resolution resolve(const std::shared_ptr<const lens::Lens>& lens,
                                   const read::Question& question) = 0;
};

struct Services {
  Directory& directory;
  certified::Store& certified;
  Chooser* chooser = nullptr;  // Set if there is a model, which may also read questions.
  Scorer* scorer = nullptr;
};

}  // namespace dst::route
