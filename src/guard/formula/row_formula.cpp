#include "guard/formula/row_formula.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/error.h"

namespace dst::guard {
namespace {

using Kind = Node::Kind;
using Op = Formula::Op;

Formula compared(const Select& select, const Node& node, const Node& other) {
  const Node& subject = node.args[0];
  Formula left = row_formula(select, subject);
  Formula right = row_formula(select, other);
  const bool is_pattern = node.name.ends_with("like");
  const bool is_plain_text =
      other.kind == Kind::constant && other.name.find_first_of("%_\\") == std::string::npos;
  if (node.name == "=" || (is_pattern && is_plain_text)) {
    return equality(std::move(left), std::move(right), subject.type == Type::boolean);
  }
  if (is_pattern) return {Op::unknown, {std::move(left), std::move(right)}, "like"};
  const bool is_whole =
      subject.type == Type::integer && other.type == Type::integer && other.kind == Kind::constant;
  return inequality(node.name, std::move(left), std::move(right), is_whole);
}

Formula comparison(const Select& select, const Node& node) {
  if (node.name == "is null") return null_test(row_formula(select, node.args[0]));
  std::vector<Formula> tests;
  for (std::size_t i = 1; i < node.args.size(); ++i) {
    tests.push_back(as_test(compared(select, node, node.args[i])));
  }
  return any_of(std::move(tests));
}

std::vector<Formula> row_formulas(const Select& select, const std::vector<Node>& nodes) {
  std::vector<Formula> formulas;
  formulas.reserve(nodes.size());
  for (const Node& node : nodes) formulas.push_back(row_formula(select, node));
  return formulas;
}

Formula call(const Select& select, const Node& node) {
  if (passes_through(node) && node.name != "coalesce") return row_formula(select, node.args[0]);
  std::vector<Formula> args = row_formulas(select, node.args);
  if (passes_through(node)) return {Op::coalesce, std::move(args)};
  if (node.name == "nullif" && args.size() == 2) {
    Formula test = equality(args[0], args[1], node.type == Type::boolean);
    return chosen(std::move(test), {}, std::move(args[0]));
  }
  if (const auto op = arithmetic_of(node)) {
    if (args.size() == 1) args.insert(args.begin(), constant_formula(0));
    return {*op, std::move(args)};
  }
  return {Op::unknown, std::move(args), node.name};
}

Formula choice(const Select& select, const Node& node) {
  // Nested choices this deep would cost more stack than they are worth.
  constexpr std::size_t max_parts = 101;
  std::vector<Formula> parts = row_formulas(select, node.args);
  if (parts.size() > max_parts) return {Op::unknown, std::move(parts), "case"};
  Formula result = std::move(parts.back());
  for (std::size_t end = parts.size() - 1; end >= 2; end -= 2) {
    result = chosen(std::move(parts[end - 2]), std::move(parts[end - 1]), std::move(result));
  }
  return result;
}

Formula disjunction(const Select& select, const Node& node) {
  std::vector<Formula> parts = row_formulas(select, node.args);
  // The idiom count(test OR NULL).
  const bool has_null = std::erase_if(parts, [](const Formula& f) { return f.op == Op::null; }) > 0;
  Formula result = any_of(std::move(parts));
  return has_null ? chosen(std::move(result), constant_formula(1), {}) : result;
}

Formula existence(const Select& select, const Node& node) {
  Formula all{Op::multiply};
  for (const Node* test : open_conjuncts(select, node)) {
    all.args.push_back(row_formula(select, *test));
  }
  return all;
}

Formula untyped_formula(const Select& select, const Node& node) {
  switch (node.kind) {
    case Kind::null:
      return {};
    case Kind::constant:
      return constant_formula(node.type, node.name);
    case Kind::column:
      return {Op::column, {}, table_name(select.scans[node.index]) + "." + node.name};
    case Kind::call:
      return call(select, node);
    case Kind::compare:
      return comparison(select, node);
    case Kind::all:
      return {Op::multiply, row_formulas(select, node.args)};
    case Kind::any:
      return disjunction(select, node);
    case Kind::negation:
      return negated(row_formula(select, node.args[0]));
    case Kind::choice:
      return choice(select, node);
    case Kind::exists:
      return existence(select, node);
    case Kind::subquery:
      return {Op::unknown, row_formulas(select, node.args), spell(select, node, Naming::table)};
    default:
      return {Op::unknown, row_formulas(select, node.args), node.name};
  }
}

}  // namespace

Formula row_formula(const Select& select, const Node& node) {
  check_interrupts();
  Formula formula = untyped_formula(select, node);
  return node.type == Type::boolean ? as_test(std::move(formula)) : formula;
}

std::vector<const Node*> open_conjuncts(const Select& select, const Node& condition) {
  std::vector<const Node*> found;
  const auto add = [&](const std::vector<const Node*>& more) {
    found.insert(found.end(), more.begin(), more.end());
  };
  for (const Node* test : conjuncts(condition)) {
    if (test->kind != Kind::exists) {
      found.push_back(test);
      continue;
    }
    for (const Node& link : test->args) add(open_conjuncts(select, link));
    add(conditions_under(select, test->index));
  }
  return found;
}

std::vector<const Node*> conditions_under(const Select& select, BlockId block) {
  check_interrupts();
  std::vector<const Node*> found;
  const auto add = [&](const std::vector<const Node*>& more) {
    found.insert(found.end(), more.begin(), more.end());
  };
  const Block& from = select.blocks[block];
  for (const Condition& condition : from.conditions) add(open_conjuncts(select, condition.test));
  for (const Node& test : from.having) add(open_conjuncts(select, test));
  for (const BlockId id : from.sources) {
    const Block& source = select.blocks[id];
    const bool is_one_figure = source.aggregates && source.groups.empty();
    if (!is_one_figure && !from.is_set_operation) add(conditions_under(select, id));
  }
  return found;
}

std::optional<Op> arithmetic_of(const Node& node) {
  static const std::map<std::string, Op> operations = {
      {"+", Op::add}, {"-", Op::subtract}, {"*", Op::multiply}, {"/", Op::divide}};
  const auto found = operations.find(node.name == "div" ? "/" : node.name);
  if (node.kind != Kind::call || node.args.empty() || found == operations.end())
    return std::nullopt;
  return found->second;
}

bool passes_through(const Node& node) {
  static const std::set<std::string> names = {"round",  "trunc", "trim_scale", "numeric", "float8",
                                              "float4", "int8",  "int4",       "lower",   "upper",
                                              "btrim",  "ltrim", "rtrim"};
  if (node.kind != Kind::call) return false;
  if (node.name == "nullif" && node.args.size() == 2) {
    return node.args[1].kind == Kind::constant && is_numeric(node.args[1].type) &&
           Residue::of_number(node.args[1].name) == 0;
  }
  if (node.name == "coalesce") return node.args.size() == 2 && node.args[1].kind == Kind::constant;
  return names.contains(node.name) && !node.args.empty();
}

}  // namespace dst::guard
