#include "pg/table/expressions.h"

#include <algorithm>
#include <array>
#include <map>
#include <string>

#include "base/error.h"
#include "base/parse.h"
#include "base/strings.h"
#include "pg/edge/boundary.h"
#include "pg/edge/datum.h"
#include "pg/inspect/inspect.h"
#include "pg/table/binding.h"
#include "pg/table/written.h"
#include "query/check.h"
#include "query/columns.h"
#include "query/days.h"
#include "query/expressions.h"
#include "query/fields.h"
#include "query/types.h"
#include "table/bounds.h"
#include "text/words.h"

extern "C" {
#include <access/transam.h>
#include <utils/array.h>
#include <utils/date.h>
#include <utils/fmgroids.h>
#include <utils/timestamp.h>
}

namespace dst::pg {
namespace {

using calendar::Grain;

// More would pass the Query's own limit, so they are Written as one.
constexpr int max_choices = 100;

bool is_call_of(const ::Node* node, std::initializer_list<Oid> functions) {
  const auto* call = DST_AS(FuncExpr, node);
  return call != nullptr && std::ranges::count(functions, call->funcid) > 0;
}

::Node* argument_of(const ::Node* call, int index) {
  const auto* operation = DST_AS(OpExpr, call);
  return node_at(
      operation != nullptr ? operation->args : reinterpret_cast<const FuncExpr*>(call)->args,
      index);
}

std::optional<Grain> unit_of(const ::Node* call, const std::map<std::string, Grain>& units) {
  const auto found = units.find(text::fold(constant_text(argument_of(call, 0)).value_or("")));
  return found == units.end() ? std::nullopt : std::optional(found->second);
}

// SQL sets an instant against a `timestamp` by the session's clock.
std::optional<table::Moment> moment_of(const Const* time) {
  const Oid type = time->consttype;
  if (time->constisnull || (type != DATEOID && type != TIMESTAMPOID && type != TIMESTAMPTZOID))
    return std::nullopt;
  const Timestamp local = server([&] {
    if (type == TIMESTAMPOID) return DatumGetTimestamp(time->constvalue);
    return DatumGetTimestamp(OidFunctionCall1(
        type == DATEOID ? F_TIMESTAMP_DATE : F_TIMESTAMP_TIMESTAMPTZ, time->constvalue));
  });
  if (local < MIN_TIMESTAMP || local > END_TIMESTAMP / 2) return std::nullopt;
  return table::Moment(calendar::make_date(2000, 1, 1).value()) + std::chrono::microseconds(local);
}

std::vector<Const*> elements_of(const Const* list) {
  return items<Const>(server([&] {
    const ArrayType* array = DatumGetArrayTypeP(list->constvalue);
    int16 length = 0;
    bool by_value = false;
    get_typlenbyval(ARR_ELEMTYPE(array), &length, &by_value);
    ArrayIterator next = array_create_iterator(const_cast<ArrayType*>(array), 0, nullptr);
    List* elements = NIL;
    Datum value = 0;
    for (bool is_null = false; list_length(elements) <= static_cast<int>(query::max_values) &&
                               array_iterate(next, &value, &is_null);) {
      if (!is_null)
        elements = lappend(elements, makeConst(ARR_ELEMTYPE(array), -1, InvalidOid, length, value,
                                               false, by_value));
    }
    return elements;
  }));
}

// Of `time + interval` or `time - interval`, in whole days.
std::optional<int> days_added(const ::Node* node) {
  const auto* sum = DST_AS(OpExpr, node);
  if (sum == nullptr ||
      (sum->opfuncid != F_TIMESTAMP_PL_INTERVAL && sum->opfuncid != F_TIMESTAMP_MI_INTERVAL &&
       sum->opfuncid != F_DATE_PL_INTERVAL))
    return std::nullopt;
  const auto* constant = DST_AS(Const, lsecond(sum->args));
  const Interval* span = constant != nullptr && !constant->constisnull
                             ? DatumGetIntervalP(constant->constvalue)
                             : nullptr;
  if (span == nullptr || span->month != 0 || span->time != 0) return std::nullopt;
  return sum->opfuncid == F_TIMESTAMP_MI_INTERVAL ? -span->day : span->day;
}

bool is_exact_equality(Oid collation) {
  return !OidIsValid(collation) || server([&] { return get_collation_isdeterministic(collation); });
}

std::string name_of_operator(Oid op) {
  return op < FirstGenbkiObjectId ? server([&] { return get_opname(op); }) : "";
}

}  // namespace

Cell constant_text(const ::Node* node) {
  const auto* constant = DST_AS(Const, node);
  if (constant == nullptr || constant->constisnull) return std::nullopt;
  return Printer(constant->consttype)(constant->constvalue);
}

std::string sign_of(const ::Node* node) {
  const auto* operation = DST_AS(OpExpr, node);
  return operation != nullptr && list_length(operation->args) == 2
             ? name_of_operator(operation->opno)
             : "";
}

query::Value Expressions::written(::Node* expression) const {
  return {write_expression(lens_, columns_, expression)};
}

// A column whose values the table shows just as they are stored.
const query::Field* Expressions::plain_field(const ::Node* node) const {
  const auto* field = column<query::Field>(node);
  const Type type = field != nullptr ? query::type_of(lens_, *field).type : Type::other;
  if (type != Type::text) return type == Type::boolean || is_numeric(type) ? field : nullptr;
  // A type such as citext has an equality of its own, and the table's column is plain text.
  const lens::Member& member = lens_.member({field->entity.value(), field->member.value()});
  const std::string stored = query::column_type(lens_.entities[*field->entity], member.column);
  return member.is_enum || stored.empty() || stored == "text" || stored.starts_with("character")
             ? field
             : nullptr;
}

// A time column under casts and date_trunc. The session's zone cancels out of its days.
std::optional<query::Field> Expressions::bucket(const ::Node* node) const {
  if (const auto* field = column<query::Field>(node)) {
    if (!is_time(query::type_of(lens_, *field).type)) return std::nullopt;
    return query::Field{field->entity, field->member, basis_.resolution(*field)};
  }
  if (is_call_of(node, {F_TIMESTAMP_DATE, F_TIMESTAMPTZ_DATE, F_TIMESTAMP_TIMESTAMPTZ,
                        F_TIMESTAMPTZ_TIMESTAMP}))
    return bucket(argument_of(node, 0));
  const bool is_date = is_call_of(node, {F_DATE_TIMESTAMP, F_DATE_TIMESTAMPTZ});
  if (!is_date && !is_call_of(node, {F_DATE_TRUNC_TEXT_TIMESTAMP, F_DATE_TRUNC_TEXT_TIMESTAMPTZ}))
    return std::nullopt;
  static const std::map<std::string, Grain> units{
      {"second", Grain::second},   {"minute", Grain::minute}, {"hour", Grain::hour},
      {"day", Grain::day},         {"week", Grain::week},     {"month", Grain::month},
      {"quarter", Grain::quarter}, {"year", Grain::year}};
  std::optional<query::Field> time = bucket(argument_of(node, is_date ? 0 : 1));
  std::optional<Grain> grain = is_date ? Grain::day : unit_of(node, units);
  // Where the session's clocks go forward, two hours of the lens's are one instant.
  if (grain < Grain::day && is_call_of(node, {F_DATE_TRUNC_TEXT_TIMESTAMPTZ})) return std::nullopt;
  if (time && grain) grain = table::cut_twice(time->grain, *grain);
  if (!time || !grain) return std::nullopt;
  time->grain = *grain;
  return time;
}

std::optional<query::Field> Expressions::date_part(const ::Node* node) const {
  if (is_call_of(node, {F_INT4_NUMERIC, F_INT4_FLOAT8, F_INT8_NUMERIC, F_INT8_FLOAT8,
                        F_TRUNC_NUMERIC, F_TRUNC_FLOAT8, F_FLOAT8_NUMERIC}))
    return date_part(argument_of(node, 0));
  if (!is_call_of(node, {F_EXTRACT_TEXT_DATE, F_EXTRACT_TEXT_TIMESTAMP, F_EXTRACT_TEXT_TIMESTAMPTZ,
                         F_DATE_PART_TEXT_TIMESTAMP, F_DATE_PART_TEXT_TIMESTAMPTZ}))
    return std::nullopt;
  static const std::map<std::string, Grain> parts{
      {"year", Grain::year_number},    {"quarter", Grain::quarter_of_year},
      {"month", Grain::month_of_year}, {"day", Grain::day_of_month},
      {"doy", Grain::day_of_year},     {"isodow", Grain::day_of_week}};
  std::optional<query::Field> time = bucket(argument_of(node, 1));
  const std::optional<Grain> part = unit_of(node, parts);
  if (!time || !part || time->grain > std::max(Grain::day, basis_.resolution(*time)))
    return std::nullopt;
  time->grain = *part;
  return time;
}

// date_trunc('week', time + n days) - n days, where that gives the lens's own weeks.
std::optional<query::Field> Expressions::own_week(const ::Node* node) const {
  if (is_call_of(node, {F_DATE_TIMESTAMP})) return own_week(argument_of(node, 0));
  const int lead = (8 - lens_.calendar.week_starts) % 7;
  if (days_added(node) != -lead) return std::nullopt;
  const ::Node* week = argument_of(node, 0);
  if (!is_call_of(week, {F_DATE_TRUNC_TEXT_TIMESTAMP}) || !unit_of(week, {{"week", Grain::week}}) ||
      days_added(argument_of(week, 1)) != lead)
    return std::nullopt;
  const std::optional<query::Field> time = bucket(argument_of(argument_of(week, 1), 0));
  if (!time || time->grain > Grain::day) return std::nullopt;
  return query::Field{time->entity, time->member, Grain::week};
}

query::Value Expressions::key(::Node* expression) const {
  if (const query::Field* field = plain_field(expression)) return {*field};
  if (const auto part = date_part(expression)) return {*part};
  if (const auto week = own_week(expression)) return {*week};
  const std::optional<query::Field> time = bucket(expression);
  const bool is_native = time && time->grain != Grain::none &&
                         (time->grain != Grain::week || lens_.calendar.week_starts == 1);
  return is_native ? query::Value{*time} : written(expression);
}

query::Test Expressions::holds(::Node* condition) const {
  query::Value test = written(condition);
  for (const query::Field& field : fields_read(test)) {
    if (!basis_.is_far(field)) continue;
    List* linked = NIL;
    for (int i = 0; i < std::ssize(columns_); ++i) {
      const auto* other = columns_[i].as<query::Field>();
      if (other != nullptr && other->entity == field.entity)
        linked = server([&] { return lappend_int(linked, i); });
    }
    if (!server([&] { return may_hold_with_nulls(condition, linked); })) continue;
    table::refuse("a row can have several values of " + in_quotes(query::name_of(lens_, {field})) +
                      " or none, so it is not clear which rows a test for NULL takes",
                  "Name the values to keep, or group by that column too.");
  }
  return {query::Compare{std::move(test), query::Comparison::equal, {query::Constant{"true"}}}};
}

// Where the limit lies inside a day, `whole` says the rest. With no `whole` there is then no test.
std::optional<query::Test> Expressions::period(const ::Node* time, query::Comparison op,
                                               const Const* limit, ::Node* whole) const {
  std::optional<query::Field> field = bucket(time);
  std::optional<table::Moment> moment = moment_of(limit);
  if (const auto part = date_part(time); part && part->grain == Grain::year_number) {
    const auto year = parse_number<int>(constant_text(as_node(limit)).value_or(""));
    field = query::Field{part->entity, part->member, Grain::year};
    moment = year ? calendar::make_date(*year, 1, 1) : std::nullopt;
  }
  if (!field || !moment || is_sub_day(field->grain)) return std::nullopt;
  const std::optional<table::Bound> bound = table::bound_of(field->grain, op, *moment);
  if (!bound || (!bound->is_exact && whole == nullptr)) return std::nullopt;
  std::vector<query::Test> tests{{query::During{{field->entity, field->member}, bound->days}}};
  if (!bound->is_exact) tests.push_back(holds(whole));
  return table::all_together(tests);
}

std::optional<query::Test> Expressions::compared(::Node* condition) const {
  constexpr std::array signs = {"=", "<", "<=", ">", ">="};
  const auto* sign = std::ranges::find(signs, sign_of(condition));
  if (sign == signs.end()) return std::nullopt;
  const auto* operation = reinterpret_cast<const OpExpr*>(condition);
  const bool is_flipped = IsA(linitial(operation->args), Const);
  const ::Node* subject = node_at(operation->args, is_flipped ? 1 : 0);
  const auto* constant = DST_AS(Const, list_nth(operation->args, is_flipped ? 0 : 1));
  if (constant == nullptr) return std::nullopt;
  const auto op = static_cast<query::Comparison>(sign - signs.begin());
  const query::Field* field = plain_field(subject);
  if (field == nullptr)
    return period(subject, is_flipped ? query::flipped(op) : op, constant, condition);
  const Cell text = constant_text(as_node(constant));
  if (op != query::Comparison::equal || !text ||
      !query::fits(query::type_of(lens_, *field).type, *text) ||
      !is_exact_equality(operation->inputcollid))
    return std::nullopt;
  return {{query::OneOf{*field, {*text}}}};
}

std::optional<query::Test> Expressions::listed(const ScalarArrayOpExpr* among) const {
  const auto* list = DST_AS(Const, lsecond(among->args));
  if (!among->useOr || list == nullptr || list->constisnull ||
      name_of_operator(among->opno) != "=" || !is_exact_equality(among->inputcollid))
    return std::nullopt;
  const std::vector<Const*> values = elements_of(list);
  const ::Node* subject = node_at(among->args, 0);
  if (const query::Field* field = plain_field(subject); field != nullptr && !values.empty()) {
    query::OneOf test{*field};
    for (const Const* value : values) test.values.push_back(constant_text(as_node(value)).value());
    const auto fits = [&](const std::string& text) {
      return query::fits(query::type_of(lens_, *field).type, text);
    };
    if (values.size() > query::max_values || !std::ranges::all_of(test.values, fits))
      return std::nullopt;
    return {{std::move(test)}};
  }
  if (values.size() > max_choices) return std::nullopt;
  query::Any periods;
  for (const Const* value : values) {
    std::optional<query::Test> one = period(subject, query::Comparison::equal, value, nullptr);
    if (!one) return std::nullopt;
    if (one->as<query::During>()) periods.tests.push_back(std::move(*one));
  }
  return {{std::move(periods)}};
}

query::Test Expressions::all(const List* conditions) const {
  std::vector<query::Test> tests;
  for (::Node* condition : items<::Node>(conditions)) tests.push_back(test(condition));
  return table::all_together(tests);
}

// A negation stays Written: the Query's own keeps NULL, and across a link it means "no linked row".
query::Test Expressions::test(::Node* condition) const {
  check_interrupts();
  if (IsA(condition, Const))
    return constant_text(condition) == "true" ? query::Test{} : query::Test{query::Any{}};
  if (const query::Field* flag = plain_field(condition)) return {query::OneOf{*flag, {"true"}}};
  const auto* logic = DST_AS(BoolExpr, condition);
  if (logic != nullptr && logic->boolop != NOT_EXPR && list_length(logic->args) <= max_choices) {
    if (logic->boolop == AND_EXPR) return all(logic->args);
    query::Any any;
    for (::Node* choice : items<::Node>(logic->args)) any.tests.push_back(test(choice));
    return {std::move(any)};
  }
  const auto* among = DST_AS(ScalarArrayOpExpr, condition);
  std::optional<query::Test> native = among != nullptr ? listed(among) : compared(condition);
  return native ? std::move(*native) : holds(condition);
}

}  // namespace dst::pg
