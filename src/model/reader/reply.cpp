#include "model/reader/reply.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>
#include <utility>

#include "base/error.h"
#include "base/json.h"
#include "base/lists.h"
#include "model/json.h"
#include "model/reader/defaults.h"
#include "query/check.h"
#include "query/forms/request.h"
#include "query/walk.h"

namespace dst::model {
namespace {

Json any_of_schema(const std::vector<Json>& choices) { return {{"anyOf", choices}}; }
Json typed_schema(const char* type) { return {{"type", type}}; }
Json keyed_schema(const char* key, const Json& value) { return object_schema({{key, value}}); }

// A strict schema makes a model write every key, so what is empty counts as absent.
void drop_empty_keys(Reply& object) {
  for (auto item = object.begin(); item != object.end();) {
    const bool is_empty = item->empty() ||
                          (item->is_string() && item->get<std::string>().empty()) ||
                          (item.key() == "limit" && *item == 0);
    item = is_empty ? object.erase(item) : std::next(item);
  }
}

// Null if it is none, and empty if the model gave up.
Reply request_in(const std::string& reply) {
  Reply request = parse_object_in(reply);
  if (!request.is_object()) return nullptr;
  drop_empty_keys(request);
  if (!request.contains("query")) return request;
  Reply& body = request["query"];
  if (body.is_string()) body = parse_object_in(body.get<std::string>());
  if (!body.is_object()) return nullptr;
  if (body.size() == 1 && field(body, "query").is_object()) body = Reply(body["query"]);
  drop_empty_keys(body);
  drop_empty_keys(request);
  return request;
}

// What a request may well mean, and a question does not.
std::optional<std::string> find_slip(const lens::Lens& lens, const query::Query& asked) {
  std::optional<std::string> slip;
  const auto check_value = [&](const query::Value& value) {
    const auto* count = value.as<query::Aggregate>();
    if (count == nullptr || count->function != query::Function::count_distinct) return true;
    const auto* of = (*count->of)->as<query::Field>();
    if (of != nullptr && of->member && of->member == lens.entities[*of->entity].display) {
      slip = "A count of names would merge namesakes. Count the entity itself.";
    }
    return true;
  };
  const auto check_test = [&](const query::Test& test) {
    const auto* during = test.as<query::During>();
    if (during != nullptr && during->period.from && during->period.until &&
        *during->period.from >= *during->period.until) {
      slip = "A period ends before it starts.";
    }
    return true;
  };
  query::walk(asked, query::Overloaded{check_value, check_test, [](const auto&) { return true; }});
  return slip;
}

}  // namespace

std::string reply_schema(const lens::Lens& lens, const Menu& menu) {
  std::vector<std::string> metrics;
  std::vector<std::string> entities;
  std::vector<std::string> terms;
  for (const lens::Reference& metric : menu.metrics) add_once(metrics, menu_name(lens, metric));
  for (const lens::EntityId id : menu.entities) entities.push_back(menu_name(lens, {id}));
  std::vector<std::string> keys = entities;
  for (const lens::Reference& member : menu.members) keys.push_back(menu_name(lens, member));
  std::ranges::copy(menu.times, std::back_inserter(keys));
  for (const std::size_t term : menu.terms) {
    if (lens.terms[term].predicate) terms.push_back(lens.terms[term].name);
  }

  const Json text = typed_schema("string");
  const Json number = typed_schema("number");
  const Json count = keyed_schema("count", choice_schema(entities));
  std::vector<Json> figures{count};
  if (!metrics.empty()) figures.insert(figures.begin(), choice_schema(metrics));
  for (const char* function : {"sum", "average", "minimum", "maximum", "count_distinct"}) {
    figures.push_back(keyed_schema(function, text));
  }
  std::vector<Json> tests{array_schema(text), keyed_schema("some", choice_schema(entities))};
  if (!terms.empty()) tests.push_back(keyed_schema("term", choice_schema(terms)));
  tests.push_back(keyed_schema("not", any_of_schema(tests)));
  tests.front() = array_schema(any_of_schema({text, number, array_schema(text)}));
  const Json common = object_schema(
      {{"figures", array_schema(any_of_schema(figures))},
       {"keys", array_schema(choice_schema(keys))},
       {"where", array_schema(any_of_schema(tests))},
       {"having", array_schema(array_schema(any_of_schema({text, number, count})))},
       {"order", array_schema(any_of_schema({text, count, keyed_schema("descending", count)}))},
       {"limit", any_of_schema({typed_schema("integer"), typed_schema("null")})}});
  return print_ordered_json(
      keyed_schema("query", any_of_schema({common, text, typed_schema("null")})));
}

std::variant<query::Query, NoAnswer, Fault, NonAnswer> read_reply(const lens::Lens& lens,
                                                                  const std::string& reply,
                                                                  const query::Present& present,
                                                                  Findings& findings) {
  const Reply request = request_in(reply);
  if (request.is_null()) return Fault{"The reply is not {\"query\": {...}}."};
  if (request.empty()) return NoAnswer{};
  query::Interpretation read;
  try {
    read = query::read_request(lens, *query::parse_request(print_json(request)), present);
  } catch (const Error& error) {
    if (error.code != sqlstate::invalid_parameter && error.code != sqlstate::limit_exceeded) throw;
    return Fault{error.what() + (error.hint.empty() ? "." : ". " + error.hint)};
  }
  if (auto* stop = std::get_if<NonAnswer>(&read.result)) return std::move(*stop);

  std::ranges::copy(read.findings.checks, std::back_inserter(findings.checks));
  for (const std::string& note : read.findings.notes) add_once(findings.notes, note);
  for (const Citation& citation : read.findings.citations) add_once(findings.citations, citation);
  auto& asked = std::get<query::Query>(read.result);
  if (!request.contains("query")) name_rows_by_entity(lens, asked);
  add_defaults(lens, asked, findings);
  std::optional<std::string> fault = query::find_fault(lens, asked);
  if (!fault) fault = find_slip(lens, asked);
  if (fault) return Fault{*fault};
  return std::move(asked);
}

}  // namespace dst::model
