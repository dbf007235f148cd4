// What an expression computes, with the many ways of saying it reduced to a few operations.
// A truth value is 1 or 0, so AND is a product and NOT a subtraction from 1.
#pragma once

#include <cstddef>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "base/rows.h"
#include "guard/formula/residue.h"

namespace dst::guard {

// "The subject has this value." The tests of one subject exclude one another.
struct Test {
  Residue subject;
  Residue value;
  bool operator==(const Test&) const = default;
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
Formula constant_formula(Type type, const std::string& text);  // Equal for a value's spellings.
Formula column_formula(std::string name);
Formula combined(Formula::Op op, Formula first, Formula second);
Formula chosen(Formula condition, Formula then, Formula otherwise);

Formula negated(Formula condition);
Formula any_of(std::vector<Formula> conditions);
Formula test_of(const std::string& name, Residue subject, Residue value,
                std::vector<Formula> about);
Formula equality(Formula left, Formula right, bool is_boolean);

// Each is written with < alone, so that a >= b and NOT (a < b) meet. `is_whole` sets an integer
// against a whole constant.
Formula inequality(const std::string& name, Formula left, Formula right, bool is_whole);

// Any truth value that cannot be looked into is a test of its own.
Formula as_test(Formula value);

// NULL is one more value of the subject that equality() tests, so it excludes the others.
Formula null_test(Formula value);
Residue null_marker();
Residue subject_of_equality(const Formula& value);

// Conditions that must all hold. The tests of one subject stay together, as a list of values.
std::vector<Formula> factors_of(Formula condition);

// Equal for formulas that are equal on every row.
Residue identity(const Formula& formula);

// The result of an arithmetic or unknown operation on the values of its `args`.
Residue calculate(const Formula& formula, const std::vector<Residue>& values);

// Visits a formula and, where `visit` returns true, its parts.
void walk(const Formula& formula, const std::function<bool(const Formula&)>& visit);

bool any_part(const Formula& formula, const std::function<bool(const Formula&)>& passes);

// But not the tests inside a test.
void for_each_test(const Formula& formula, const std::function<void(const Formula&)>& visit);

std::size_t size_of(const Formula& formula);
std::set<std::string> columns_in(const Formula& formula);

}  // namespace dst::guard
