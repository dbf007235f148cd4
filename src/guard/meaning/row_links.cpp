#include <algorithm>
#include <functional>
#include <iterator>
#include <set>
#include <utility>

#include "base/lists.h"
#include "guard/meaning/row_reader.h"
#include "query/expressions.h"
#include "query/fields.h"
#include "query/population.h"

namespace dst::guard {
namespace {

template <class Item>
void extend(std::vector<Item>& items, std::vector<Item> more) {
  std::ranges::move(more, std::back_inserter(items));
}

// A test that is made of others, which no metric can then be seen to have.
Formula sealed(const Formula& condition, Residue way) {
  return test_of("some", identity(condition).mixed_with(way), 0, {});
}

Residue identity_of(const query::Path& path) {
  Residue way;
  for (const query::Step& step : path) way = way.mixed_with(step.join);
  return way;
}

bool reads_only(const Clause& clause, const lens::Entity& entity) {
  const std::set<std::string> columns = columns_in(clause.formula);
  return clause.links.empty() && !columns.empty() &&
         std::ranges::all_of(columns, [&](const auto& name) { return is_column_of(entity, name); });
}

// The Field, if the test is that one is true.
const query::Field* flag_in(const query::Test& test) {
  if (const auto* list = test.as<query::OneOf>()) {
    return list->values == std::vector<std::string>{"true"} ? &list->field : nullptr;
  }
  const auto* compare = test.as<query::Compare>();
  const bool is_true = compare != nullptr && compare->op == query::Comparison::equal &&
                       compare->right == query::Value{query::Constant{"true"}};
  return is_true ? compare->left.as<query::Field>() : nullptr;
}

// Clauses that cross the same link become one, which is about one linked row.
Clauses joined(Clauses clauses) {
  Clauses kept;
  for (Clause& clause : clauses) {
    const auto same = std::ranges::find_if(kept, [&](const Clause& other) {
      return !clause.links.empty() && !other.links.empty() &&
             other.links.front().entity == clause.links.front().entity;
    });
    if (same == kept.end()) {
      kept.push_back(std::move(clause));
      continue;
    }
    if (same->links.size() < clause.links.size()) std::swap(*same, clause);
    same->formula = sealed(combined(Formula::Op::multiply, same->formula, clause.formula), 0);
    for (Link& link : same->links) extend(link.tests, clause.links.back().tests);
  }
  return kept;
}

}  // namespace

std::vector<Formula> RowReader::population(lens::EntityId entity) {
  std::vector<Formula> tests;
  std::vector<lens::EntityId> owners = {entity};
  for (std::size_t i = 0; i < owners.size(); ++i) {
    const lens::EntityId owner = owners[i];
    if (const auto& filter = lens_.entities[owner].population_filter) {
      extend(tests, factors_of(as_test(fragment(*filter, owner))));
    }
    for (const query::Step& step : query::cascading_parents(lens_, owner))
      add_once(owners, step.to);
  }
  return tests;
}

Clauses RowReader::defining_clauses(const query::Measure& measure) {
  Clauses all;
  for (const lens::Expression* filter : measure.filters) {
    extend(all, clauses_of(as_test(fragment(*filter, measure.entity))));
  }
  for (const auto& [condition, depth] : measure.conditions) {
    all.push_back({as_test(opaque(Residue::of_text(condition->text)))});
  }
  return all;
}

Clauses RowReader::of_measure(const query::Measure& measure) {
  Clauses all = defining_clauses(measure);
  for (const query::Test& test : measure.tests) extend(all, clauses(test, place_of(measure)));
  return all;
}

// `inner` is about the rows at the end of the path. The test of the link itself comes last.
Clauses RowReader::linked(const query::Path& path, const Place& place, Clauses inner) {
  if (path.empty()) return inner;
  if (!query::distance(path).to_many) {
    for (Clause& clause : inner) clause.links.clear();
    return inner;
  }
  const auto turn = std::ranges::find(path, false, &query::Step::to_many);
  const bool only_descends = std::none_of(turn, path.end(), std::mem_fn(&query::Step::to_many));
  Clauses own;
  Clauses far;
  for (Clause& clause : inner) {
    const bool leads_back = only_descends && reads_only(clause, lens_.entities[place.entity]);
    (leads_back ? own : far).push_back(std::move(clause));
  }
  std::vector<Formula> tests;
  for (const Clause& clause : far) tests.push_back(clause.formula);
  const Formula all = all_of(far);
  const std::size_t size = size_of(all);
  Clause some{sealed(all, identity_of(path))};
  const auto add_link = [&](Link link, bool is_whole) {
    budget_.spend_parts(size);
    if (only_descends) extend(link.tests, tests);
    if (!is_whole) link.tests.push_back(some.formula);
    some.links.push_back(std::move(link));
  };
  for (auto step = path.begin(); step != turn; ++step) {
    add_link({step->to, population(step->to)}, only_descends && step + 1 == turn);
  }
  for (const Clause& clause : far) {
    if (turn != path.end() || clause.links.empty()) continue;
    std::erase_if(tests, [&](const Formula& one) { return one.test == clause.formula.test; });
    for (const Link& link : clause.links) add_link(link, true);
    tests.push_back(clause.formula);
  }
  own.push_back(std::move(some));
  return own;
}

Clauses RowReader::of_fields(const query::Test& test, const Place& place) {
  std::vector<query::Field> fields = query::fields_read(test);
  if (const auto* term = test.as<query::Term>()) {
    for (const lens::EntityId read : query::entities_read(*lens_.terms[term->index].predicate)) {
      fields.push_back({.entity = read, .via = term->via});
      if (is_detour(fields.back(), place) && !path(fields.back(), place).empty()) {
        return {{opaque_test(test)}};
      }
      fields.back().via.clear();
    }
  }
  query::Path farthest;
  for (const query::Field& read : fields) {
    query::Path way = path(read, place);
    if (!query::distance(way).to_many) continue;
    if (is_detour(read, place)) return {{opaque_test(test)}};
    if (way.size() > farthest.size()) farthest = std::move(way);
  }
  const auto* missing = test.as<query::Missing>();
  const auto* entity = missing != nullptr ? missing->value.as<query::Field>() : nullptr;
  if (!farthest.empty() && entity != nullptr && !entity->member) {
    return {{negated(all_of(linked(farthest, place, {})))}};
  }
  return linked(farthest, place, clauses_of(condition(test, place)));
}

Clauses RowReader::of_any(const query::Any& any, const Place& place) {
  std::vector<Formula> choices;
  std::vector<Link> links;
  for (const query::Test& test : any.tests) {
    const Clauses choice = clauses(test, place);
    choices.push_back(all_of(choice));
    if (choice.size() == 1 && !choice.front().links.empty()) {
      links.push_back(choice.front().links.back());
    }
  }
  const auto is_elsewhere = [&](const Link& link) { return link.entity != links.front().entity; };
  if (links.empty() || links.size() != choices.size() || std::ranges::any_of(links, is_elsewhere)) {
    return clauses_of(any_of(std::move(choices)));
  }
  // Some row passes one, or some row another: some row passes one of them.
  Link either{links.front().entity, population(links.front().entity)};
  std::vector<Formula> opened;
  for (Link& link : links) opened.push_back({Formula::Op::multiply, std::move(link.tests)});
  either.tests.push_back(any_of(std::move(opened)));
  return {{sealed(any_of(std::move(choices)), 0), {std::move(either)}}};
}

// "Its count of those is at least one" is Some.
std::optional<Clauses> RowReader::has_rows(const query::Compare& compare, const Place& place) {
  const auto* per = compare.left.as<query::Per>();
  const auto* least = compare.right.as<query::Constant>();
  if (per == nullptr || least == nullptr) return std::nullopt;
  const Residue bound = Residue::of_number(least->text);
  const bool asks_for_one = (compare.op == query::Comparison::greater && bound == 0) ||
                            (compare.op == query::Comparison::at_least && bound == 1);
  if (!asks_for_one || !is_own_row(per->keys, place)) return std::nullopt;
  const std::optional<PerParts> parts = parts_of(lens_, *per);
  const query::Measure* count = parts ? parts->only() : nullptr;
  if (count == nullptr || !count->counts() || !is_of_its_rows(*count)) return std::nullopt;
  return linked(path(place.entity, count->entity, {}), place, of_measure(*count));
}

// So is a member that says whether there are related rows. A metric may read that member too, so
// the clause keeps its formula.
std::optional<Clauses> RowReader::has_related(const query::Test& test, const Place& place) {
  const query::Field* flag = flag_in(test);
  if (flag == nullptr || flag->entity != place.entity || !flag->member) return std::nullopt;
  const auto& related = lens_.member({place.entity, *flag->member}).related;
  if (!related || related->aggregate != lens::Related::Aggregate::any) return std::nullopt;
  query::Measure rows{.entity = related->entity};
  for (const lens::Expression& filter : related->filters) rows.filters.push_back(&filter);
  Clause some{condition(test, place)};
  const Clauses through =
      linked(path(place.entity, rows.entity, {}), place, defining_clauses(rows));
  if (!through.empty()) some.links = through.back().links;
  return Clauses{std::move(some)};
}

// "It is among the parents of those rows" is Some too, and among the rows themselves, their test.
std::optional<Clauses> RowReader::among(const query::Among& test, const Place& place) {
  const query::Query& rows = *test.rows;
  const query::Measures measures(lens_, rows);
  const std::vector<query::Measure>& all = measures.all();
  if (rows.top || rows.limit || rows.fill != query::Fill::none || (!rows.rows && all.empty()) ||
      !std::ranges::all_of(all, is_of_its_rows) || is_detour(test.field, place)) {
    return std::nullopt;
  }
  const Place inside = place_of(rows.rows ? query::Measure{.entity = *rows.rows} : all.front());
  const auto* key = rows.keys.front().value.as<query::Field>();
  const auto target = identified_by(lens_, {field(test.field, place)}, place.entity);
  if (key == nullptr || !target ||
      identified_by(lens_, {field(*key, inside)}, inside.entity) != target ||
      (!rows.having.empty() && inside.entity != *target)) {
    return std::nullopt;
  }
  Clauses inner = all.size() == 1 ? of_measure(all.front()) : Clauses();
  for (const query::Test& one : rows.where) extend(inner, clauses(one, inside));
  for (const query::Test& one : rows.having)
    extend(inner, clauses(as_row_test(one, {*key}), inside));
  return linked(path(place.entity, *target, {}), place,
                linked(path(*target, inside.entity, {}), {*target}, std::move(inner)));
}

Clauses RowReader::clauses(const query::Test& test, const Place& place) {
  budget_.spend_parts(2);
  const auto of_each = [&](const std::vector<query::Test>& tests) {
    Clauses all;
    for (const query::Test& one : tests) extend(all, clauses(one, place));
    return all;
  };
  if (const auto* all = test.as<query::All>()) return of_each(all->tests);
  if (const auto* together = test.as<query::Together>()) return joined(of_each(together->tests));
  if (const auto* any = test.as<query::Any>()) return of_any(*any, place);
  if (const auto* negation = test.as<query::Not>()) {
    if (const auto* twice = negation->test->as<query::Not>()) return clauses(*twice->test, place);
    const auto* missing = negation->test->as<query::Missing>();
    const auto* entity = missing != nullptr ? missing->value.as<query::Field>() : nullptr;
    if (entity != nullptr && entity->entity && !entity->member) {
      return clauses({query::Some{*entity, query::Test{}}}, place);
    }
    return clauses_of(negated(all_of(clauses(*negation->test, place))));
  }
  if (const auto* some = test.as<query::Some>()) {
    if (is_detour(some->rows, place)) return {{opaque_test(test)}};
    const Place inside = place_of({.entity = some->rows.entity.value()});
    Clauses found = linked(path(some->rows, place), place, clauses(*some->test, inside));
    if (found.empty()) found = clauses_of(negated(null_test(field(some->rows, place))));
    return found;
  }
  if (std::optional<Clauses> related = has_related(test, place)) return std::move(*related);
  std::optional<Clauses> through_a_link;
  if (const auto* compare = test.as<query::Compare>()) through_a_link = has_rows(*compare, place);
  if (const auto* member = test.as<query::Among>()) through_a_link = among(*member, place);
  return through_a_link ? std::move(*through_a_link) : of_fields(test, place);
}

}  // namespace dst::guard
