#include "read/comparisons.h"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <map>

#include "base/strings.h"
#include "read/filters.h"
#include "read/nouns.h"
#include "read/scopes.h"
#include "read/tests.h"
#include "language/en/units.h"
#include "text/words.h"

namespace dst::read {
namespace {

using plan::Comparison;

// What "over $10" speaks of, where no field is named.
constexpr std::string_view money_names = "total,amount,price,value";

Field implied_field(Binder& binder, const Node& test, const Near& near) {
  const Node* comparative = test.part(Category::comparative);
  const std::vector<const Node*> amounts = amounts_of(test);
  const bool timed = !amounts.empty() && amounts.back()->part(Category::unit) != nullptr;
  const std::string& last = binder.sentence.words[test.end - 1].text;
  const std::string_view names = comparative != nullptr           ? comparative->detail
                                 : last == "old" || last == "age" ? "age"
                                 : timed                          ? "length,duration"
                                                                  : money_names;
  if (!near.empty() && std::ranges::count(binder.mentioned, near.front()) > 0) {
    if (const auto field = member_called(binder, near.front(), names)) return *field;
  }
  throw Misread{"Say which field " + in_quotes(binder.typed(test)) + " is about."};
}

Field compared_field(Binder& binder, const Node& test, const Near& near) {
  for (const Node* part : test.parts) {
    if (part->category == Category::event) return event_time(binder, *part, near);
    if (part->category == Category::attribute || part->category == Category::member) {
      return field_of(binder, *part, near);
    }
  }
  return implied_field(binder, test, near);
}

std::string currency_of(const Binder& binder, const Field& field) {
  const lens::Member* member = binder.member(field);
  if (member == nullptr || member->column.empty()) return {};
  for (const lens::Metric& metric : binder.lens.entities[*field.entity].metrics) {
    if (metric.value && metric.value->pieces.back().text == "." + member->column) {
      if (!metric.currency.empty()) return metric.currency;
    }
  }
  return {};
}

// "over 5 million" is over 5 in a column of millions.
std::string in_field_scale(const Binder& binder, const lens::Member& member, const Node& amount) {
  const std::string& value = number_of(amount).value;
  const std::vector<std::string> words = split(text::name_words(member.name), ' ');
  const std::optional<double> scale = words.empty() ? std::nullopt : scale_of(words.back());
  if (!scale) return value;
  const auto names_scale = [&](const Word& word) { return word.text == words.back(); };
  const bool said =
      std::ranges::any_of(std::span(binder.sentence.words).first(amount.begin), names_scale);
  const bool is_spelled = !std::isdigit(static_cast<unsigned char>(binder.typed(amount).back()));
  const double number = std::strtod(value.c_str(), nullptr);
  const bool is_whole = is_spelled ? number >= *scale / 1000 : number >= *scale && !said;
  return is_whole ? scaled(value, 1 / *scale) : value;
}

// The amount in the field's own unit.
std::string value_for(Binder& binder, const Field& field, const Node& amount, const Node* unit) {
  const text::NumberSpan& number = number_of(amount);
  const lens::Member* member = binder.member(field);
  if (is_count(binder, amount)) throw Misread{};
  require_currency(number.currency, currency_of(binder, field));
  if (member == nullptr) return number.value;
  if (unit != nullptr) {
    const std::optional<std::string> held = time_unit_of(*member);
    if (held) return scaled(number.value, *seconds_in(unit->detail) / *seconds_in(*held));
    const std::string name = text::name_words(member->name);
    if (!name.ends_with("length") && !name.ends_with("duration")) throw Misread{};
    throw Misread{"The lens does not say what unit " + name +
                  " is in. Leave the unit out, or name "
                  "it in the field's description."};
  }
  if (!number.percent) return in_field_scale(binder, *member, amount);
  const std::string said = text::fold(member->name + " " + member->description);
  const bool in_points =
      member->type == Type::integer || said.find("pct") != std::string::npos ||
      (said.find("percent") != std::string::npos && said.find("fraction") == std::string::npos);
  return in_points ? number.value : scaled(number.value, 0.01);
}

Filter against_average(Binder& binder, const Node& test, Filter filter) {
  if (!filter.field.member) throw Misread{};
  if (const Node* again = test.part(Category::member);
      again != nullptr && test.part(Category::attribute)) {
    if (field_of(binder, *again, {*filter.field.entity}).member != filter.field.member)
      throw Misread{};
  }
  if (const Node* entity = test.part(Category::entity)) {
    if (entity_of(binder, *entity) != filter.field.entity) throw Misread{};
  }
  const plan::Measure average{plan::Measure::Kind::average, *filter.field.entity,
                              *filter.field.member};
  filter.inner.push_back({.measures = {average}});
  return filter;
}

// "heavier than X", "heavier than every parcel from Y": than each of those rows.
Filter against_rows(Binder& binder, const Node& test, Filter filter) {
  if (!filter.field.member || filter.op == Comparison::equal) throw Misread{};
  const EntityId entity = *filter.field.entity;
  const Node* thing = test.part(Category::thing);
  if (thing != nullptr && entity_of(binder, *thing) != entity) throw Misread{};
  std::vector<Filter> rows =
      thing != nullptr ? descriptions_of(binder, *thing) : std::vector<Filter>{};
  const Node& last = *test.parts.back();
  if (&last != thing) {
    if (last.meaning > Meaning::together || last.detail == "alone" || asks_for_both(last))
      throw Misread{};
    rows.push_back(test_of(binder, last, {entity}));
  }
  const auto names_one = [&](const Filter& one) {
    return one.kind == Filter::Kind::one_of && one.values.size() == 1 &&
           one.field.entity == entity && one.field.member == binder.lens.entities[entity].display;
  };
  const auto is_link = [](const Filter& one) {
    return first_test(one).kind == Filter::Kind::linked;
  };
  if (rows.empty() || (thing == nullptr && !names_one(rows[0])) ||
      std::ranges::any_of(rows, is_link))
    throw Misread{};
  for (Filter& row : rows) route_filter(binder, row, entity);
  using Kind = plan::Measure::Kind;
  const bool above = filter.op == Comparison::greater || filter.op == Comparison::at_least;
  filter.inner.push_back(
      {.measures = {{above ? Kind::maximum : Kind::minimum, entity, *filter.field.member}},
       .filters = merged(rows)});
  return filter;
}

Filter against_field(Binder& binder, const Node& test, Filter filter, const Near& near) {
  const Node* is = test.part(Category::is);
  if (is != nullptr && is->meaning == Meaning::equal) throw Misread{};
  filter.other = field_of(binder, *test.parts.back(), near);
  const Type left = type_of(binder, filter.field);
  const Type right = type_of(binder, *filter.other);
  const bool alike = (is_numeric(left) && is_numeric(right)) || (is_time(left) && is_time(right)) ||
                     (left == Type::text && right == Type::text && filter.op == Comparison::equal);
  if (!alike || !filter.field.member || !filter.other->member) throw Misread{};
  return filter;
}

}  // namespace

Comparison comparison_of(const Node& phrase) {
  static const std::map<std::string_view, Comparison> stated{{">", Comparison::greater},
                                                             {">=", Comparison::at_least},
                                                             {"<", Comparison::less},
                                                             {"<=", Comparison::at_most},
                                                             {"=", Comparison::equal}};
  static const std::map<Meaning, Comparison> worded{{Meaning::greater, Comparison::greater},
                                                    {Meaning::at_least, Comparison::at_least},
                                                    {Meaning::less, Comparison::less},
                                                    {Meaning::at_most, Comparison::at_most}};
  if (!phrase.detail.empty()) return stated.at(phrase.detail);
  for (const Node* part : phrase.parts) {
    if (const auto found = worded.find(part->meaning); found != worded.end()) return found->second;
  }
  return Comparison::equal;
}

std::vector<const Node*> amounts_of(const Node& phrase) {
  const std::vector<const Node*> amounts = phrase.all_parts(Category::amount);
  return amounts.empty() ? phrase.all_parts(Category::number) : amounts;
}

const text::NumberSpan& number_of(const Node& amount) {
  return (amount.span != nullptr ? amount : *amount.part(Category::number)).span->number;
}

bool is_count(const Binder& binder, const Node& number) {
  return number.begin > 0 && binder.sentence.words[number.begin - 1].text == "the";
}

void require_currency(const std::string& asked, const std::string& held) {
  const bool dollars = asked == "USD" && held.ends_with('D');  // "$" is also other dollars' sign.
  if (!asked.empty() && !held.empty() && asked != held && !dollars) {
    cannot_express("The figures are in " + held + ", and dst does not convert them to " + asked +
                   ".");
  }
}

Filter comparison_test(Binder& binder, const Node& test, const Near& near) {
  Filter filter{.kind = Filter::Kind::compare,
                .field = compared_field(binder, test, near),
                .op = comparison_of(test)};
  if (test.meaning == Meaning::against_field) return against_field(binder, test, filter, near);
  const Type type = type_of(binder, filter.field);
  if (test.meaning == Meaning::against_rows && (is_numeric(type) || is_time(type)))
    return against_rows(binder, test, filter);
  if (!is_numeric(type)) throw Misread{};
  if (test.meaning == Meaning::against_average) return against_average(binder, test, filter);

  const std::vector<const Node*> amounts = amounts_of(test);
  // "with 4 wheels" is a test, but "4 sizes" may be a count of them, and "2024 sales" a period.
  if (test.parts.front() == amounts.front() && test.detail.empty() &&
      test.part(Category::member) != nullptr) {
    const bool is_linked = is_auxiliary(word_before(binder.sentence, test.begin)) ||
                           word_before(binder.sentence, test.begin) == "with";
    const bool is_own = !near.empty() && filter.field.entity == near.front() &&
                        std::ranges::count(binder.mentioned, near.front()) > 0;
    if (!is_own || (!is_linked && test.category != Category::modifier) ||
        number_of(*amounts.front()).value.size() == 4)
      throw Misread{};
  }
  const Node* unit = amounts.back()->part(Category::unit);
  const Node* own_unit = amounts.front()->part(Category::unit);
  filter.values = {value_for(binder, filter.field, *amounts.front(), own_unit ? own_unit : unit)};
  if (test.meaning == Meaning::compared) {
    if (filter.op == Comparison::equal) filter.kind = Filter::Kind::one_of;
    return filter;
  }
  Filter upper = filter;
  upper.values = {value_for(binder, filter.field, *amounts.back(), unit)};
  if (std::strtod(upper.values[0].c_str(), nullptr) <
      std::strtod(filter.values[0].c_str(), nullptr)) {
    std::swap(filter.values, upper.values);
  }
  filter.op = Comparison::at_least;
  upper.op = Comparison::at_most;
  return combined(Filter::Kind::all, {filter, upper});
}

}  // namespace dst::read
