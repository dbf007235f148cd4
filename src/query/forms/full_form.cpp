#include "query/forms/full_form.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "lens/names.h"
#include "query/check.h"
#include "query/forms/clause.h"
#include "query/forms/names/notation.h"

namespace dst::query {

Query FullForm::query(const Json& json) {
  const Lookup::Part part(lookup_, json);
  json.allow_keys(
      {"rows", "distinct", "keys", "figures", "where", "fill", "having", "top", "order", "limit"});
  Query query{.distinct = json.flag_at("distinct")};
  Setting groups{.of_groups = true, .keys = json.list_at("keys")};
  if (const Json* rows = json.find("rows")) {
    query.rows = lookup_.entity(*rows);
    groups.of_groups = false;
    if (query.rows) groups.origins = {*query.rows};
  }
  for (const Json& item : json.list_at("figures")) {
    add_origins(lookup_.lens, query.figures.emplace_back(value(item, groups)), groups.origins);
  }
  const Setting rows{.origins = groups.origins};
  for (const Json& item : groups.keys) query.keys.push_back(key(item, rows));
  if (query.keys.empty() && query.figures.empty()) {
    json.fail("it needs \"keys\" or \"figures\"");
  }
  query.where = tests(json.list_at("where"), rows);
  query.having = tests(json.list_at("having"), groups);
  if (const Json* fill = json.find("fill")) {
    query.fill = static_cast<Fill>(fill->one_of(keywords().fills));
  }
  if (const Json* ranking = json.find("top")) query.top = top(*ranking, groups);
  for (const Json& item : json.list_at("order")) query.order.push_back(order(item, groups));
  if (const Json* limit = json.find("limit")) query.limit = limit->count(0, max_count);
  return query;
}

FullForm::Setting FullForm::rows_of(const Value& figure, const Setting& outer) const {
  Setting rows;
  add_origins(lookup_.lens, figure, rows.origins);
  if (rows.origins.empty()) rows.origins = outer.origins;
  return rows;
}

Key FullForm::key(const Json& json, const Setting& setting) {
  const Json* inner = json.find("not_null");
  if (inner == nullptr) return {value(json, setting)};
  json.allow_keys({"not_null"});
  return {value(*inner, setting), true};
}

Order FullForm::order(const Json& json, const Setting& setting) {
  if (json.is(Json::Kind::string) && json.name().starts_with('-')) {
    return {named(json, json.name().substr(1), setting), true};
  }
  const Json* inner = json.find("descending");
  if (inner == nullptr) return {value(json, setting)};
  json.allow_keys({"descending"});
  return {value(*inner, setting), true};
}

Top FullForm::top(const Json& json, const Setting& setting) {
  json.allow_keys({"by", "count", "cut", "within"});
  Top top{.order = order(json.at("by"), setting), .within = within(json, setting)};
  if (const Json* count = json.find("count")) top.count = count->count(1, max_count);
  if (const Json* cut = json.find("cut")) {
    top.cut = static_cast<Top::Cut>(cut->one_of(keywords().cuts));
  }
  return top;
}

std::vector<std::size_t> FullForm::within(const Json& json, const Setting& setting) {
  std::vector<std::size_t> indexes;
  for (const Json& item : json.list_at("within")) {
    check_interrupts();
    if (!item.is(Json::Kind::string)) {
      indexes.push_back(item.count(0, max_nodes));
      continue;
    }
    auto found = std::ranges::find(setting.keys, item.name(), &Json::text);
    if (found == setting.keys.end()) {
      found = std::ranges::find_if(setting.keys, [&](const Json& key) {
        const Json* inner = key.find("not_null");
        return lens::same_name((inner != nullptr ? *inner : key).text, item.text);
      });
    }
    if (found == setting.keys.end()) item.expected("a key as it stands in \"keys\", or its index");
    indexes.push_back(static_cast<std::size_t>(found - setting.keys.begin()));
  }
  std::ranges::sort(indexes);
  return indexes;
}

std::vector<EntityId> FullForm::via(const Json& json, const char* key) {
  std::vector<EntityId> steps;
  for (const Json& item : json.list_at(key)) {
    lookup_.count_node();
    if (const auto step = lookup_.entity(item)) steps.push_back(*step);
  }
  return steps;
}

std::vector<Test> FullForm::tests(std::span<const Json> list, const Setting& setting) {
  std::vector<Test> all;
  for (const Json& item : list) all.push_back(test(item, setting));
  return all;
}

Test FullForm::test(const Json& json, const Setting& setting) {
  const Lookup::Part part(lookup_, json);
  if (json.is(Json::Kind::array)) return clause(json, setting);
  const Json& head =
      json.head({"all", "together", "any", "not", "term", "some", "every"}, "a condition");
  if (head.key == "some" || head.key == "every") return quantifier(head, setting);
  if (head.key == "term") {
    json.allow_keys({"term", "via"});
    Test term = lookup_.term(head, setting.origins);
    std::vector<EntityId> steps = via(json);
    if (auto* found = std::get_if<Term>(&term.node)) found->via = std::move(steps);
    return term;
  }
  json.allow_keys({head.key});
  if (head.key == "not") return {Not{test(head, setting)}};
  std::vector<Test> parts = tests(head.list(), setting);
  if (head.key == "all") return {All{std::move(parts)}};
  return head.key == "any" ? Test{Any{std::move(parts)}} : Test{Together{std::move(parts)}};
}

Test FullForm::quantifier(const Json& head, const Setting& setting) {
  const Json& json = *head.parent;
  json.allow_keys(head.key == "some" ? Words{"some", "where"} : Words{"every", "where", "holds"});
  const Field rows = field(head, setting);
  Setting inner;
  if (rows.entity) inner.origins = {*rows.entity};
  const Json* where = json.find("where");
  Test among = where != nullptr ? test(*where, inner) : Test{};
  if (head.key == "some") return {Some{rows, std::move(among)}};
  return {Every{rows, std::move(among), test(json.at("holds"), inner)}};
}

Test FullForm::clause(const Json& json, const Setting& setting) {
  const Clause clause = read_clause(json);
  if (clause.kind == Clause::Kind::missing) {
    return clause.finish({Missing{value(*clause.subject, setting)}});
  }
  const Json& operand = *clause.operand;
  const bool is_node = operand.is(Json::Kind::object);
  if (clause.kind == Clause::Kind::compare) {
    return clause.finish(
        {Compare{value(*clause.subject, setting), clause.comparison,
                 is_node ? value(operand, setting) : Value{Constant{operand.scalar()}}}});
  }
  const Field subject = field(*clause.subject, setting);
  if (clause.kind == Clause::Kind::during) return {During{subject, lookup_.period(operand, true)}};
  if (clause.kind == Clause::Kind::matches) {
    return {Matches{subject, clause.part, operand.scalar()}};
  }
  if (!is_node) return clause.finish({OneOf{subject, clause.values()}});
  operand.allow_keys({"query"});
  return clause.finish({Among{subject, query(operand.at("query"))}});
}

}  // namespace dst::query
