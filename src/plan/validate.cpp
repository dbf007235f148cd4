#include "plan/validate.h"

#include <algorithm>

#include "base/strings.h"
#include "plan/calendar.h"
#include "plan/expressions.h"
#include "plan/fields.h"
#include "plan/measures.h"
#include "plan/values.h"

namespace dst::plan {
namespace {

constexpr std::size_t max_values = 1000;
constexpr std::size_t max_limit = 1'000'000'000;

void require(bool holds, const std::string& otherwise) {
  if (!holds) throw Stop{{.message = otherwise}};
}

bool are_comparable(Type a, Type b) {
  return a == b || (is_numeric(a) && is_numeric(b)) || (is_time(a) && is_time(b));
}

class Validator {
 public:
  explicit Validator(const lens::Lens& lens) : lens_(lens) {}

  void check(const Plan& plan, std::size_t depth) {
    count(1 + plan.measures.size() + plan.groups.size() + plan.thresholds.size() +
          plan.order.size());
    require(!plan.measures.empty() || !plan.groups.empty(), "There is nothing to measure or list.");
    for (const Measure& measure : plan.measures) check(measure);
    for (const Field& group : plan.groups) check(group);
    for (const Filter& filter : plan.filters) check(filter, depth + 1);
    for (const Filter& filter : plan.derived.part) check(filter, depth + 1);
    if (plan.measures.empty()) check_list(plan);
    check_groups(plan);
    for (const Threshold& threshold : plan.thresholds) check(plan, threshold);
    for (const Order& order : plan.order) check(plan, order);
    if (plan.limit) check(plan, *plan.limit);
    check(plan, plan.derived);
    if (plan.rollup) check(plan, *plan.rollup);
  }

 private:
  void count(std::size_t parts) {
    parts_ += parts;
    require(parts_ <= max_parts, "The question has too many parts. Ask it in pieces.");
  }

  [[nodiscard]] const lens::Entity& entity(EntityId id) const {
    require(id < lens_.entities.size(), "The plan names an entity that the lens does not have.");
    return lens_.entities[id];
  }

  [[nodiscard]] const lens::Member& member(EntityId of, lens::MemberId id) const {
    require(id < entity(of).members.size(), "The plan names a field that the lens does not have.");
    return entity(of).members[id];
  }

  [[nodiscard]] std::string name(const Field& field) const {
    if (!field.entity) return "the date";
    return spoken(field.member ? member(*field.entity, *field.member).name
                               : entity(*field.entity).name);
  }

  void check(const Field& field) {
    count(field.via.size());
    for (const EntityId id : field.via) static_cast<void>(entity(id));
    require(field.entity || !field.member, "The plan names a field of no entity.");
    if (!field.entity) return;
    static_cast<void>(entity(*field.entity));
    if (field.bucket == Bucket::none) return;
    const Type type = field.member ? member(*field.entity, *field.member).type : Type::other;
    require(is_time(type), "There is no time in " + name(field) + " to break down by.");
    require(field.bucket != Bucket::hour || type != Type::date,
            "There is no hour in " + name(field) + ", which holds dates.");
  }

  // An internal member can be read and aggregated, and nothing else.
  void check_offered(const Field& field) const {
    require(!field.member || !member(*field.entity, *field.member).internal,
            "The lens does not offer " + name(field) + " as a filter, breakdown or ranking.");
  }

  [[nodiscard]] Type type(const Field& field) const {
    if (field.member) static_cast<void>(member(*field.entity, *field.member));
    return field_type(lens_, field);
  }

  // Whole arrays would be counted or compared, where the question means their elements.
  void check_single(const Field& field) const {
    require(type(field) != Type::array,
            "Each row holds a list in " + name(field) +
                ", which can be shown or tested for being empty. To count or filter by its items, "
                "give the lens a view with one row for each.");
  }

  void check(const Measure& measure) const {
    using Kind = Measure::Kind;
    const lens::Entity& measured = entity(measure.entity);
    if (measure.kind == Kind::count) return;
    if (measure.kind == Kind::metric) {
      return require(measure.index < measured.metrics.size(),
                     "The plan names a metric that the lens does not have.");
    }
    const lens::Member& value = member(measure.entity, measure.index);
    const bool is_ordered = is_numeric(value.type) || is_time(value.type);
    bool suits = is_amount(value.type);
    if (measure.kind == Kind::count_distinct) {
      check_single({measure.entity, measure.index});
      suits = value.type != Type::json;
    }
    if (measure.kind == Kind::percentile) suits |= is_ordered;
    if (measure.kind == Kind::minimum || measure.kind == Kind::maximum) {
      suits |= is_ordered || value.type == Type::text;
    }
    require(suits, "The values of " + spoken(value.name) + " cannot be measured in that way.");
    require(measure.kind != Kind::percentile || (measure.fraction >= 0 && measure.fraction <= 1),
            "A percentile lies between 0 and 100.");
  }

  void check_values(const Filter& filter, std::size_t most) const {
    require(!filter.values.empty() && filter.values.size() <= most,
            "The filter on " + name(filter.field) + " has too few or too many values.");
    check_single(filter.field);
    const bool is_pattern =
        filter.kind != Filter::Kind::one_of && filter.kind != Filter::Kind::compare;
    for (const std::string& value : filter.values) {
      require(fits(is_pattern ? Type::text : type(filter.field), value),
              in_quotes(value) + " is not a value that " + name(filter.field) + " can hold.");
    }
  }

  void check_comparable(const Field& field, Type other) const {
    require(are_comparable(type(field), other) && other != Type::json,
            "The values of " + name(field) + " cannot be compared with those.");
  }

  void check_compare(const Filter& filter) {
    const std::size_t sides = filter.values.size() + (filter.other ? 1 : 0) + filter.inner.size();
    require(sides == 1, "A comparison needs exactly one thing to compare with.");
    if (!filter.values.empty()) return check_values(filter, 1);
    if (filter.other) {
      check(*filter.other);
      check_offered(*filter.other);
      return check_comparable(filter.field, type(*filter.other));
    }
    const Plan& inner = filter.inner.front();
    const bool counts = inner.rollup && inner.rollup->kind == Rollup::Kind::count;
    require(inner.rollup ? inner.rollup->kept_groups == 0 : inner.groups.empty(),
            "A comparison needs one figure, not a breakdown.");
    require(inner.derived.kind == Derived::Kind::none, "A comparison needs one plain figure.");
    check_comparable(filter.field,
                     counts ? Type::integer : measure_kind(lens_, inner.measures.front()).type);
  }

  [[nodiscard]] Type key_type(const Field& field) const {
    const bool is_entity = field.entity && !field.member && !entity(*field.entity).key.empty();
    return is_entity ? type({field.entity, entity(*field.entity).key.front()}) : type(field);
  }

  void check_among(const Filter& filter) const {
    const bool has_values =
        !filter.inner.empty() && !filter.inner.front().groups.empty() &&
        (!filter.inner.front().rollup || filter.inner.front().rollup->kept_groups > 0);
    require(has_values, "There is no list for " + name(filter.field) + " to be among.");
    require(are_comparable(key_type(filter.field), key_type(filter.inner.front().groups.front())),
            "The values of " + name(filter.field) + " cannot be among those.");
  }

  void check(const Filter& filter, std::size_t depth) {
    using Kind = Filter::Kind;
    count(1);
    require(depth <= max_depth, "The question nests too deeply. Ask it in pieces.");
    require(filter.inner.size() <= 1, "A filter can hold only one inner plan.");
    check(filter.field);
    check_offered(filter.field);
    for (const Filter& child : filter.children) check(child, depth + 1);
    for (const Plan& inner : filter.inner) check(inner, depth + 1);
    require(!filter.other || filter.kind == Kind::compare, "Only a comparison has two sides.");
    switch (filter.kind) {
      case Kind::all:
      case Kind::any:
      case Kind::missing:
        return;
      case Kind::negation:
        return require(filter.children.size() == 1, "A negation needs exactly one condition.");
      case Kind::one_of:
        return check_values(filter, max_values);
      case Kind::contains:
      case Kind::starts_with:
      case Kind::ends_with:
        return check_values(filter, 1);
      case Kind::compare:
        return check_compare(filter);
      case Kind::among:
        return check_among(filter);
      case Kind::linked:
        return require(filter.field.entity.has_value(), "A link needs an entity to lead to.");
      case Kind::term:
        return require(filter.term < lens_.terms.size() && lens_.terms[filter.term].predicate,
                       "The plan filters by a term that defines no condition.");
      case Kind::period:
        return require(is_time(type({filter.field.entity, filter.field.member})),
                       "There is no time in " + name(filter.field) + " for a period to apply to.");
    }
  }

  void check_list(const Plan& plan) const {
    require(plan.subject || plan.groups.front().entity, "The list has no entity to list.");
    if (plan.subject) static_cast<void>(entity(*plan.subject));
    require(plan.derived.kind == Derived::Kind::none && !plan.empty_groups,
            "A share, a change or a count of none needs a measure.");
  }

  void check_groups(const Plan& plan) const {
    for (const Field& group : plan.groups) {
      const bool is_json = type(group) == Type::json;
      if (plan.measures.empty() && !plan.distinct) continue;
      check_offered(group);
      const bool is_listed_with_its_row = std::ranges::count(plan.groups, Field{group.entity}) > 0;
      if (!is_listed_with_its_row) check_single(group);
      require(!is_json, "There is no breakdown by " + name(group) + ", which holds JSON.");
    }
  }

  static void check_moves(const Plan& plan) {
    const bool moves = plan.derived.kind == Derived::Kind::comparison ||
                       plan.derived.kind == Derived::Kind::change;
    require(moves && !plan.rollup, "A difference needs two periods to compare.");
  }

  void check(const Plan& plan, const Threshold& threshold) const {
    if (threshold.on == Threshold::On::share) {
      require(plan.derived.kind == Derived::Kind::share && !plan.rollup,
              "There is no share to test.");
    } else if (threshold.on != Threshold::On::figure) {
      check_moves(plan);
    }
    require(threshold.measure < plan.measures.size(), "A threshold needs a measure.");
    const Type measured = measure_kind(lens_, plan.measures[threshold.measure]).type;
    require(threshold.value ? fits(is_numeric(measured) ? Type::number : measured, *threshold.value)
                            : is_numeric(measured),
            "The threshold does not suit its measure.");
  }

  void check(const Plan& plan, const Order& order) const {
    if (order.on == Order::On::difference) return check_moves(plan);
    if (order.on == Order::On::derived) {
      return require(plan.derived.kind != Derived::Kind::none,
                     "There is no share or growth to sort by.");
    }
    if (order.on == Order::On::measure) {
      const bool counts = plan.rollup && order.index == 0;
      return require(order.index < plan.measures.size() || counts,
                     "There is no such measure to sort by.");
    }
    require(order.index < plan.groups.size(), "There is no such column to sort by.");
    check_offered(plan.groups[order.index]);
    require(type(plan.groups[order.index]) != Type::json, "JSON cannot be sorted.");
  }

  static void check(const Plan& plan, const Limit& limit) {
    require(limit.count > 0 && limit.count <= max_limit,
            "A ranking keeps from 1 to a billion rows.");
    require(!plan.groups.empty(), "A ranking needs something to rank.");
    require(limit.within.size() <= plan.groups.size() &&
                std::ranges::all_of(limit.within,
                                    [&](std::size_t i) { return i < plan.groups.size(); }),
            "There is no such group to rank within.");
  }

  void check_numeric(const Plan& plan) const {
    for (const Measure& measure : plan.measures) {
      require(is_numeric(measure_kind(lens_, measure).type),
              "That needs a measure that is a number.");
    }
  }

  void check(const Plan& plan, const Derived& derived) {
    using Kind = Derived::Kind;
    require(derived.part.empty() || derived.kind == Kind::share, "Only a share has a part.");
    require(derived.periods.size() == (derived.kind == Kind::comparison ? 2U : 0U),
            "A comparison needs two periods, and nothing else has any.");
    if (derived.kind == Kind::none) return;
    check_numeric(plan);
    const std::optional<std::size_t> time = time_group(lens_, plan.groups);
    if (derived.kind == Kind::share) {
      require(!derived.part.empty() || !plan.groups.empty(),
              "A share needs a part or a breakdown to set against the whole.");
    } else if (derived.kind == Kind::comparison) {
      check({.kind = Filter::Kind::period, .field = derived.time}, 0);
    } else if (derived.kind == Kind::change) {
      const Bucket bucket = time ? plan.groups[*time].bucket : Bucket::none;
      require(
          can_step(bucket, derived.lag == Bucket::none ? bucket : derived.lag),
          "A change needs a breakdown by a day, week, month, quarter or year that fits its step.");
    } else {
      require(time.has_value(), "A running total needs a breakdown by time.");
    }
  }

  void check(const Plan& plan, const Rollup& rollup) const {
    require(rollup.kept_groups < plan.groups.size(), "There are no groups to count or average.");
    if (rollup.kind == Rollup::Kind::count) return;
    require(!plan.measures.empty() && plan.derived.kind == Derived::Kind::none,
            "Only a plain measure can be averaged over groups.");
    if (rollup.kind == Rollup::Kind::average || rollup.kind == Rollup::Kind::median)
      check_numeric(plan);
  }

  const lens::Lens& lens_;
  std::size_t parts_ = 0;
};

}  // namespace

std::optional<std::string> find_fault(const lens::Lens& lens, const Plan& plan) {
  try {
    Validator(lens).check(plan, 0);
    return std::nullopt;
  } catch (const Stop& stop) {
    return stop.answer.message;
  }
}

}  // namespace dst::plan
