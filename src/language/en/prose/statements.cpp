// Tests as whole clauses: "the status is paid". Any test can be said so.
#include <algorithm>
#include <array>
#include <utility>

#include "base/error.h"
#include "base/strings.h"
#include "language/en/prose/labels.h"
#include "language/en/prose/prose.h"
#include "lens/links/paths.h"
#include "query/fields.h"
#include "query/types.h"
#include "query/walk.h"
#include "text/word_list.h"

namespace dst::en {

using query::Field;
using query::Test;
using query::Value;

namespace {

// "in arrears", "on hold"
bool starts_with_place(const std::string& label) {
  return text::is_one_of(label.substr(0, label.find(' ')), "in on at under out");
}

}  // namespace

std::optional<Value> subject_of(const Test& test) {
  using Subject = std::optional<Value>;
  return std::visit(
      query::Overloaded{[](const query::Compare& compare) -> Subject { return compare.left; },
                        [](const query::Missing& missing) -> Subject { return missing.value; },
                        [](const query::During& during) -> Subject { return Value{during.time}; },
                        [](const query::OneOf& one) -> Subject { return Value{one.field}; },
                        [](const query::Matches& one) -> Subject { return Value{one.field}; },
                        [](const query::Among& one) -> Subject { return Value{one.field}; },
                        [](const auto&) -> Subject { return std::nullopt; }},
      test.node);
}

// The entity, if the test reads several of its rows and holds where any of them passes.
std::optional<lens::EntityId> Prose::read_across_many(const Test& test) const {
  if (!place_.row) return std::nullopt;
  std::vector<Field> read = query::fields_read(test);
  if (const auto* term = test.as<query::Term>()) read = {{entity_of(*term)}};
  for (const Field& field : read) {
    if (field.entity && field.entity != place_.row &&
        lens::nearest_paths_to_one(lens_, *place_.row, *field.entity).empty())
      return field.entity;
  }
  return std::nullopt;
}

// Tests that all hold. That they hold together matters only where two read linked rows.
Prose::Tests Prose::flattened(const Tests& tests) const {
  Tests flat;
  for (const Test& test : tests) {
    const auto* together = test.as<query::Together>();
    const auto is_linked = [&](const Test& one) { return read_across_many(one).has_value(); };
    const bool is_loose =
        together != nullptr && std::ranges::count_if(query::conjuncts({test}), is_linked) < 2;
    if (const auto* all = test.as<query::All>(); all != nullptr || is_loose) {
      for (Test& part : flattened(is_loose ? together->tests : all->tests))
        flat.push_back(std::move(part));
    } else if (const auto* denial = test.as<query::Not>();
               denial && denial->test->as<query::Any>()) {
      for (const Test& part : denial->test->as<query::Any>()->tests)
        flat.push_back({query::Not{part}});
    } else {
      flat.push_back(test);
    }
  }
  return flat;
}

// For a phrase that others follow. A comma can end it only in the outermost clause.
Phrase Prose::closed(Phrase phrase) const {
  if (phrase.is_open && place_.depth > 1) phrase = {'(' + phrase.text + ')'};
  return phrase;
}

Phrase Prose::statements(const Tests& tests, const std::string& conjunction) {
  Phrase phrase;
  for (const Test& test : tests) {
    Phrase one = statement(test);
    if (&test != &tests.back()) one = closed(std::move(one));
    if (&test != &tests.front()) one.text = conjunction + ' ' + one.text;
    phrase.add(one);
  }
  return phrase;
}

Phrase Prose::junction(const Tests& tests, bool is_any, bool denied) {
  if (tests.empty()) return {is_any == denied ? "anything goes" : "nothing qualifies"};
  if (tests.size() == 1) return statement(tests[0], denied);
  const Visit visit(*this);
  place_.depth += 2;
  const char* lead =
      is_any ? (denied ? "neither " : "either ") : (denied ? "it is not true that both " : "both ");
  return {lead + statements(tests, !is_any ? "and" : denied ? "nor" : "or").text, true};
}

Phrase Prose::every(const query::Every& every) {
  Phrase linked = rows(*every.rows.entity, {*every.among}, Number::one, true);
  for (const lens::EntityId stop : every.rows.via)
    linked.add({"via the " + entity_label(lens_, stop)});
  const Visit visit(*this, every.rows.entity, true);
  place_.depth += 2;
  Phrase holds = junction(flattened({*every.test}), false, false);
  return holds.add({"for every " + linked.text, true});
}

Phrase Prose::among(const query::Among& among, const std::string& is, bool denied) {
  const query::Query& inner = *among.rows;
  const Visit visit(*this);
  ++place_.depth;
  // "the same city as Ann"
  if (inner.rows && !inner.top && !inner.limit && inner.keys[0].value != Value{Field{inner.rows}}) {
    const Phrase other = rows(*inner.rows, inner.where, Number::one);
    const Visit own(*this, inner.rows, true);
    const std::string key =
        inner.keys[0].value == Value{among.field} ? "that" : definite(inner.keys[0].value).text;
    return {is + key + " of " + (denied ? "any " + other.text : with_article(other.text)), true};
  }
  const std::string all = groups(inner, query::Standing::inner).text;
  return {is + "among " + (all.starts_with("the ") ? "" : "the ") + all, true};
}

// What is said of subject_of(test): "is over 5".
std::optional<Phrase> Prose::predicate(const Test& test, bool denied) {
  const bool is_several = takes_plural(subject_of(test).value());
  const std::string verb = is_several ? "are " : "is ";
  const std::string is = verb + (denied ? "not " : "");
  if (const auto* compare = test.as<query::Compare>()) {
    constexpr std::array amounts{"", "under ", "at most ", "over ", "at least "};
    constexpr std::array times{"", "before ", "on or before ", "after ", "on or after "};
    const auto* constant = compare->right.as<query::Constant>();
    const bool is_number = constant != nullptr && definite(compare->right).text == constant->text;
    const Phrase right =
        is_number ? Phrase{literal(compare->left, constant->text)} : definite(compare->right);
    const auto& signs = is_time(query::type_of(lens_, compare->left).type) ? times : amounts;
    return Phrase{is + signs.at(static_cast<std::size_t>(compare->op)) + right.text, right.is_open};
  }
  if (const auto* one_of = test.as<query::OneOf>()) {
    std::vector<std::string> values;
    for (const std::string& one : one_of->values) values.push_back(literal({one_of->field}, one));
    const bool is_neither = denied && values.size() > 1;
    return Phrase{is_neither ? verb + "neither " + join_list(values, "nor")
                             : is + join_list(values, "or")};
  }
  if (const auto* match = test.as<query::Matches>()) {
    constexpr std::array verbs{"contain", "start", "end"};
    const char* denial = !denied ? "" : is_several ? "do not " : "does not ";
    return Phrase{denial + std::string(verbs.at(static_cast<std::size_t>(match->part))) +
                  (denied || is_several ? "" : "s") +
                  (match->part == query::Matches::Part::contains ? " " : " with ") +
                  in_quotes(match->text)};
  }
  if (test.as<query::Missing>() != nullptr) return Phrase{is + "missing"};
  if (const auto* during = test.as<query::During>())
    return Phrase{is + period_words(lens_, during->period)};
  if (const auto* one = test.as<query::Among>()) return among(*one, is, denied);
  return std::nullopt;
}

// A test that a boolean is true, as said of its row: "are open", "are on hold".
std::optional<Prose::Modifier> Prose::flag(const Test& test, bool denied, Number number) {
  const std::optional<Value> subject = subject_of(test);
  const Field* field = subject ? subject->as<Field>() : nullptr;
  if (field == nullptr || !field->member ||
      lens_.member({*field->entity, *field->member}).type != Type::boolean)
    return std::nullopt;
  const query::Compare is_true{*subject, query::Comparison::equal, {query::Constant{"true"}}};
  if (test != Test{query::OneOf{*field, {"true"}}} && test != Test{is_true}) return std::nullopt;
  const std::string label = member_label(lens_, {*field->entity, *field->member});
  const bool is_one = number == Number::one;
  std::string text = std::string(is_one ? "is " : "are ") + (denied ? "not " : "");
  if (label.starts_with("has ")) {
    const std::string thing = label.substr(4);
    text = (denied ? (is_one ? "does not have " : "do not have ") : (is_one ? "has " : "have ")) +
           (is_plural(thing) || thing.ends_with("ed") ? thing : with_article(thing));
  } else if (label.starts_with("is ") || starts_with_place(label)) {
    text += label.substr(label.starts_with("is ") ? 3 : 0);
  } else {
    text += "marked " + (label.find(' ') == std::string::npos ? label : in_quotes(label));
  }
  return Modifier{Modifier::Lead::that, {text}};
}

// "are overdue", "count as late payer"
std::string Prose::is_of_kind(const query::Term& term, bool denied, Number number) const {
  const std::string label = term_label(lens_.terms[term.index]);
  const bool is_one = number == Number::one;
  if (label.find(' ') == std::string::npos || starts_with_place(label))
    return (is_one ? "is " : "are ") + std::string(denied ? "not " : "") + label;
  const std::string verb = !denied  ? (is_one ? "counts" : "count")
                           : is_one ? "does not count"
                                    : "do not count";
  const bool is_kind = kind_named(term).has_value();
  return verb + " as " +
         (!is_kind ? in_quotes(label)
          : is_one ? with_article(*kind_named(term))
                   : plural_label(*kind_named(term)));
}

Phrase Prose::statement(const Test& test, bool denied) {
  check_interrupts();
  if (const auto* denial = test.as<query::Not>()) return statement(*denial->test, !denied);
  if (const auto* any = test.as<query::Any>()) return junction(any->tests, true, denied);
  if (test.as<query::All>() != nullptr || test.as<query::Together>() != nullptr) {
    const Tests parts = flattened({test});
    if (parts.size() != 1 || parts[0] != test) return junction(parts, false, denied);
    return junction(query::conjuncts({test}), false, denied).add({"on one linked row", true});
  }
  if (const auto* some = test.as<query::Some>()) {
    Phrase linked = rows(*some->rows.entity, {*some->test}, Number::one, true);
    if (!place_.is_row_named) linked.text = "related " + linked.text;
    for (const lens::EntityId stop : some->rows.via)
      linked.add({"via the " + entity_label(lens_, stop)});
    return {"there is " + (denied ? "no " + linked.text : with_article(linked.text)),
            linked.is_open};
  }
  if (const auto* all = test.as<query::Every>())
    return {(denied ? "it is not true that " : "") + every(*all).text, true};
  // To deny it of several rows is to say that none passes. A key would have chosen one of them.
  const auto chooses_a_row = [&](const query::Key& key) {
    return read_across_many({query::Missing{key.value}}).has_value();
  };
  if (const auto linked = denied ? read_across_many(test) : std::nullopt;
      linked && place_.query != nullptr && std::ranges::none_of(place_.query->keys, chooses_a_row))
    return statement({query::Some{{linked}, test}}, true);

  if (const auto* term = test.as<query::Term>()) {
    return {"the " + (entity_of(*term) ? noun({entity_of(*term), {}, {}, term->via}) : "row") +
            ' ' + is_of_kind(*term, denied, Number::one)};
  }
  Value subject = subject_of(test).value();
  const auto* field = subject.as<Field>();
  const auto* per = subject.as<query::Per>();
  const auto owner = [&] { return Field{field->entity, {}, {}, field->via}; };
  if (const std::optional<Modifier> said = flag(test, denied, Number::one))
    return {"the " + noun(owner()) + ' ' + said->phrase.text};
  if (const auto* compare = test.as<query::Compare>();
      compare != nullptr && per != nullptr && per->keys.size() == 1 && !per->keys[0].member) {
    if (const std::optional<Phrase> count = count_compared(*per->of, *compare)) {
      return {"the " + noun(per->keys[0]) + (denied ? " does not have " : " has ") + count->text,
              count->is_open};
    }
  }
  // A row goes by its display: "the customer is Ann".
  if (test.as<query::OneOf>() != nullptr && field->member &&
      field->member == lens_.entities[*field->entity].display)
    subject = {owner()};
  Phrase phrase = definite(subject);
  if (phrase.is_open && subject.as<query::Arithmetic>() == nullptr)
    phrase.text = '(' + phrase.text + ')';
  phrase.is_open = false;
  return phrase.add(*predicate(test, denied));
}

}  // namespace dst::en
