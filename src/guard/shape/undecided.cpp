#include "guard/shape/undecided.h"

#include <algorithm>

#include "guard/formula/figure.h"

namespace dst::guard {
namespace {

using Op = Formula::Op;
using Names = std::set<std::string>;

bool is_unknown(const Formula& formula) { return formula.op == Op::unknown; }

bool covers(const Names& all, const Names& some) {
  return std::includes(all.begin(), all.end(), some.begin(), some.end());
}

bool overlaps(const Names& one, const Names& other) {
  return std::any_of(one.begin(), one.end(),
                     [&](const auto& name) { return other.contains(name); });
}

std::vector<const Formula*> totals_in(const Formula& formula) {
  std::vector<const Formula*> totals;
  walk(formula, [&](const Formula& part) {
    if (part.op == Op::total) totals.push_back(&part);
    return part.op != Op::total;
  });
  return totals;
}

bool is_distinct(const Formula& total) { return total.grain.starts_with("distinct "); }

// What a count counts is in its grain and conditions.
Names measured_columns(const Formula& total) {
  return total.name == "count" && !is_distinct(total) ? Names() : columns_in(total.args[0]);
}

Names tested_columns(const Formula& total) {
  Names columns;
  walk(total, [&](const Formula& part) {
    if (part.op == Op::test && part.name != "is null") columns.merge(columns_in(part));
    return true;
  });
  return columns;
}

// An aggregate that keeps every value, for some other function to work on.
bool collects(const Formula& total) {
  return total.name.ends_with("_agg") && total.name != "string_agg";
}

bool is_akin(const Formula& one, const Formula& other) {
  const auto family = [](const Formula& total) { return total.name == "avg" ? "sum" : total.name; };
  return family(one) == family(other);
}

bool measures_the_same(const Formula& one, const Formula& other) {
  return one.grain == other.grain && measured_columns(one) == measured_columns(other) &&
         (is_akin(one, other) || measured_columns(one).empty());
}

bool has_obscure_value(const Formula& total, const Formula& wanted) {
  const Names needed = measured_columns(wanted);
  const Names given = columns_in(total.args[0]);
  const bool is_obscure = any_part(total.args[0], is_unknown);
  if (needed.empty()) {
    return total.grain == wanted.grain && (collects(total) || (is_obscure && given.empty()));
  }
  return covers(given, needed) && (collects(total) || (is_obscure && is_akin(total, wanted)));
}

bool has_obscure_test(const Formula& total, const Formula& wanted, const Pattern& metric) {
  const Names tested = tested_columns(wanted);
  return covers(columns_in(total.args[0]), measured_columns(wanted)) &&
         (total.grain == wanted.grain || is_distinct(total)) &&
         any_part(total, [&](const Formula& part) {
           return part.op == Op::test && !metric.has_test(part.test) &&
                  any_part(part, is_unknown) && overlaps(columns_in(part), tested);
         });
}

// All of a ratio's totals, put together by an unknown function.
bool combines_obscurely(const Formula& figure, const std::vector<const Formula*>& wanted) {
  const std::vector<const Formula*> totals = totals_in(figure);
  const auto is_present = [&](const Formula* one) {
    return std::any_of(totals.begin(), totals.end(),
                       [&](const Formula* total) { return measures_the_same(*total, *one); });
  };
  static const Names algebraic = {"exp", "ln", "log", "log10", "power", "pow", "^", "sqrt"};
  const auto is_algebra = [](const Formula& part) {
    return is_unknown(part) && algebraic.contains(part.name) && has_total(part);
  };
  return wanted.size() > 1 && totals.size() >= wanted.size() &&
         std::all_of(wanted.begin(), wanted.end(), is_present) && any_part(figure, is_algebra);
}

}  // namespace

bool reads_all_columns(const Inspection& inspection, const Pattern& metric) {
  Names read;
  for (const TableRead& table : inspection.tables) {
    for (const std::string& column : table.columns) {
      read.insert(table.schema + "." + table.table + "." + column);
    }
  }
  return covers(read, columns_in(metric.formula()));
}

bool could_hide(const Formula& figure, const Pattern& metric) {
  const std::vector<const Formula*> wanted = totals_in(metric.formula());
  if (figure.op != Op::total) return combines_obscurely(figure, wanted);
  // Of a ratio, one total alone gives nothing away, unless it is an average.
  if (wanted.size() > 1 && figure.name != "avg" && !collects(figure)) return false;
  return std::any_of(wanted.begin(), wanted.end(), [&](const Formula* one) {
    return has_obscure_value(figure, *one) || has_obscure_test(figure, *one, metric);
  });
}

}  // namespace dst::guard
