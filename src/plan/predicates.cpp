#include "plan/predicates.h"

#include "base/quote.h"
#include "lens/render.h"
#include "plan/expressions.h"
#include "plan/query.h"

namespace dst::plan {
namespace {

using Kind = Filter::Kind;

std::string term_sql(Scope& scope, const Origin& origin, const Filter& filter) {
  const lens::Expression& predicate = *scope.context().lens.terms[filter.term].predicate;
  return bracket(render(predicate, [&](EntityId entity) {
    const Field field{.entity = entity, .via = filter.field.via};
    Node& node = scope.follow(*origin.node, path_to(scope.context(), origin, field));
    for (const std::string& column : columns_read(predicate, entity)) node.columns.insert(column);
    return quote_identifier(node.alias);
  }));
}

std::string period_sql(Scope& scope, const Origin& origin, const Filter& filter) {
  Context& context = scope.context();
  Field time = bind_time(context, origin, filter.field);
  add_once(context.statement.time_fields, Field{time.entity, time.member});
  time = filter.field;
  time.bucket = Bucket::none;
  return all_of(period_conditions(context.lens, field_value(scope, origin, time), filter.period));
}

std::vector<Value> keys_of_first_group(const std::vector<ResultColumn>& columns) {
  std::vector<Value> keys;
  for (const ResultColumn& column : columns) {
    if (column.is_key_of(0)) keys.push_back(column.value);
  }
  return keys;
}

// EXISTS rather than IN, so that its negation holds when either side has a NULL.
std::string among_sql(Scope& scope, const Origin& origin, const Filter& filter) {
  Context& context = scope.context();
  Result inner = write_rows(context, filter.inner.front());
  Select match{.from = {inner.nest_qualified(context, "chosen")}};
  const std::vector<Value> theirs = keys_of_first_group(inner.columns);
  const std::vector<Value> ours = keys_of_first_group(field_columns(scope, origin, filter.field));
  if (ours.size() != theirs.size()) cannot_express("it compares keys of different lengths");
  for (std::size_t i = 0; i < ours.size(); ++i) {
    match.where.push_back(compare_sql(context.lens, theirs[i], Comparison::equal, ours[i]));
  }
  return "EXISTS (" + match.text() + ")";
}

Value inner_figure(Context& context, const Plan& plan) {
  Result inner = write_rows(context, plan);
  inner.columns.resize(1);
  Value figure = inner.columns.front().value;
  figure.sql = "(" + inner.shown_select().text() + ")";
  return figure;
}

std::string comparison_sql(Scope& scope, const Origin& origin, const Filter& filter) {
  const lens::Lens& lens = scope.context().lens;
  const Value value = field_value(scope, origin, filter.field);
  if (filter.other) {
    return compare_sql(lens, value, filter.op, field_value(scope, origin, *filter.other));
  }
  if (!filter.inner.empty()) {
    return compare_sql(lens, value, filter.op, inner_figure(scope.context(), filter.inner.front()));
  }
  return compare_sql(lens, value, filter.op, filter.values.front());
}

}  // namespace

std::string predicate_sql(Scope& scope, const Origin& origin, const Filter& filter) {
  switch (filter.kind) {
    case Kind::term:
      return term_sql(scope, origin, filter);
    case Kind::period:
      return period_sql(scope, origin, filter);
    case Kind::among:
      return among_sql(scope, origin, filter);
    case Kind::compare:
      return comparison_sql(scope, origin, filter);
    case Kind::missing:
      return null_if_empty(field_value(scope, origin, filter.field)) + " IS NULL";
    case Kind::one_of:
      return one_of_sql(scope.context().lens, field_value(scope, origin, filter.field),
                        filter.values);
    default:
      return like_sql(field_value(scope, origin, filter.field), filter.kind, filter.values.front());
  }
}

}  // namespace dst::plan
