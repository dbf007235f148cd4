// The joins that dbt's entities imply: from each model that holds a key to each that it picks a row
// of.
#include <algorithm>
#include <map>
#include <utility>

#include "base/error.h"
#include "lens/import/parts.h"
#include "lens/limits.h"

namespace dst::lens::dbt {
namespace {

struct Link {
  const Entity* left = nullptr;
  const Entity* right = nullptr;
  std::string key;
  bool is_one_to_one = false;
};

bool is_versioned(const Entity& entity) { return entity.head.contains("valid"); }

bool picks_one_row(const Element& key) { return key.type == "primary" || key.type == "unique"; }

bool is_measured(const Import& job, const Entity& entity) {
  return std::ranges::any_of(job.manifest.metrics, [&](const Metric& metric) {
    return metric.aggregation.model == entity.model->name;
  });
}

struct Holder {
  const Entity* entity = nullptr;
  const Element* key = nullptr;
};

std::optional<Link> link_of(const Import& job, const Holder& from, const Holder& to) {
  const bool leads_there =
      picks_one_row(*to.key) ||
      (to.key->type == "natural" && from.key->type != "natural" && is_versioned(*to.entity));
  if (from.entity == to.entity || !leads_there) return std::nullopt;
  const bool is_one_to_one =
      picks_one_row(*from.key) && !is_versioned(*from.entity) && !is_versioned(*to.entity);
  // One relationship serves both ways. Between a model and its versions, that which is measured
  // joins the other.
  const bool leads_back =
      !is_one_to_one &&
      (picks_one_row(*from.key) || (from.key->type == "natural" && is_versioned(*from.entity)));
  if (is_one_to_one && from.entity > to.entity) return std::nullopt;
  if (leads_back && !is_measured(job, *from.entity) &&
      (is_versioned(*to.entity) || is_measured(job, *to.entity)))
    return std::nullopt;
  return Link{from.entity, to.entity, from.key->name, is_one_to_one};
}

std::vector<Link> all_links(const Import& job) {
  std::map<std::string, std::vector<Holder>> holders;
  for (const Entity& entity : job.entities) {
    if (entity.model == nullptr) continue;
    for (const Element& element : entity.model->elements) {
      if (element.is_key() && entity.sql.contains(element.name))
        holders[element.name].push_back({&entity, &element});
    }
  }
  std::vector<Link> links;
  for (const auto& [name, all] : holders) {
    for (const Holder& from : all) {
      check_interrupts();
      for (const Holder& to : all) {
        if (const std::optional<Link> link = link_of(job, from, to)) links.push_back(*link);
      }
    }
    if (links.size() > limit::files)
      throw Error(sqlstate::limit_exceeded, "the manifest implies too many joins");
  }
  return links;
}

Relationship relationship_of(const Link& link, bool has_role) {
  const Entity& left = *link.left;
  const Entity& right = *link.right;
  const auto side = [&](const Entity& entity) {
    const std::string& sql = entity.sql.at(link.key);
    return sql.find_first_of(" (|:+-*/") == std::string::npos ? sql : "(" + sql + ")";
  };
  Document keys{{"left", left.name}, {"right", right.name}, {"name", link.key}};
  if (has_role) keys["role"] = link.key;
  keys["on"] = side(left) + " = " + side(right);
  keys["relationship"] = link.is_one_to_one ? "one_to_one" : "many_to_one";
  put(keys, "at_row_time", is_versioned(right));
  keys["duplicates"] = "count_once";
  keys["imported"] = true;
  return {"the join on " + in_quotes(link.key) + " from " + in_quotes(left.model->name) + " to " +
              in_quotes(right.model->name),
          left.name + "__" + right.name + (has_role ? "__" + link.key : ""), std::move(keys)};
}

}  // namespace

// Of several joins between two entities, only that on a primary entity goes without a role.
void add_relationships(Import& job) {
  std::map<std::pair<const Entity*, const Entity*>, std::vector<Link>> by_pair;
  for (const Link& link : all_links(job))
    by_pair[std::minmax(link.left, link.right)].push_back(link);
  for (const auto& [pair, links] : by_pair) {
    const auto plain = std::ranges::find_if(links, [](const Link& link) {
      return link.key == link.right->model->primary ||
             (link.is_one_to_one && link.key == link.left->model->primary);
    });
    for (auto link = links.begin(); link != links.end(); ++link) {
      const bool has_role = links.size() > 1 && link != plain;
      std::vector<Relationship> made{relationship_of(*link, has_role)};
      // A role leads only one way.
      if (has_role && link->is_one_to_one)
        made.push_back(relationship_of({link->right, link->left, link->key, true}, true));
      for (Relationship& one : made) {
        if (!job.left_out.contains(one.item)) job.relationships.push_back(std::move(one));
      }
    }
  }
}

}  // namespace dst::lens::dbt
