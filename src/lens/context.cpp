#include "lens/context.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/json.h"
#include "base/lists.h"

namespace dst::lens {

StoredContext context_of(const Lens& lens) {
  StoredContext context{lens.search_path, lens.functions};
  for (const Entity& entity : lens.entities)
    add_once(context.tables, entity.schema + "." + entity.table);
  for (const Join& join : lens.joins) {
    if (!join.blocked.empty()) context.blocks.push_back(join.blocked);
  }
  return context;
}

std::string context_json(const StoredContext& context) {
  return print_json({{"search_path", context.search_path},
                     {"functions", context.functions},
                     {"tables", context.tables},
                     {"blocks", context.blocks}});
}

StoredContext read_context(std::string_view json) {
  const nlohmann::json stored = parse_json(json);
  return {stored.at("search_path"), stored.at("functions"), stored.at("tables"),
          stored.at("blocks")};
}

std::string block_of(const Lens& lens, const Join& join, EntityId many) {
  return "some rows of " + lens.entities[many].name + " match several rows of " +
         lens.entities[many == join.left ? join.right : join.left].name;
}

void restore_blocks(const StoredContext& context, Lens& lens) {
  for (Join& join : lens.joins) {
    const auto restore = [&](EntityId many) {
      const std::string block = block_of(lens, join, many);
      if (std::ranges::find(context.blocks, block) != context.blocks.end()) join.blocked = block;
    };
    if (join.right_unproven) restore(join.left);
    if (join.left_unproven) restore(join.right);
  }
}

}  // namespace dst::lens
