// Whether a row passes a test.
#include <algorithm>
#include <cctype>

#include "naive_rows.h"
#include "query/walk.h"

namespace dst::property {
namespace {

using namespace query;

std::string lower(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char c) { return std::tolower(c); });
  return text;
}

bool has_part(const std::string& text, Matches::Part part, const std::string& sought) {
  if (part == Matches::Part::starts_with) return text.starts_with(sought);
  if (part == Matches::Part::ends_with) return text.ends_with(sought);
  return text.find(sought) != std::string::npos;
}

const std::vector<Test>* conjoined(const Test& test) {
  if (const auto* all = test.as<All>()) return &all->tests;
  return test.as<Together>() ? &test.as<Together>()->tests : nullptr;
}

// The entity of which the test says that no row is linked.
const Field* missing_entity(const Test& test) {
  const auto* missing = test.as<Missing>();
  const Field* field = missing != nullptr ? missing->value.as<Field>() : nullptr;
  return field != nullptr && field->entity && !field->member ? field : nullptr;
}

}  // namespace

std::vector<const Test*> flatten(const std::vector<Test>& tests) {
  std::vector<const Test*> flat;
  for (const Test& test : tests) {
    const std::vector<Test>* parts = conjoined(test);
    std::ranges::copy(parts != nullptr ? flatten(*parts) : std::vector{&test},
                      std::back_inserter(flat));
  }
  return flat;
}

std::vector<Field> NaiveRows::fields_in(const Test& test) const {
  std::vector<Field> fields;
  const auto enter = Overloaded{[&](const Field& field) { return fields.push_back(field), false; },
                                [&](const Value& value) {
                                  const auto* per = value.as<Per>();
                                  if (per != nullptr)
                                    fields.insert(fields.end(), per->keys.begin(), per->keys.end());
                                  return per == nullptr;
                                },
                                [&](const Test& part) {
                                  if (const auto* term = part.as<Term>())
                                    fields.push_back(subject_of(*term));
                                  if (const auto* some = part.as<Some>())
                                    fields.push_back(some->rows);
                                  if (const auto* every = part.as<Every>())
                                    fields.push_back(every->rows);
                                  return !part.as<Some>() && !part.as<Every>();
                                },
                                [](const Query&) { return false; }};
  walk(test, enter);
  return fields;
}

bool NaiveRows::reads_only(const Test& test,
                           const std::function<bool(const Field&)>& is_allowed) const {
  bool looks_up = false;
  walk(test,
       Overloaded{[&](const Value& value) { return !(looks_up |= value.as<Per>() != nullptr); },
                  [](const Test&) { return true; }, [](const auto&) { return false; }});
  const std::vector<Field> fields = fields_in(test);
  return !looks_up && !fields.empty() && std::ranges::all_of(fields, is_allowed);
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
  const std::vector<Test>* parts = test.as<Any>() ? &test.as<Any>()->tests : conjoined(test);
  if (parts != nullptr && !parts->empty()) {
    links = links_of(origin, parts->front());
    for (const Test& one : *parts) {
      const Links own = links_of(origin, one);
      std::erase_if(links, [&](const Route& link) { return !own.contains(link); });
    }
  }
  return links;
}

// Each linked row as an origin of its own, from which the way back is chosen.
std::vector<Place> NaiveRows::visit_linked(const Place& place, const Field& rows) {
  const Route& route = route_to(place.origin, rows);
  if (route.empty()) return {place};
  Links links;
  add_prefixes(route, links);
  std::vector<Place> visits;
  for (const Place& way : choose({place.origin, place.row, {}, false, place.depth}, links)) {
    const auto row = reach(way, route);
    if (!row) continue;
    const auto is_chosen = [&](const Route& part) {
      return fans_out({part.begin() + static_cast<std::ptrdiff_t>(place.depth), part.end()});
    };
    Place& visit =
        visits.emplace_back(Place{{*rows.entity, tables.time_of(*rows.entity), place.origin.asked},
                                  *row,
                                  {},
                                  is_chosen(route)});
    Route back;
    Route ahead = route;
    while (is_chosen(ahead) || (ahead.size() == 1 && place.is_chosen)) {
      const Hop hop = ahead.back();
      ahead.pop_back();
      back.push_back({hop.to, hop.from, hop.join, !hop.to_many});
      if (!hop.to_many) visit.chosen[back] = reach(way, ahead).value();
    }
    if (!ahead.empty()) continue;
    for (const auto& [link, chosen] : place.chosen) {
      Route whole = back;
      whole.insert(whole.end(), link.begin(), link.end());
      visit.chosen[whole] = chosen;
    }
  }
  return visits;
}

bool NaiveRows::holds_together(const Place& place, const Together& together) {
  Links all;
  std::vector<std::pair<const Test*, Links>> sharing;
  for (const Test* test : flatten(together.tests)) {
    const Links own = links_of(place.origin, *test);
    if (own.empty() && !holds(place, *test)) return false;
    if (!own.empty()) sharing.emplace_back(test, own);
    all.insert(own.begin(), own.end());
  }
  return std::ranges::any_of(choose(place, all), [&](const Place& joined) {
    return std::ranges::all_of(sharing, [&](const auto& one) {
      Place seen = place;
      for (const auto& link : joined.chosen) {
        if (one.second.contains(link.first)) seen.chosen.insert(link);
      }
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
