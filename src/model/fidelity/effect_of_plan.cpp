// The Effect of a Plan.
#include <algorithm>

#include "base/strings.h"
#include "model/fidelity/effect.h"
#include "text/words.h"

namespace dst::model::fidelity {
namespace {

using plan::Comparison;
using plan::Filter;
using Test = Condition::Test;

Part part_of(const lens::Lens& lens, const plan::Field& field) {
  if (!field.entity) return {.words = "date"};
  const lens::Reference reference{*field.entity, field.member};
  return {{reference}, fidelity::words_for(lens, reference)};
}

Quantity quantity_of(const lens::Lens& lens, const plan::Measure& measure) {
  using Kind = plan::Measure::Kind;
  using Function = Quantity::Function;
  const auto of = [&](lens::Reference reference, Function function, const std::string& lead) {
    return Quantity{{{reference}, lead + fidelity::words_for(lens, reference)}, function};
  };
  const lens::Reference member{measure.entity, measure.index};
  switch (measure.kind) {
    case Kind::metric:
      return of({measure.entity, {}, measure.index}, Function::metric, "");
    case Kind::count:
      return of({measure.entity}, Function::count, "the count of ");
    case Kind::count_distinct:
      return of(member, Function::count, "the count of distinct ");
    case Kind::sum:
      return of(member, Function::sum, "the sum of ");
    case Kind::average:
      return of(member, Function::average, "the average ");
    case Kind::minimum:
      return of(member, Function::minimum, "the lowest ");
    case Kind::maximum:
      return of(member, Function::maximum, "the highest ");
    case Kind::percentile:
      break;
  }
  return of(member, Function::other, "the median ");
}

void set_comparison(Condition& condition, Comparison op) {
  condition.test = op == Comparison::equal                                   ? Test::equal
                   : op == Comparison::greater || op == Comparison::at_least ? Test::above
                                                                             : Test::below;
  condition.inclusive = op == Comparison::at_least || op == Comparison::at_most;
}

class Conditions {
 public:
  Conditions(const lens::Lens& lens, Effect& effect) : lens_(lens), effect_(effect) {}

  void add(const Filter& filter, Condition base) {
    static_cast<Part&>(base) = part_of(lens_, filter.field);
    base.values = filter.values;
    switch (filter.kind) {
      case Filter::Kind::negation:
        base.negated = !base.negated;
        effect_.negates = true;
        return add_children(filter, base);
      case Filter::Kind::any:
        base.loose = true;
        return add_children(filter, base);
      case Filter::Kind::all:
        return add_children(filter, base);
      case Filter::Kind::period:
        return add_period(filter.period, base);
      case Filter::Kind::term:
        base.term = filter.term;
        base.on.clear();
        base.words = text::name_words(lens_.terms.at(filter.term).name);
        return add_leaf(Test::term, base);
      case Filter::Kind::linked:
        add_leaf(Test::linked, base);
        base.negated = false;
        return add_children(filter, base);
      case Filter::Kind::compare:
        set_comparison(base, filter.op);
        return add_leaf(base.values.empty() ? Test::other : base.test, base);
      case Filter::Kind::one_of:
        return add_leaf(Test::equal, base);
      case Filter::Kind::missing:
        effect_.negates = true;
        return add_leaf(Test::missing, base);
      case Filter::Kind::among:
        return add_leaf(Test::other, base);
      default:
        return add_leaf(Test::text, base);
    }
  }

  void add_period(const calendar::Period& period, Condition base) {
    if (period.from) {
      base.values = {calendar::iso_date(*period.from)};
      add_leaf(Test::from, base);
    }
    if (period.until) {
      base.values = {calendar::iso_date(*period.until)};
      add_leaf(Test::until, base);
    }
  }

  void add_leaf(Test test, Condition condition) {
    condition.test = test;
    condition.words = fidelity::words_for(condition.words, condition);
    effect_.conditions.push_back(std::move(condition));
  }

 private:
  void add_children(const Filter& filter, const Condition& base) {
    for (const Filter& child : filter.children) add(child, base);
  }

  const lens::Lens& lens_;
  Effect& effect_;
};

}  // namespace

std::vector<std::size_t> terms_in_force(const lens::Lens& lens,
                                        const std::vector<read::Mention>& mentions,
                                        const std::vector<Quantity>& measures) {
  std::vector<std::size_t> terms;
  for (std::size_t id = 0; id < lens.terms.size(); ++id) {
    const lens::Term& term = lens.terms[id];
    const auto names = [&](const read::Mention& at) {
      return at.kind == read::Mention::Kind::term && at.term == id;
    };
    const auto is_about = [&](const Quantity& measure) {
      return term.about && term.about->metric && overlap(measure.on, {*term.about});
    };
    if (term.predicate &&
        (std::ranges::any_of(mentions, names) || std::ranges::any_of(measures, is_about)))
      terms.push_back(id);
  }
  return terms;
}

bool is_same(const lens::Reference& left, const lens::Reference& right) {
  return left.entity == right.entity && left.member == right.member && left.metric == right.metric;
}

bool overlap(const std::vector<lens::Reference>& left, const std::vector<lens::Reference>& right) {
  return std::ranges::find_first_of(left, right, is_same) != left.end();
}

std::string words_for(const lens::Lens& lens, const lens::Reference& reference) {
  const lens::Entity& entity = lens.entities.at(reference.entity);
  if (reference.metric) return text::name_words(entity.metrics.at(*reference.metric).name);
  std::string owner = text::name_words(entity.name);
  if (!reference.member) return owner;
  const std::string member = text::name_words(entity.members.at(*reference.member).name);
  return member.starts_with(text::singular(owner)) ? member : owner + " " + member;
}

std::string words_for(const std::string& subject, const Condition& condition) {
  const std::string values = join_list(condition.values, "or");
  const std::string is = subject + (condition.negated ? " is not " : " is ");
  switch (condition.test) {
    case Test::equal:
      return is + values;
    case Test::text:
      return is + "like " + values;
    case Test::above:
      return is + (condition.inclusive ? "at least " : "over ") + values;
    case Test::below:
      return is + (condition.inclusive ? "at most " : "under ") + values;
    case Test::from:
      return is + "on or after " + values;
    case Test::until:
      return is + "before " + values;
    case Test::missing:
      return is + "missing";
    case Test::term:
      return (condition.negated ? "not " : "") + subject;
    case Test::linked:
      return (condition.negated ? "with no " : "with some ") + subject;
    case Test::other:
      break;
  }
  return "a condition on " + subject;
}

Effect effect_of(const lens::Lens& lens, const plan::Plan& plan) {
  using Derived = plan::Derived::Kind;
  Effect effect;
  for (const plan::Measure& measure : plan.measures) {
    effect.measures.push_back(quantity_of(lens, measure));
  }
  for (const plan::Field& field : plan.groups) {
    Group& group = effect.groups.emplace_back(Group{part_of(lens, field), field.bucket});
    if (field.bucket != plan::Bucket::none) group.words = names_of(field.bucket).noun;
  }

  Conditions conditions(lens, effect);
  for (const Filter& filter : plan.filters) conditions.add(filter, {});
  for (const Filter& filter : plan.derived.part) conditions.add(filter, {});
  for (const calendar::Period& period : plan.derived.periods) {
    conditions.add_period(period, {part_of(lens, plan.derived.time)});
  }
  for (const plan::Threshold& threshold : plan.thresholds) {
    Condition condition{effect.measures.at(threshold.measure)};
    set_comparison(condition, threshold.op);
    condition.values = {threshold.value.value_or("the average")};
    conditions.add_leaf(condition.test, condition);
  }

  if (plan.limit) effect.limits = {plan.limit->count};
  if (!plan.order.empty()) effect.descending = plan.order.front().descending;
  effect.share = plan.derived.kind == Derived::share;
  effect.running_total = plan.derived.kind == Derived::running_total;
  effect.change = plan.derived.kind == Derived::change || plan.derived.kind == Derived::comparison;
  effect.counts_groups = plan.rollup && plan.rollup->kind == plan::Rollup::Kind::count;
  effect.averages_groups = plan.rollup && !effect.counts_groups;
  return effect;
}

}  // namespace dst::model::fidelity
