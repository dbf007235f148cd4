#include "naive_rows.h"

#include <algorithm>
#include <cctype>

#include "naive.h"

namespace dst::property {
namespace {

using namespace query;

void add_prefixes(const Route& route, Links& links) {
  for (auto hop = route.begin(); hop != route.end(); ++hop) {
    if (hop->to_many) links.emplace(route.begin(), hop + 1);
  }
}

std::string lower(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char c) { return std::tolower(c); });
  return text;
}

bool has_part(const std::string& text, Matches::Part part, const std::string& sought) {
  if (part == Matches::Part::starts_with) return text.starts_with(sought);
  if (part == Matches::Part::ends_with) return text.ends_with(sought);
  return text.find(sought) != std::string::npos;
}

// The entity of which the test says that no row is linked.
const Field* missing_entity(const Test& test) {
  const auto* missing = test.as<Missing>();
  const Field* field = missing != nullptr ? missing->value.as<Field>() : nullptr;
  return field != nullptr && field->entity && !field->member ? field : nullptr;
}

}  // namespace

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

// The links across which the test needs a row, and can share it.
Links NaiveRows::links_of(const Origin& origin, const Test& test) {
  Links links;
  const auto add = [&](const Field& field) { add_prefixes(route_to(origin, field), links); };
  if (const auto* compare = test.as<Compare>()) {
    add_links(origin, compare->left, links);
    add_links(origin, compare->right, links);
  }
  if (const auto* missing = test.as<Missing>(); missing != nullptr && !missing_entity(test)) {
    add_links(origin, missing->value, links);
  }
  if (const auto* one_of = test.as<OneOf>()) add(one_of->field);
  if (const auto* matches = test.as<Matches>()) add(matches->field);
  if (const auto* during = test.as<During>()) add(during->time);
  if (const auto* among = test.as<Among>()) add(among->field);
  if (const auto* term = test.as<Term>()) add(subject_of(*term));
  if (const auto* together = test.as<Together>()) {
    for (const Test& one : together->tests) links.merge(links_of(origin, one));
  }
  if (const auto* any = test.as<Any>(); any != nullptr && !any->tests.empty()) {
    links = links_of(origin, any->tests.front());
    for (const Test& one : any->tests) {
      const Links own = links_of(origin, one);
      std::erase_if(links, [&](const Route& link) { return !own.contains(link); });
    }
  }
  return links;
}

std::optional<std::size_t> NaiveRows::reach(const Place& place, const Route& route) {
  std::size_t row = place.row;
  for (auto hop = route.begin(); hop != route.end(); ++hop) {
    const std::vector<std::size_t>& linked = tables.linked_rows(*hop, row);
    if (linked.empty()) return std::nullopt;
    row = hop->to_many ? place.chosen.at({route.begin(), hop + 1}) : linked.front();
  }
  return row;
}

std::vector<Place> NaiveRows::choose(const Place& place, const Links& links) {
  std::vector<Place> places = {place};
  for (const Route& link : links) {
    if (place.chosen.contains(link)) continue;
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
  std::shared_ptr<NaiveTable>& table = tables_per_[&per];
  if (!table) {
    Query query{.figures = {*per.of}};
    for (const Field& key : per.keys) query.keys.push_back({{key}});
    table = std::make_shared<NaiveTable>(*this, query);
  }
  Data group;
  for (const Field& key : per.keys) group.push_back(value(place, key));
  return std::ranges::any_of(group, &Datum::is_null) ? Datum() : table->first_figure(group);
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
  const auto [place, is_new] = first_keys_.try_emplace(&query);
  if (is_new) {
    for (const Line& line : NaiveTable(*this, query).cut_lines()) {
      if (!line.keys.front().is_null()) place->second.insert(line.keys.front());
    }
  }
  return place->second;
}

// Each linked row as an origin of its own, from which the way back is chosen.
std::vector<Place> NaiveRows::visit_linked(const Place& place, const Field& rows) {
  const Route& route = route_to(place.origin, rows);
  Links links;
  add_prefixes(route, links);
  std::vector<Place> visits;
  for (const Place& way : choose({place.origin, place.row}, links)) {
    const auto row = reach(way, route);
    if (!row) continue;
    Place& visit = visits.emplace_back(
        Place{{*rows.entity, tables.time_of(*rows.entity), place.origin.asked}, *row});
    Route back;
    for (Route ahead = route; fans_out(ahead);) {
      const Hop hop = ahead.back();
      ahead.pop_back();
      back.push_back({hop.to, hop.from, hop.join, !hop.to_many});
      if (!hop.to_many) visit.chosen[back] = reach(way, ahead).value();
    }
  }
  return visits;
}

bool NaiveRows::holds_together(const Place& place, const Together& together) {
  Links all;
  std::vector<std::pair<const Test*, Links>> sharing;
  for (const Test& test : together.tests) {
    const Links own = links_of(place.origin, test);
    if (own.empty() && !holds(place, test)) return false;
    if (!own.empty()) sharing.emplace_back(&test, own);
    all.insert(own.begin(), own.end());
  }
  return std::ranges::any_of(choose(place, all), [&](const Place& joined) {
    return std::ranges::all_of(sharing, [&](const auto& one) {
      Place seen = place;
      for (const Route& link : one.second) seen.chosen[link] = joined.chosen.at(link);
      return holds(seen, *one.first);
    });
  });
}

bool NaiveRows::compares(const Place& place, const Compare& compare) {
  const auto* first = compare.left.as<Constant>();
  const auto* second = compare.right.as<Constant>();
  Datum left = first != nullptr && second == nullptr ? Datum() : value(place, compare.left);
  Datum right =
      second != nullptr ? constant_beside(second->text, left) : value(place, compare.right);
  if (first != nullptr && second == nullptr) left = constant_beside(first->text, right);
  return passes(left, compare.op, right);
}

bool NaiveRows::holds_of_chosen(const Place& place, const Test& test) {
  if (const auto* compare = test.as<Compare>()) return compares(place, *compare);
  if (const auto* missing = test.as<Missing>()) return is_missing(value(place, missing->value));
  if (const auto* one_of = test.as<OneOf>()) {
    return std::ranges::any_of(one_of->values, [&](const std::string& text) {
      Datum own = value(place, one_of->field);
      const Datum constant = constant_beside(text, own);
      return passes(own, Comparison::equal, constant);
    });
  }
  if (const auto* matches = test.as<Matches>()) {
    const Datum own = value(place, matches->field);
    return own.kind != Datum::Kind::null &&
           has_part(lower(print(own)), matches->part, lower(matches->text));
  }
  if (const auto* during = test.as<During>()) {
    const Datum time = value(place, during->time);
    return !time.is_null() && includes({during->period}, time.day());
  }
  if (const auto* among = test.as<Among>()) {
    return first_keys(*among->rows).contains(value(place, among->field));
  }
  const auto& term = std::get<Term>(test.node);
  const Field subject = subject_of(term);
  const auto row = reach(place, route_to(place.origin, subject));
  const lens::Expression& predicate = tables.lens.terms[term.index].predicate.value();
  return row && tables.column(*subject.entity, predicate)[*row].text == "true";
}

bool NaiveRows::holds(const Place& place, const Test& test) {
  const auto here = [&](const Test& one) { return holds(place, one); };
  if (const auto* all = test.as<All>()) return std::ranges::all_of(all->tests, here);
  if (const auto* any = test.as<Any>()) return std::ranges::any_of(any->tests, here);
  if (const auto* negation = test.as<Not>()) return !here(*negation->test);
  if (const auto* together = test.as<Together>()) return holds_together(place, *together);
  if (const auto* some = test.as<Some>()) {
    return std::ranges::any_of(visit_linked(place, some->rows),
                               [&](const Place& there) { return holds(there, *some->test); });
  }
  if (const auto* every = test.as<Every>()) {
    std::vector<Place> linked = visit_linked(place, every->rows);
    std::erase_if(linked, [&](const Place& there) { return !holds(there, *every->among); });
    return !linked.empty() && std::ranges::all_of(linked, [&](const Place& there) {
      return holds(there, *every->test);
    });
  }
  if (const Field* entity = missing_entity(test)) {
    Links links;
    add_prefixes(route_to(place.origin, *entity), links);
    return std::ranges::all_of(choose(place, links),
                               [&](const Place& way) { return value(way, *entity).is_null(); });
  }
  if (const auto* term = test.as<Term>()) {
    const auto& period = tables.lens.terms[term->index].period;
    if (period && common_days(*place.origin.asked, {*period}).empty()) return true;
  }
  return std::ranges::any_of(choose(place, links_of(place.origin, test)),
                             [&](const Place& way) { return holds_of_chosen(way, test); });
}

}  // namespace dst::property
