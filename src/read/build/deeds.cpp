// Verbs. Each speaks of the rows that record its deed, and all that follows it narrows those.
#include <algorithm>

#include "base/lists.h"
#include "language/en/guess/likeness.h"
#include "language/en/traits.h"
#include "query/columns.h"
#include "query/stop.h"
#include "read/build/clauses.h"
#include "read/build/comparisons.h"
#include "read/build/figures.h"
#include "read/build/rankings.h"
#include "read/build/words.h"
#include "read/meaning/links.h"
#include "read/meaning/scopes.h"

namespace dst::read {
namespace {

using Quantity = Rows::Quantity;

void verb(Build& build, const Said& said) {
  for (const Sense& sense : said->senses) {
    Rows deeds{.field = {sense.entity}, .is_deed = true};
    if (sense.kind == Sense::Kind::verb) {
      deeds.field.entity = build.lens.joins[sense.index].left;
      deeds.join = sense.index;
      deeds.verb_has_preposition = sense.exact.ends_with(" to") || sense.exact.ends_with(" by");
    } else if (sense.kind == Sense::Kind::term) {
      deeds.field.entity = holder_of(build, sense.index);
      deeds.scope.tests = {{query::Term{sense.index}}};
    }
    // "churned" may be both a term and the verb of a date.
    deeds.scope.time = date_of_first_word(build, *said.span, *deeds.field.entity);
    // The day that a client joined does not date what is recorded of them.
    const std::optional<Field> time = own_date(build, *deeds.field.entity);
    deeds.scope.is_undated = sense.kind != Sense::Kind::term && !deeds.scope.time &&
                             (!time || (time->entity != deeds.field.entity &&
                                        is_party(build.lens.entities[*time->entity])));
    // The lens's own verb outdoes the same word as a small one.
    build.give(std::move(deeds), -1);
  }
}

// A date of decision has the verbs "granted" and "refused", and only the state tells them apart.
void add_outcome(const lens::Member& date, const Span& verb, Rows& deeds) {
  const std::string base = base_form(text::fold(verb.values.at(0).value));
  const auto is_the_verb = [&](const std::string& word) { return word.starts_with(base); };
  const auto has_the_verb = [&](const std::string& name) {
    return std::ranges::any_of(words_of(name), is_the_verb);
  };
  if (has_the_verb(date.name) || std::ranges::any_of(date.aliases, has_the_verb) ||
      (is_set_ahead(date) && !text::fold(verb.typed).ends_with("ed")) ||
      std::ranges::count(verb.values, deeds.field.entity, &StoredValue::entity) != 1)
    return;
  const StoredValue& state =
      *std::ranges::find(verb.values, deeds.field.entity, &StoredValue::entity);
  deeds.scope.tests.push_back({query::OneOf{{state.entity, state.member}, {state.value}}});
}

void event(Build& build, const Said& said) {
  const Span* term = on_the_same_words(build, *said.span, Category::term);
  for (const Sense& sense : said->senses) {
    if (term != nullptr && holder_of(build, term->senses[0].index) == sense.entity) continue;
    const Field field{sense.entity, sense.index};
    const lens::Member& member = *build.member(field);
    Rows deeds{.field = {sense.entity}, .is_deed = true};
    if (member.type == Type::text) {
      deeds.field = field;
    } else {
      deeds.scope.time = field;
      const bool is_own = build.lens.entities[sense.entity].time == sense.index;
      const bool dates_every_row = is_own ? member.not_null || member.verbs.empty()
                                          : member.not_null && !is_set_ahead(member);
      if (!dates_every_row) deeds.scope.tests = {has_happened(build, field)};
    }
    // With no period after it, a state of that name says it better.
    const Span* value = on_the_same_words(build, *said.span, Category::value);
    if (value != nullptr && member.type != Type::text) add_outcome(member, *value, deeds);
    // Only its state tells a row that was cancelled from one that ran out.
    if (sense.origin == Sense::Origin::last_word &&
        (value == nullptr || !is_dated_verb(build, *said.span)))
      continue;
    const bool is_state =
        value != nullptr &&
        std::ranges::count(value->values, sense.entity, &StoredValue::entity) > 0 &&
        (member.not_null || is_set_ahead(member)) && !is_dated_verb(build, *said.span);
    build.give(std::move(deeds),
               (build.lens.entities[sense.entity].role_of ? 1 : 0) + (is_state ? 5 : 0));
  }
}

// "shipped orders"
void happened(Build& build, const Rows& deeds) {
  if (deeds.field.member || !build.subject.entity ||
      !reaches_one(build, *build.subject.entity, *deeds.field.entity))
    return;
  // That a parent was once opened says nothing.
  if (is_empty(deeds.scope) && deeds.field.entity != build.subject.entity) return;
  give_link(build, deeds);
}

void led_deed(Build& build, const Rows& deeds, const Label& word) {
  Rows led = deeds;
  led.lead = word;
  build.give(std::move(led));
}

// On a link from an entity to itself, the verb's doer has the role, unless the verb ends in a
// preposition: the mentor mentors, but is reported to.
bool take_sides(const Build& build, Rows& deeds, const Rows& noun) {
  const lens::Join& join = build.lens.joins[*deeds.join];
  if (build.lens.entities[join.right].role_of != join.left) return true;
  if (noun.field.entity != join.left && noun.field.entity != join.right) return true;
  const bool has_role = deeds.lead == "by" || deeds.lead == "to" ||
                        (deeds.lead == "doer") != deeds.verb_has_preposition;
  deeds.doer = has_role ? join.left : join.right;
  return (noun.field.entity == join.right) == has_role;
}

void object(Build& build, const Rows& led, const Rows& noun) {
  if (!noun.field.entity || noun.quantity == Quantity::all) return;
  Rows deeds = led;
  // "writers who wrote 2 books": the column names the doer.
  if (led.field.member && !noun.named) {
    if (noun.field != Field{led.field.entity} || led.lead == "by") return;
    deeds.doer_column = led.field;
  }
  const EntityId rows = *deeds.field.entity;
  if (deeds.join && !take_sides(build, deeds, noun)) return;
  const bool is_quantified = noun.quantity != Quantity::some && noun.quantity != Quantity::each;
  if (is_quantified && deeds.quantity != Quantity::some) return;
  if (noun.field.member && noun.quantity <= Quantity::none && is_empty(noun.scope)) return;
  int strain = deeds.field.member ? -1 : 0;
  // "When did Acme open" is of its own date, before that of any row that it has.
  if (led.lead == "doer" && led.scope.time && noun.field.entity != rows) strain += 2;
  if (deeds.join) {
    const EntityId far = build.lens.joins[*deeds.join].right;
    const bool is_beyond = noun.field.entity != rows && reaches_one(build, far, *noun.field.entity);
    if (is_beyond) deeds.join.reset();
    // The verb says nothing of any other role.
    if (!is_beyond && build.lens.entities[*noun.field.entity].role_of && !noun.named) strain += 6;
  }
  deeds.field.member.reset();
  deeds.lead = {};
  if (noun.quantity == Quantity::each) {
    deeds.scope.groups.push_back(noun);
    return build.give(std::move(deeds),
                      strain + link_strain(build, rows, *noun.field.entity).value_or(50));
  }
  if (is_quantified) {
    deeds.quantity = noun.quantity;
    deeds.count = noun.count;
    deeds.degree = noun.degree;
    deeds.distinct = noun.distinct;
    if (noun.field != Field{rows}) deeds.object = noun.field;
  }
  for (const Rows& closed : without_ranking(build, noun)) {
    for (auto& [scope, apart] : carried(build, closed.scope, closed.field, rows)) {
      Rows done = deeds;
      std::erase(scope.tests, Test{query::Some{{noun.field.entity}, Test{}}});
      scope.time.reset();
      if (noun.quantity == Quantity::only) {
        Scope said{.tests = std::exchange(scope.tests, {}),
                   .cases = std::exchange(scope.cases, {})};
        done.only = settled(build, said, {rows}).value_or(Tests{});
      }
      if (has_turn(build, rows, *noun.field.entity)) continue;
      const bool is_near = reaches_one(build, rows, *noun.field.entity);
      if (merge(build, done.scope, scope))
        build.give(std::move(done),
                   strain + (is_near ? (noun.by_value ? 0 : apart / 2) : apart + 3));
    }
  }
}

// "more than twice"
void how_often(Build& build, const Rows& deeds, const Bound& count) {
  if (deeds.quantity != Quantity::some) return;
  Rows done = deeds;
  done.quantity = Quantity::counted;
  done.count = count;
  build.give(std::move(done));
}

// "the most", "last"
void how_much(Build& build, const Rows& deeds, const Degree& degree, const Label* or_money) {
  if (deeds.quantity != Quantity::some || !degree.names.empty() || degree.kind > Degree::Kind::time)
    return;
  Rows done = deeds;
  done.quantity = Quantity::ranked;
  done.degree = degree;
  done.may_be_amount = or_money != nullptr;
  build.give(std::move(done), degree.kind == Degree::Kind::size ? 3 : 0);
}

std::optional<Field> date_of_deed(Build& build, const Rows& deeds) {
  return deeds.scope.time ? deeds.scope.time : own_date(build, *deeds.field.entity);
}

void narrow_deeds(Build& build, const Rows& deeds, const Value& value, const Bound& bound) {
  const std::optional<Test> test = bound_test(build, bound, {value});
  if (!test) return;
  Rows done = deeds;
  if (deeds.scope.time) std::erase(done.scope.tests, has_happened(build, *deeds.scope.time));
  if (merge(build, done.scope, {{*test}})) build.give(std::move(done));
}

// "founded before 1890", "paid after the due date"
void timed(Build& build, const Rows& deeds, const Bound& bound) {
  if (const std::optional<Field> time = date_of_deed(build, deeds))
    narrow_deeds(build, deeds, {*time}, bound);
}

// "answered within 2 hours"
void lapsed(Build& build, const Rows& deeds, const Bound& bound, const Rows* since) {
  const std::optional<Field> to = date_of_deed(build, deeds);
  const std::optional<Field> from =
      since != nullptr ? since->field : own_date(build, *deeds.field.entity);
  const auto* amount = bound.standard.as<Amount>();
  const auto unit = amount != nullptr ? duration_unit(amount->unit) : std::nullopt;
  if (!to || !from || to == from || !unit) return;
  narrow_deeds(build, deeds, {query::Duration{Value{*from}, Value{*to}, *unit}}, bound);
}

void some(Build& build, const Rows& deeds) {
  const Subject& subject = build.subject;
  if (deeds.doer_column && deeds.doer_column != key_of(subject)) return;
  if (deeds.field.member || (deeds.doer && deeds.doer != subject.entity)) return;
  if (subject.entity && has_turn(build, *subject.entity, *deeds.field.entity)) return;
  // "staff who joined" is not said of their managers.
  const lens::Entity& entity = build.lens.entities[*deeds.field.entity];
  if (entity.role_of && entity.role_of == subject.entity && deeds.scope.time &&
      deeds.scope.time->entity == deeds.field.entity)
    return;
  if (deeds.join && subject.entity) {
    // Nothing was at the far end of the verb's link, so the subject should be.
    const EntityId far = build.lens.joins[*deeds.join].right;
    const bool is_there = reaches_one(build, far, *subject.entity);
    if (!is_there && build.lens.entities[far].role_of && deeds.field.entity != subject.entity)
      return;
    if (!is_there && !reaches_one(build, *deeds.field.entity, *subject.entity)) return;
    if (!is_there) build.extra_strain += 1;
    if (subject.entity == far && build.lens.entities[far].role_of) build.extra_strain -= 2;
    // Those who "were referred" have a referrer.
    if (subject.entity == deeds.field.entity && is_empty(deeds.scope) && !deeds.scope.time &&
        deeds.quantity == Quantity::some && !always_has(build, *subject.entity, far))
      return give_link(build, {{far}});
  }
  give_link(build, deeds);
}

// "whose permit has expired": the noun is the very date that the verb records.
void recorded_in(Build& build, const Rows& deeds, const Rows& date) {
  if (deeds.scope.time == date.field) build.give(deeds);
}

// "opened and closed in May" dates both.
void both_dated(Build& build, const Rows& first, const Rows& second, const Days& days) {
  Rows both = first;
  Scope other = second.scope;
  if (first.field != second.field || !first.scope.time || !second.scope.time) return;
  if (merge(build, both.scope, {.days = {days}}) && merge(build, other, {.days = {days}}) &&
      merge(build, both.scope, other))
    some(build, both);
}

// "sold 5 units": the figure says all that the verb does.
void done_figure(Build& build, const Rows& deeds, const Ask& figure) {
  if (!is_empty(deeds.scope) || deeds.field.member || figure.figures.size() != 1) return;
  const bool is_the_doer =
      deeds.join && build.lens.joins[*deeds.join].right == build.subject.entity;
  if (figure.figures[0].entity == deeds.field.entity) build.give(figure, is_the_doer ? -1 : 0);
}

// "how much they gave"
void amount_done(Build& build, const Rows& deeds) {
  for (const Figure& figure : amounts_of(build, deeds)) {
    Build one = build;
    one.assume(Default::amount_of_deed, query::spoken(query::name_of(build.lens, figure.value)));
    one.give(Ask{.figures = {figure}});
  }
}

// "how many tents did we sell" adds up the quantities.
void units_done(Build& build, const Rows& deeds) {
  const std::optional<Field> quantity =
      deeds.field.member ? std::nullopt : member_called(build, *deeds.field.entity, "quantity");
  if (!quantity || !is_measure(build, *quantity) || deeds.quantity != Quantity::some) return;
  build.assume(Default::summed, query::spoken(build.member(*quantity)->name));
  build.give(Ask{.figures = {aggregate_of({*quantity, deeds.scope}, query::Function::sum)}});
}

void done_rows(Build& build, const Rows& deeds, const Rows& rows) {
  if (rows.field.entity == deeds.field.entity && is_empty(deeds.scope)) build.give(rows);
}

// A first in a period has none before it.
void first_in(Build& build, const Rows& rows, const Degree& end, const Days* when) {
  Rows inside = rows;
  inside.quantity = Quantity::some;
  if (when != nullptr && !merge(build, inside.scope, {.days = {*when}})) return;
  const std::optional<EntityId> subject = build.subject.entity;
  if (end.kind != Degree::Kind::time || end.count || inside.scope.days.size() != 1 || !subject ||
      !rows.field.entity || reaches_one(build, *subject, *rows.field.entity) || build.subject.key)
    return;
  const Days days = inside.scope.days[0];
  if (days.stretches.size() != 1 || days.excluded) return;
  Scope beyond = inside.scope;
  const calendar::Period& period = days.stretches[0].period;
  const bool to_today = days.stretches[0].said != nullptr && days.stretches[0].said->through_today;
  beyond.days[0].stretches = {
      {end.descending ? calendar::Period{.from = to_today ? std::nullopt : period.until}
                      : calendar::Period{.until = period.from}}};
  for (auto& [scope, strain] : carried(build, inside.scope, rows.field, *subject)) {
    if (beyond.days[0].stretches[0].period != calendar::Period{}) {
      const auto others = carried(build, beyond, rows.field, *subject);
      if (others.size() != 1) return;
      scope.tests.push_back({query::Not{query::all_of(others[0].meaning.tests)}});
    }
    build.give(std::move(scope), strain);
  }
}

// "first bought in 2022"
void some_or_first(Build& build, const Rows& deeds) {
  const bool is_first_in = deeds.quantity == Quantity::ranked &&
                           deeds.degree.kind == Degree::Kind::time && !deeds.scope.days.empty() &&
                           build.subject.entity &&
                           !reaches_one(build, *build.subject.entity, *deeds.field.entity);
  is_first_in ? first_in(build, deeds, deeds.degree, nullptr) : some(build, deeds);
}

// "who wrote X?": the column names the doer.
void doer(Build& build, const Rows& deeds, const Rows& rows) {
  if (deeds.field.member && rows.field == Field{deeds.field.entity} && rows.named &&
      Form(words_of(build.member(deeds.field)->name).back()).is_doer())
    build.give(Ask{.topic = {rows}, .columns = {{deeds.field}}});
}

// The date of the rows, or the first or last of their dates.
void when(Build& build, const Rows& rows) {
  if (!rows.field.entity || rows.field.member) return;
  const std::optional<Field> time = date_of_deed(build, rows);
  if (!time) return;
  Rows dated = rows;
  std::optional<Degree> end;
  if (rows.quantity == Quantity::ranked) end = rows.degree;
  const std::vector<Ranking>& ranking = rows.scope.ranking;
  if (!ranking.empty() && ranking[0].degree.kind == Degree::Kind::time &&
      !ranking[0].degree.count && !rows.plural && ranking[0].figure.empty()) {
    end = ranking[0].degree;
    dated.scope.ranking.clear();
  }
  if (!end) {
    if (is_set_ahead(*build.member(*time)))
      std::erase(dated.scope.tests, has_happened(build, *time));
    dated.is_deed = false;
    if (rows.quantity == Quantity::some)
      build.give(
          Ask{.topic = {dated}, .columns = {{*time}}, .shows_rows = !rows.named && !rows.is_deed});
    return;
  }
  if (end->kind != Degree::Kind::time || end->count) return;
  std::erase(dated.scope.tests, has_happened(build, *time));
  const auto function = end->descending ? query::Function::maximum : query::Function::minimum;
  const bool is_own = time->entity == rows.field.entity;
  for (const auto& [scope, strain] : carried(build, dated.scope, {rows.field.entity},
                                             is_own ? *rows.field.entity : *time->entity))
    build.give(Ask{
        .figures = {
            {{query::Aggregate{function, *time->entity, Value{*time}}}, *time->entity, scope}}});
}

}  // namespace

Constructors deed_constructors() {
  return {{"deed", verb},
          {"event", event},
          {"happened", happened},
          {"lead", led_deed},
          {"object", object},
          {"how", how_often},
          {"how", how_much},
          {"timed", timed},
          {"lapsed", lapsed},
          {"some", some_or_first},
          {"both_dated", both_dated},
          {"done", done_figure},
          {"done", done_rows},
          {"first_in", first_in},
          {"when", when},
          {"doer", doer},
          {"units_done", units_done},
          {"amount_done", amount_done},
          {"recorded_in", recorded_in}};
}

}  // namespace dst::read
