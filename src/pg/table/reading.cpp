#include "pg/table/reading.h"

#include <algorithm>
#include <map>
#include <string>

#include "base/lists.h"
#include "pg/edge/boundary.h"
#include "pg/edge/encoding.h"
#include "pg/inspect/inspect.h"
#include "pg/table/aggregates.h"
#include "query/check.h"
#include "query/fields.h"
#include "table/columns.h"

namespace dst::pg {
namespace {

std::vector<query::Value> find_columns(const lens::Lens& lens, Shape shape) {
  std::vector<query::Value> columns;
  for (const List* column : items<List>(shape[Shape::columns])) {
    columns.push_back(table::find_source(lens, source_of_column(column)));
  }
  return columns;
}

std::vector<query::Test> conditions_of(const Expressions& expressions, const table::Basis& basis,
                                       Shape shape) {
  const query::Test all = expressions.all(shape[Shape::conditions]);
  if (query::conjuncts({all}).empty()) return {};
  return {basis.as_joined(all)};
}

std::size_t preview_rows(Shape shape) {
  const std::vector<Const*> limits = items<Const>(shape[Shape::limits]);
  if (limits.front()->constisnull) server([] { refuse_rows(); });
  std::size_t rows = 0;
  for (const Const* limit : limits) {
    if (!limit->constisnull)
      rows += std::clamp<int64>(DatumGetInt64(limit->constvalue), 0, query::max_count);
  }
  return std::min(rows, query::max_count);
}

// A metric has no value for a row, so a preview shows none.
TableReading read_preview(const lens::Lens& lens, Shape shape,
                          const std::vector<query::Value>& columns) {
  const table::Basis basis = table::Basis::of_preview(lens, columns);
  const Expressions expressions(lens, columns, basis);
  TableReading reading;
  query::Query query{.rows = basis.entities().front(),
                     .where = conditions_of(expressions, basis, shape),
                     .limit = preview_rows(shape),
                     .is_sample = true};
  for (::Node* output : items<::Node>(shape[Shape::outputs])) {
    Filling& filling = reading.outputs.emplace_back();
    const auto* field = expressions.column<query::Field>(output);
    if (field != nullptr && basis.reaches(*field)) {
      filling.columns = {place_in(query.keys, {expressions.key(output)})};
    }
    reading.has_blanks |= filling.columns.empty() && !IsA(output, Const);
  }
  if (query.keys.empty()) query.keys = {table::constant_key()};
  reading.candidate.query = std::move(query);
  return reading;
}

// SQL's grouping(): a bit for each of the keys that the set lacks.
std::string missing_keys(const List* keys, const List* set) {
  int bits = 0;
  for (int i = 0; i < list_length(keys); ++i)
    bits = bits * 2 + (list_member_int(set, list_nth_int(keys, i)) ? 0 : 1);
  return std::to_string(bits);
}

void require_sums_to_hold(const lens::Lens& lens, Shape shape, const std::vector<Figure>& figures,
                          const std::map<int, Filling>& keys, const query::Query& query) {
  const List* summed = shape[Shape::summed];
  for (int i = 0; i < list_length(summed); i += 2) {
    const std::optional<query::Metric>& metric = figures[list_nth_int(summed, i)].metric;
    const auto key = keys.find(list_nth_int(summed, i + 1));
    if (!metric || key == keys.end() || key->second.columns.empty()) continue;
    table::require_additive(lens, *metric, query, key->second.columns.front());
  }
}

TableReading read_groups(const lens::Lens& lens, Shape shape, const List* set,
                         const std::vector<query::Value>& columns) {
  table::Basis basis(lens, columns);
  const Expressions expressions(lens, columns, basis);
  TableReading reading;
  query::Query query;
  std::map<int, Filling> keys;
  for (int i = 0; i < list_length(set); ++i) {
    ::Node* key = node_at(shape[Shape::keys], list_nth_int(set, i));
    keys[list_nth_int(set, i)] = IsA(key, Const)
                                     ? Filling{.otherwise = constant_text(key)}
                                     : Filling{{place_in(query.keys, {expressions.key(key)})}};
  }
  if (query.keys.empty() && (set != NIL || shape[Shape::if_rows] != NIL))
    query.keys = {table::constant_key()};

  basis.group_by(query.keys);
  query.where = conditions_of(expressions, basis, shape);

  const Aggregates aggregates(lens, expressions, basis, shape[Shape::outputs], query.where);
  std::vector<Figure> figures;
  for (::Node* output : items<::Node>(shape[Shape::outputs])) {
    const auto* call = DST_AS(Aggref, output);
    const Figure& figure =
        figures.emplace_back(call != nullptr ? aggregates.figure(call) : Figure());
    Filling& filling = reading.outputs.emplace_back(Filling{.takes_least = figure.takes_least});
    for (const query::Value& value : figure.values)
      filling.columns.push_back(query.keys.size() + place_in(query.figures, value));
    if (call != nullptr && (figure.or_zero || figure.values.empty())) filling.otherwise = "0";
    if (IsA(output, IntList))
      filling.otherwise = missing_keys(reinterpret_cast<List*>(output), set);
    if (const auto key = keys.find(leaf_index(output, Leaf::key)); key != keys.end())
      filling = key->second;
  }
  require_sums_to_hold(lens, shape, figures, keys, query);
  basis.complete(query);
  for (query::Value& value : arithmetic_in(shape[Shape::formulas], figures)) {
    if (!query::find_fault(lens, {.figures = {value}}))
      add_once(reading.candidate.worked_out, std::move(value));
  }
  reading.candidate.query = std::move(query);
  return reading;
}

}  // namespace

table::Source source_of_column(const List* column) {
  return {boolVal(linitial(column)), from_server(strVal(lsecond(column))), strVal(lthird(column))};
}

TableReading read_shape(const lens::Lens& lens, Shape shape, const List* set) {
  const std::vector<query::Value> columns = find_columns(lens, shape);
  return shape[Shape::limits] != NIL ? read_preview(lens, shape, columns)
                                     : read_groups(lens, shape, set, columns);
}

}  // namespace dst::pg
