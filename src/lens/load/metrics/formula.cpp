#include "lens/load/metrics/formula.h"

#include <algorithm>
#include <utility>

#include "lens/load/expression.h"
#include "lens/load/metrics/divisors.h"
#include "lens/names.h"
#include "lens/render.h"

namespace dst::lens {

std::vector<Expression> cut_at_operands(const std::vector<Atom>& atoms) {
  std::vector<Expression> parts(1);
  for (const Atom& atom : atoms) {
    if (atom.spaced) append(parts.back(), " ");
    if (atom.names.empty()) {
      append(parts.back(), Expression::Piece{atom.text, std::nullopt, atom.clock});
    } else {
      parts.emplace_back();
    }
  }
  return parts;
}

Checked<Analysis> analyse_formula(Build& build, const std::vector<Atom>& atoms,
                                  const std::vector<FigureType>& operands) {
  const std::vector<Expression> parts = cut_at_operands(atoms);
  Expression sql = parts.front();
  for (std::size_t i = 0; i < operands.size(); ++i) {
    append(sql, concatenated("(NULL::" + operands[i].sql_type + ")", parts[i + 1]));
  }
  return analyse(build, sql, std::nullopt);
}

namespace {

// For a formula that holds money of its own, such as coalesce({fees}, 0::money).
std::vector<Atom> with_money_operands(const std::vector<Atom>& atoms,
                                      const std::vector<FigureType>& operands) {
  std::vector<Atom> cast;
  auto operand = operands.begin();
  for (const Atom& atom : atoms) {
    cast.push_back(atom);
    if (!atom.names.empty() && (operand++)->is_money) cast.push_back({"::money"});
  }
  return cast;
}

void set_formula(Build& build, const std::vector<Atom>& atoms, Metric& metric) {
  std::vector<Expression> parts = cut_at_operands(atoms);
  for (const Expression& part : parts) metric.formula.push_back(render(part, build.lens));
  const auto is_clock = [](const Atom& atom) { return atom.clock != Expression::Clock::none; };
  if (std::ranges::none_of(atoms, is_clock)) return;
  metric.clocked_formula = std::move(parts);
  build.lens.reads_clock = true;
}

}  // namespace

FigureType bind_formula(Build& build, const Text& expr, std::vector<Atom> atoms,
                        const std::vector<FigureType>& operands, Metric& metric) {
  Checked<Analysis> checked = analyse_formula(build, atoms, operands);
  if (std::holds_alternative<SqlProblem>(checked)) {
    atoms = with_money_operands(atoms, operands);
    checked = analyse_formula(build, atoms, operands);
  }
  const auto* analysis = std::get_if<Analysis>(&checked);
  if (analysis == nullptr || !analysis->per_row) {
    report_sql(build.report, expr,
               (analysis != nullptr ? "it holds an aggregate" : std::get<1>(checked).message) +
                   "; a formula reads the entity only through its {metrics}");
    return {};
  }
  // `money` cannot be compared with a number, but can with a literal of no type.
  for (const char* zero : {"0", "'0'"}) {
    std::vector<Atom> safe = with_safe_divisors(atoms, zero);
    if (std::holds_alternative<SqlProblem>(analyse_formula(build, safe, operands))) continue;
    atoms = std::move(safe);
    break;
  }
  FigureType type{analysis->sql_type, std::ranges::all_of(operands, &FigureType::is_money)};
  if (analysis->type == Type::money) {
    atoms.insert(atoms.begin(), {"("});
    atoms.push_back({")::numeric"});
    type = {"numeric", true};
  }
  set_formula(build, atoms, metric);
  return type;
}

}  // namespace dst::lens
