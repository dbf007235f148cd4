#include "sql/figures/subtotals.h"

#include <algorithm>
#include <cstring>

#include "base/quote.h"
#include "query/expressions.h"
#include "query/population.h"
#include "sql/rows/conditions.h"
#include "sql/rows/values.h"

namespace dst::sql {
namespace {

// The join that waits until the rows have been added up.
struct Cut {
  Path path;                       // Its last step is that join.
  EntityId holder = 0;             // Where the step starts.
  std::vector<Field> foreign_key;  // On the holder.
  std::vector<Path> populations;   // The cascades through that join which wait with it.
};

// What the filters and the figures need for each single row.
std::vector<Path> paths_of_rows(Context& context, const Block& block) {
  std::vector<Path> paths = paths_read(context, block.origin, block.tests);
  for (const Block::Figure& figure : block.figures) {
    std::ranges::copy(paths_read(context, block.origin, figure.only), std::back_inserter(paths));
    std::vector<const lens::Expression*> expressions = figure.measure->filters;
    if (figure.measure->sql != nullptr) expressions.push_back(figure.measure->sql);
    for (const lens::Expression* expression : expressions) {
      for (const EntityId id : entities_read(*expression))
        paths.push_back(context.path(block.origin.entity, id));
    }
  }
  return paths;
}

// A parent with a time of its own, such as an order, tends to have nearly as many rows.
bool is_much_smaller(const lens::Entity& parent, const lens::Entity& measured) {
  return parent.time ? parent.magnitude > 0 && parent.magnitude * 100 <= measured.magnitude
                     : parent.magnitude < measured.magnitude;
}

// A column, or one step of arithmetic that cannot divide by zero or outgrow an integer.
bool cannot_fail(const Block::Figure& figure) {
  const Measure& measure = *figure.measure;
  if (!measure.filters.empty() || !figure.only.empty()) return false;
  if (measure.sql == nullptr) return true;
  std::string text;
  for (const lens::Expression::Piece& piece : measure.sql->pieces) text += piece.text;
  const auto steps = std::ranges::count_if(text, [](char c) { return std::strchr("+-*", c); });
  return text.find_first_of("/%^:(") == std::string::npos &&
         steps <= (measure.value_type == Type::integer ? 0 : 1);
}

// None where a row that they leave out could make the subtotals fail.
std::vector<Path> cascades_through(Context& context, const Block& block, const Path& cut) {
  const auto is_safe = [&](std::size_t key) {
    const Field& field = *block.keys[key].value.as<Field>();
    const Field bound = bind_time(context, block.origin, field);
    return passes_through(path_to(context, block.origin, field), cut) ||
           (bound.member && !context.lens.member({*bound.entity, *bound.member}).column.empty());
  };
  if (!std::ranges::all_of(block.figures, cannot_fail) ||
      !std::ranges::all_of(block.indexes, is_safe))
    return {};
  const auto unproven = [&](const Step& step) { return is_unproven(context.lens, step); };
  std::vector<Path> paths = cascade_paths(context.lens, block.origin.entity);
  std::erase_if(paths, [&](const Path& path) {
    return !passes_through(path, cut) || std::ranges::any_of(path, unproven);
  });
  return paths;
}

std::optional<Cut> cut_at(Context& context, const Block& block, const Path& path) {
  Cut cut{.path = path,
          .holder = path.size() == 1 ? block.origin.entity : path[path.size() - 2].to,
          .populations = cascades_through(context, block, path)};
  const lens::Join& join = context.lens.joins[path.back().join];
  const std::vector<lens::Member>& members = context.entity(cut.holder).members;
  for (const std::string& column :
       join.left == cut.holder ? join.left_columns : join.right_columns) {
    const auto member = std::ranges::find(members, column, &lens::Member::column);
    if (member == members.end()) return std::nullopt;
    Field field{cut.holder, member - members.begin()};
    for (auto step = path.begin(); step + 1 != path.end(); ++step) field.via.push_back(step->to);
    add_once(cut.foreign_key, field);
  }
  return cut.foreign_key.empty() ? std::nullopt : std::optional(cut);
}

// Past the cut, only the foreign key is left of the rows before it.
bool reads_only_own_rows(const Context& context, const Path& path, const Field& group) {
  const auto is_own = [](const lens::Expression& expression, EntityId id) {
    return std::ranges::all_of(entities_read(expression),
                               [&](EntityId read) { return read == id; });
  };
  const lens::Entity& entity = context.entity(path.back().to);
  std::vector<lens::MemberId> members = entity.key;
  if (const auto shown = group.member ? group.member : entity.display) members.push_back(*shown);
  return group.entity && std::ranges::all_of(members, [&](lens::MemberId id) {
           return is_own(entity.members[id].sql, path.back().to);
         });
}

// find_cut has made sure that each key is one.
const Field& field_at(const Block& block, std::size_t key) {
  return *block.keys[key].value.as<Field>();
}

bool suits_groups(Context& context, const Block& block, const Path& cut) {
  return std::ranges::all_of(block.indexes, [&](std::size_t key) {
    const Field& group = field_at(block, key);
    const Path path = path_to(context, block.origin, group);
    return passes_through(path, cut) ? reads_only_own_rows(context, path, group)
                                     : !distance(path).to_many;
  });
}

// Such a join needs more of each row than its foreign key.
bool has_moving_join(Context& context, const Block& block) {
  return std::ranges::any_of(block.indexes, [&](std::size_t key) {
    return std::ranges::any_of(
        path_to(context, block.origin, field_at(block, key)),
        [&](const Step& step) { return reads_measured_row(context.lens, step); });
  });
}

std::optional<Cut> find_cut(Context& context, const Block& block) {
  const lens::Entity& measured = context.entity(block.origin.entity);
  const auto is_plain = [](const Block::Figure& figure) {
    return can_be_recombined(*figure.measure) && !figure.measure->value;
  };
  const auto is_field = [&](std::size_t key) {
    return block.keys[key].value.as<Field>() != nullptr;
  };
  if (measured.magnitude == 0 || block.cells || !context.repeated.empty() ||
      !std::ranges::all_of(block.figures, is_plain) ||
      !std::ranges::all_of(block.indexes, is_field)) {
    return std::nullopt;
  }
  const std::vector<Path> needed = paths_of_rows(context, block);
  for (const std::size_t key : block.indexes) {
    Path path;
    for (const Step& step : path_to(context, block.origin, field_at(block, key))) {
      if (step.to_many) break;
      path.push_back(step);
      const auto goes_there = [&](const Path& other) { return passes_through(other, path); };
      if (std::ranges::any_of(needed, goes_there) ||
          !is_much_smaller(context.entity(step.to), measured))
        continue;
      if (has_moving_join(context, block)) return std::nullopt;
      if (suits_groups(context, block, path)) return cut_at(context, block, path);
    }
  }
  return std::nullopt;
}

// By the foreign key and the groups before the cut, as a WITH query that the scope starts from.
Result write_subtotals(Scope& scope, const Block& block, const Cut& cut) {
  Context& context = scope.context();
  Block early = block;
  early.put_off = cut.populations;
  std::erase_if(early.indexes, [&](std::size_t key) {
    return passes_through(path_to(context, block.origin, field_at(block, key)), cut.path);
  });
  for (auto field = cut.foreign_key.rbegin(); field != cut.foreign_key.rend(); ++field) {
    early.indexes.insert(early.indexes.begin(), early.keys.size());
    early.keys.push_back({{*field}});
  }
  Result subtotals = write_block(context, early);
  // The relationship's condition reads the key by its physical names.
  for (std::size_t i = 0; i < cut.foreign_key.size(); ++i) {
    subtotals.columns[i].output.name =
        context.entity(cut.holder).members[*cut.foreign_key[i].member].column;
  }
  scope.root().query = subtotals.nest(context, "subtotals");
  for (ResultColumn& column : subtotals.columns) {
    column.value.sql = quote_identifier(scope.root().alias) + "." + column.value.sql;
  }
  return subtotals;
}

bool has_one_for_each_parent(const Context& context, const Cut& cut) {
  const auto is_integer = [&](const Field& field) {
    return type_of(context.lens, field).type == Type::integer;
  };
  const lens::Entity& parent = context.entity(cut.path.back().to);
  return !parent.key_unproven && parent.key.size() == 1 &&
         is_integer({cut.path.back().to, parent.key.front()}) &&
         std::ranges::all_of(cut.foreign_key, is_integer);
}

// Whether each subtotal is a group already: one for each parent, with none for rows that lack one.
bool are_totals(Context& context, const Block& block, const Cut& cut) {
  if (block.needs_null_groups || !has_one_for_each_parent(context, cut)) return false;
  return std::ranges::any_of(block.indexes, [&](std::size_t key) {
    const Field& field = field_at(block, key);
    return block.keys[key].not_null && identifies_row(context.lens, field) &&
           path_to(context, block.origin, field) == cut.path;
  });
}

// A parent that looks up its own subtotal is there, and in its population, so it needs no join.
bool needs_only_foreign_key(Context& context, const Block& block, const Cut& cut) {
  if (!block.is_looked_up || !has_one_for_each_parent(context, cut)) return false;
  const lens::Join& join = context.lens.joins[cut.path.back().join];
  const lens::Entity& parent = context.entity(cut.path.back().to);
  const std::vector<std::string> key{parent.members[parent.key.front()].column};
  return (join.left == cut.holder ? join.right_columns : join.left_columns) == key &&
         std::ranges::all_of(block.indexes, [&](std::size_t index) {
           const Field& field = field_at(block, index);
           const Path path = path_to(context, block.origin, field);
           return !passes_through(path, cut.path) || (path == cut.path && !field.member);
         });
}

std::vector<std::string> population_conditions(Scope& scope, const Cut& cut) {
  std::vector<std::string> conditions;
  for (const Path& path : cut.populations) {
    const Path rest(path.begin() + std::ssize(cut.path) - 1, path.end());
    conditions.push_back(scope.cascade_condition(scope.root(), rest));
  }
  return conditions;
}

}  // namespace

std::optional<Result> write_from_subtotals(Context& context, const Block& block) {
  const std::optional<Cut> cut = find_cut(context, block);
  if (!cut) return std::nullopt;
  Scope whole(context, block.origin.entity);
  Result result{.columns =
                    key_columns(whole, {block.origin.entity, block.origin.time, &whole.root()},
                                block.keys, block.indexes)};
  tell_names_apart(context, block.keys, result.columns);

  // The columns keep their names, and are now read from the subtotals or from what they join.
  Scope scope(context, cut->holder);
  const Origin late{block.origin.entity, block.origin.time, &scope.root(), cut->path.size() - 1};
  const Result subtotals = write_subtotals(scope, block, *cut);
  auto early = subtotals.columns.begin() + static_cast<std::ptrdiff_t>(cut->foreign_key.size());
  const bool skips_join = needs_only_foreign_key(context, block, *cut);
  for (auto column = result.columns.begin(); column != result.columns.end();) {
    const Field& group = field_at(block, column->output.index);
    if (!passes_through(path_to(context, block.origin, group), cut->path)) {
      (column++)->value = (early++)->value;
    } else if (skips_join) {
      column->value.sql = column->is_key ? subtotals.columns.front().value.sql : "NULL::text";
      ++column;
    } else {
      for (const ResultColumn& joined : field_columns(scope, late, group))
        (column++)->value = joined.value;
    }
  }
  std::vector<std::string> identity;
  std::vector<Input> inputs;
  for (const ResultColumn& column : subtotals.columns) {
    if (column.is_group()) identity.push_back(column.value.sql);
    if (!column.is_group()) inputs.push_back({column.value.sql});
  }
  const bool are_final = skips_join || (are_totals(context, block, *cut) && !scope.multiplies());
  if (are_final && !skips_join) scope.require(scope.follow(scope.root(), cut->path.back()));
  result.select = skips_join ? scope.select() : scope.select(population_conditions(scope, *cut));
  if (scope.multiplies()) {
    keep_each_row_once(result, identity, block, inputs);
    result.nest(context, "grouped_subtotals");
  }
  if (!are_final) result.group_rows();
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const Block::Figure& figure = block.figures[i];
    result.columns.push_back(
        {{are_final ? inputs[i].value : recombined_sql(*figure.measure, inputs[i].value)},
         {figure.name, Output::Role::measure}});
  }
  return result;
}

}  // namespace dst::sql
