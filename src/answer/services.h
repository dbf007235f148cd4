// All that the pipeline needs from outside the core.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "base/database.h"
#include "certified/answer.h"
#include "gate/gates.h"
#include "guard/values/saved_values.h"
#include "lens/lens.h"
#include "lens/refusal.h"
#include "model/model.h"
#include "read/resolver.h"
#include "route/router.h"

namespace dst::answer {

using LensPointer = std::shared_ptr<const lens::Lens>;

// Throws an Error if the caller may not use the lens.
using FindLens = std::function<LensPointer(const std::string& name)>;

// Which answers a model words.
enum class Compose { what_it_read, all, none };

struct Services {
  Database& database;
  guard::SavedValues& values;
  certified::Store& certified;
  gate::Feeds& feeds;

  FindLens find_lens;
  std::function<std::shared_ptr<const read::Resolver>(const LensPointer&)> resolver_for;
  std::function<route::Decision(const route::Question&)> route;
  std::function<route::Decision(const std::string& json, std::chrono::sys_seconds)> route_request;
  lens::Carriers carriers;
  std::function<std::optional<Check>(const std::string& lens, const std::string& question,
                                     const std::string& sql)>
      check_not_rejected;

  model::Model* model = nullptr;
  Compose compose = Compose::what_it_read;
  std::size_t max_rows = 0;
  bool unicode = true;           // Whether any currency sign can reach the caller.
  std::chrono::sys_seconds now;  // The real clock.
};

}  // namespace dst::answer
