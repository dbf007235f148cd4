#include "guard/formula/formula.h"

#include <algorithm>

#include "base/error.h"
#include "text/spelling.h"

namespace dst::guard {
namespace {

using Op = Formula::Op;

bool is_number(const Formula& formula, Residue number) {
  return formula.op == Op::constant && formula.number == number;
}

bool is_negation(const Formula& formula) {
  return formula.op == Op::subtract && is_number(formula.args[0], 1);
}

bool has_one_subject(const Formula& condition) {
  std::set<Residue> subjects;
  for_each_test(condition, [&](const Formula& test) { subjects.insert(test.test.subject); });
  return subjects.size() == 1;
}

void add_factors(Formula condition, std::vector<Formula>& factors) {
  check_interrupts();
  std::vector<Formula>& args = condition.args;
  const auto fails = [&](int branch) {
    return args[branch].op == Op::null || is_number(args[branch], 0);
  };
  if (condition.op == Op::multiply && !has_one_subject(condition)) {
    for (Formula& part : args) add_factors(std::move(part), factors);
  } else if (is_negation(condition) && is_negation(args[1])) {
    add_factors(std::move(args[1].args[1]), factors);
  } else if (condition.op == Op::choice && (fails(1) || fails(2))) {
    const int passing = fails(1) ? 2 : 1;
    add_factors(passing == 1 ? std::move(args[0]) : negated(std::move(args[0])), factors);
    add_factors(std::move(args[passing]), factors);
  } else if (!is_number(condition, 1)) {
    factors.push_back(std::move(condition));
  }
}

}  // namespace

Formula constant_formula(Residue number) { return {.op = Op::constant, .number = number}; }

Formula negated(Formula condition) {
  return combined(Op::subtract, constant_formula(1), std::move(condition));
}

Formula constant_formula(Type type, const std::string& text) {
  if (type == Type::boolean) return constant_formula(text == "true" ? 1 : 0);
  if (is_numeric(type)) return constant_formula(Residue::of_number(text));
  const std::size_t end = is_time(type) ? text.find("T00:00:00") : text.size();
  return constant_formula(Residue::of_text(text::spelling_key(text.substr(0, end))));
}

Formula column_formula(std::string name) { return {Op::column, {}, std::move(name)}; }

Formula combined(Op op, Formula first, Formula second) {
  Formula result{op};
  result.args.push_back(std::move(first));
  result.args.push_back(std::move(second));
  return result;
}

Formula chosen(Formula condition, Formula then, Formula otherwise) {
  Formula result = combined(Op::choice, std::move(condition), std::move(then));
  result.args.push_back(std::move(otherwise));
  return result;
}

Formula any_of(std::vector<Formula> conditions) {
  if (conditions.size() == 1) return std::move(conditions[0]);
  for (Formula& condition : conditions) condition = negated(std::move(condition));
  return negated({Op::multiply, std::move(conditions)});
}

Residue identity(const Formula& formula) {
  check_interrupts();
  if (formula.op == Op::constant) return formula.number;
  if (formula.op == Op::test) return formula.test.subject.mixed_with(formula.test.value);
  std::vector<Residue> values;
  for (const Formula& part : formula.args) values.push_back(identity(part));
  return formula.op == Op::coalesce ? values[0] : calculate(formula, values);
}

Formula test_of(const std::string& name, Residue subject, Residue value,
                std::vector<Formula> about) {
  return {.op = Op::test,
          .args = std::move(about),
          .name = name,
          .test = {subject.mixed_with(Residue::of_text(name)), value}};
}

Formula equality(Formula left, Formula right, bool is_boolean) {
  if (right.op != Op::constant) {
    const Residue difference = identity(left) - identity(right);
    return test_of("link", difference * difference, 0, {std::move(left), std::move(right)});
  }
  if (left.op == Op::constant) return constant_formula(left.number == right.number ? 1 : 0);
  if (left.op == Op::null) return constant_formula(0);
  if (left.op == Op::choice) {
    for (const int branch : {1, 2}) {
      left.args[branch] = equality(std::move(left.args[branch]), right, is_boolean);
    }
    return left;
  }
  if (is_boolean) return right.number == 0 ? negated(std::move(left)) : left;
  const Residue subject = identity(left);
  return test_of("=", subject, right.number, {std::move(left)});
}

Formula inequality(const std::string& name, Formula left, Formula right, bool is_whole) {
  Residue difference = identity(left) - identity(right);
  bool is_negated = name[0] == '>';
  if (name == "<=" || name == ">") {
    difference = is_whole ? difference - 1 : Residue() - difference;
    is_negated ^= !is_whole;
  }
  Formula test = test_of("<", difference, 0, {std::move(left), std::move(right)});
  return is_negated ? negated(std::move(test)) : test;
}

Formula as_test(Formula value) {
  if (value.op != Op::column && value.op != Op::unknown) return value;
  const Residue subject = identity(value);
  return test_of("is true", subject, 0, {std::move(value)});
}

Formula null_test(Formula value) {
  const Residue subject = identity(value);
  Formula test = test_of("=", subject, null_marker(), {std::move(value)});
  test.name = "is null";
  return test;
}

Residue null_marker() { return Residue::of_text("NULL"); }

Residue subject_of_equality(const Formula& value) {
  return test_of("=", identity(value), 0, {}).test.subject;
}

std::vector<Formula> factors_of(Formula condition) {
  std::vector<Formula> factors;
  add_factors(std::move(condition), factors);
  return factors;
}

Residue calculate(const Formula& formula, const std::vector<Residue>& values) {
  Residue result;
  switch (formula.op) {
    case Op::add:
      for (const Residue value : values) result = result + value;
      return result;
    case Op::multiply:
      result = 1;
      for (const Residue value : values) result = result * value;
      return result;
    case Op::subtract:
      return values[0] - values[1];
    case Op::divide:
      return values[0] / values[1];
    default:
      result = Residue::of_text(formula.name);
      for (const Residue value : values) result = result.mixed_with(value);
      return result;
  }
}

void walk(const Formula& formula, const std::function<bool(const Formula&)>& visit) {
  check_interrupts();
  if (!visit(formula)) return;
  for (const Formula& part : formula.args) walk(part, visit);
}

bool any_part(const Formula& formula, const std::function<bool(const Formula&)>& passes) {
  bool found = false;
  walk(formula, [&](const Formula& part) {
    found = found || passes(part);
    return !found;
  });
  return found;
}

void for_each_test(const Formula& formula, const std::function<void(const Formula&)>& visit) {
  walk(formula, [&](const Formula& part) {
    if (part.op == Op::test) visit(part);
    return part.op != Op::test;
  });
}

std::size_t size_of(const Formula& formula) {
  std::size_t size = 0;
  walk(formula, [&](const Formula&) { return ++size > 0; });
  return size;
}

std::set<std::string> columns_in(const Formula& formula) {
  std::set<std::string> columns;
  walk(formula, [&](const Formula& part) {
    if (part.op == Op::column) columns.insert(part.name);
    return true;
  });
  return columns;
}

}  // namespace dst::guard
