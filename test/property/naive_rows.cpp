#include "naive_rows.h"

#include <algorithm>

#include "naive.h"

namespace dst::property {

using namespace query;

void add_prefixes(const Route& route, Links& links) {
  for (auto hop = route.begin(); hop != route.end(); ++hop) {
    if (hop->to_many) links.emplace(route.begin(), hop + 1);
  }
}

Datum constant_beside(const std::string& text, Datum& other) {
  Datum constant = parse(text, other.kind);
  if (constant.kind == Datum::Kind::date) other = date(other.day());
  return constant;
}

bool is_missing(const Datum& value) {
  if (value.row || value.kind != Datum::Kind::text) return value.is_null();
  return value.text == "{}" || value.text.find_first_not_of(' ') == std::string::npos;
}

Field NaiveRows::named(const Origin& origin, const Field& field) {
  if (field.entity) return field;
  return {origin.clock.value().entity, origin.clock->member, field.grain, field.via};
}

const Route& NaiveRows::route_to(const Origin& origin, const Field& field) {
  const EntityId to = field.entity ? *field.entity : origin.clock.value().entity;
  return tables.route(origin.entity, to, field.via).value();
}

bool NaiveRows::is_same_member(const Origin& origin, const Field& a, const Field& b) {
  return named(origin, a).member == named(origin, b).member &&
         route_to(origin, a) == route_to(origin, b);
}

Field NaiveRows::subject_of(const Term& term) const {
  return {.entity = tables.lens.terms[term.index].about.value().entity, .via = term.via};
}

void NaiveRows::add_links(const Origin& origin, const Value& value, Links& links) {
  if (const auto* field = value.as<Field>()) {
    add_prefixes(route_to(origin, *field), links);
  } else if (const auto* per = value.as<Per>()) {
    for (const Field& key : per->keys) add_prefixes(route_to(origin, key), links);
  } else if (const auto* sum = value.as<Arithmetic>()) {
    add_links(origin, *sum->left, links);
    add_links(origin, *sum->right, links);
  } else if (const auto* span = value.as<Duration>()) {
    add_links(origin, *span->from, links);
    add_links(origin, *span->to, links);
  }
}

std::optional<std::size_t> NaiveRows::reach(const Place& place, const Route& route) {
  std::size_t row = place.row;
  for (auto hop = route.begin() + static_cast<std::ptrdiff_t>(place.depth); hop != route.end();
       ++hop) {
    const std::vector<std::size_t>& linked = tables.linked_rows(*hop, row);
    if (linked.empty()) return std::nullopt;
    row = hop->to_many ? place.chosen.at({route.begin(), hop + 1}) : linked.front();
  }
  return row;
}

std::vector<Place> NaiveRows::choose(const Place& place, const Links& links) {
  std::vector<Place> places = {place};
  for (const Route& link : links) {
    if (place.chosen.contains(link) || link.size() <= place.depth || place.stand_in) continue;
    for (const Place& start : std::exchange(places, {})) {
      const auto parent = reach(start, {link.begin(), link.end() - 1});
      if (!parent) continue;
      for (const std::size_t row : tables.linked_rows(link.back(), *parent)) {
        places.emplace_back(start).chosen[link] = row;
      }
    }
  }
  return places;
}

Datum NaiveRows::value(const Place& place, const Field& field) {
  if (place.stand_in) return at_grain(tables, *place.stand_in, field.grain);
  const auto row = reach(place, route_to(place.origin, field));
  if (!row) return {};
  const Field at = named(place.origin, field);
  if (at.member) return at_grain(tables, tables.column(*at.entity, *at.member)[*row], at.grain);
  const lens::Entity& entity = tables.lens.entities[*at.entity];
  Datum thing = tables.column(*at.entity, entity.display.value_or(entity.key.front()))[*row];
  thing.row = row;
  return thing;
}

Datum NaiveRows::time_value(const Place& place, const Value& of) {
  const auto* constant = of.as<Constant>();
  return constant != nullptr ? parse(constant->text, Datum::Kind::time) : value(place, of);
}

Datum NaiveRows::figure_for(const Place& place, const Per& per) {
  auto known = std::ranges::find_if(tables_per_, [&](const auto& one) { return one.first == per; });
  if (known == tables_per_.end()) {
    Query query{.figures = {*per.of}};
    for (const Field& key : per.keys) query.keys.push_back({{key}});
    known = tables_per_.emplace(known, per, std::make_shared<NaiveTable>(*this, query));
  }
  Data group;
  for (const Field& key : per.keys) group.push_back(value(place, key));
  return std::ranges::any_of(group, &Datum::is_null) ? Datum() : known->second->first_figure(group);
}

Datum NaiveRows::value(const Place& place, const Value& of) {
  if (const auto* field = of.as<Field>()) return value(place, *field);
  if (const auto* per = of.as<Per>()) return figure_for(place, *per);
  if (const auto* constant = of.as<Constant>()) return parse(constant->text, Datum::Kind::number);
  if (const auto* sum = of.as<Arithmetic>()) {
    return calculate(sum->op, value(place, *sum->left), value(place, *sum->right));
  }
  const auto& span = std::get<Duration>(of.node);
  return duration(time_value(place, *span.from), time_value(place, *span.to), span.unit);
}

const std::set<Datum>& NaiveRows::first_keys(const Query& query) {
  for (const auto& [known, keys] : first_keys_) {
    if (known == query) return keys;
  }
  std::set<Datum> keys;
  for (const Line& line : NaiveTable(*this, query).cut_lines()) {
    if (!line.keys.front().is_null()) keys.insert(line.keys.front());
  }
  return first_keys_.emplace_back(query, keys).second;
}

}  // namespace dst::property
