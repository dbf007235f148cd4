// What narrows rows, and the words for how many of them.
#include <algorithm>

#include "base/lists.h"
#include "base/strings.h"
#include "language/en/traits.h"
#include "read/build/rankings.h"
#include "read/meaning/links.h"
#include "read/meaning/scopes.h"

namespace dst::read {
namespace {

using Quantity = Rows::Quantity;

void distinct(Build& build, const Rows& rows, const Label&) {
  Rows each = rows;
  each.distinct = true;
  if (rows.field.entity && !rows.field.member) {
    // Rows are all different. What may repeat is the column of their name, or an end of their link.
    if (const auto column = namesake_category(build, *rows.field.entity))
      each.field = *column;
    else if (is_bridge(build.lens, *rows.field.entity))
      return;
  }
  build.give(std::move(each));
}

void entities(Build& build, const Rows& rows) {
  if (rows.field.entity && !rows.field.member) build.give(rows);
}

void texts(Build& build, const Rows& column) {
  if (build.member(column.field)->type == Type::text && !referent_of(build, column.field))
    build.give(column);
}

void numbers(Build& build, const Rows& column) {
  if (is_measure(build, column.field) &&
      (build.subject.entity == column.field.entity ||
       (build.subject.kind == Subject::Kind::figure && column.plural)))
    build.give(column);
}

// "with over 75 hours" may be the total of several rows, which a count of them reads.
void of_one_row(Build& build, const Rows& column) {
  const std::optional<EntityId> subject = build.subject.entity;
  if (!subject || !is_measure(build, column.field) || !is_quantity(*build.member(column.field)) ||
      reaches_one(build, *subject, *column.field.entity))
    build.give(column);
}

void discrete(Build& build, const Rows& column) {
  const lens::Member* member = build.member(column.field);
  if (member != nullptr && (member->dimension || member->type == Type::integer)) build.give(column);
}

void naming(Build& build, const Rows& column) {
  if (is_display(build, column.field)) build.give(column);
}

// Rows that more is said of than their noun.
void described(Build& build, const Rows& rows) {
  if (!is_empty(rows.scope)) build.give(rows);
}

bool is_foreign_key(const Build& build, const Field& field) {
  return field.member && std::ranges::any_of(build.lens.joins, [&](const lens::Join& join) {
           return starts_from(build, join, field);
         });
}

// In "orders with the client's name", the name is the client's.
void possessor(Build& build, const Rows& rows) {
  if (!rows.is_generic) build.give(rows, rows.is_narrowed ? 6 : 0);
}

void where_rows(Build& build, const Rows& rows, const Scope& said) {
  if (rows.by_value || rows.is_generic) return;
  // "last sold in May" is a test, and no ranking.
  const std::vector<Ranking>& ranking = rows.scope.ranking;
  if (!ranking.empty() && ranking[0].degree.kind == Degree::Kind::time &&
      !ranking[0].figure.empty() && !said.days.empty())
    build.extra_strain += 8;
  // A foreign key holds only the rows that have the link, so it cannot list those that lack it.
  const auto is_denial = [](const Test& test) { return test.as<query::Not>() != nullptr; };
  if (is_foreign_key(build, rows.field) && std::ranges::any_of(said.tests, is_denial)) return;
  // One row that is named has no rival to be ranked against.
  const auto names_it = [&](const Test& test) {
    const auto* values = test.as<query::OneOf>();
    return values != nullptr && values->values.size() == 1 &&
           values->field.entity == rows.field.entity && is_display(build, values->field);
  };
  if (!rows.plural && !said.ranking.empty() && std::ranges::any_of(rows.scope.tests, names_it))
    return;
  if (said.is_loose && lies_behind_a_denial(build, rows.field.entity, rows.scope, said))
    build.extra_strain += 12;
  Rows narrowed = rows;
  narrowed.is_narrowed = true;
  narrowed.scope.is_loose = said.is_loose && rows.plural && is_empty(rows.scope);
  Scope more = said;
  if (!rows.field.entity && more.dated_rows) {
    const std::optional<Field> date = said.time ? said.time : own_date(build, *more.dated_rows);
    const auto field =
        !date || rows.field.grain == Grain::none ? date : bucket_of(build, *date, rows.field.grain);
    if (!field || field->entity != more.dated_rows) return;
    narrowed.field = *field;
    more.dated_rows.reset();
  }
  // Each of "both A and B" has a row of its own with that value.
  if (rows.field.member && more.joined >= Joined::by_and && !more.cases.empty() && said.is_linked) {
    Rows any = rows;
    if (more.joined == Joined::by_and && merge(build, any.scope, more)) build.give(std::move(any));
    const Subject subject{rows.field.entity, rows.field};
    for (Scope one : std::exchange(more.cases, {})) {
      one.tests.insert(one.tests.end(), said.tests.begin(), said.tests.end());
      const std::optional<Tests> tests = settled(build, one, {*rows.field.entity});
      if (!tests) return;
      const Test test = of_some_row(build, subject, query::all_of(*tests));
      more.tests.push_back(one.denied ? Test{query::Not{test}} : test);
    }
  }
  if (merge(build, narrowed.scope, more)) build.give(std::move(narrowed));
}

// A period before a noun is of that noun's own date.
void before_rows(Build& build, const Rows& rows, const Scope& said) {
  // Only `valid` dates tell the "current" rows from the others.
  if (std::ranges::count(said.days, Days::Use::now, &Days::use) > 0 && rows.field.entity &&
      !rows.field.member && !build.lens.entities[*rows.field.entity].valid && is_empty(rows.scope))
    return void(build.refuse("The lens has no `valid` dates to tell which are the current ones."));
  Scope own = said;
  own.time.reset();
  own.is_verbs_time = false;
  const auto time = rows.field.entity ? build.lens.entities[*rows.field.entity].time : std::nullopt;
  for (Days& days : own.days) {
    if (time && !days.time && !rows.field.member && days.use == Days::Use::during)
      days.time = {rows.field.entity, time};
  }
  Rows narrowed = rows;
  narrowed.scope.is_loose =
      rows.scope.is_loose || (own.tests.size() == 1 && own.tests[0].as<query::Some>());
  if (rows.field.entity && merge(build, narrowed.scope, own)) build.give(std::move(narrowed));
}

void quantity(Build& build, const Rows& rows, const Label& how) {
  Rows some = rows;
  some.quantity = how == "none"   ? Quantity::none
                  : how == "only" ? Quantity::only
                  : how == "all"  ? Quantity::all
                                  : Quantity::each;
  if (how != "only" || !is_empty(rows.scope)) build.give(std::move(some));
}

// "for each city, ..." shows the city.
void named_too(Build& build, const Rows& rows) {
  Rows each = rows;
  if (rows.field.member) each.quantity = Quantity::each;
  build.give(std::move(each));
}

void counted(Build& build, const Rows& rows, const Bound& count) {
  if (!count.names.empty() && !rows.field.member) return;
  Rows some = rows;
  some.quantity = Quantity::counted;
  some.count = count;
  build.give(std::move(some));
}

void most(Build& build, const Rows& rows, const Degree& degree) {
  const bool counts =
      degree.kind == Degree::Kind::quantity || degree.kind == Degree::Kind::frequency;
  if (!counts || rows.quantity != Quantity::some) return;
  Rows some = rows;
  some.quantity = Quantity::ranked;
  some.degree = degree;
  build.give(std::move(some));
}

// The "amount of loans" is not their number.
void countless(Build& build, const Rows& rows) {
  if (!rows.field.entity || rows.field.member ||
      !member_called(build, *rows.field.entity, "amount"))
    build.give(rows);
}

// "the largest number of"
void as_quantity(Build& build, const Degree& degree) {
  if (degree.kind > Degree::Kind::quantity) return;
  Degree of_rows = degree;
  of_rows.kind = Degree::Kind::quantity;
  of_rows.names = {};
  build.give(of_rows);
}

// "all categories but X": X must be one of them.
void rows_of_kind(Build& build, const Rows& rows, const Said& kind) {
  if (std::ranges::count(kind->senses, rows.field.entity, &Sense::entity) > 0) build.give(rows);
}

void closed(Build& build, const Rows& rows) {
  for (Rows& among : without_ranking(build, rows)) build.give(std::move(among));
}

}  // namespace

Constructors noun_constructors() {
  return {{"distinct", distinct},   {"entities", entities},       {"naming", naming},
          {"discrete", discrete},   {"of_one_row", of_one_row},   {"numbers", numbers},
          {"texts", texts},         {"described", described},     {"where", where_rows},
          {"before", before_rows},  {"quantity", quantity},       {"counted", counted},
          {"possessor", possessor}, {"named_too", named_too},     {"most", most},
          {"countless", countless}, {"as_quantity", as_quantity}, {"of_kind", rows_of_kind},
          {"closed", closed}};
}

}  // namespace dst::read
