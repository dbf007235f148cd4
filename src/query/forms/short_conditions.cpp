#include "query/forms/short_conditions.h"

#include <algorithm>
#include <string>
#include <utility>

#include "base/strings.h"
#include "lens/grains.h"
#include "lens/metric_text.h"
#include "lens/names.h"
#include "query/forms/bounds.h"
#include "query/forms/clause.h"
#include "query/forms/conjunction.h"
#include "query/named_fields.h"
#include "query/types.h"

namespace dst::query {
namespace {

Test any_one_of(std::vector<Test> tests) {
  return tests.size() == 1 ? std::move(tests.front()) : Test{Any{std::move(tests)}};
}

std::span<const Json> some_conditions(const Json& head) {
  if (head.list().empty()) head.expected("at least one condition");
  return head.items;
}

Words constants_of(const Clause& clause) {
  return clause.kind == Clause::Kind::one_of ? clause.values() : Words{clause.operand->scalar()};
}

Test test_figure(const Clause& clause, const Value& figure) {
  if (clause.kind == Clause::Kind::missing) return clause.finish({Missing{figure}});
  if (clause.kind == Clause::Kind::matches || clause.kind == Clause::Kind::during) {
    const Json& sign = clause.subject->parent->items[1];
    sign.fail(as_typed(sign.text) + " applies only to a field, in \"where\"");
  }
  std::vector<Test> tests;
  for (std::string& text : constants_of(clause)) {
    tests.push_back({Compare{figure, clause.comparison, {Constant{std::move(text)}}}});
  }
  return clause.finish(any_one_of(std::move(tests)));
}

bool is_sum(const lens::Lens& lens, const lens::Metric& metric) {
  using enum lens::Metric::Aggregate;
  if (metric.kind == lens::Metric::Kind::cumulative && !metric.operands.empty()) {
    return is_sum(lens, lens.metric(metric.operands.front()));
  }
  return metric.kind == lens::Metric::Kind::simple && is_numeric(metric.value_type) &&
         (metric.aggregate == sum || metric.aggregate == sum_distinct_on);
}

class WhereReader {
 public:
  WhereReader(Lookup& lookup, const Origins& origins, const std::vector<Key>& keys)
      : lookup_(lookup), lens_(lookup.lens), origins_(origins), keys_(keys) {}

  std::vector<Test> all_of(std::span<const Json> conditions) {
    std::vector<Conjunct> parts;
    for (const Json& condition : conditions) add(condition, parts);
    return conjoin(lens_, std::move(parts), origins_, keys_);
  }

 private:
  Test one(const Json& condition) { return as_one_test(all_of({&condition, 1})); }

  void add(const Json& json, std::vector<Conjunct>& parts) {
    const Lookup::Part part(lookup_, json);
    if (json.is(Json::Kind::array)) return parts.push_back(from_clause(read_clause(json)));
    const Json& head = json.head({"all", "any", "not", "term"}, "a condition");
    json.allow_keys({head.key});
    if (head.key == "term") return parts.push_back({lookup_.term(head, origins_)});
    if (head.key == "not") return parts.push_back({{Not{one(head)}}});
    std::vector<Test> choices;
    for (const Json& item : some_conditions(head)) {
      if (head.key == "all") add(item, parts);
      if (head.key == "any") choices.push_back(one(item));
    }
    if (!choices.empty()) parts.push_back({any_one_of(std::move(choices))});
  }

  Conjunct from_clause(const Clause& clause) {
    const Json& subject = *clause.subject;
    if (subject.is(Json::Kind::object)) return {test_figure(clause, per(subject))};
    const bool is_missing = clause.kind == Clause::Kind::missing;
    const Field field = lookup_.field(subject, subject.name(), origins_).value_or(Field{});
    Conjunct made{clause.finish(is_missing ? Test{Missing{{field}}}
                                           : test_field(clause, as_key(lens_, field)))};
    if (clause.denied && !is_missing) made.denial = Conjunct::Denial::of_a_row;
    if (clause.denied && is_missing && field.member) made.denial = Conjunct::Denial::presence;
    return made;
  }

  Test test_field(const Clause& clause, const Field& field) {
    const Json& operand = *clause.operand;
    if (clause.kind == Clause::Kind::matches)
      return {Matches{field, clause.part, operand.scalar()}};
    if (clause.kind == Clause::Kind::during) {
      return lies_in(lens_, field, lookup_.period(operand, false));
    }
    Words constants = constants_of(clause);
    if (type_of(lens_, field).type == Type::boolean) {
      for (std::string& text : constants) text = lens::lower(text);
    }
    std::vector<Test> periods;
    for (const std::string& text : constants) {
      const auto days = days_where(lens_, field, clause.comparison, text);
      if (!days) break;
      if (days->from && days->from == days->until) explain_bucket(operand, field, text);
      periods.push_back({During{{field.entity, field.member, Grain::none, field.via}, *days}});
    }
    if (periods.size() == constants.size() && periods.size() <= most_periods) {
      return any_one_of(std::move(periods));
    }
    if (clause.comparison == Comparison::equal) return {OneOf{field, std::move(constants)}};
    return {Compare{{field}, clause.comparison, {Constant{constants.front()}}}};
  }

  void explain_bucket(const Json& at, const Field& field, const std::string& day) {
    const auto bucket = lens_.calendar.around(field.grain, calendar::read_day(day).value());
    const std::string grain = lens::grain_name(lens_, field.grain);
    lookup_.doubts.decline(at, "no " + grain + " starts on " + day + ". The one that holds that " +
                                   "day is " + calendar::iso_date(bucket.from.value()) + ".");
  }

  Value per(const Json& json) {
    json.allow_keys({"metric", "per"});
    const auto metric = lookup_.metric(json.at("metric"), json.at("metric").name());
    Per made;
    Origins measured;
    if (metric) {
      made.of = Value{*metric};
      add_origins(lens_, *made.of, measured);
      made.needs_rows =
          lens::any_part(lens_, lens_.metric(*metric), &lens::Metric::blank_when_empty);
      if (!made.needs_rows && is_sum(lens_, lens_.metric(*metric))) {
        made.of = Value{Arithmetic{Arithmetic::Operator::otherwise, made.of, Value{Constant{"0"}}}};
      }
    }
    const Json& per = json.at("per");
    for (const Json& item : per.is(Json::Kind::array) ? per.list() : std::span(&per, 1)) {
      const Lookup::Part part(lookup_, item);
      made.keys.push_back(per_key(item, measured));
    }
    return {std::move(made)};
  }

  Field per_key(const Json& name, const Origins& measured) {
    const std::vector<Field> named = lookup_.stepwise(name.name(), measured);
    std::optional<Field> key;
    if (named.size() == 1) key = held_by_each(lens_, named.front(), origins_, measured);
    return key ? *key : lookup_.field(name, name.name(), measured, true).value_or(Field{});
  }

  // A longer list of days stays one test, and within the limit on a Query's nodes.
  static constexpr std::size_t most_periods = 50;

  Lookup& lookup_;
  const lens::Lens& lens_;
  const Origins& origins_;
  const std::vector<Key>& keys_;
};

}  // namespace

std::vector<Test> read_where(std::span<const Json> conditions, Lookup& lookup,
                             const Origins& origins, const std::vector<Key>& keys) {
  return WhereReader(lookup, origins, keys).all_of(conditions);
}

std::vector<Test> read_having(std::span<const Json> conditions, Lookup& lookup,
                              const std::function<Value(const Json&)>& column) {
  std::vector<Test> tests;
  for (const Json& json : conditions) {
    const Lookup::Part part(lookup, json);
    if (json.is(Json::Kind::array)) {
      const Clause clause = read_clause(json);
      tests.push_back(test_figure(clause, column(*clause.subject)));
      continue;
    }
    const Json& head = json.head({"all", "any", "not"}, "a condition");
    json.allow_keys({head.key});
    const bool denies = head.key == "not";
    auto parts = read_having(denies ? std::span(&head, 1) : some_conditions(head), lookup, column);
    Test whole = head.key == "any" ? any_one_of(std::move(parts)) : as_one_test(std::move(parts));
    tests.push_back(denies ? Test{Not{std::move(whole)}} : std::move(whole));
  }
  return tests;
}

Field as_key(const lens::Lens& lens, Field field) {
  if (!field.entity || field.member) return field;
  const lens::Entity& entity = lens.entities[*field.entity];
  if (entity.key.size() == 1 && !entity.members[entity.key.front()].internal) {
    field.member = entity.key.front();
  }
  return field;
}

}  // namespace dst::query
