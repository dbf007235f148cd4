#include "table/columns.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "base/error.h"
#include "base/quote.h"
#include "base/strings.h"
#include "query/types.h"
#include "sql/select.h"

namespace dst::table {
namespace {

constexpr const char* time_name = "time";

bool is_column(const lens::Member& member) {
  return !member.internal && (member.dimension || is_time(member.type)) &&
         member.type != Type::json && member.type != Type::array;
}

// A count is a `numeric` too, so that a view outlasts a change of the metric's aggregate.
Source source_of(const lens::Lens& lens, const query::Value& value) {
  const Type type = query::type_of(lens, value).type;
  if (const auto* metric = value.as<query::Metric>()) {
    return {true, lens.entities[metric->entity].name + '.' + lens.metric(*metric).name,
            type == Type::timestamptz ? "timestamp with time zone"
                                      : query::tool_type(is_numeric(type) ? Type::number : type)};
  }
  const query::Field& field = *value.as<query::Field>();
  return {false,
          field.entity ? lens.entities[*field.entity].name + '.' +
                             lens.member({*field.entity, field.member.value()}).name
                       : time_name,
          query::tool_type(type)};
}

std::string comment_of(const std::string& first, const std::string& second) {
  return first.empty() || second.empty() ? first + second : first + ' ' + second;
}

// Each under its member's own name, and with its entity's.
std::vector<std::pair<TableColumn, std::string>> offered_columns(const lens::Lens& lens) {
  const std::string clock = "Shown on the clock of " + lens.timezone + '.';
  std::vector<std::pair<TableColumn, std::string>> columns{
      {{time_name, source_of(lens, {query::Field{}}), comment_of("Each metric's own time.", clock)},
       ""}};
  for (lens::EntityId id = 0; id < lens.entities.size(); ++id) {
    const lens::Entity& entity = lens.entities[id];
    for (lens::MemberId at = 0; at < entity.members.size(); ++at) {
      const lens::Member& member = entity.members[at];
      if (!is_column(member)) continue;
      const bool has_clock = is_time(member.type) && member.type != Type::date;
      columns.push_back({{member.name, source_of(lens, {query::Field{id, at}}),
                          comment_of(has_clock ? clock : "", member.description)},
                         entity.name});
    }
  }
  for (lens::EntityId id = 0; id < lens.entities.size(); ++id) {
    const lens::Entity& entity = lens.entities[id];
    for (lens::MetricId at = 0; at < entity.metrics.size(); ++at) {
      const lens::Metric& metric = entity.metrics[at];
      if (!metric.selected) continue;
      columns.push_back({{metric.name, source_of(lens, {query::Metric{id, at}}),
                          comment_of("A metric: read it with sum().", metric.description)},
                         entity.name});
    }
  }
  return columns;
}

std::optional<query::Value> find_named(const lens::Lens& lens, const Source& source) {
  if (!source.is_metric && source.path == time_name) return {{query::Field{}}};
  for (lens::EntityId id = 0; id < lens.entities.size(); ++id) {
    const lens::Entity& entity = lens.entities[id];
    if (!source.path.starts_with(entity.name + '.')) continue;
    const std::string name = source.path.substr(entity.name.size() + 1);
    for (lens::MetricId at = 0; source.is_metric && at < entity.metrics.size(); ++at) {
      if (entity.metrics[at].name == name) return {{query::Metric{id, at}}};
    }
    for (lens::MemberId at = 0; !source.is_metric && at < entity.members.size(); ++at) {
      if (entity.members[at].name == name && is_column(entity.members[at]))
        return {{query::Field{id, at}}};
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<TableColumn> columns_of(const lens::Lens& lens,
                                    const std::vector<TableColumn>& present) {
  auto offered = offered_columns(lens);
  std::map<std::string, int> uses;
  for (const auto& [column, entity] : offered) ++uses[column.name];

  std::vector<TableColumn> columns;
  std::set<std::string> taken;
  for (const TableColumn& old : present) {
    const auto same = std::ranges::find_if(offered, [&](const auto& one) {
      const Source& source = one.first.source;
      return source.is_metric == old.source.is_metric && source.path == old.source.path;
    });
    if (same == offered.end()) continue;
    columns.push_back({old.name, same->first.source, same->first.comment});
    taken.insert(old.name);
    offered.erase(same);
  }
  for (auto& [column, entity] : offered) {
    const bool clashes = !entity.empty() && uses[column.name] > 1;
    column.name = sql::unused_name(clashes ? entity + '_' + column.name : column.name, taken);
    taken.insert(column.name);
    columns.push_back(std::move(column));
  }
  return columns;
}

std::vector<TableColumn> without_dropping(std::vector<TableColumn> present,
                                          const std::vector<TableColumn>& wanted) {
  for (const TableColumn& column : wanted) {
    const auto same = std::ranges::find(present, column.name, &TableColumn::name);
    if (same == present.end()) {
      present.push_back(column);
    } else if (same->source.sql_type == column.source.sql_type) {
      *same = column;
    }
  }
  return present;
}

std::string view_sql(const std::string& lens, const std::vector<TableColumn>& columns) {
  std::vector<std::string> items;
  items.reserve(columns.size());
  for (const auto& [name, source, comment] : columns) {
    items.push_back(std::string(source.is_metric ? "dst.table_metric" : "dst.table_field") +
                    "(lens, " + quote_literal(source.path) + ", NULL::" + source.sql_type +
                    ") AS " + quote_identifier(name));
  }
  return "SELECT " + join(items, ", ") + " FROM dst.lens_table WHERE lens = " + quote_literal(lens);
}

query::Value find_source(const lens::Lens& lens, const Source& source) {
  const std::optional<query::Value> found = find_named(lens, source);
  if (found && source_of(lens, *found) == source) return *found;
  throw Error("42703",
              "lens " + in_quotes(lens.name) +
                  (found ? " has changed the type of " : " no longer has ") +
                  in_quotes(source.path),
              "Drop the view, and make it again with dst_create_table.");
}

}  // namespace dst::table
