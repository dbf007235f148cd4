#include "sql/figures/block.h"

#include <algorithm>
#include <set>

#include "base/quote.h"
#include "base/strings.h"
#include "lens/render.h"
#include "query/expressions.h"
#include "sql/figures/cells.h"
#include "sql/figures/levels.h"
#include "sql/rows/conditions.h"
#include "sql/rows/inner.h"
#include "sql/rows/stale_lines.h"
#include "sql/rows/values.h"
#include "sql/text_match.h"

namespace dst::sql {
namespace {

Origin rooted(Scope& scope, const Block& block) {
  Origin origin = block.origin;
  origin.node = &scope.root();
  return origin;
}

// A filter that every figure has can go in WHERE, where an index may serve it.
bool is_shared(const Block& block, const lens::Expression* filter) {
  return std::ranges::all_of(block.figures, [&](const Block::Figure& figure) {
    return std::ranges::count(figure.measure->filters, filter) > 0;
  });
}

Operand value_of_one_row(Scope& scope, const Origin& origin, const Value& value) {
  for (const Field& field : fields_read(value)) {
    if (distance(path_to(scope.context(), origin, field)).to_many) {
      cannot_express("one " + scope.context().name_of(origin.entity) +
                     " can have several values of " +
                     spoken(query::name_of(scope.context().lens, {field})));
    }
  }
  return row_value(scope, origin, value);
}

// An entity is counted by its key, so that namesakes stay apart.
std::string counted_sql(Scope& scope, const Origin& origin, const Field& field) {
  std::vector<std::string> key;
  for (const ResultColumn& column : field_columns(scope, origin, field)) {
    if (column.is_key) key.push_back(column.value.sql);
  }
  return key.size() == 1
             ? key.front()
             : "CASE WHEN " + key.front() + " IS NOT NULL THEN (" + join(key, ", ") + ") END";
}

// Empty where the figure takes every row of the block.
std::string own_condition(Scope& scope, const Block& block, const Block::Figure& figure) {
  std::vector<std::string> conditions;
  for (const lens::Expression* filter : figure.measure->filters) {
    if (!is_shared(block, filter)) {
      conditions.push_back(bracket(scope.render(scope.root(), *filter)));
    }
  }
  if (!figure.only.empty()) {
    conditions.push_back(condition_sql(scope, rooted(scope, block), figure.only));
  }
  return conditions.empty() ? "" : all_of(conditions);
}

Input input_of(Scope& scope, const Block& block, const Block::Figure& figure) {
  const Measure& measure = *figure.measure;
  Origin origin = rooted(scope, block);
  if (measure.time) origin.time = Field{measure.entity, measure.time};
  Input input{.condition = own_condition(scope, block, figure)};
  input.value = value_of(scope, origin, measure);
  if (!measure.by) return input;
  input.order = {value_of_one_row(scope, origin, {*measure.by}).sql};
  const lens::Entity& entity = scope.context().entity(measure.entity);
  for (const lens::MemberId id : entity.key) {
    input.order.push_back(bracket(scope.render(scope.root(), entity.members[id].sql)));
  }
  if (entity.key.empty()) input.order.push_back(input.value);
  return input;
}

std::vector<ResultColumn> group_columns(Scope& scope, const Block& block) {
  const Origin origin = rooted(scope, block);
  Result groups{.columns = key_columns(scope, origin, block.keys, block.indexes)};
  if (block.cells) {
    const std::string cells = join_cells(scope, origin, block);
    for (const ResultColumn& column : block.cells->columns) {
      groups.columns.emplace_back(column).value.sql.insert(0, cells + ".");
    }
    groups.sort_groups();
  }
  tell_names_apart(scope.context(), block.keys, groups.columns);
  return groups.columns;
}

// Adds columns to the SELECT that the aggregates will read from.
class InnerRows {
 public:
  explicit InnerRows(Result& result) : result_(result) {
    result.name_columns();
    for (const ResultColumn& column : result.columns) taken_.insert(column.output.name);
  }

  // Gives the name by which the outer SELECT reads it.
  std::string add(const std::string& sql, const std::string& wish) {
    const std::string name = unused_name(wish, taken_);
    taken_.insert(name);
    result_.select.items.push_back(named(sql, name));
    return quote_identifier(name);
  }

 private:
  Result& result_;
  std::set<std::string> taken_;
};

void keep_one_value_a_key(Result& result, const std::vector<std::string>& key, const Block& block,
                          std::vector<Input>& inputs) {
  InnerRows rows(result);
  result.group_rows();
  for (const std::string& part : key) add_once(result.select.group_by, part);
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const std::string& condition = inputs[i].condition;
    const std::string value = "max(" + (inputs[i].value.empty() ? "1" : inputs[i].value) + ")" +
                              (condition.empty() ? "" : " FILTER (WHERE " + condition + ")");
    inputs[i] = {rows.add(value, block.figures[i].name + "_value")};
  }
}

// What tells apart the things that must count once; empty where the joins repeat none of them.
std::vector<std::string> counting_key(Scope& scope, const Block& block) {
  std::vector<std::string> key;
  if (const auto* distinct_on = block.first().distinct_on) {
    for (const lens::Expression& part : *distinct_on) {
      key.push_back(bracket(scope.render(scope.root(), part)));
    }
    return key;
  }
  const bool minds_repeats = std::ranges::any_of(block.figures, [](const Block::Figure& figure) {
    return !figure.measure->ignores_repeats();
  });
  return minds_repeats && scope.multiplies() ? scope.identity(scope.root()) : key;
}

// count(DISTINCT) sorts every row in one process. SELECT DISTINCT hashes, and runs in parallel.
bool counts_distinct_in_bulk(const Context& context, const Block& block) {
  return context.entity(block.origin.entity).magnitude > 0 && block.figures.size() == 1 &&
         block.first().function == Function::count_distinct;
}

}  // namespace

std::string value_of(Scope& scope, const Origin& origin, const Measure& measure) {
  if (measure.value) {
    const Operand value = value_of_one_row(scope, origin, *measure.value);
    const auto* field = measure.value->as<Field>();
    return field != nullptr && measure.counts() ? counted_sql(scope, origin, *field) : value.sql;
  }
  if (measure.sql == nullptr) return "";
  for (const lens::Member& member : scope.context().entity(measure.entity).members) {
    if (&member.sql != measure.sql) continue;
    const std::optional<std::string> joined = related_sql(scope.root(), member);
    if (joined) return *joined;
    const ColumnSpellings* spellings = scope.context().spellings_of(&member);
    if (spellings != nullptr && !spellings->merged.empty()) {
      return merged_sql(bracket(scope.render(scope.root(), member.sql)), spellings);
    }
  }
  const std::vector<EntityId> read = entities_read(*measure.sql);
  if (!scope.context().repeated.empty() &&
      std::ranges::count(read, measure.entity) < std::ssize(read)) {
    cannot_express(spoken(measure.name) + " reads a linked row, and some of its rows have several");
  }
  return scope.render(scope.root(), *measure.sql);
}

void keep_each_row_once(Result& result, const std::vector<std::string>& identity,
                        const Block& block, std::vector<Input>& inputs) {
  InnerRows rows(result);
  result.select.distinct = true;
  for (const std::string& key : identity) rows.add(key, "row_key");
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    Input& input = inputs[i];
    const std::string& name = block.figures[i].name;
    if (!input.value.empty()) input.value = rows.add(input.value, name + "_value");
    if (!input.condition.empty()) input.condition = rows.add(input.condition, name + "_applies");
    for (std::string& order : input.order) order = rows.add(order, name + "_order");
  }
}

std::vector<std::string> block_conditions(Scope& scope, const Block& block) {
  const Origin origin = rooted(scope, block);
  const Measure& first = block.first();
  for (const Path& path : block.restricted) scope.follow(scope.root(), path);
  std::vector<std::string> conditions = where_conditions(scope, origin, block.tests);
  for (const lens::Expression* filter : first.filters) {
    if (is_shared(block, filter)) {
      conditions.push_back(bracket(scope.render(scope.root(), *filter)));
    }
  }
  // A row that no figure takes makes no group.
  std::vector<std::string> taken;
  for (const Block::Figure& figure : block.figures) {
    add_once(taken, own_condition(scope, block, figure));
  }
  if (!block.takes_every_row && std::ranges::count(taken, "") == 0) {
    conditions.push_back(any_of(taken));
  }
  if (block.until) {
    std::ranges::move(held_conditions(scope, origin, first, *block.until),
                      std::back_inserter(conditions));
  } else if (first.level == Measure::Level::picked) {
    conditions.push_back(picked_snapshot_sql(scope, origin, block));
  } else if (first.level == Measure::Level::snapshot && !block.cells) {
    conditions.push_back(last_snapshot_sql(scope, origin, block));
  }
  return conditions;
}

Result write_block(Context& context, const Block& block, const MoreGroups& more) {
  Scope scope(context, block.origin);
  scope.put_off_cascades(block.put_off);
  Result result{.columns = group_columns(scope, block)};
  if (more)
    std::ranges::move(more(scope, rooted(scope, block)), std::back_inserter(result.columns));
  const std::vector<std::string> conditions = block_conditions(scope, block);
  std::vector<Input> inputs;
  inputs.reserve(block.figures.size());
  for (const Block::Figure& figure : block.figures)
    inputs.push_back(input_of(scope, block, figure));
  const std::vector<std::string> key = counting_key(scope, block);
  result.select = scope.select(conditions);

  if (!key.empty() || counts_distinct_in_bulk(context, block)) {
    if (block.first().distinct_on != nullptr) {
      keep_one_value_a_key(result, key, block, inputs);
    } else {
      keep_each_row_once(result, key, block, inputs);
    }
    result.nest(context, context.entity(block.origin.entity).name + "_rows");
  }
  result.group_rows();
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const std::string call = call_sql(context.lens, *block.figures[i].measure, inputs[i]);
    result.columns.push_back({{call}, {block.figures[i].name, Output::Role::measure}});
  }
  return result;
}

std::optional<Result> write_stale_groups(Context& context, const Block& block) {
  Scope scope(context, block.origin);
  const Origin origin = rooted(scope, block);
  Result result{.columns = group_columns(scope, block)};
  std::vector<std::string> conditions = block_conditions(scope, block);
  std::vector<Test> tests = block.tests;
  for (const Block::Figure& figure : block.figures) {
    input_of(scope, block, figure);  // For what it joins.
    tests.insert(tests.end(), figure.only.begin(), figure.only.end());
  }
  const std::vector<std::string> marks = stale_marks(scope, origin, tests);
  if (marks.empty()) return std::nullopt;
  conditions.push_back(any_of(marks));
  result.select = scope.select(conditions);
  result.group_rows();
  result.columns.push_back(stale_column("true"));
  return result;
}

}  // namespace dst::sql
