// What an expression computes, with SQL's many ways of saying it reduced to a few operations.
// A truth value is 1 or 0, so AND is a product and NOT a subtraction from 1.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "guard/select.h"
#include "guard/shape/residue.h"

namespace dst::guard {

// "The subject has this value." The tests of one subject exclude one another.
struct Test {
  Residue subject;
  Residue value;
};

struct Formula {
  enum class Op {
    null,
    constant,  // `number`
    column,    // `name`, with its schema and table.
    test,      // `test`, which is about `args`; `name` is its operator.
    add,
    subtract,
    multiply,
    divide,
    choice,    // args[1] if args[0] holds, else args[2].
    coalesce,  // The first that is not null.
    unknown,   // Some function, `name`, of `args`.
    // The aggregate `name` of args[0], over the rows of `grain` that pass all the other `args`.
    total,
  };

  Op op = Op::null;
  std::vector<Formula> args;
  std::string name;
  Residue number;
  Test test;
  std::string grain;
  std::set<std::string> groups;  // The columns that a total is broken down by.
};

Formula constant_formula(Residue number);
Formula negated(Formula condition);

// An expression on one row.
Formula row_formula(const Select& select, const Node& node);

// What must hold for the condition to hold, with each EXISTS opened up.
std::vector<const Node*> open_conjuncts(const Select& select, const Node& condition);

// What holds for each row of the block's FROM.
std::vector<const Node*> conditions_under(const Select& select, BlockId block);

// The operation of a call that is + - * or /.
std::optional<Formula::Op> arithmetic_of(const Node& node);

// Whether a call gives its first argument back, but for rounding, case or the like.
bool passes_through(const Node& node);

// The result of an arithmetic or unknown operation on the values of its `args`.
Residue calculate(const Formula& formula, const std::vector<Residue>& values);

// Visits a formula and, where `visit` returns true, its parts.
void walk(const Formula& formula, const std::function<bool(const Formula&)>& visit);

bool any_part(const Formula& formula, const std::function<bool(const Formula&)>& passes);

std::set<std::string> columns_in(const Formula& formula);

}  // namespace dst::guard
