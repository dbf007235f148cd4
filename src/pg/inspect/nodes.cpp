#include <map>

#include "pg/edge/boundary.h"
#include "pg/edge/datum.h"
#include "pg/edge/encoding.h"
#include "pg/inspect/translator.h"

extern "C" {
#include <parser/parsetree.h>
#include <utils/array.h>
}

namespace dst::pg {
namespace {

using Kind = guard::Node::Kind;

template <class As>
const As* as(const ::Node* expression) {
  return reinterpret_cast<const As*>(expression);
}

std::string function_name(Oid function) {
  return from_server(server([&] { return get_func_name(function); }));
}

std::string operator_name(Oid id) {
  return server([&] { return get_opname(id); });
}

bool is_not_null(Oid table, AttrNumber number) {
  return server([&] {
    HeapTuple tuple = SearchSysCache2(ATTNUM, ObjectIdGetDatum(table), Int16GetDatum(number));
    if (!HeapTupleIsValid(tuple)) return false;
    const bool not_null = reinterpret_cast<Form_pg_attribute>(GETSTRUCT(tuple))->attnotnull;
    ReleaseSysCache(tuple);
    return not_null;
  });
}

guard::Node negate(guard::Node test) {
  guard::Node negation{Kind::negation, "", {}, Type::boolean};
  negation.args.push_back(std::move(test));
  return negation;
}

guard::Node apply_operator(std::string name, std::vector<guard::Node> args,
                           std::optional<std::size_t> offset) {
  static const std::map<std::string, std::string> opposites = {
      {"<>", "="}, {"!~~", "~~"}, {"!~~*", "~~*"}};
  static const std::map<std::string, std::string> mirrors = {
      {"=", "="}, {"<", ">"}, {"<=", ">="}, {">", "<"}, {">=", "<="}};
  if (opposites.contains(name)) {
    return negate(apply_operator(opposites.at(name), std::move(args), offset));
  }
  if (name == "~~" || name == "~~*") {
    name = name == "~~" ? "like" : "ilike";
  } else if (!mirrors.contains(name)) {
    return {Kind::call, name, std::move(args)};
  } else if (args.size() == 2 && args[0].kind == Kind::constant) {
    std::swap(args[0], args[1]);
    name = mirrors.at(name);
  }
  if (args.size() < 2) return {Kind::call, name, std::move(args)};
  return {.kind = Kind::compare,
          .name = name,
          .args = std::move(args),
          .type = Type::boolean,
          .offset = offset};
}

// nullif(btrim(x), '') and nullif(cardinality(x), 0) are NULL where x is NULL or empty.
bool tests_for_empty(const guard::Node& value) {
  if (value.kind != Kind::call || value.name != "nullif") return false;
  const guard::Node& call = value.args[0];
  const guard::Node& empty = value.args[1];
  return call.kind == Kind::call && empty.kind == Kind::constant &&
         ((call.name == "btrim" && empty.name.empty()) ||
          (call.name == "cardinality" && empty.name == "0"));
}

guard::Node null_test(guard::Node value, bool is_null, std::optional<std::size_t> offset) {
  guard::Node test{Kind::compare, "is null", {}, Type::boolean};
  test.args.push_back(std::move(tests_for_empty(value) ? value.args[0].args[0] : value));
  test.offset = offset;
  return is_null ? test : negate(std::move(test));
}

guard::Node boolean_test(BoolTestType test, guard::Node value, std::optional<std::size_t> offset) {
  if (test == IS_TRUE || test == IS_NOT_FALSE) return value;
  if (test == IS_FALSE || test == IS_NOT_TRUE) return negate(std::move(value));
  return null_test(std::move(value), test == IS_UNKNOWN, offset);
}

Kind logic_kind(BoolExprType operation) {
  if (operation == AND_EXPR) return Kind::all;
  return operation == OR_EXPR ? Kind::any : Kind::negation;
}

std::vector<guard::Node> array_elements(const Const* array) {
  const Oid type = server([&] { return get_base_element_type(array->consttype); });
  Datum* values = nullptr;
  bool* nulls = nullptr;
  int count = 0;
  server([&] {
    int16 length = 0;
    bool by_value = false;
    char alignment = 0;
    get_typlenbyvalalign(type, &length, &by_value, &alignment);
    deconstruct_array(DatumGetArrayTypeP(array->constvalue), type, length, by_value, alignment,
                      &values, &nulls, &count);
  });
  Printer print(type);
  std::vector<guard::Node> elements;
  for (int i = 0; i < count; ++i) {
    if (!nulls[i]) elements.push_back({Kind::constant, print(values[i]), {}, type_of(type)});
  }
  return elements;
}

// What a cast that only changes the type is applied to; null for any other expression.
const Expr* cast_argument(const ::Node* expression) {
  switch (nodeTag(expression)) {
    case T_RelabelType:
      return as<RelabelType>(expression)->arg;
    case T_CoerceViaIO:
      return as<CoerceViaIO>(expression)->arg;
    case T_CoerceToDomain:
      return as<CoerceToDomain>(expression)->arg;
    case T_ArrayCoerceExpr:
      return as<ArrayCoerceExpr>(expression)->arg;
    case T_CollateExpr:
      return as<CollateExpr>(expression)->arg;
    case T_NamedArgExpr:
      return as<NamedArgExpr>(expression)->arg;
    case T_TargetEntry:
      return as<TargetEntry>(expression)->expr;
    default:
      return nullptr;
  }
}

const ::Node* without_casts(const void* expression) {
  const auto* inner = static_cast<const ::Node*>(expression);
  while (const Expr* argument = cast_argument(inner)) {
    inner = reinterpret_cast<const ::Node*>(argument);
  }
  return inner;
}

}  // namespace

guard::Node Translator::node(const void* expression, const Level& level) {
  if (expression == nullptr) return {};
  spend(++depth_);
  const ::Node* inner = without_casts(expression);
  guard::Node result = dispatch(inner, level);
  if (result.type == Type::other) result.type = type_of(server([&] { return exprType(inner); }));
  --depth_;
  return result;
}

std::vector<guard::Node> Translator::nodes(const List* expressions, const Level& level) {
  std::vector<guard::Node> all;
  for (const ::Node* expression : items<::Node>(expressions)) {
    all.push_back(node(expression, level));
  }
  return all;
}

guard::Node Translator::dispatch(const ::Node* expression, const Level& level) {
  switch (nodeTag(expression)) {
    case T_Var:
      return column(as<Var>(expression), level);
    case T_Const:
      return constant(as<Const>(expression));
    case T_FuncExpr:
      return function(as<FuncExpr>(expression), level);
    case T_OpExpr:
    case T_DistinctExpr: {
      const auto* call = as<OpExpr>(expression);
      const std::string name = IsA(expression, OpExpr) ? operator_name(call->opno) : "<>";
      return apply_operator(name, nodes(call->args, level), offset(call->location));
    }
    case T_ScalarArrayOpExpr:
      return array_test(as<ScalarArrayOpExpr>(expression), level);
    case T_BoolExpr: {
      const auto* logic = as<BoolExpr>(expression);
      return {logic_kind(logic->boolop), "", nodes(logic->args, level)};
    }
    case T_NullTest: {
      const auto* test = as<NullTest>(expression);
      return null_test(node(test->arg, level), test->nulltesttype == IS_NULL,
                       offset(test->location));
    }
    case T_BooleanTest: {
      const auto* test = as<BooleanTest>(expression);
      return boolean_test(test->booltesttype, node(test->arg, level), offset(test->location));
    }
    case T_CaseExpr:
      return choice(as<CaseExpr>(expression), level);
    case T_CaseTestExpr:
      return level.case_subject == nullptr ? guard::Node{} : copy(*level.case_subject);
    case T_CoalesceExpr:
      return {Kind::call, "coalesce", nodes(as<CoalesceExpr>(expression)->args, level)};
    case T_NullIfExpr:
      return {Kind::call, "nullif", nodes(as<NullIfExpr>(expression)->args, level)};
    case T_MinMaxExpr: {
      const auto* call = as<MinMaxExpr>(expression);
      return {Kind::call, call->op == IS_LEAST ? "least" : "greatest", nodes(call->args, level)};
    }
    case T_Aggref:
      return aggregate(as<Aggref>(expression), level);
    case T_WindowFunc:
      return window(as<WindowFunc>(expression), level);
    case T_SubLink:
      return sublink(as<SubLink>(expression), level);
    case T_Param:
      return copy(select_.blocks[level.sublink].outputs.at(as<::Param>(expression)->paramid - 1));
    default:
      return unfamiliar(expression, level);
  }
}

guard::Node Translator::column(const Var* var, const Level& here) {
  const Level& level = here.up(var->varlevelsup);
  const RangeTblEntry* entry = rt_fetch(var->varno, level.query->rtable);
  const AttrNumber number = var->varattno;
  if (entry->rtekind == RTE_JOIN) {
    if (number == InvalidAttrNumber) return {Kind::call, "row", nodes(entry->joinaliasvars, level)};
    return node(list_nth(entry->joinaliasvars, number - 1), level);
  }
#if PG_VERSION_NUM >= 180000
  if (entry->rtekind == RTE_GROUP) return node(list_nth(entry->groupexprs, number - 1), level);
#endif
  const std::size_t origin = level.origins.at(var->varno - 1);
  if (entry->rtekind == RTE_RELATION) {
    if (number == InvalidAttrNumber) return {Kind::column, "*", {}, Type::other, origin};
    return {.kind = Kind::column,
            .name = from_server(server([&] { return get_attname(entry->relid, number, false); })),
            .index = origin,
            .not_null = is_not_null(entry->relid, number),
            .offset = offset(var->location)};
  }
  const std::vector<guard::Node>& outputs = select_.blocks[origin].outputs;
  // Past the end are the columns that SEARCH and CYCLE add.
  if (number > 0 && number <= std::ssize(outputs)) return copy(outputs[number - 1]);
  return copy({Kind::call, "row", outputs});
}

guard::Node Translator::constant(const Const* value) {
  if (value->constisnull) return {};
  return {.kind = Kind::constant,
          .name = Printer(value->consttype)(value->constvalue),
          .offset = offset(value->location)};
}

guard::Node Translator::function(const FuncExpr* call, const Level& level) {
  std::vector<guard::Node> args = nodes(call->args, level);
  if (call->funcformat == COERCE_EXPLICIT_CAST || call->funcformat == COERCE_IMPLICIT_CAST) {
    const Type type = type_of(call->funcresulttype);
    const bool cuts = type == Type::date || (type == Type::text && args.size() > 1);
    if (!cuts || args[0].kind == Kind::constant) return std::move(args[0]);
  }
  return {Kind::call, function_name(call->funcid), std::move(args)};
}

guard::Node Translator::array_test(const ScalarArrayOpExpr* test, const Level& level) {
  const std::string name = operator_name(test->opno);
  const ::Node* array = without_casts(lsecond(test->args));
  const bool is_literal = IsA(array, Const) && !as<Const>(array)->constisnull &&
                          server([&] { return type_is_array(exprType(array)); });
  const bool is_list = is_literal || IsA(array, ArrayExpr);
  // x <> ALL (...) is NOT (x = ANY (...)), and so for NOT LIKE.
  const bool is_negative = name == "<>" || name.starts_with("!~~");
  if (!is_list || test->useOr == is_negative) {
    return {Kind::call, name + (test->useOr ? " any" : " all"), nodes(test->args, level)};
  }
  std::vector<guard::Node> args =
      is_literal ? array_elements(as<Const>(array)) : nodes(as<ArrayExpr>(array)->elements, level);
  args.insert(args.begin(), node(linitial(test->args), level));
  return apply_operator(name, std::move(args), offset(test->location));
}

guard::Node Translator::choice(const CaseExpr* expression, const Level& level) {
  const guard::Node subject = node(expression->arg, level);
  Level inside = level;
  inside.case_subject = &subject;
  guard::Node result{Kind::choice};
  for (const CaseWhen* branch : items<CaseWhen>(expression->args)) {
    result.args.push_back(node(branch->expr, inside));
    result.args.push_back(node(branch->result, level));
  }
  result.args.push_back(node(expression->defresult, level));
  return result;
}

guard::Node Translator::aggregate(const Aggref* call, const Level& level) {
  guard::Node result{.kind = Kind::aggregate,
                     .name = function_name(call->aggfnoid),
                     .index = level.up(call->agglevelsup).block,
                     .distinct = call->aggdistinct != NIL};
  for (const TargetEntry* argument : items<TargetEntry>(call->args)) {
    if (!argument->resjunk) result.args.push_back(node(argument, level));
  }
  for (guard::Node& direct : nodes(call->aggdirectargs, level))
    result.args.push_back(std::move(direct));
  if (call->aggfilter != nullptr) result.filter.push_back(node(call->aggfilter, level));
  return result;
}

guard::Node Translator::window(const WindowFunc* call, const Level& level) {
  guard::Node result{Kind::window, function_name(call->winfnoid), nodes(call->args, level),
                     Type::other, level.block};
  if (call->aggfilter != nullptr) result.filter.push_back(node(call->aggfilter, level));
  for (const WindowClause* clause : items<WindowClause>(level.query->windowClause)) {
    if (clause->winref == call->winref) result.partition = keys(clause->partitionClause, level);
  }
  return result;
}

guard::Node Translator::sublink(const SubLink* link, const Level& level) {
  Level inside = level;
  inside.sublink = add_query(castNode(Query, link->subselect), &level, std::nullopt);
  guard::Node result{Kind::exists, "", {}, Type::other, inside.sublink};
  if (link->subLinkType == EXPR_SUBLINK || link->subLinkType == ARRAY_SUBLINK) {
    result.kind = Kind::subquery;
    result.args.push_back(copy(select_.blocks[inside.sublink].outputs[0]));
  } else if (link->testexpr != nullptr) {
    result.args.push_back(node(link->testexpr, inside));
  }
  if (link->subLinkType == ARRAY_SUBLINK) return {Kind::call, "array", {result}};
  if (link->subLinkType != ALL_SUBLINK) return result;
  result.args[0] = negate(std::move(result.args[0]));
  return negate(std::move(result));
}

// Any other construct is a call of something unknown on its parts.
guard::Node Translator::unfamiliar(const ::Node* expression, const Level& level) {
  if (IsA(expression, SQLValueFunction)) {
    return {Kind::call, "current " + std::to_string(as<SQLValueFunction>(expression)->op)};
  }
  const List* parts = parts_of(expression);
  return {Kind::call, "construct " + std::to_string(nodeTag(expression)), nodes(parts, level)};
}

}  // namespace dst::pg
