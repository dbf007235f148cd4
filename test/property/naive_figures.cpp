// Figures and tests of groups, each as a function of the group.
#include <algorithm>
#include <array>

#include "naive.h"

namespace dst::property {

using namespace query;

NaiveTable::Figure NaiveTable::leaf_figure(const Leaf& leaf) {
  const bool counts = leaf.function <= Function::count_distinct;
  const bool is_zero = counts || (leaf.function == Function::sum && query_.fill != Fill::none);
  const bool is_unknown =
      std::ranges::count(leaf.context.moves, Move::Kind::earlier, &Move::kind) > 0 ||
      (query_.fill == Fill::buckets && leaf.tally && leaf.tally->is_snapshot());
  return [=, &leaf](const Data& group) {
    if (leaf.tally && leaf.tally->lacks_days(group)) return Datum();
    const auto found = leaf.figures.find(leaf.context.narrow(group));
    if (found == leaf.figures.end()) return is_zero && !is_unknown ? number(0) : Datum();
    return counts && is_unknown && found->second.number == 0 ? Datum() : found->second;
  };
}

NaiveTable::Figure NaiveTable::derived_figure(const lens::Metric& metric,
                                              const std::vector<Figure>& operands) {
  return [this, &metric, operands](const Data& group) {
    std::string sql = metric.formula.front();
    bool rounded = false;
    for (std::size_t i = 0; i < operands.size(); ++i) {
      const Datum operand = operands[i](group);
      sql += "(" + print(operand) + ")::numeric" + metric.formula[i + 1];
      rounded = rounded || operand.rounded;
    }
    Datum result = rows_.tables.evaluate(sql);
    result.rounded = result.rounded || rounded;
    return result;
  };
}

NaiveTable::Figure NaiveTable::metric_figure(lens::MetricRef at, Context context) {
  using Kind = lens::Metric::Kind;
  const lens::Metric& metric = rows_.tables.lens.metric(at);
  for (const lens::Expression& filter : metric.filters) context.filters.push_back(&filter);
  if (metric.time) context.time = {at.entity, *metric.time};
  if (metric.kind == Kind::simple) {
    constexpr std::array functions = {
        Function::sum,     Function::count,     Function::count_distinct,
        Function::average, Function::minimum,   Function::maximum,
        Function::sum,     Function::percentile};
    const Aggregate described{.function = functions.at(static_cast<std::size_t>(metric.aggregate)),
                              .entity = at.entity,
                              .fraction = metric.fraction};
    Leaf& leaf = leaves_.emplace_back(Leaf{context, described.function});
    leaf.tally = std::make_unique<Tally>(rows_, query_.keys, context, described, &metric);
    return leaf_figure(leaf);
  }
  if (metric.kind == Kind::offset) {
    context.moves.push_back({Move::Kind::earlier, metric.span.value()});
  } else if (metric.kind == Kind::cumulative && metric.span) {
    context.moves.push_back({Move::Kind::rolling, *metric.span});
  } else if (metric.kind == Kind::cumulative) {
    const bool restarts = metric.to_date != Grain::none;
    context.moves.push_back(
        {.kind = restarts ? Move::Kind::to_date : Move::Kind::all_time, .grain = metric.to_date});
  }
  std::vector<Figure> operands;
  for (const lens::MetricRef one : metric.operands) operands.push_back(metric_figure(one, context));
  if (metric.kind == Kind::derived) return derived_figure(metric, operands);
  if (metric.kind != Kind::ratio) return operands.front();
  return [operands](const Data& group) {
    return calculate(Arithmetic::Operator::divide, operands[0](group), operands[1](group));
  };
}

NaiveTable::Figure NaiveTable::summary_figure(const Summary& summary, const Context& context) {
  std::vector<std::size_t> outer;
  Query inner = *summary.of;
  for (std::size_t i = 0; i < query_.keys.size(); ++i) {
    if (!context.in_force[i]) continue;
    inner.keys.insert(inner.keys.begin() + std::ssize(outer), {query_.keys[i].value});
    outer.push_back(i);
  }
  inner.where.insert(inner.where.begin(), context.tests.begin(), context.tests.end());

  Leaf& leaf = leaves_.emplace_back(Leaf{context, summary.function});
  leaf.breakdown = std::make_unique<NaiveTable>(rows_, std::move(inner), outer.size());
  std::map<Data, Data> values;
  for (const Line& line : leaf.breakdown->cut_lines()) {
    Data group(query_.keys.size());
    for (std::size_t i = 0; i < outer.size(); ++i) group[outer[i]] = line.keys[i];
    values[group].push_back(summary.figure ? line.figures[*summary.figure] : number(1));
  }
  for (const auto& [group, own] : values) {
    leaf.figures[group] = aggregate(summary.function, own, summary.fraction);
  }
  return leaf_figure(leaf);
}

NaiveTable::Figure NaiveTable::across_figure(const Across& across, const Context& context) {
  const auto known = std::make_shared<std::map<Data, Datum>>();
  return [this, &across, known, of = figure(*across.of, context)](const Data& group) {
    if (known->empty()) {
      std::map<Data, Data> values;
      for (const Data& peer : groups_) values[part_of(peer, across.within)].push_back(of(peer));
      for (const auto& [part, own] : values) (*known)[part] = aggregate(across.function, own);
    }
    return known->at(part_of(group, across.within));
  };
}

NaiveTable::Figure NaiveTable::time_figure(const Value& value, const Context& context) {
  const auto* constant = value.as<Constant>();
  if (constant == nullptr) return figure(value, context);
  return [constant](const Data&) { return parse(constant->text, Datum::Kind::time); };
}

NaiveTable::Figure NaiveTable::figure(const Value& value, Context context) {
  for (std::size_t i = 0; i < query_.keys.size(); ++i) {
    if (query_.keys[i].value == value) return [i](const Data& group) { return group[i]; };
  }
  if (const auto* constant = value.as<Constant>()) {
    return [constant](const Data&) { return parse(constant->text, Datum::Kind::number); };
  }
  if (const auto* sum = value.as<Arithmetic>()) {
    const Figure left = figure(*sum->left, context);
    const Figure right = figure(*sum->right, context);
    return [=](const Data& group) { return calculate(sum->op, left(group), right(group)); };
  }
  if (const auto* span = value.as<Duration>()) {
    const Figure from = time_figure(*span->from, context);
    const Figure to = time_figure(*span->to, context);
    return [=](const Data& group) { return duration(from(group), to(group), span->unit); };
  }
  if (const auto* only = value.as<Only>()) {
    (context.moves.empty() ? context.tests : context.moved_tests).push_back(*only->where);
    return figure(*only->of, context);
  }
  if (const auto* total = value.as<Total>()) {
    for (std::size_t i = outer_; i < query_.keys.size(); ++i) {
      if (std::ranges::count(total->within, i - outer_) == 0) context.in_force[i] = false;
    }
    return figure(*total->of, context);
  }
  if (const auto* moved = value.as<Moved>()) {
    context.moves.push_back(moved->move);
    return figure(*moved->of, context);
  }
  if (const auto* metric = value.as<Metric>()) return metric_figure(*metric, context);
  if (const auto* summary = value.as<Summary>()) return summary_figure(*summary, context);
  if (const auto* across = value.as<Across>()) return across_figure(*across, context);
  const auto& plain = std::get<Aggregate>(value.node);
  Leaf& leaf = leaves_.emplace_back(Leaf{context, plain.function});
  leaf.tally = std::make_unique<Tally>(rows_, query_.keys, context, plain);
  return leaf_figure(leaf);
}

NaiveTable::Check NaiveTable::check(const Test& test, const Context& context) {
  if (const auto* compare = test.as<Compare>()) {
    const auto* first = compare->left.as<Constant>();
    const auto* second = compare->right.as<Constant>();
    const Figure left = figure(compare->left, context);
    const Figure right = figure(compare->right, context);
    return [=](const Data& group) {
      Datum a = first != nullptr && second == nullptr ? Datum() : left(group);
      Datum b = second != nullptr ? constant_beside(second->text, a) : right(group);
      if (first != nullptr && second == nullptr) a = constant_beside(first->text, b);
      return passes(a, compare->op, b);
    };
  }
  if (const auto* missing = test.as<Missing>()) {
    return
        [of = figure(missing->value, context)](const Data& group) { return is_missing(of(group)); };
  }
  if (const auto* negation = test.as<Not>()) return std::not_fn(check(*negation->test, context));
  const auto* any = test.as<Any>();
  std::vector<Check> parts;
  for (const Test& part : any != nullptr ? any->tests : std::get<All>(test.node).tests) {
    parts.push_back(check(part, context));
  }
  return [=](const Data& group) {
    const auto holds = [&](const Check& part) { return part(group); };
    return any != nullptr ? std::ranges::any_of(parts, holds) : std::ranges::all_of(parts, holds);
  };
}

}  // namespace dst::property
