#include "sql/table/table.h"

#include <algorithm>

#include "base/error.h"
#include "query/days.h"
#include "query/pinned.h"
#include "query/recorded_grains.h"
#include "query/terms.h"
#include "sql/arithmetic.h"
#include "sql/figures/formulas.h"
#include "sql/figures/sources.h"
#include "sql/notes.h"
#include "sql/rows/inner.h"
#include "sql/table/list.h"
#include "sql/table/order.h"
#include "text/words.h"

namespace dst::sql {
namespace {

std::string level_note(const lens::Lens& lens, const Measure& measure) {
  const std::string figure = the_figure_for(lens, measure) + " is that of ";
  if (measure.snapshot != nullptr) {
    return figure + (measure.snapshot->takes_first ? "the first" : "the last") +
           " rows in each period, not a sum.";
  }
  if (measure.any_in_window)
    return figure + "any snapshot in a period, or of the last if none is asked.";
  if (measure.level == Measure::Level::snapshot) {
    return figure + "the last snapshot in each period, not a sum.";
  }
  return figure + "the end of each period, or of today if that is earlier.";
}

void add_notes(Context& context, const Query& query, const Measures& measures) {
  std::vector<std::string>& notes = context.statement.notes;
  for (const Measure& measure : measures.all()) {
    if (measure.level != Measure::Level::none) add_once(notes, level_note(context.lens, measure));
    for (const std::size_t key : keys_in_force(query, measure)) {
      const auto* field = query.keys[key].value.as<Field>();
      if (field == nullptr || !field->entity ||
          !distance(path_to(context, {measure.entity}, *field)).to_many) {
        continue;
      }
      add_once(notes, "Each " + text::singular(context.name_of(measure.entity)) +
                          " counts once in every group that it belongs to, so groups can overlap.");
    }
  }
}

// A test of one entity's rows says nothing of another's that only share a parent with them.
void require_tests_to_apply(Context& context, const Query& query, const Measures& measures) {
  for (const Field& field : fields_read(Test{All{query.where}})) {
    if (!field.entity || !field.via.empty()) continue;
    std::optional<EntityId> near;
    std::optional<EntityId> beside;
    for (const Measure& measure : measures.all()) {
      (distance(path_to(context, {measure.entity}, field)).turns > 0 ? beside : near) =
          measure.entity;
    }
    if (!near || !beside) continue;
    cannot_express("a condition on " + spoken(name_of(context.lens, {field})) +
                   " chooses rows of " + context.name_of(*near) + ", but not of " +
                   context.name_of(*beside) + "; ask for each figure with its own conditions");
  }
}

void drop_null_groups(Context& context, const Query& query, Result& result) {
  for (std::size_t key = 0; key < query.keys.size(); ++key) {
    if (!query.keys[key].not_null) continue;
    result.settle_windows(context);
    result.keep_not_null(*std::ranges::find_if(
        result.columns, [&](const ResultColumn& column) { return column.is_key_of(key); }));
  }
}

// In place of the measures' columns, one for each of the Query's group values.
void work_out_figures(Context& context, const Query& query, const Measures& measures,
                      Result& result) {
  const std::vector<Formula>& formulas = measures.formulas();
  const bool any_across = std::ranges::any_of(formulas, has_across);
  if (any_across) result.settle_windows(context);
  const std::vector<Output> outputs = figure_outputs(context.lens, query);
  const std::vector<const Value*> values = group_values(query);
  const std::size_t first_measure = std::ranges::count_if(result.columns, &ResultColumn::is_group);
  std::vector<ResultColumn> figures;
  for (std::size_t i = 0; i < formulas.size(); ++i) {
    const Formula& formula = formulas[i];
    const bool shown = i < outputs.size();
    figures.push_back(
        {.value = formula_value(
             context.lens, query, measures, formula, result,
             query.fill == Fill::members || (query.fill == Fill::buckets && context.depth > 0)),
         .output = shown ? outputs[i]
                         : Output{name_of(context.lens, *values[i]), Output::Role::measure, i},
         .shown = shown,
         .never_null = formula.kind == Formula::Kind::measure &&
                       result.columns[first_measure + formula.index].never_null});
  }
  const std::vector<ResultColumn> rest = result.take_figures();
  if (rest.back().output.role == Output::Role::stale) figures.push_back(rest.back());
  result.columns.insert(result.columns.end(), figures.begin(), figures.end());
  result.windowed |= any_across;
}

std::string having_sql(const Context& context, const Query& query, const Result& result,
                       const Test& test) {
  check_interrupts();
  const auto operand_of = [&](const Value& value) {
    Operand operand = result.columns[columns_of(query, result, value).front()].value;
    operand.spellings = context.spellings_of(operand.member);
    return operand;
  };
  if (const auto* compare = test.as<Compare>())
    return comparison_sql(context.lens, *compare, operand_of);
  if (const auto* missing = test.as<Missing>()) {
    return missing->value.as<Constant>() ? "false"
                                         : null_if_empty(operand_of(missing->value)) + " IS NULL";
  }
  if (const auto* negation = test.as<Not>()) {
    return bracket(having_sql(context, query, result, *negation->test)) + " IS NOT TRUE";
  }
  const auto* all = test.as<All>();
  std::vector<std::string> parts;
  for (const Test& part : all != nullptr ? all->tests : test.as<Any>()->tests) {
    parts.push_back(having_sql(context, query, result, part));
  }
  return all != nullptr ? all_of(parts) : any_of(parts);
}

Result write_groups(Context& context, const Query& query) {
  const Measures measures(context.lens, query);
  require_pinned(context.lens, query, measures);
  Result result = Sources(context, query, measures).combine();
  require_tests_to_apply(context, query, measures);
  add_notes(context, query, measures);
  drop_null_groups(context, query, result);
  work_out_figures(context, query, measures, result);
  if (!query.having.empty()) result.settle_windows(context);
  for (const Test& test : query.having) {
    add_once(result.aggregated ? result.select.having : result.select.where,
             having_sql(context, query, result, test));
  }
  return result;
}

Result write_query(Context& context, const Query& asked, bool sorted) {
  check_interrupts();
  const Query query = with_terms_in_period(context.lens, asked, context.statement.notes);
  require_recorded_grains(context.lens, query, context.today);
  Result result = query.rows ? write_list(context, query) : write_groups(context, query);
  if (query.rows) drop_null_groups(context, query, result);
  if (query.top) keep_first(context, query, result);
  if (!query.is_sample && (sorted || query.limit)) sort_rows(context, query, result);
  if (query.limit) result.select.limit = "LIMIT " + std::to_string(*query.limit);
  return result;
}

}  // namespace

Result write_rows(Context& context, const Query& asked) {
  ++context.depth;
  Result rows = write_query(context, asked, false);
  --context.depth;
  return rows;
}

Result write_sorted_rows(Context& context, const Query& asked) {
  return write_query(context, asked, true);
}

}  // namespace dst::sql
