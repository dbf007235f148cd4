#include "plan/context.h"

#include <algorithm>
#include <set>

#include "base/quote.h"
#include "base/strings.h"

namespace dst::plan {
namespace {

std::string describe_way(const Context& context, const Path& path) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i + 1 < path.size(); ++i) names.push_back(context.name_of(path[i].to));
  return names.empty() ? "directly" : "through " + join_list(names, "and");
}

}  // namespace

void cannot_express(const std::string& why) {
  throw Stop{
      {Status::declined, "not_expressible", "This cannot be computed soundly: " + why + "."}};
}

void ask_which(const std::string& term, const std::string& question,
               const std::vector<std::string>& labels) {
  NonAnswer answer{Status::clarification, "ambiguous_reading", question, term};
  for (const std::string& label : labels) answer.options.push_back({label});
  throw Stop{std::move(answer)};
}

std::string spoken(std::string name) {
  std::ranges::replace(name, '_', ' ');
  return name;
}

Path Context::path(EntityId from, EntityId to, const std::vector<EntityId>& via) {
  if (from == to && via.empty()) return {};
  std::vector<EntityId> stops = via;
  stops.insert(stops.end(), {from, to});
  const auto known = std::ranges::find(paths_, stops, &KnownPath::stops);
  if (known != paths_.end()) return known->path;

  const std::vector<Path> paths = nearest_paths(lens, from, to, via);
  if (paths.empty()) {
    cannot_express("no relationship in the lens links " + name_of(from) + " to " + name_of(to));
  }
  if (paths.size() > 1) {
    std::vector<std::string> ways;
    for (const Path& way : paths) ways.push_back(name_of(to) + " " + describe_way(*this, way));
    ask_which(entity(to).name,
              "More than one way leads from " + name_of(from) + " to " + name_of(to) +
                  ". Which do you mean?",
              ways);
  }
  paths_.push_back({std::move(stops), paths.front()});
  return paths.front();
}

std::optional<Field> Context::time_of(EntityId id) const {
  const std::vector<Field> fields = time_fields(lens, id);
  if (fields.empty()) return std::nullopt;
  if (fields.size() == 1) return fields.front();

  std::vector<std::string> labels;
  for (const Field& field : fields) {
    const lens::Entity& dated = entity(*field.entity);
    labels.push_back(spoken(dated.name + " " + dated.members[*field.member].name));
  }
  ask_which("date", "More than one date belongs to " + name_of(id) + ". Which do you mean?",
            labels);
}

std::string Context::define(const std::string& wish, const Select& select) {
  std::string sql = select.text("\n  ");
  const auto equal = std::ranges::find(definitions_, sql, &Definition::sql);
  if (equal != definitions_.end()) return quote_identifier(equal->name);

  // The name must hide neither an alias nor a table that a lens's subquery reads.
  std::set<std::string> taken;
  for (const Definition& definition : definitions_) taken.insert(definition.name);
  for (const lens::Entity& other : lens.entities) {
    if (other.name.starts_with(wish)) taken.insert(other.name);
    if (other.table.starts_with(wish)) taken.insert(other.table);
  }
  definitions_.push_back({unused_name(wish, taken), std::move(sql)});
  return quote_identifier(definitions_.back().name);
}

std::string Context::text(const Select& main) const {
  std::vector<std::string> queries;
  for (const Definition& definition : definitions_) {
    queries.push_back(quote_identifier(definition.name) + " AS (\n  " + definition.sql + "\n)");
  }
  return (queries.empty() ? "" : "WITH " + join(queries, ", ") + "\n") + main.text("\n");
}

}  // namespace dst::plan
