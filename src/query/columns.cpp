#include "query/columns.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "lens/grains.h"
#include "query/expressions.h"
#include "query/sketch.h"
#include "query/walk.h"

namespace dst::query {
namespace {

using Format = lens::Metric::Format;
using Operator = Arithmetic::Operator;
using Role = Output::Role;

template <class Enum, std::size_t count>
std::string word_for(Enum value, const std::array<const char*, count>& words) {
  return words.at(static_cast<std::size_t>(value));
}

constexpr std::array function_prefixes = {"count_",   "distinct_", "sum_",   "average_", "minimum_",
                                          "maximum_", "",          "first_", "last_"};
constexpr std::array operator_infixes = {"_plus_", "_minus_", "_times_", "_per_", "_share_of_"};
constexpr std::array move_suffixes = {"_earlier", "_rolling", "_to_date", "_all_time",
                                      "_running_total"};
constexpr std::array duration_units = {"seconds", "minutes", "hours", "days",
                                       "weeks",   "months",  "years"};
constexpr std::array role_suffixes = {
    "", "", "_share", "_baseline", "_difference", "_growth", "_running_total"};

std::string function_prefix(Function function, double fraction) {
  if (function != Function::percentile) return word_for(function, function_prefixes);
  return fraction == 0.5 ? "median_" : "p" + std::to_string(std::lround(fraction * 100)) + "_";
}

std::string field_name(const lens::Lens& lens, const Field& field) {
  if (field.member) return lens.member({*field.entity, *field.member}).name;
  return field.entity ? lens.entities[*field.entity].name : "time";
}

std::string summary_name(const lens::Lens& lens, const Summary& summary) {
  if (summary.figure) {
    return function_prefix(summary.function, summary.fraction) +
           name_of(lens, summary.of->figures[*summary.figure]);
  }
  if (summary.of->keys.empty()) return "count";
  const Value& each = summary.of->keys.front().value;
  const auto* field = each.as<Field>();
  const bool has_grain = field != nullptr && field->grain != Grain::none;
  return (has_grain ? lens::grain_name(lens, field->grain) : name_of(lens, each)) + "_count";
}

std::string arithmetic_name(const lens::Lens& lens, const Arithmetic& node) {
  std::string left = name_of(lens, *node.left);
  if (node.op == Operator::otherwise) return left;
  if (node.op == Operator::growth) return left + "_growth";
  const std::string right = name_of(lens, *node.right);
  if (node.op == Operator::share && right.starts_with(left)) return left + "_share";
  return left + word_for(node.op, operator_infixes) + right;
}

// What tells a filtered figure from its namesakes.
std::string filter_name(const lens::Lens& lens, const Test& test) {
  if (const auto* one_of = test.as<OneOf>()) return "_" + one_of->values.front();
  if (const auto* term = test.as<Term>()) return "_" + lens.terms[term->index].name;
  const auto* compare = test.as<Compare>();
  if (compare != nullptr && compare->op == Comparison::equal && compare->right.as<Constant>()) {
    return "_" + compare->right.as<Constant>()->text;
  }
  const auto* during = test.as<During>();
  return during != nullptr && during->period.from
             ? "_from_" + calendar::iso_date(*during->period.from)
             : "_filtered";
}

// A sum or a mean of a field is money where a metric says so of that same field.
Output field_look(const lens::Lens& lens, const Field& field) {
  if (!field.member || field.grain != Grain::none) return {};
  const lens::MemberRef member{*field.entity, *field.member};
  Output look{.unit = lens.member(member).unit};
  for (const lens::Metric& metric : lens.entities[member.entity].metrics) {
    if (look.unit.empty() && metric.value && metric.filters.empty() &&
        metric.format == Format::currency && as_member(lens, *metric.value) == member) {
      look = {.format = metric.format, .currency = metric.currency};
    }
  }
  return look;
}

Output look_of(const lens::Lens& lens, const Value& value);

Output arithmetic_look(const lens::Lens& lens, const Arithmetic& node) {
  if (node.op == Operator::share || node.op == Operator::growth) return {.format = Format::percent};
  Output left = look_of(lens, *node.left);
  Output right = look_of(lens, *node.right);
  const auto is_plain = [](const Output& look) {
    return look.format == Format::number && look.unit.empty();
  };
  // The divisor of a rolling average is a number of buckets, whatever it is worked out from.
  if (const auto* rolling = node.left->as<Moved>();
      rolling != nullptr && Value{node} == rolling_average(*rolling->of, rolling->move.span))
    return left;
  if (node.op == Operator::multiply || node.op == Operator::divide) {
    // A constant may be there to change the unit.
    if (left.format == Format::currency && is_plain(right)) return left;
    return node.op == Operator::multiply && right.format == Format::currency && is_plain(left)
               ? right
               : Output{};
  }
  const bool agree =
      left.format == right.format && left.currency == right.currency && left.unit == right.unit;
  return agree || node.right->as<Constant>() ? left : Output{};
}

// Its format, currency and unit.
Output look_of(const lens::Lens& lens, const Value& value) {
  const auto unless_counted = [&](Function function, const Value* of) {
    const bool counts = function == Function::count || function == Function::count_distinct;
    return counts || of == nullptr ? Output{} : look_of(lens, *of);
  };
  return std::visit(
      Overloaded{
          [&](const Field& field) { return field_look(lens, field); },
          [](const Is<Constant, Written> auto&) { return Output{}; },
          [&](const Arithmetic& node) { return arithmetic_look(lens, node); },
          [](const Duration& node) { return Output{.unit = word_for(node.unit, duration_units)}; },
          [&](const Metric& at) {
            const lens::Metric& metric = lens.metric(at);
            return Output{
                .format = metric.format, .currency = metric.currency, .unit = metric.unit};
          },
          [&](const Aggregate& one) {
            return unless_counted(one.function, one.of ? &**one.of : nullptr);
          },
          [&](const Summary& one) {
            return unless_counted(one.function,
                                  one.figure ? &one.of->figures[*one.figure] : nullptr);
          },
          [&](const Across& one) { return unless_counted(one.function, &*one.of); },
          [&](const Is<Per, Only, Total, Moved> auto& one) { return look_of(lens, *one.of); }},
      value.node);
}

// The period that a figure alone is kept to.
std::optional<calendar::Period> own_period(const Value& figure) {
  const auto* only = figure.as<Only>();
  if (only == nullptr) return std::nullopt;
  const auto* together = only->where->as<Together>();
  const bool is_last = together != nullptr && !together->tests.empty();
  const auto* during = (is_last ? together->tests.back() : *only->where).as<During>();
  return during != nullptr ? std::optional(during->period) : std::nullopt;
}

const Value& without_default(const Value& value) {
  const auto* node = value.as<Arithmetic>();
  return node != nullptr && node->op == Operator::otherwise ? *node->left : value;
}

const Value& unqualified(const Value& value) {
  const Value& bare = without_default(value);
  if (const auto* only = bare.as<Only>()) return unqualified(*only->of);
  if (const auto* total = bare.as<Total>()) return unqualified(*total->of);
  const auto* moved = bare.as<Moved>();
  return moved != nullptr ? unqualified(*moved->of) : bare;
}

Role role_beside(const Value& figure, const Value& measure) {
  if (const auto* node = figure.as<Arithmetic>()) {
    if (without_default(*node->left) != measure) return Role::measure;
    if (node->op == Operator::growth) return Role::growth;
    if (unqualified(*node->right) != unqualified(measure)) return Role::measure;
    if (node->op == Operator::share) return Role::share;
    return node->op == Operator::subtract ? Role::difference : Role::measure;
  }
  if (const auto* moved = figure.as<Moved>(); moved != nullptr && *moved->of == measure) {
    return moved->move.kind == Move::Kind::running ? Role::running_total : Role::measure;
  }
  const bool compares =
      own_period(figure) && own_period(measure) && figure.as<Only>()->of == measure.as<Only>()->of;
  return compares ? Role::baseline : Role::measure;
}

}  // namespace

std::string name_of(const lens::Lens& lens, const Value& value) {
  return std::visit(
      Overloaded{
          [&](const Field& field) { return field_name(lens, field); },
          [](const Constant& constant) { return constant.text; },
          [&](const Written& written) {
            return written.fields.empty() ? "value" : field_name(lens, written.fields.front());
          },
          [&](const Arithmetic& node) { return arithmetic_name(lens, node); },
          [&](const Duration& node) {
            return word_for(node.unit, duration_units) + "_to_" + name_of(lens, *node.to);
          },
          [&](const Metric& metric) { return lens.metric(metric).name; },
          [&](const Aggregate& one) {
            return one.of ? function_prefix(one.function, one.fraction) + name_of(lens, **one.of)
                          : lens.entities[one.entity].name + "_count";
          },
          [&](const Total& total) { return name_of(lens, *total.of) + "_total"; },
          [&](const Moved& moved) {
            return name_of(lens, *moved.of) + word_for(moved.move.kind, move_suffixes);
          },
          [&](const Summary& summary) { return summary_name(lens, summary); },
          [&](const Across& one) {
            return function_prefix(one.function, 0) + name_of(lens, *one.of);
          },
          [&](const Is<Per, Only> auto& one) { return name_of(lens, *one.of); }},
      value.node);
}

std::vector<Output> figure_outputs(const lens::Lens& lens, const Query& query) {
  const std::vector<Value>& figures = query.figures;
  std::vector<Output> outputs;
  std::size_t measure = 0;
  for (std::size_t i = 0; i < figures.size(); ++i) {
    Output output = look_of(lens, figures[i]);
    output.index = i;
    output.role = i == 0 ? Role::measure : role_beside(figures[i], figures[measure]);
    if (output.role == Role::measure) measure = i;
    output.name = name_of(lens, figures[measure]) + word_for(output.role, role_suffixes);
    if (output.role == Role::baseline) {
      outputs[measure].period = own_period(figures[measure]);
      output.period = own_period(figures[i]);
    }
    outputs.push_back(std::move(output));
  }
  const std::vector<Output> plain = outputs;
  for (std::size_t i = 0; i < figures.size(); ++i) {
    const auto* only = figures[i].as<Only>();
    if (only != nullptr && std::ranges::count(plain, plain[i].name, &Output::name) > 1) {
      outputs[i].name += filter_name(lens, *only->where);
    }
  }
  return outputs;
}

}  // namespace dst::query
