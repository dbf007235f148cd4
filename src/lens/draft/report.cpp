// What a draft guessed, in a few lines. The files have all of it.
#include <algorithm>

#include "base/strings.h"
#include "lens/draft/parts.h"

namespace dst::lens::draft {
namespace {

constexpr std::size_t most_listed = 6;

struct Topic {
  std::string heading;
  std::vector<std::string> items;

  [[nodiscard]] std::string line() const {
    const std::size_t shown = std::min(items.size(), most_listed);
    const std::string rest =
        shown < items.size() ? " and " + std::to_string(items.size() - shown) + " more" : "";
    return heading + ": " +
           join({items.begin(), items.begin() + static_cast<std::ptrdiff_t>(shown)}, ", ") + rest +
           ".";
  }
};

}  // namespace

std::string report_of(const Draft& draft) {
  Topic joins{"Inferred joins, to check"};
  Topic keys{"Inferred primary keys"};
  Topic hidden{"Hidden as secrets"};
  Topic units{"Not added across currencies or units"};
  Topic times{"Rows are dated by"};
  Topic spans{"Rows hold between two dates in"};
  Topic bridges{"Bridges"};
  Topic unread{"Not read, so check these for secrets"};
  std::set<std::string> listed;  // A role may repeat a plain link.
  for (const Link& link : draft.links) {
    if (!link.is_inferred) continue;
    const std::string item = draft.entities[link.left].name + "." + join(link.key.columns, "+") +
                             " to " + draft.entities[link.right].name;
    if (listed.insert(item).second) joins.items.push_back(item);
  }
  for (const Entity& entity : draft.entities) {
    const std::string owner = entity.name + ".";
    if (entity.key_is_inferred && !entity.key.empty())
      keys.items.push_back(owner + join(entity.key, "+"));
    for (const std::string& column : entity.hidden) hidden.items.push_back(owner + column);
    for (const Field& field : entity.fields) {
      if (!field.unit_from.empty()) units.items.push_back(owner + field.column->name);
    }
    if (!entity.time.empty()) times.items.push_back(owner + entity.time);
    if (entity.span) spans.items.push_back(entity.name);
    if (entity.is_bridge) bridges.items.push_back(entity.name);
    if (!entity.is_sampled) unread.items.push_back(entity.name);
  }
  std::vector<std::string> lines;
  for (const Topic& topic : {joins, Topic{"No join was found for", draft.unlinked}, keys, bridges,
                             hidden, unread, units, times, spans}) {
    if (!topic.items.empty()) lines.push_back(topic.line());
  }
  lines.push_back("Days are those of time zone " + draft.context.timezone + ".");
  return join(lines, "\n");
}

}  // namespace dst::lens::draft
