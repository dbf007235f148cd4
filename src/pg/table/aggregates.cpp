#include "pg/table/aggregates.h"

#include <algorithm>
#include <array>
#include <map>
#include <string>

#include "base/error.h"
#include "base/parse.h"
#include "pg/edge/boundary.h"
#include "pg/edge/datum.h"
#include "pg/inspect/inspect.h"
#include "query/types.h"
#include "table/bounds.h"
#include "text/decimal.h"

extern "C" {
#include <access/transam.h>
#include <catalog/dependency.h>
#include <catalog/pg_proc.h>
#include <commands/extension.h>
#include <utils/typcache.h>
}

namespace dst::pg {
namespace {

using query::Function;

// Empty for an aggregate that is neither the server's nor dst's.
std::string name_of_aggregate(Oid function) {
  return server([&]() -> const char* {
    const bool is_known =
        function < FirstGenbkiObjectId ||
        getExtensionOfObject(ProcedureRelationId, function) == get_extension_oid("dst", false);
    return is_known ? get_func_name(function) : "";
  });
}

std::optional<Function> function_of(const Aggref* call) {
  static const std::map<std::string, Function> functions{{"sum", Function::sum},
                                                         {"measure", Function::sum},
                                                         {"count", Function::count},
                                                         {"avg", Function::average},
                                                         {"min", Function::minimum},
                                                         {"max", Function::maximum},
                                                         {"percentile_cont", Function::percentile}};
  const auto found = functions.find(name_of_aggregate(call->aggfnoid));
  if (found == functions.end()) return std::nullopt;
  if (call->aggdistinct == NIL) return found->second;
  return found->second == Function::count ? std::optional(Function::count_distinct) : std::nullopt;
}

::Node* bare(const void* node) {
  return server([&] { return without_casts(as_node(node)); });
}

::Node* argument_of(const Aggref* call) {
  return call->args == NIL ? nullptr : as_node(linitial_node(TargetEntry, call->args)->expr);
}

const FuncExpr* cast_of_number(const ::Node* node) {
  const auto* call = DST_AS(FuncExpr, node);
  const bool is_cast = call != nullptr && call->funcid < FirstGenbkiObjectId &&
                       call->funcformat != COERCE_EXPLICIT_CALL;
  return is_cast && is_numeric(type_of(call->funcresulttype)) && call->args != NIL ? call : nullptr;
}

bool keeps_fractions(const FuncExpr* cast) {
  const std::string type =
      declared_type(cast->funcresulttype, server([&] { return exprTypmod(as_node(cast)); }));
  return type_of(cast->funcresulttype) == Type::number && !type.ends_with(",0)");
}

bool is_whole(const lens::Lens& lens, const query::Metric& read) {
  const lens::Metric& metric = lens.metric(read);
  return query::type_of(lens, query::Value{read}).type == Type::integer ||
         (metric.kind == lens::Metric::Kind::simple && metric.value_type == Type::integer &&
          metric.aggregate == lens::Metric::Aggregate::sum);
}

bool is_zero(const ::Node* node) {
  const std::optional<text::Decimal> number =
      text::Decimal::parse(constant_text(node).value_or(""));
  return number && number->is_zero();
}

// None where the expression is no arithmetic on figures. Its parts are then searched.
class Arithmetic {
 public:
  explicit Arithmetic(const std::vector<Figure>& figures) : figures_(figures) {}

  void search(const ::Node* node) {
    const std::optional<query::Value> value = value_of(node);
    if (value && value->as<query::Arithmetic>()) return found.push_back(*value);
    for (const ::Node* part : items<::Node>(parts_of(node))) search(part);
  }

  std::vector<query::Value> found;

 private:
  [[nodiscard]] std::optional<query::Value> figure(const ::Node* node) const {
    const int output = leaf_index(node, Leaf::output);
    if (output < 0 || figures_[output].values.size() != 1) return std::nullopt;
    return figures_[output].values.front();
  }

  // It looks through casts, round, nullif and coalesce, which hide nothing.
  [[nodiscard]] std::optional<query::Value> value_of(const ::Node* node) const {
    check_interrupts();
    if (const Cell text = constant_text(node)) {
      return query::fits(Type::number, *text) ? std::optional(query::Value{query::Constant{*text}})
                                              : std::nullopt;
    }
    const std::vector<::Node*> parts = items<::Node>(parts_of(node));
    if (parts.empty()) return figure(node);
    if (IsA(node, WindowFunc)) {
      const std::optional<query::Value> of = value_of(parts.front());
      const bool is_total =
          of && !of->as<query::Constant>() &&
          name_of_aggregate(reinterpret_cast<const WindowFunc*>(node)->winfnoid) == "sum";
      return is_total ? std::optional(query::Value{query::Total{*of}}) : std::nullopt;
    }
    if (IsA(node, FuncExpr) || IsA(node, NullIfExpr) || IsA(node, CoalesceExpr) ||
        IsA(node, RelabelType))
      return value_of(parts.front());
    constexpr std::array signs = {"+", "-", "*", "/"};
    const auto* sign = std::ranges::find(signs, sign_of(node));
    if (sign == signs.end()) return std::nullopt;
    const std::optional<query::Value> left = value_of(parts.front());
    const std::optional<query::Value> right = value_of(parts.back());
    if (!left || !right) return std::nullopt;
    return {{query::Arithmetic{static_cast<query::Arithmetic::Operator>(sign - signs.begin()),
                               *left, *right}}};
  }

  const std::vector<Figure>& figures_;
};

}  // namespace

std::optional<Aggregates::Argument> Aggregates::metric_in(::Node* argument) const {
  argument = bare(argument);
  if (const auto* metric = expressions_.column<query::Metric>(argument)) return Argument{metric};
  if (const FuncExpr* cast = cast_of_number(argument)) {
    // SQL would round each row, which changes nothing only where the rows are whole numbers.
    const std::optional<Argument> found = metric_in(node_at(cast->args, 0));
    return found && (keeps_fractions(cast) || is_whole(lens_, *found->metric)) ? found
                                                                               : std::nullopt;
  }
  if (const auto* choice = DST_AS(CaseExpr, argument)) return metric_in(choice);
  const auto* first = DST_AS(CoalesceExpr, argument);
  if (first == nullptr || list_length(first->args) != 2 || !is_zero(node_at(first->args, 1)))
    return std::nullopt;
  std::optional<Argument> found = metric_in(node_at(first->args, 0));
  if (found) found->or_zero = true;
  return found;
}

// Each branch must give the one metric, 0 or NULL.
std::optional<Aggregates::Argument> Aggregates::metric_in(const CaseExpr* choice) const {
  auto* chosen = static_cast<CaseExpr*>(server([&] { return copyObjectImpl(choice); }));
  chosen->casetype = BOOLOID;
  std::vector<Expr**> results{&chosen->defresult};
  for (CaseWhen* branch : items<CaseWhen>(chosen->args)) results.push_back(&branch->result);
  Argument found;
  for (Expr** result : results) {
    ::Node* value = bare(*result);
    const auto* metric = expressions_.column<query::Metric>(value);
    const bool is_nothing = IsA(value, Const) && (!constant_text(value) || is_zero(value));
    if (metric == nullptr ? !is_nothing : found.metric != nullptr && found.metric != metric)
      return std::nullopt;
    if (metric != nullptr) found.metric = metric;
    found.or_zero |= is_zero(value);
    *result =
        reinterpret_cast<Expr*>(server([&] { return makeBoolConst(metric != nullptr, false); }));
  }
  if (found.metric == nullptr) return std::nullopt;
  const bool is_one_test = chosen->arg == nullptr && results.size() == 2 &&
                           constant_text(as_node(chosen->defresult)) == "false";
  found.tests = {expressions_.test(
      is_one_test ? as_node(linitial_node(CaseWhen, chosen->args)->expr) : as_node(chosen))};
  return found;
}

// Power BI counts NULL as a value: count(DISTINCT m) + max(CASE WHEN m IS NULL THEN 1 ELSE 0 END).
bool Aggregates::adds_null_to_a_count(const Aggref* call) const {
  const auto* choice = DST_AS(CaseExpr, argument_of(call));
  if (choice == nullptr || list_length(choice->args) != 1 || !is_zero(as_node(choice->defresult)))
    return false;
  const auto* test = DST_AS(NullTest, linitial_node(CaseWhen, choice->args)->expr);
  if (test == nullptr || test->nulltesttype != IS_NULL) return false;
  const auto* metric = expressions_.column<query::Metric>(as_node(test->arg));
  return metric != nullptr &&
         std::ranges::any_of(items<::Node>(outputs_), [&](const ::Node* output) {
           const auto* count = DST_AS(Aggref, output);
           return count != nullptr && function_of(count) == Function::count_distinct &&
                  expressions_.column<query::Metric>(argument_of(count)) == metric;
         });
}

void Aggregates::refuse_count() const {
  std::string example;
  for (const lens::Entity& entity : lens_.entities) {
    for (const lens::Metric& metric : entity.metrics) {
      const bool counts = metric.kind == lens::Metric::Kind::simple &&
                          metric.aggregate == lens::Metric::Aggregate::count;
      if (example.empty() && metric.selected && counts)
        example = ", such as sum(" + metric.name + ")";
    }
  }
  table::refuse("a lens's table has no rows of its own to count or aggregate",
                "Read a metric with sum()" + example +
                    ". Any other column takes min, max or count(DISTINCT).");
}

Figure Aggregates::figure(const Aggref* call) const {
  const std::optional<Function> function = function_of(call);
  ::Node* argument = argument_of(call);
  if (!function || argument == nullptr) refuse_count();
  if (function == Function::maximum && adds_null_to_a_count(call)) return {};

  Figure figure{.takes_least = function == Function::minimum};
  std::vector<query::Test> tests;
  if (std::optional<Argument> found = metric_in(argument)) {
    const double fraction =
        function == Function::percentile
            ? parse_number<double>(constant_text(node_at(call->aggdirectargs, 0)).value_or(""))
                  .value_or(-1)
            : 0;
    const bool descends = function == Function::percentile &&
                          linitial_node(SortGroupClause, call->aggorder)->sortop != server([&] {
                            return lookup_type_cache(exprType(argument), TYPECACHE_LT_OPR)->lt_opr;
                          });
    if (function != Function::sum)
      table::require_made_of(lens_, *found->metric, *function, descends ? 1 - fraction : fraction);
    if (found->or_zero && function != Function::sum) refuse_count();
    if (found->or_zero) table::require_zero_when_empty(lens_, *found->metric);
    figure = {.values = {{*found->metric}}, .or_zero = found->or_zero, .metric = *found->metric};
    tests = std::move(found->tests);
  } else {
    const query::Value of = expressions_.written(argument);
    if (!query::Measure{.function = *function}.ignores_repeats()) refuse_count();
    figure.values = basis_.aggregates(*function, of);
  }
  if (call->aggfilter != nullptr) tests.push_back(expressions_.test(as_node(call->aggfilter)));
  for (query::Value& value : figure.values) {
    if (!tests.empty()) value = basis_.filtered(value, table::all_together(tests), where_);
  }
  return figure;
}

std::vector<query::Value> arithmetic_in(const List* formulas, const std::vector<Figure>& figures) {
  Arithmetic arithmetic(figures);
  for (const ::Node* formula : items<::Node>(formulas)) arithmetic.search(formula);
  return std::move(arithmetic.found);
}

}  // namespace dst::pg
