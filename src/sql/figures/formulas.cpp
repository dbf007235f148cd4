#include "sql/figures/formulas.h"

#include <algorithm>

#include "base/error.h"
#include "sql/arithmetic.h"
#include "sql/figures/calls.h"

namespace dst::sql {
namespace {

constexpr std::size_t max_formula_bytes = 1'000'000;  // A growth names its baseline twice.

class FormulaWriter {
 public:
  FormulaWriter(const lens::Lens& lens, const Measures& measures, const Result& result)
      : lens_(lens), measures_(measures), result_(result) {}

  [[nodiscard]] Operand write(const Formula& formula, bool in_division) const {
    check_interrupts();
    if (formula.kind == Formula::Kind::key) return column(Output::Role::group, formula.index);
    if (formula.kind == Formula::Kind::constant)
      return constant_value(*formula.source->as<Constant>());
    const std::string sql = text(formula, in_division);
    if (sql.size() > max_formula_bytes) cannot_express("its formula is too long");
    return formula.source != nullptr ? typed_operand(lens_, type_of(lens_, *formula.source), sql)
                                     : Operand{sql};
  }

 private:
  [[nodiscard]] const Operand& column(Output::Role role, std::size_t index) const {
    return std::ranges::find_if(result_.columns,
                                [&](const ResultColumn& one) {
                                  return one.output.role == role && one.output.index == index;
                                })
        ->value;
  }

  [[nodiscard]] std::string text(const Formula& formula, bool in_division) const {
    const auto operand = [&](std::size_t at) { return write(formula.operands[at], false); };
    if (formula.kind == Formula::Kind::measure) {
      const Measure& measure = measures_.all()[formula.index];
      const std::string& figure = column(Output::Role::measure, formula.index).sql;
      const bool may_be_integer = measure.counts() || (measure.function != Function::average &&
                                                       measure.value_type == Type::integer);
      return in_division && may_be_integer ? "(1.0 * " + figure + ")" : figure;
    }
    if (formula.kind == Formula::Kind::arithmetic)
      return arithmetic_value(formula.op, operand(0), operand(1)).sql;
    if (formula.kind == Formula::Kind::duration) {
      return duration_value(lens_, formula.source->as<Duration>()->unit, operand(0), operand(1))
          .sql;
    }
    if (formula.kind == Formula::Kind::across) {
      const Across& across = *formula.source->as<Across>();
      return "(" + call_sql(lens_, {.function = across.function}, {operand(0).sql}) + " OVER (" +
             result_.window(across.within) + "))";
    }
    const std::vector<std::string>& parts = formula.metric->formula;
    in_division |= std::ranges::any_of(
        parts, [](const std::string& part) { return part.find('/') != part.npos; });
    std::string sql = "(";
    for (std::size_t i = 0; i < formula.operands.size(); ++i) {
      sql += parts[i] + write(formula.operands[i], in_division).sql;
    }
    return sql + parts.back() + ")";
  }

  const lens::Lens& lens_;
  const Measures& measures_;
  const Result& result_;
};

}  // namespace

Operand formula_value(const lens::Lens& lens, const Measures& measures, const Formula& formula,
                      const Result& result) {
  return FormulaWriter(lens, measures, result).write(formula, false);
}

bool has_across(const Formula& formula) {
  return formula.kind == Formula::Kind::across || std::ranges::any_of(formula.operands, has_across);
}

}  // namespace dst::sql
