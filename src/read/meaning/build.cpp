#include "read/meaning/build.h"

namespace dst::read {

const std::vector<query::Path>& Context::paths(EntityId from, EntityId to) {
  const auto [found, is_new] = known_paths.try_emplace({from, to});
  if (is_new) found->second = query::nearest_paths(lens, from, to);
  return found->second;
}

std::nullopt_t Build::refuse(std::string why) {
  if (!context.obstacle) context.obstacle = {Status::declined, "not_expressible", std::move(why)};
  return std::nullopt;
}

}  // namespace dst::read
