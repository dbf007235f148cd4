#include "sql/figures/formulas.h"

#include <algorithm>
#include <functional>
#include <set>
#include <string_view>

#include "base/error.h"
#include "lens/names.h"
#include "sql/arithmetic.h"
#include "sql/figures/calls.h"

namespace dst::sql {
namespace {

constexpr std::size_t max_formula_bytes = 1'000'000;  // A growth names its baseline twice.

const Operand& column_of(const Result& result, Output::Role role, std::size_t index) {
  return std::ranges::find_if(result.columns,
                              [&](const ResultColumn& one) {
                                return one.output.role == role && one.output.index == index;
                              })
      ->value;
}

void add_leaves(const Formula& formula, std::set<std::size_t>& leaves) {
  if (formula.kind == Formula::Kind::measure) leaves.insert(formula.index);
  for (const Formula& operand : formula.operands) add_leaves(operand, leaves);
}

// Whether its SQL is sure to be NULL where all its operands are.
bool keeps_null(const lens::Metric& metric) {
  return std::ranges::all_of(metric.formula, [](const std::string& part) {
    std::string letters = lens::lower(part);
    std::erase_if(letters, [](char c) {
      return std::string_view(" ()+-*/.,0123456789").find(c) != std::string_view::npos;
    });
    while (letters.starts_with("nullif")) letters.erase(0, std::size("nullif") - 1);
    return letters.empty();
  });
}

// A metric of operands that are blank with no rows is blank too, in a group that others have made.
bool needs_rows(const Query& query, const Measures& measures, const Formula& formula) {
  if (formula.metric == nullptr || query.keys.empty()) return false;
  std::set<std::size_t> leaves;
  add_leaves(formula, leaves);
  const auto any_leaf = [&](const auto& passes) {
    return std::ranges::any_of(leaves,
                               [&](std::size_t leaf) { return passes(measures.all()[leaf]); });
  };
  return (leaves.size() < measures.all().size() || query.fill != Fill::none) &&
         any_leaf([](const Measure& one) { return one.blank_when_empty; }) &&
         (!keeps_null(*formula.metric) ||
          any_leaf([](const Measure& one) { return !one.fill.empty(); }));
}

class FormulaWriter {
 public:
  FormulaWriter(const lens::Lens& lens, const Query& query, const Measures& measures,
                const Result& result)
      : lens_(lens), query_(query), measures_(measures), result_(result) {}

  // Where a formula stands.
  struct Place {
    bool zeroes = false;
    bool in_division = false;
  };

  [[nodiscard]] Operand write(const Formula& formula, Place place) const {
    check_interrupts();
    if (formula.kind == Formula::Kind::key)
      return column_of(result_, Output::Role::group, formula.index);
    if (formula.kind == Formula::Kind::constant)
      return constant_value(*formula.source->as<Constant>());
    place.zeroes &= formula.metric == nullptr;
    std::string sql = text(formula, place);
    if (needs_rows(query_, measures_, formula)) {
      sql = "(CASE WHEN " + has_rows_sql(measures_, formula, result_) + " THEN " + sql + " END)";
    }
    if (sql.size() > max_formula_bytes) cannot_express("its formula is too long");
    return formula.source != nullptr ? typed_operand(lens_, type_of(lens_, *formula.source), sql)
                                     : Operand{sql};
  }

 private:
  [[nodiscard]] std::string text(const Formula& formula, Place place) const {
    const auto operand = [&](std::size_t at) {
      return write(formula.operands[at], {place.zeroes});
    };
    if (formula.kind == Formula::Kind::measure) {
      const Measure& measure = measures_.all()[formula.index];
      const bool is_blank = measure.blank_when_empty && (!place.zeroes || !measure.fill.empty());
      const std::size_t index = column_index(measures_, formula.index,
                                             is_blank ? MeasureForm::blank : MeasureForm::plain);
      const std::string& figure = column_of(result_, Output::Role::measure, index).sql;
      const bool may_be_integer = measure.counts() || (measure.function != Function::average &&
                                                       measure.value_type == Type::integer);
      return place.in_division && may_be_integer ? "(1.0 * " + figure + ")" : figure;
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
    place.in_division |= std::ranges::any_of(
        parts, [](const std::string& part) { return part.find('/') != part.npos; });
    place.in_division &= !formula.metric->integer_division;
    std::string sql = "(";
    for (std::size_t i = 0; i < formula.operands.size(); ++i) {
      sql += parts[i] + write(formula.operands[i], place).sql;
    }
    return sql + parts.back() + ")";
  }

  const lens::Lens& lens_;
  const Query& query_;
  const Measures& measures_;
  const Result& result_;
};

}  // namespace

std::size_t column_index(const Measures& measures, std::size_t measure, MeasureForm form) {
  return measure + static_cast<std::size_t>(form) * measures.all().size();
}

bool asks_presence(const Query& query, const Measures& measures) {
  const std::function<bool(const Formula&)> asks = [&](const Formula& formula) {
    return needs_rows(query, measures, formula) || std::ranges::any_of(formula.operands, asks);
  };
  return std::ranges::any_of(measures.formulas(), asks);
}

Operand formula_value(const lens::Lens& lens, const Query& query, const Measures& measures,
                      const Formula& formula, const Result& result, bool zeroes) {
  return FormulaWriter(lens, query, measures, result).write(formula, {zeroes});
}

std::string has_rows_sql(const Measures& measures, const Formula& formula, const Result& result) {
  std::set<std::size_t> leaves;
  add_leaves(formula, leaves);
  std::vector<std::string> present;
  for (const std::size_t leaf : leaves) {
    const std::size_t index = column_index(measures, leaf, MeasureForm::presence);
    add_once(present, column_of(result, Output::Role::measure, index).sql);
  }
  return any_of(present);
}

bool has_across(const Formula& formula) {
  return formula.kind == Formula::Kind::across || std::ranges::any_of(formula.operands, has_across);
}

}  // namespace dst::sql
