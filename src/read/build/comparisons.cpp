#include "read/build/comparisons.h"

#include <algorithm>
#include <cstdlib>

#include "base/strings.h"
#include "query/fields.h"
#include "query/types.h"
#include "read/build/figures.h"
#include "read/build/finish.h"
#include "read/build/rankings.h"
#include "read/build/values.h"
#include "read/meaning/links.h"
#include "read/meaning/scopes.h"

namespace dst::read {
namespace {

using Kind = Bound::Kind;
using List = std::vector<Shared>;
using query::Function;

Value or_zero(const Value& figure) {
  return {query::Arithmetic{query::Arithmetic::Operator::otherwise, figure,
                            Value{query::Constant{"0"}}}};
}

Value overall(Value figure) { return {query::Per{{}, std::move(figure)}}; }

bool is_upward(Comparison op) { return op == Comparison::greater || op == Comparison::at_least; }

// "the average", "the average client"
std::optional<Value> average_of(Build& build, const List& said, const Operand& operand) {
  const auto* of = said[1].as<Ask>();
  const auto* rows = said[2].as<Rows>();
  if (operand.figure == nullptr) {
    const auto* field = operand.value.as<Field>();
    if (field == nullptr || !field->member ||
        (rows != nullptr && rows->field.entity != field->entity) || of != nullptr)
      return std::nullopt;
    return overall({query::Aggregate{Function::average, *field->entity,
                                     Value{Field{field->entity, field->member}}}});
  }
  if (of != nullptr &&
      (of->figures[0].value != operand.figure->value || !is_empty(of->figures[0].scope)))
    return std::nullopt;
  if (build.subject.kind == Subject::Kind::groups) return Value{query::Across{.of = operand.value}};
  const std::optional<Field> key = key_of(build.subject);
  const std::optional<Value> figure = value_of(build, *operand.figure);
  if (!key || !figure || (rows != nullptr && rows->field != key)) return std::nullopt;
  // An average is held against that of all rows, and a total against the mean of the totals.
  const auto* aggregate = operand.figure->value.as<query::Aggregate>();
  if (aggregate != nullptr && aggregate->function == Function::average && rows == nullptr)
    return overall(*figure);
  return overall(summary_of(build, Function::average, *figure, {*key}));
}

// "than Ann", "than every parcel from Y"
std::optional<Value> those_of_others(Build& build, const List& said, Comparison op,
                                     const Operand& operand) {
  const Label how = *said[0].as<Label>();
  const std::vector<Rows> closed = without_ranking(build, *said[1].as<Rows>());
  if (closed.size() != 1 || !closed[0].field.entity || closed[0].field.member ||
      is_empty(closed[0].scope))
    return std::nullopt;
  const Rows& rows = closed[0];
  const bool is_one = std::ranges::any_of(rows.scope.tests, [&](const Test& test) {
    const auto* values = test.as<query::OneOf>();
    const Field key = key_of(build.subject).value_or(Field{});
    return test.as<query::Among>() != nullptr ||
           (values != nullptr && values->values.size() == 1 &&
            (values->field == key || (values->field.entity == key.entity &&
                                      (is_display(build, values->field) ||
                                       query::identifies_row(build.lens, values->field)))));
  });
  if ((how == "one" && !is_one && rows.plural) || (rows.by_value && !is_one)) return std::nullopt;
  Figure theirs;
  if (operand.figure != nullptr) {
    if (!is_one || said[2].held) return std::nullopt;
    theirs = *operand.figure;
  } else {
    const Field* field = said[2].held ? &said[2].as<Rows>()->field : operand.value.as<Field>();
    if (field == nullptr || !field->member || (op == Comparison::equal && !is_one))
      return std::nullopt;
    const Function end = is_upward(op) == (how != "some") ? Function::maximum : Function::minimum;
    theirs = {{query::Aggregate{end, *field->entity, Value{Field{field->entity, field->member}}}},
              *field->entity};
  }
  const auto ways = carried(build, rows.scope, rows.field, theirs.entity);
  if (ways.size() != 1 || !merge(build, theirs.scope, ways[0].meaning)) return std::nullopt;
  const std::optional<Value> value = value_of(build, theirs);
  return value ? std::optional(overall(*value)) : std::nullopt;
}

// "more late parcels than lost parcels": both are the subject's, as neither names another.
bool is_its_other_part(const Build& build, const Figure& other, const Figure& own) {
  const Test said = query::all_of(other.scope.tests);
  const Field key = key_of(build.subject).value_or(Field{});
  const auto names_another = [&](const Field& field) {
    return field.entity == key.entity && (!key.member || field.member == key.member);
  };
  return !is_empty(own.scope) && !is_empty(other.scope) &&
         std::ranges::none_of(query::fields_read(said), names_another);
}

std::optional<Value> standard_of(Build& build, const Bound& bound, const Operand& operand) {
  const Shared& standard = bound.standard;
  if (const auto* exact = standard.as<Exact>()) return exact->value;
  if (const auto* text = standard.as<Label>()) return Value{query::Constant{std::string(*text)}};
  if (const auto* amount = standard.as<Amount>()) {
    const bool is_placeholder = operand.value.as<query::Constant>() != nullptr;
    if (!is_placeholder && !is_numeric(query::type_of(build.lens, operand.value).type))
      return std::nullopt;
    const std::optional<std::string> number = number_for(build, operand.value, *amount);
    return number ? std::optional(Value{query::Constant{*number}}) : std::nullopt;
  }
  if (const auto* column = standard.as<Rows>()) {
    const bool is_other =
        column->field.member && is_empty(column->scope) && Value{column->field} != operand.value;
    return is_other ? std::optional(Value{column->field}) : std::nullopt;
  }
  if (const auto* said = standard.as<List>()) {
    return *said->front().as<Label>() == "average"
               ? average_of(build, *said, operand)
               : those_of_others(build, *said, bound.op, operand);
  }
  const auto* ask = standard.as<Ask>();
  if (ask == nullptr || ask->figures.size() != 1) return std::nullopt;
  const Figure& other = ask->figures[0];
  std::optional<Value> value = value_of(build, other);
  if (!value || build.subject.kind == Subject::Kind::groups) return value;
  const bool is_of_all = operand.figure == nullptr || other.value.as<query::Summary>() != nullptr ||
                         (other.value == operand.figure->value && bound.names != "its own" &&
                          !is_its_other_part(build, other, *operand.figure));
  if (is_of_all) return other.is_guessed ? std::nullopt : std::optional(overall(*value));
  // A side with no rows is 0.
  const bool is_sum =
      query::adds_up(build.lens, other.value) && !query::is_count(build.lens, other.value);
  return Value{query::Per{{key_of(build.subject).value()}, is_sum ? or_zero(*value) : *value}};
}

bool zero_passes(Comparison op, const Value& standard) {
  const auto* constant = standard.as<query::Constant>();
  if (constant == nullptr) return true;
  const double limit = std::strtod(constant->text.c_str(), nullptr);
  return op == Comparison::equal     ? limit == 0
         : op == Comparison::less    ? 0 < limit
         : op == Comparison::at_most ? 0 <= limit
         : op == Comparison::greater ? 0 > limit
                                     : 0 >= limit;
}

std::optional<Test> compare_test(Build& build, const Bound& bound, const Operand& operand) {
  std::optional<Value> standard = standard_of(build, bound, operand);
  if (!standard) return std::nullopt;
  const auto* field = operand.value.as<Field>();
  const auto* constant = standard->as<query::Constant>();
  if (field != nullptr && constant != nullptr && bound.op == Comparison::equal &&
      bound.standard.as<Amount>() && build.subject.kind != Subject::Kind::groups)
    return Test{query::OneOf{*field, {constant->text}}};
  Value left = operand.value;
  if (operand.figure != nullptr && build.subject.kind != Subject::Kind::groups) {
    const bool is_sum = query::adds_up(build.lens, operand.figure->value) &&
                        !query::is_count(build.lens, operand.figure->value) &&
                        !operand.figure->movement;
    const bool counts_none =
        constant != nullptr ? zero_passes(bound.op, *standard) : bound.op != Comparison::greater;
    left = {
        query::Per{{key_of(build.subject).value()}, is_sum && counts_none ? or_zero(left) : left}};
  }
  return Test{query::Compare{std::move(left), bound.op, std::move(*standard)}};
}

// Pasted text brings no-break spaces, alone or beside plain ones, where one space was meant.
std::string with_plain_spaces(std::string text) {
  constexpr std::string_view no_break = "\u00a0";
  for (std::size_t at = text.find(no_break); at != std::string::npos; at = text.find(no_break)) {
    const std::size_t begin = at == 0 ? 0 : text.find_last_not_of(' ', at - 1) + 1;
    const std::size_t end =
        std::min(text.find_first_not_of(' ', at + no_break.size()), text.size());
    text.replace(begin, end - begin, " ");
  }
  return text;
}

std::optional<Test> field_test(Build& build, const Bound& bound, const Field& field) {
  const Type type = query::type_of(build.lens, field).type;
  if (bound.kind == Kind::matches) {
    const Span& said = *bound.standard.as<Literals>()->spans[0];
    using enum query::Matches::Part;
    if (type != Type::text) return std::nullopt;
    return Test{query::Matches{field,
                               bound.names == "starts" ? starts_with
                               : bound.names == "ends" ? ends_with
                                                       : contains,
                               with_plain_spaces(said.marks + said.typed)}};
  }
  if (bound.kind == Kind::during) {
    Days days = *bound.standard.as<Days>();
    if (field.grain != Grain::none || !(is_time(type) || is_years(build, field)))
      return std::nullopt;
    days.time = field;
    days.is_exact = true;
    Tests tests;
    if (!add_days(build, days, {field.entity.value_or(build.subject.entity.value_or(0))}, tests))
      return std::nullopt;
    return query::all_of(std::move(tests));
  }
  if (bound.kind == Kind::same) {
    const std::vector<Rows> closed = without_ranking(build, *bound.standard.as<Rows>());
    if (closed.size() != 1 || closed[0].field != Field{build.subject.entity} ||
        is_empty(closed[0].scope))
      return std::nullopt;
    const std::optional<Tests> tests = settled(build, closed[0].scope, {*build.subject.entity});
    if (!tests) return std::nullopt;
    build.assume(Default::itself_included);
    return Test{query::Among{
        field,
        query::complete(build.lens,
                        {{.rows = build.subject.entity, .keys = {{{field}}}, .where = *tests}},
                        query::Standing::inner)}};
  }
  if (const auto* text = bound.standard.as<Label>())
    return type == Type::boolean ? std::optional(Test{query::OneOf{field, {std::string(*text)}}})
                                 : std::nullopt;
  std::optional<Test> test;
  const Literals& values = *bound.standard.as<Literals>();
  give_values_test(build, field, values, bound.names == "held",
                   [&](const Scope& scope, const Field&, int strain) {
                     if (test || values.joined > Joined::by_and) return;
                     test = as_test(build, scope);
                     build.extra_strain += strain;
                   });
  return test;
}

}  // namespace

std::optional<Test> bound_test(Build& build, const Bound& bound, const Operand& operand) {
  if (bound.kind == Kind::compare) return compare_test(build, bound, operand);
  if (bound.kind == Kind::missing &&
      (operand.figure == nullptr || build.subject.kind == Subject::Kind::groups))
    return Test{query::Missing{operand.value}};
  if (bound.kind < Kind::all) {
    const auto* field = operand.value.as<Field>();
    return field != nullptr ? field_test(build, bound, *field) : std::nullopt;
  }
  Tests parts;
  for (const Bound& part : bound.parts) {
    std::optional<Test> test = bound_test(build, part, operand);
    if (!test) return std::nullopt;
    parts.push_back(std::move(*test));
  }
  if (bound.kind == Kind::denial) return Test{query::Not{std::move(parts[0])}};
  return bound.kind == Kind::all ? query::all_of(std::move(parts)) : any_of(parts);
}

}  // namespace dst::read
