// A draft as the files of a project.
#include "base/quote.h"
#include "base/strings.h"
#include "lens/draft/parts.h"
#include "lens/files/project.h"
#include "lens/files/yaml.h"
#include "lens/names.h"

namespace dst::lens::draft {
namespace {

std::string line(const std::string& key, const std::string& value) {
  return value.empty() ? "" : key + ": " + yaml_scalar(value) + "\n";
}

std::string line(const std::string& key, const std::vector<std::string>& values) {
  return values.empty() ? "" : key + ": " + yaml_list(values) + "\n";
}

// `hide` takes globs.
std::vector<std::string> as_globs(std::vector<std::string> names) {
  for (std::string& name : names) name = as_glob(name);
  return names;
}

std::string field_yaml(const Field& field) {
  std::string yaml = "  - {name: " + yaml_scalar(field.column->name);
  if (!field.aliases.empty()) yaml += ", aliases: " + yaml_list(field.aliases);
  if (!field.unit.empty()) yaml += ", unit: " + yaml_scalar(field.unit);
  if (!field.unit_from.empty()) yaml += ", unit_from: " + yaml_scalar(field.unit_from);
  if (!field.column->comment.empty()) {
    yaml += ", description: " + yaml_scalar(field.column->comment);
  }
  return yaml + "}\n";
}

std::string entity_yaml(const Entity& entity) {
  const Table& table = *entity.table;
  const auto exactly = [](const std::string& name) {
    return is_plain_name(name) ? name : quote_identifier(name);
  };
  std::string fields;
  std::string dimensions;
  if (!entity.full_name.empty()) {
    dimensions = "  - {name: full_name, expr: " + yaml_scalar(entity.full_name) + "}\n";
  }
  std::string valid;
  if (const std::optional<Span>& span = entity.span) {
    valid = "valid: {from: " + yaml_scalar(span->from) +
            ", to: " + yaml_scalar(span->includes_last_day ? "first_day_after" : span->to) +
            "}  # The day of \"to\" is not included.\n";
    if (span->includes_last_day) {
      dimensions += "  - {name: first_day_after, expr: " +
                    yaml_scalar(column_sql(entity.name, span->to) + " + 1") + "}\n";
    }
  }
  const bool marks_key = entity.key_is_inferred && !entity.key.empty();
  for (const Field& field : entity.fields) {
    fields += field_yaml(field);
    if (field.dimension) dimensions += "  - {name: " + yaml_scalar(field.column->name) + "}\n";
  }
  return line("name", entity.name) + line("aliases", entity.aliases) +
         line("description", table.comment) +
         "source: {table: " + yaml_scalar(exactly(table.schema) + "." + exactly(table.name)) +
         "}\n" + (marks_key ? "# This key is inferred: the table declares none.\n" : "") +
         line("primary_key", entity.key) + line("display", entity.display) +
         line("default_time_field", entity.time) + valid +
         (fields.empty() ? "" : "fields:\n" + fields) +
         (dimensions.empty() ? "" : "dimensions:\n" + dimensions) +
         (entity.hidden.empty() ? ""
                                : "# These look like secrets, or could not be read.\n" +
                                      line("hide", as_globs(entity.hidden)));
}

std::string relationship_yaml(const Link& link, const std::string& left, const std::string& right) {
  // Within one entity, only the copy's name can tell the two ends apart.
  const std::string target = link.left == link.right ? right + "_" + link.role : right;
  std::vector<std::string> conditions;
  for (std::size_t i = 0; i < link.key.columns.size(); ++i) {
    conditions.push_back(column_sql(left, link.key.columns[i]) + " = " +
                         column_sql(target, link.key.target_columns[i]));
  }
  return line("left", left) + line("right", right) + line("role", link.role) +
         line("aliases", link.aliases) + line("on", join(conditions, " AND ")) +
         line("relationship", link.one_to_one ? "one_to_one" : "many_to_one") +
         (link.is_inferred
              ? "inferred: true  # Answers say so, until you check it and delete this line.\n"
              : "");
}

std::string lens_yaml(const std::string& name, const Draft& draft) {
  std::vector<std::string> schemas;
  for (const Entity& entity : draft.entities) add_once(schemas, entity.table->schema);
  std::string yaml = line("name", name) +
                     line("description", (schemas.size() > 1 ? "The tables of schemas "
                                                             : "The tables of schema ") +
                                             join_list(schemas, "and") + ".") +
                     "timezone: " + yaml_scalar(draft.context.timezone) +
                     "  # The clock for \"today\" and for the edges of periods.\n"
                     "select:\n  entities:\n";
  for (const Entity& entity : draft.entities) yaml += "    - " + yaml_scalar(entity.name) + "\n";
  return yaml +
         "  definitions: \"*\"\n"
         "# Only superusers and dst's owner may use this lens until you name the roles that may.\n"
         "# They still need SELECT on the tables.\n"
         "# access:\n"
         "#   allow:\n"
         "#     - {group: analysts}  # A role and its members, or everyone.\n";
}

}  // namespace

Files write_files(const std::string& name, const Draft& draft) {
  Files files;
  for (const Link& link : draft.links) {
    const std::string& left = draft.entities[link.left].name;
    const std::string& right = draft.entities[link.right].name;
    const std::string file = left + "__" + right + (link.role.empty() ? "" : "__" + link.role);
    files["semantic/relationships/" + file + ".yaml"] = relationship_yaml(link, left, right);
  }
  for (const Entity& entity : draft.entities) {
    files["semantic/entities/" + entity.name + ".yaml"] = entity_yaml(entity);
  }
  files[standard_folder(name) + "lens.yaml"] = lens_yaml(name, draft);
  return files;
}

}  // namespace dst::lens::draft
