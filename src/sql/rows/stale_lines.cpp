#include "sql/rows/stale_lines.h"

#include <algorithm>

#include "base/lists.h"
#include "sql/rows/conditions.h"

namespace dst::sql {

std::string touches_stale(Scope& scope, const Path& path) {
  if (!distance(path).to_many) return scope.is_stale(scope.follow(scope.root(), path));
  Scope linked(scope, scope.root(), path.front());
  Node& last = linked.follow(linked.root(), Path(path.begin() + 1, path.end()));
  linked.require(last);
  return "EXISTS (" + linked.select({linked.is_stale(last)}).text() + ")";
}

std::vector<std::string> stale_marks(Scope& scope, const Origin& origin,
                                     const std::vector<Test>& tests) {
  std::vector<EntityId> unjoined = scope.context().stale.marked;
  std::vector<std::string> marks;
  if (unjoined.empty()) return marks;
  for (std::size_t i = 0; i < scope.nodes().size(); ++i) {
    Node& node = scope.nodes()[i];
    if (std::ranges::count(scope.context().stale.marked, node.entity) == 0) continue;
    marks.push_back(scope.is_stale(node));
    std::erase(unjoined, node.entity);
  }
  for (Path path : paths_read(scope.context(), origin, tests)) {
    for (; !path.empty(); path.pop_back()) {
      if (std::ranges::count(unjoined, path.back().to) > 0) {
        add_once(marks, touches_stale(scope, path));
      }
    }
  }
  return marks;
}

ResultColumn stale_column(const std::string& sql) {
  return {{sql, Type::boolean}, {"stale", Output::Role::stale}};
}

}  // namespace dst::sql
