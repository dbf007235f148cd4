#include "plan/block.h"

#include <algorithm>
#include <set>

#include "base/quote.h"
#include "lens/render.h"
#include "plan/conditions.h"
#include "plan/snapshots.h"
#include "plan/stale_lines.h"
#include "plan/text_match.h"

namespace dst::plan {
namespace {

Origin rooted(Scope& scope, const Block& block) {
  Origin origin = block.origin;
  origin.node = &scope.root();
  return origin;
}

// A filter that every figure has can go in WHERE, where an index may serve it.
bool is_shared(const Block& block, const lens::Expression* filter) {
  return std::ranges::all_of(block.figures, [&](const Block::Figure& figure) {
    return std::ranges::count(figure.aggregate->filters, filter) > 0;
  });
}

std::string value_of(Scope& scope, const Aggregate& aggregate) {
  if (aggregate.value == nullptr) return "";
  std::string sql = scope.render(scope.root(), *aggregate.value);
  for (const auto& [member, spellings] : scope.context().spellings) {
    if (&member->sql == aggregate.value && !spellings.merged.empty()) {
      return merged_sql(bracket(sql), &spellings);
    }
  }
  return sql;
}

Input input_of(Scope& scope, const Block& block, const Block::Figure& figure) {
  std::vector<std::string> conditions;
  for (const lens::Expression* filter : figure.aggregate->filters) {
    if (!is_shared(block, filter))
      conditions.push_back(bracket(scope.render(scope.root(), *filter)));
  }
  if (!figure.only.empty()) {
    conditions.push_back(condition_sql(scope, rooted(scope, block), figure.only));
  }
  return {value_of(scope, *figure.aggregate), conditions.empty() ? "" : all_of(conditions)};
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
    const std::string value = "max(" + inputs[i].value + ")" +
                              (condition.empty() ? "" : " FILTER (WHERE " + condition + ")");
    inputs[i] = {rows.add(value, block.figures[i].name + "_value")};
  }
}

// What tells apart the things that must count once; empty where the joins repeat none of them.
std::vector<std::string> counting_key(Scope& scope, const Block& block) {
  std::vector<std::string> key;
  if (const auto* distinct_on = block.figures.front().aggregate->distinct_on) {
    for (const lens::Expression& part : *distinct_on) {
      key.push_back(bracket(scope.render(scope.root(), part)));
    }
    return key;
  }
  const bool minds_repeats = std::ranges::any_of(block.figures, [](const Block::Figure& figure) {
    return !figure.aggregate->ignores_repeats();
  });
  return minds_repeats && scope.multiplies() ? scope.identity(scope.root()) : key;
}

// count(DISTINCT) sorts every row in one process. SELECT DISTINCT hashes, and runs in parallel.
bool counts_distinct_in_bulk(const Context& context, const Block& block) {
  return context.entity(block.origin.entity).magnitude > 0 && block.figures.size() == 1 &&
         block.figures.front().aggregate->is(Aggregate::Function::count_distinct);
}

}  // namespace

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
  }
}

std::vector<std::string> block_conditions(Scope& scope, const Block& block) {
  const Origin origin = rooted(scope, block);
  const Aggregate& first = *block.figures.front().aggregate;
  for (const Path& path : block.restricted) scope.follow(scope.root(), path);
  std::vector<std::string> conditions = where_conditions(scope, origin, block.filters);
  for (const lens::Expression* filter : first.filters) {
    if (is_shared(block, filter))
      conditions.push_back(bracket(scope.render(scope.root(), *filter)));
  }
  const auto is_narrowed = [](const Block::Figure& figure) { return !figure.only.empty(); };
  if (std::ranges::all_of(block.figures, is_narrowed)) {
    std::vector<std::string> slices;
    for (const Block::Figure& figure : block.figures) {
      add_once(slices, condition_sql(scope, origin, figure.only));
    }
    conditions.push_back(any_of(slices));
  }
  if (first.level) conditions.push_back(last_snapshot_sql(scope, origin, block));
  return conditions;
}

Result write_block(Context& context, const Block& block) {
  Scope scope(context, block.origin.entity);
  Result result{.columns = group_columns(scope, rooted(scope, block), block.groups)};
  const std::vector<std::string> conditions = block_conditions(scope, block);
  std::vector<Input> inputs;
  for (const Block::Figure& figure : block.figures)
    inputs.push_back(input_of(scope, block, figure));
  const std::vector<std::string> key = counting_key(scope, block);
  result.select = scope.select(conditions);

  if (!key.empty() || counts_distinct_in_bulk(context, block)) {
    if (block.figures.front().aggregate->distinct_on != nullptr) {
      keep_one_value_a_key(result, key, block, inputs);
    } else {
      keep_each_row_once(result, key, block, inputs);
    }
    result.nest(context, context.entity(block.origin.entity).name + "_rows");
  }
  result.group_rows();
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    std::string call = call_sql(context.lens, *block.figures[i].aggregate, inputs[i].value);
    if (!inputs[i].condition.empty()) call += " FILTER (WHERE " + inputs[i].condition + ")";
    result.columns.push_back({{call}, {block.figures[i].name, Output::Role::measure}});
  }
  return result;
}

std::optional<Result> write_stale_groups(Context& context, const Block& block) {
  Scope scope(context, block.origin.entity);
  const Origin origin = rooted(scope, block);
  Result result{.columns = group_columns(scope, origin, block.groups)};
  std::vector<std::string> conditions = block_conditions(scope, block);
  std::vector<std::string> counted;
  std::vector<Filter> filters = block.filters;
  for (const Block::Figure& figure : block.figures) {
    const std::string condition = input_of(scope, block, figure).condition;
    add_once(counted, condition.empty() ? "true" : condition);
    filters.insert(filters.end(), figure.only.begin(), figure.only.end());
  }
  const std::vector<std::string> marks = stale_marks(scope, origin, filters);
  if (marks.empty()) return std::nullopt;
  if (std::ranges::count(counted, "true") == 0) conditions.push_back(any_of(counted));
  conditions.push_back(any_of(marks));
  result.select = scope.select(conditions);
  result.group_rows();
  result.columns.push_back(stale_column("true"));
  return result;
}

}  // namespace dst::plan
