// Tests as what is said of a noun: "overdue invoices issued in 2024 with no payment".
#include <algorithm>
#include <array>
#include <utility>

#include "base/error.h"
#include "base/lists.h"
#include "base/strings.h"
#include "language/en/prose/labels.h"
#include "language/en/prose/prose.h"
#include "language/en/traits.h"
#include "query/expressions.h"
#include "query/types.h"
#include "text/words.h"

namespace dst::en {

using query::Field;
using query::Test;

std::optional<lens::EntityId> Prose::entity_of(const query::Term& term) const {
  const lens::Term& defined = lens_.terms[term.index];
  const std::vector<lens::EntityId> read = query::entities_read(*defined.predicate);
  if (defined.about && std::ranges::count(read, defined.about->entity) > 0)
    return defined.about->entity;
  if (place_.row && std::ranges::count(read, *place_.row) > 0) return place_.row;
  return read.empty() ? place_.row : read.front();
}

// The rows that meet a term, in the singular: "overdue invoice", "business customer".
std::optional<std::string> Prose::kind_named(const query::Term& term) const {
  const std::optional<lens::EntityId> entity = entity_of(term);
  if (!entity || !term.via.empty()) return std::nullopt;
  const std::string label = term_label(lens_.terms[term.index]);
  const std::string noun = entity_label(lens_, *entity);
  const std::string last = text::singular(label.substr(label.rfind(' ') + 1));
  const std::vector<std::string>& aliases = lens_.entities[*entity].aliases;
  if ((' ' + noun).ends_with(' ' + last) || std::ranges::count(aliases, last) > 0)
    return text::singular(label);
  if (label.find(' ') == std::string::npos) return label + ' ' + noun;
  return std::nullopt;
}

// A role's name says that its rows play it. Without that test, they are all of the table's rows.
Phrase Prose::rows(lens::EntityId entity, Tests tests, Number number, bool plays_role) {
  check_interrupts();
  const Visit visit(*this, entity, true);
  ++place_.depth;
  tests = flattened(tests);
  const std::optional<Test> plays = query::plays_role(lens_, entity);
  const bool is_any_row = plays && std::erase(tests, *plays) == 0 && !plays_role;
  std::string head = entity_label(lens_, is_any_row ? *lens_.entities[entity].role_of : entity);
  const auto names_kind = [&](const Test& test) {
    const auto* term = test.as<query::Term>();
    return term != nullptr && entity_of(*term) == entity && kind_named(*term);
  };
  if (const auto kind = std::ranges::find_if(tests, names_kind); kind != tests.end()) {
    head = *kind_named(*kind->as<query::Term>());
    tests.erase(kind);
  }
  return Phrase{number == Number::one ? head : plural_label(head)}.add(modifiers(tests, number));
}

Phrase Prose::modifiers(const Tests& tests, Number number) {
  using Lead = Modifier::Lead;
  std::vector<Modifier> all;
  for (const Test& test : flattened(tests)) all.push_back(modifier(test, number));
  std::ranges::stable_sort(all, {}, &Modifier::lead);
  constexpr std::array leads{"", "that ", "whose ", "where ", "with "};
  Phrase phrase;
  const Modifier* before = nullptr;
  for (Modifier& one : all) {
    if (&one != &all.back()) one.phrase = closed(std::move(one.phrase));
    std::string lead = leads.at(static_cast<std::size_t>(one.lead));
    if (before != nullptr && before->lead == Lead::none && one.lead != Lead::none) {
      phrase.text += ' ';
    } else if (before != nullptr) {
      const bool goes_on = before->lead == one.lead && !before->phrase.is_open;
      phrase.text += before->phrase.is_open ? ", and " : " and ";
      if (one.lead == Lead::with) lead = number == Number::one ? "that has " : "that have ";
      if (goes_on && one.lead >= Lead::where) lead.clear();
    }
    phrase.text += lead + one.phrase.text;
    phrase.is_open = one.lead != Lead::none || one.phrase.is_open;
    before = &one;
  }
  return phrase;
}

Prose::Modifier Prose::modifier(const Test& test, Number number, bool denied) {
  using Lead = Modifier::Lead;
  const auto* denial = test.as<query::Not>();
  if (denial != nullptr && !denied) return modifier(*denial->test, number, true);
  if (denial != nullptr) return modifier(*denial->test, number);
  if (denied && read_across_many(test)) return {Lead::where, statement(test, true)};
  const auto is_own = [&](const Field& field) {
    return field.entity == place_.row && field.via.empty();
  };
  const std::optional<query::Value> subject = subject_of(test);
  const Field* field = subject ? subject->as<Field>() : nullptr;
  if (field != nullptr && is_own(*field)) {
    if (std::optional<Modifier> said = flag(test, denied, number)) return *said;
    const lens::Entity& entity = lens_.entities[*field->entity];
    const bool is_row = !field->member || field->member == entity.display;
    if (test.as<query::OneOf>() != nullptr && is_row && has_names(entity)) {
      const std::string is_one = predicate(test, false)->text;
      return {Lead::none, {(denied ? "not named" : "named") + is_one.substr(is_one.find(' '))}};
    }
    if (test.as<query::OneOf>() != nullptr && !field->member && entity.display)
      return {Lead::whose,
              Phrase{noun({field->entity, entity.display})}.add(*predicate(test, denied))};
    if (const auto* among = test.as<query::Among>(); among != nullptr && !field->member) {
      const std::string is =
          (number == Number::one ? "is " : "are ") + std::string(denied ? "not " : "");
      const Phrase said = this->among(*among, is, denied);
      // "customers that are among the customers with an order"
      const std::string again = is + "among the " + plural_label(noun(*field)) + " with ";
      if (!denied && said.text.starts_with(again))
        return {Lead::with, {said.text.substr(again.size()), true}};
      return {Lead::that, said};
    }
  }
  if (const auto* during = test.as<query::During>(); during != nullptr && !denied) {
    if (std::optional<Modifier> said = dated(*during)) return *said;
  }
  if (const auto* term = test.as<query::Term>();
      term != nullptr && term->via.empty() && entity_of(*term) == place_.row)
    return {Lead::that, {is_of_kind(*term, denied, number)}};
  if (const auto* some = test.as<query::Some>(); some != nullptr && some->rows.via.empty()) {
    const Phrase linked = rows(*some->rows.entity, {*some->test}, Number::one, true);
    return {Lead::with, {denied ? "no " + linked.text : with_article(linked.text), linked.is_open}};
  }
  if (const auto* all = test.as<query::Every>();
      all != nullptr && !denied && all->rows.via.empty() && *all->among == Test{}) {
    const Phrase linked = rows(*all->rows.entity, {*all->test}, Number::several, true);
    return {Lead::with, {"only " + linked.text, linked.is_open}};
  }
  const auto* per = subject ? subject->as<query::Per>() : nullptr;
  const bool is_own_figure = per != nullptr && per->keys == std::vector{Field{place_.row}};
  if (const auto* compare = test.as<query::Compare>(); is_own_figure && compare && !denied) {
    if (std::optional<Phrase> count = count_compared(*per->of, *compare))
      return {Lead::with, std::move(*count)};
  }
  if (test.as<query::Missing>() != nullptr && field != nullptr && is_own(*field))
    return {Lead::with, {denied ? with_article(noun(*field)) : "no " + noun(*field)}};
  if ((field != nullptr && !flag(test, denied, number)) || is_own_figure) {
    Phrase phrase = value(*subject);
    if (phrase.is_open) return {Lead::where, statement(test, denied)};
    if (field != nullptr && field->member && test.as<query::OneOf>() != nullptr &&
        field->member == lens_.entities[*field->entity].display && !is_own(*field))
      phrase.text = noun({field->entity, {}, {}, field->via});
    return {Lead::whose, phrase.add(*predicate(test, denied))};
  }
  return {Lead::where, statement(test, denied)};
}

// "in 2024", or with what the date records: "delivered in 2024".
std::optional<Prose::Modifier> Prose::dated(const query::During& during) {
  const Field& time = during.time;
  if (!time.via.empty() || (time.entity && time.entity != place_.row)) return std::nullopt;
  const std::optional<lens::MemberId> member =
      time.entity ? time.member : lens_.entities[*place_.row].time;
  const std::optional<std::string> event =
      member ? event_label(lens_, {*place_.row, *member}) : std::nullopt;
  const bool is_usual = member == lens_.entities[*place_.row].time;
  if (time.entity && (!event || (event->empty() && !is_usual))) return std::nullopt;
  if (event) add_once(said_times_, {*place_.row, *member});
  return Modifier{Modifier::Lead::none,
                  Phrase{event.value_or("")}.add({period_words(lens_, during.period)})};
}

// "more than 15 orders"
std::optional<Phrase> Prose::count_compared(const query::Value& figure,
                                            const query::Compare& compare) {
  const auto* constant = compare.right.as<query::Constant>();
  std::optional<Counted> count = counted(figure);
  if (constant == nullptr || !count) return std::nullopt;
  constexpr std::array bounds{"exactly ", "fewer than ", "at most ", "more than ", "at least "};
  const bool is_timeless = place_.has_period && count->tests.empty();
  const Phrase linked = rows(count->entity, std::move(count->tests),
                             constant->text == "1" ? Number::one : Number::several, true);
  return Phrase{bounds.at(static_cast<std::size_t>(compare.op)) + constant->text + ' ' +
                    linked.text + (is_timeless ? " over all time" : ""),
                linked.is_open};
}

// What follows a figure: "in 2024 for business customers where the channel is web".
Phrase Prose::scope(const Tests& tests) {
  const Visit visit(*this, place_.row, false);
  ++place_.depth;
  Phrase phrase;
  std::optional<std::string> kind;
  Tests others;
  for (Test& test : flattened(tests)) {
    const auto* during = test.as<query::During>();
    const auto* term = test.as<query::Term>();
    if (during != nullptr && during->time == Field{} && phrase.text.empty()) {
      phrase.text = period_words(lens_, during->period);
    } else if (term != nullptr && !kind && kind_named(*term)) {
      kind = kind_named(*term);
    } else {
      others.push_back(std::move(test));
    }
  }
  if (kind) phrase.add({"for " + plural_label(*kind)});
  if (!others.empty()) phrase.add({"where " + statements(others, "and").text, true});
  return phrase;
}

}  // namespace dst::en
