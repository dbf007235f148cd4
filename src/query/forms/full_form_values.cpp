// The values of the full form.
#include <algorithm>
#include <utility>

#include "base/parse.h"
#include "lens/names.h"
#include "query/check.h"
#include "query/forms/full_form.h"
#include "query/forms/names/notation.h"

namespace dst::query {
namespace {

const Words& value_heads() {
  static const Words heads = [] {
    Words all{"field", "metric", "constant", "per",   "duration",
              "only",  "total",  "summary",  "across"};
    for (const Words* more : {&keywords().arithmetic, &keywords().functions, &keywords().moves}) {
      all.insert(all.end(), more->begin(), more->end());
    }
    return all;
  }();
  return heads;
}

template <class Enum>
Enum enum_of(const Words& words, const std::string& word) {
  return static_cast<Enum>(std::ranges::find(words, word) - words.begin());
}

std::span<const Json> pair_of(const Json& head) {
  if (head.list().size() != 2) head.expected("an array of two values");
  return head.items;
}

double fraction_of(const Json& json) {
  const Json& given = json.at("fraction");
  const auto number = parse_number<double>(given.is(Json::Kind::number) ? given.text : "");
  if (!number || *number < 0 || *number > 1) given.expected("a number from 0 to 1");
  return *number;
}

calendar::Span span_of(const Json& json) {
  const auto span = exact_span(json.text);
  if (!span) json.expected("a length of time, such as \"7 days\" or \"1 year\"");
  return *span;
}

}  // namespace

Value FullForm::value(const Json& json, const Setting& setting) {
  const Lookup::Part part(lookup_, json);
  if (json.is(Json::Kind::number)) return {Constant{json.text}};
  if (json.is(Json::Kind::string)) return named(json, json.name(), setting);
  const Json& head = json.head(value_heads(), "a name, a number or an object");
  const std::string& kind = head.key;
  if (kind == "field") return {field(json, setting)};
  if (kind == "metric") return metric(head);
  if (kind == "per") return {per(head)};
  if (kind == "summary") return {summary(head)};
  if (lens::contains(keywords().functions, kind)) return {aggregate(head, setting)};
  if (lens::contains(keywords().moves, kind)) return {moved(head, setting)};
  if (kind == "only") {
    json.allow_keys({"only", "where"});
    Value of = value(head, setting);
    Test where = test(json.at("where"), rows_of(of, setting));
    return {Only{std::move(of), std::move(where)}};
  }
  if (kind == "total") {
    json.allow_keys({"total", "within"});
    return {Total{value(head, setting), within(json, setting)}};
  }
  if (kind == "across") {
    json.allow_keys({"across", "of", "within"});
    const Words& all = keywords().functions;
    const std::size_t index = head.one_of({all[0], all[2], all[3], all[4], all[5]});
    return {Across{static_cast<Function>(index == 0 ? 0 : index + 1), value(json.at("of"), setting),
                   within(json, setting)}};
  }
  if (kind == "duration") {
    json.allow_keys({"duration", "unit"});
    Duration duration{value(pair_of(head)[0], setting), value(head.items[1], setting)};
    if (const Json* unit = json.find("unit")) {
      duration.unit = static_cast<Duration::Unit>(unit->one_of(keywords().duration_units));
    }
    return {std::move(duration)};
  }
  json.allow_keys({kind});
  if (kind == "constant") return {Constant{head.scalar()}};
  return {Arithmetic{enum_of<Arithmetic::Operator>(keywords().arithmetic, kind),
                     value(pair_of(head)[0], setting), value(head.items[1], setting)}};
}

Value FullForm::named(const Json& at, const std::string& name, const Setting& setting) {
  const lens::Lens& lens = lookup_.lens;
  const bool is_metric = exact_field(lens, name)
                             ? !exact_metrics(lens, name).empty()
                             : lookup_.means_metric(name) || !lookup_.means_field(name);
  if (setting.of_groups && is_metric) {
    const auto found = lookup_.metric(at, name);
    return found ? Value{*found} : Value{};
  }
  return {named_field(at, name, setting)};
}

// A path by the lens's own names is taken as it stands, so that each Field has a spelling.
Field FullForm::named_field(const Json& at, const std::string& name, const Setting& setting) {
  if (const auto exact = exact_field(lookup_.lens, name)) return *exact;
  return lookup_.field(at, name, setting.origins).value_or(Field{});
}

Value FullForm::metric(const Json& head) {
  head.parent->allow_keys({"metric", "entity"});
  const std::string& name = head.name();
  std::optional<Metric> found;
  if (const Json* entity = head.parent->find("entity")) {
    found = lookup_.metric_of(head, lookup_.entity(*entity));
  } else {
    found = lookup_.metric(head, name);
  }
  return found ? Value{*found} : Value{};
}

Field FullForm::field(const Json& json, const Setting& setting) {
  const Json* name = &json;
  if (!json.is(Json::Kind::string)) {
    name = &json.head({"field"}, "a field");
    json.allow_keys({"field"});
    if (name->is(Json::Kind::object)) return field_by_parts(*name);
  }
  return named_field(*name, name->name(), setting);
}

Field FullForm::field_by_parts(const Json& json) {
  json.allow_keys({"via", "entity", "member", "grain", "held_by"});
  Field field{.via = via(json), .held_by = via(json, "held_by")};
  const Json* member = json.find("member");
  if (member != nullptr || json.find("entity") != nullptr) {
    field.entity = lookup_.entity(json.at("entity"));
  }
  if (member != nullptr) field.member = lookup_.member_of(*member, field.entity);
  if (const Json* grain = json.find("grain")) field.grain = lookup_.grain(*grain);
  return field;
}

Per FullForm::per(const Json& head) {
  head.parent->allow_keys({"per", "of", "needs_rows"});
  Per per{.of = value(head.parent->at("of"), {.of_groups = true, .keys = head.list()})};
  per.needs_rows = head.parent->flag_at("needs_rows");
  const Setting rows = rows_of(*per.of, {});
  for (const Json& item : head.items) {
    const Lookup::Part part(lookup_, item);
    per.keys.push_back(field(item, rows));
  }
  return per;
}

Aggregate FullForm::aggregate(const Json& head, const Setting& setting) {
  const Json& json = *head.parent;
  Aggregate made{enum_of<Function>(keywords().functions, head.key)};
  const bool picks = made.function == Function::first || made.function == Function::last;
  Words allowed{head.key, "over"};
  if (picks) allowed.emplace_back("by");
  if (made.function == Function::percentile) allowed.emplace_back("fraction");
  json.allow_keys(allowed);
  if (made.function == Function::percentile) made.fraction = fraction_of(json);

  const Json* over = json.find("over");
  if (over == nullptr && !head.is(Json::Kind::string) && head.find("field") == nullptr) {
    json.fail("the key \"over\" is missing", "It names the entity whose rows are aggregated.");
  }
  std::optional<EntityId> entity = over != nullptr ? lookup_.entity(*over) : std::nullopt;
  Setting rows{.origins = entity ? Origins{*entity} : setting.origins};
  if (over != nullptr) {
    made.of = value(head, rows);
  } else {
    const Field of = field(head, rows);
    entity = of.entity;
    if (!entity && !lookup_.doubts.any())
      lookup_.doubts.decline(head, "say whose time this is, with \"over\".");
    if (made.function != Function::count || of != Field{entity}) made.of = Value{of};
  }
  if (entity) rows.origins = {*entity};
  made.entity = entity.value_or(0);
  if (picks) made.by = field(json.at("by"), rows);
  return made;
}

Moved FullForm::moved(const Json& head, const Setting& setting) {
  const Json& json = *head.parent;
  Move move{enum_of<Move::Kind>(keywords().moves, head.key)};
  if (move.kind == Move::Kind::earlier || move.kind == Move::Kind::rolling) {
    const std::string key = move.kind == Move::Kind::earlier ? "by" : "window";
    json.allow_keys({head.key, key, "along"});
    move.span = span_of(json.at(key));
  } else if (move.kind == Move::Kind::to_date) {
    json.allow_keys({head.key, "grain", "along"});
    move.grain = lookup_.grain(json.at("grain"));
  } else {
    json.allow_keys({head.key, "along"});
  }
  Value of = value(head, setting);
  if (const Json* along = json.find("along")) move.time = field(*along, rows_of(of, setting));
  return {std::move(of), std::move(move)};
}

Summary FullForm::summary(const Json& head) {
  const Json& json = *head.parent;
  const Words& all = keywords().functions;
  Summary made{static_cast<Function>(head.one_of(Words(all.begin(), all.end() - 2)))};
  Words allowed{"summary", "of", "figure"};
  if (made.function == Function::percentile) allowed.emplace_back("fraction");
  json.allow_keys(allowed);
  if (made.function == Function::percentile) made.fraction = fraction_of(json);
  if (made.function != Function::count) made.figure = 0;
  if (const Json* figure = json.find("figure")) made.figure = figure->count(0, max_nodes);
  made.of = query(json.at("of"));
  return made;
}

}  // namespace dst::query
