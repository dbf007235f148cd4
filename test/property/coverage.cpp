#include "coverage.h"

#include <variant>

#include "lens/grains.h"
#include "query/walk.h"

namespace dst::property {
namespace {

using namespace query;

template <class Kind>
std::string feature(const std::string& family, Kind kind) {
  return family + " " + std::to_string(static_cast<std::size_t>(kind));
}

void add_features(const lens::Lens& lens, const Value& value, std::set<std::string>& all) {
  all.insert(feature("Value", value.node.index()));
  if (const auto* node = value.as<Arithmetic>()) all.insert(feature("Operator", node->op));
  if (const auto* node = value.as<Duration>()) all.insert(feature("Duration", node->unit));
  if (const auto* node = value.as<Metric>()) all.insert("Metric " + lens.metric(*node).name);
  if (const auto* node = value.as<Aggregate>()) all.insert(feature("Aggregate", node->function));
  if (const auto* node = value.as<Summary>()) all.insert(feature("Summary", node->function));
  if (const auto* node = value.as<Across>()) all.insert(feature("Across", node->function));
  if (const auto* node = value.as<Moved>()) {
    all.insert({feature("Move", node->move.kind), feature("Span", node->move.span.unit)});
    if (node->move.time.entity) all.insert("Move along a member");
  }
}

void add_features(const lens::Lens& lens, const Test& test, std::set<std::string>& all) {
  all.insert(feature("Test", test.node.index()));
  if (const auto* node = test.as<Compare>()) all.insert(feature("Comparison", node->op));
  if (const auto* node = test.as<Matches>()) all.insert(feature("Matches", node->part));
  if (const auto* node = test.as<Term>()) all.insert("Term " + lens.terms[node->index].name);
}

void add_features(const lens::Lens& lens, const Field& field, std::set<std::string>& all) {
  all.insert("Grain " + lens::grain_name(lens, field.grain));
  if (!field.via.empty()) all.insert("via");
}

void add_features(const lens::Lens&, const Query& query, std::set<std::string>& all) {
  all.insert(feature("Fill", query.fill));
  if (query.rows) all.insert(query.distinct ? "distinct" : "list");
  if (query.top) all.insert(feature("Cut", query.top->cut));
  if (query.top && !query.top->within.empty()) all.insert("Top within");
  if (!query.having.empty()) all.insert("having");
  if (!query.order.empty()) all.insert("order");
  if (query.limit) all.insert("limit");
}

}  // namespace

std::set<std::string> features_of(const lens::Lens& lens, const Query& query) {
  std::set<std::string> all;
  walk(query, [&](const auto& node) {
    add_features(lens, node, all);
    return true;
  });
  return all;
}

std::set<std::string> all_features(const lens::Lens& lens) {
  std::set<std::string> all = {"Move along a member", "via",    "distinct", "list",
                               "Top within",          "having", "order",    "limit"};
  const auto add_up_to = [&](const char* family, auto last) {
    for (std::size_t i = 0; i <= static_cast<std::size_t>(last); ++i)
      all.insert(feature(family, i));
  };
  add_up_to("Value", std::variant_size_v<decltype(Value::node)> - 1);
  // Only a lens's table gives one, and scenario/table_shapes.sh draws those.
  all.erase(feature("Value", Value{Written{}}.node.index()));
  add_up_to("Test", std::variant_size_v<decltype(Test::node)> - 1);
  all.erase(feature("Test", Test{Stated{}}.node.index()));  // No Query that is asked has one.

  add_up_to("Operator", Arithmetic::Operator::otherwise);
  add_up_to("Duration", Duration::Unit::year);
  add_up_to("Aggregate", Function::last);
  add_up_to("Summary", Function::percentile);
  add_up_to("Across", Function::maximum);
  all.erase(feature("Across", Function::count_distinct));
  add_up_to("Move", Move::Kind::running);
  add_up_to("Span", calendar::Unit::year);
  add_up_to("Comparison", Comparison::at_least);
  add_up_to("Matches", Matches::Part::ends_with);
  add_up_to("Fill", Fill::members);
  add_up_to("Cut", Top::Cut::place);
  for (const Grain grain : lens::grains_of(lens))
    all.insert("Grain " + lens::grain_name(lens, grain));
  for (const lens::Term& term : lens.terms) all.insert("Term " + term.name);
  for (const lens::Entity& entity : lens.entities) {
    for (const lens::Metric& metric : entity.metrics) all.insert("Metric " + metric.name);
  }
  return all;
}

}  // namespace dst::property
