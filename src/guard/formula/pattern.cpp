#include "guard/formula/pattern.h"

#include <algorithm>
#include <numeric>

#include "base/error.h"

namespace dst::guard {
namespace {

using Op = Formula::Op;

constexpr std::size_t max_rows = 4096;

bool is_power_of_ten(Residue factor) {
  constexpr int most_digits = 9;
  Residue power = 1;
  for (int digits = 0; digits < most_digits; ++digits) {
    power = power * 10;
    if (factor == power || factor * power == 1) return true;
  }
  return false;
}

}  // namespace

void Pattern::Subject::add(Residue value) {
  if (!known.insert(value).second) return;
  values.push_back(value);
  ++states;
}

Pattern::Pattern(Formula metric, const Domains& domains) : metric_(std::move(metric)) {
  for_each_test(metric_, [&](const Formula& test) {
    Subject& subject = subjects_[test.test.subject];
    subject.add(test.test.value);
    subject.columns = columns_in(test);
  });
  for (const auto& [id, domain] : domains) {
    Subject& subject = subjects_.at(id);
    for (const Residue value : domain.values) subject.add(value);
    if (domain.is_closed) --subject.states;
  }
  bool has_all_in_turn = true;
  for (auto& [id, subject] : subjects_) {
    if (rows_ * subject.states > max_rows) {
      has_all_in_turn = false;
      continue;
    }
    subject.period = rows_;
    rows_ *= subject.states;
  }
  if (!has_all_in_turn) rows_ *= max_rows / rows_;
  is_rate_ = any_part(metric_, [](const Formula& part) {
    return (part.op == Op::divide && part.args[1].op != Op::constant) || part.name == "avg";
  });
  values_ = values(metric_, Slice::all);
}

bool Pattern::has_test(const Test& test) const {
  const auto subject = subjects_.find(test.subject);
  return subject != subjects_.end() && subject->second.known.contains(test.value);
}

bool Pattern::has_tests_in(const Formula& formula) const {
  bool has_all = true;
  for_each_test(formula, [&](const Formula& test) { has_all &= has_test(test.test); });
  return has_all;
}

std::vector<Residue> Pattern::values_of(Residue subject) const {
  const auto found = subjects_.find(subject);
  return found == subjects_.end() ? std::vector<Residue>() : found->second.values;
}

Likeness Pattern::likeness(const Values& figure) const {
  if (figure[0] == figure[1] || values_[0] == values_[1]) return Likeness::none;
  if (figure == values_) return Likeness::same;
  if (figure[0] * values_[1] == figure[1] * values_[0]) {
    return is_power_of_ten(figure[0] / values_[0]) ? Likeness::rescaled : Likeness::multiple;
  }
  // A rate may be defined as a percentage.
  for (const Residue whole : {Residue(1), Residue(100)}) {
    if (is_rate_ && figure[0] * (whole - values_[1]) == figure[1] * (whole - values_[0])) {
      return Likeness::complement;
    }
  }
  return Likeness::none;
}

Likeness Pattern::likeness(const Formula& figure) const {
  const Likeness whole = likeness(values(figure, Slice::all));
  const auto is_broken_down = [](const Formula& part) { return !part.groups.empty(); };
  if (!is_rate_ || subjects_.empty() || !any_part(figure, is_broken_down)) return whole;
  return std::max(
      {whole, likeness(values(figure, Slice::passing)), likeness(values(figure, Slice::failing))});
}

Pattern::Values Pattern::values(const Formula& figure, Slice slice) const {
  return {value(figure, {0, slice}).value_or(0), value(figure, {rows_, slice}).value_or(0)};
}

bool Pattern::holds(const Formula& test, std::size_t row) const {
  const Residue chance = test.test.subject.mixed_with(row);
  if (!has_test(test.test)) {
    return test.name != "is null" && chance.mixed_with(test.test.value).value() % 2 == 0;
  }
  const Subject& subject = subjects_.at(test.test.subject);
  const std::size_t turn = subject.period == 0 ? chance.value() : row % rows_ / subject.period;
  const std::size_t state = turn % subject.states;
  return state < subject.values.size() && subject.values[state] == test.test.value;
}

std::optional<Residue> Pattern::value(const Formula& formula, Row row) const {
  check_interrupts();
  switch (formula.op) {
    case Op::null:
      return std::nullopt;
    case Op::constant:
      return formula.number;
    case Op::column:
      return Residue::of_text(formula.name).mixed_with(row.number);
    case Op::test:
      return holds(formula, row.number) ? 1 : 0;
    case Op::choice:
      return value(formula.args[value(formula.args[0], row) == 1 ? 1 : 2], row);
    case Op::coalesce: {
      const std::optional<Residue> first = value(formula.args[0], row);
      return first ? first : value(formula.args[1], row);
    }
    case Op::total:
      return total(formula, row);
    default:
      std::vector<Residue> operands;
      for (const Formula& part : formula.args) {
        const std::optional<Residue> operand = value(part, row);
        if (!operand && formula.op != Op::unknown) return std::nullopt;
        operands.push_back(operand.value_or(0));
      }
      return calculate(formula, operands);
  }
}

// No row here is NULL unless the metric asks, so `a <> b OR a IS NULL` is no new test.
bool Pattern::is_extra(const Formula& condition) const {
  bool found = false;
  for_each_test(condition, [&](const Formula& test) {
    found |= test.name != "is null" && !has_test(test.test);
  });
  return found;
}

bool Pattern::is_in_slice(const Formula& total, Row row) const {
  if (row.slice == Slice::all) return true;
  for (const auto& [id, subject] : subjects_) {
    if (!std::includes(total.groups.begin(), total.groups.end(), subject.columns.begin(),
                       subject.columns.end())) {
      continue;
    }
    const Residue subject_id = id;
    const bool passes = std::any_of(subject.values.begin(), subject.values.end(), [&](Residue one) {
      return holds({.op = Op::test, .test = {subject_id, one}}, row.number);
    });
    if (passes != (row.slice == Slice::passing)) return false;
  }
  return true;
}

std::vector<std::size_t> Pattern::rows_of(const Formula& total, Row first) const {
  std::vector<std::size_t> rows(rows_);
  std::iota(rows.begin(), rows.end(), first.number);
  std::erase_if(rows, [&](std::size_t row) { return !is_in_slice(total, {row, first.slice}); });
  for (std::size_t i = 1; i < total.args.size(); ++i) {
    if (is_extra(total.args[i])) continue;
    std::vector<std::size_t> kept = rows;
    std::erase_if(kept, [&](std::size_t row) { return value(total.args[i], {row}) != 1; });
    // What leaves no row, such as `a IS NULL`, is an extra filter too.
    if (!kept.empty()) rows = std::move(kept);
  }
  return rows;
}

std::optional<Residue> Pattern::total(const Formula& formula, Row first) const {
  const Residue grain = Residue::of_text(formula.grain);
  const Residue function = Residue::of_text(formula.name);
  Residue count;
  Residue sum;
  Residue scale;
  Residue other;  // Stands for any other aggregate, and scales as min and max do.
  for (const std::size_t row : rows_of(formula, first)) {
    const std::optional<Residue> term = value(formula.args[0], {row});
    if (!term) continue;
    const Residue weight = grain.mixed_with(row);
    count = count + weight;
    sum = sum + weight * *term;
    if (formula.name == "count" || formula.name == "sum" || formula.name == "avg") continue;
    if (scale == 0) scale = *term;
    other = other + function.mixed_with(row).mixed_with(*term / scale);
  }
  if (formula.name == "count") return count;
  if (formula.name == "sum") return sum;
  // Mixed once more, so that the figures of separate rows do not add up.
  return formula.name == "avg" ? sum / count : scale * function.mixed_with(other);
}

}  // namespace dst::guard
