#include "query/forms/words.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <utility>

#include "base/error.h"
#include "base/strings.h"
#include "calendar/phrases/periods.h"
#include "lens/grains.h"
#include "query/forms/names/notation.h"
#include "query/stop.h"
#include "query/walk.h"
#include "text/decimal.h"
#include "text/words.h"

namespace dst::query {
namespace {

template <class Enum, std::size_t count>
std::string phrase(Enum value, const std::array<const char*, count>& phrases) {
  return phrases.at(static_cast<std::size_t>(value));
}

constexpr std::array function_phrases{
    "number of", "number of distinct", "sum of", "average", "minimum", "maximum", "", "first",
    "last"};
constexpr std::array operator_phrases{" plus ",       " minus ",         " times ",
                                      " divided by ", " as a share of ", " as growth over ",
                                      " or else "};
constexpr std::array comparison_phrases{" is ", " is less than ", " is at most ", " is more than ",
                                        " is at least "};

std::string function_phrase(Function function, double fraction) {
  if (function != Function::percentile) return phrase(function, function_phrases);
  if (fraction == 0.5) return "median";
  std::array<char, 32> digits{};
  const char* end = std::to_chars(digits.begin(), digits.end(), fraction).ptr;
  const auto decimal = text::Decimal::parse(std::string_view(digits.data(), end));
  return "percentile " + decimal.value().times_ten_to(2).text() + " of";
}

// In quotes unless it is one word, number or date.
std::string literal_phrase(const std::string& text) {
  const auto is_plain = [](unsigned char c) {
    return c > '~' || c == '_' || c == '-' || c == '.' || std::isalnum(c) != 0;
  };
  return !text.empty() && std::ranges::all_of(text, is_plain) ? text : in_quotes(text);
}

std::string period_phrase(const calendar::Period& period) {
  if (!period.from && !period.until) return "at any time";
  if (period.from && period.until && *period.from >= *period.until) return "on no day";
  return calendar::describe(period);
}

class Describer {
 public:
  explicit Describer(const lens::Lens& lens) : lens_(lens) {}

  std::string say(const Query& query) {
    Words keys;
    for (const Key& key : query.keys) keys.push_back(part(key.value));
    const Words outer = std::exchange(keys_, keys);
    Words clauses{head(query)};
    add_where(query.where, clauses);
    if (query.fill == Fill::buckets) clauses.emplace_back("including empty periods");
    if (query.fill == Fill::members) clauses.emplace_back("including those with none");
    for (std::size_t i = 0; i < keys.size(); ++i) {
      if (query.keys[i].not_null) clauses.push_back("without a missing " + keys[i]);
    }
    if (!query.having.empty()) clauses.push_back("having " + joined(query.having, " and "));
    if (query.top) clauses.push_back(say(*query.top));
    Words order;
    for (const Order& by : query.order)
      order.push_back(part(by.by) + (by.descending ? " descending" : ""));
    if (!order.empty()) clauses.push_back("ordered by " + join(order, " then "));
    if (query.limit == 1U) clauses.emplace_back("first row");
    if (query.limit && query.limit != 1U)
      clauses.push_back("first " + std::to_string(*query.limit) + " rows");
    keys_ = outer;
    return join(clauses, ", ");
  }

 private:
  std::string head(const Query& query) {
    const std::string keys = join_list(keys_, "and");
    if (query.rows) return list_head(query, keys);
    Words figures;
    for (const Value& figure : query.figures) {
      figures.push_back(query.figures.size() == 1 && keys.empty() ? say(figure) : part(figure));
    }
    if (figures.empty()) return "each " + keys;
    return join_list(figures, "and") + (keys.empty() ? "" : " by " + keys);
  }

  [[nodiscard]] std::string list_head(const Query& query, const std::string& keys) const {
    const bool are_its_own = std::ranges::all_of(query.keys, [&](const Key& key) {
      return key.value.as<Field>() != nullptr && key.value.as<Field>()->entity == query.rows;
    });
    if (are_its_own && keys == noun(*query.rows)) return rows(*query.rows);
    if (!query.distinct) return keys + " of each " + noun(*query.rows);
    return "distinct " + keys + (are_its_own ? "" : " of " + rows(*query.rows));
  }

  void add_where(const std::vector<Test>& where, Words& clauses) {
    std::vector<Test> tests;
    Words periods;
    for (const Test& test : where) {
      const auto* during = test.as<During>();
      if (during != nullptr && during->time == Field{}) {
        periods.push_back(period_phrase(during->period));
      } else {
        tests.push_back(test);
      }
    }
    if (!tests.empty()) clauses.push_back("where " + joined(tests, " and "));
    if (!periods.empty()) clauses.push_back(join(periods, " and "));
  }

  std::string say(const Top& top) {
    const std::string count = std::to_string(top.count);
    const std::string end = top.order.descending ? "top" : "bottom";
    const std::string cut =
        top.cut == Top::Cut::place
            ? "place " + count + " from the " + end
            : end + " " + count + (top.cut == Top::Cut::percent ? " percent" : "");
    return cut + " by " + part(top.order.by) + within(top.within);
  }

  [[nodiscard]] std::string within(const std::vector<std::size_t>& indexes) const {
    Words keys;
    for (const std::size_t index : indexes) keys.push_back(keys_.at(index));
    return keys.empty() ? "" : " within each " + join_list(keys, "and");
  }

  [[nodiscard]] std::string noun(EntityId id) const {
    const lens::Entity& entity = lens_.entities[id];
    return spoken(entity.role_of ? entity.role : entity.name);
  }

  [[nodiscard]] std::string rows(EntityId id) const { return text::plural(noun(id)); }

  [[nodiscard]] std::string through(const std::vector<EntityId>& via) const {
    Words steps;
    for (const EntityId id : via) steps.push_back(noun(id));
    return steps.empty() ? "" : " through " + join(steps, " then ");
  }

  // A member is said with its entity where it would not tell that one from another.
  [[nodiscard]] std::string member_phrase(lens::MemberRef at) const {
    const lens::Entity& entity = lens_.entities[at.entity];
    const std::string& name = lens_.member(at).name;
    const auto is_namesake = [&](const lens::Member& other) {
      return other.name == name || std::ranges::count(other.aliases, name) > 0;
    };
    const bool is_shared = std::ranges::any_of(lens_.entities, [&](const lens::Entity& other) {
      return &other != &entity && !other.role_of && std::ranges::any_of(other.members, is_namesake);
    });
    const bool needs_entity =
        is_shared || entity.display == at.member || entity.key == std::vector{at.member};
    const std::string owner = noun(at.entity) + " ";
    return (needs_entity && !spoken(name).starts_with(owner) ? owner : "") + spoken(name);
  }

  // In brackets unless it is a name or the like.
  std::string part(const Value& value) {
    const auto* aggregate = value.as<Aggregate>();
    const bool is_short = value.as<Field>() || value.as<Metric>() || value.as<Constant>() ||
                          (aggregate != nullptr && !aggregate->by);
    return is_short ? say(value) : "(" + say(value) + ")";
  }

  std::string joined(const std::vector<Test>& tests, const char* conjunction) {
    Words parts;
    for (const Test& test : tests) {
      const bool is_long = test.as<All>() || test.as<Together>() || test.as<Any>() ||
                           test.as<Some>() || test.as<Every>();
      parts.push_back(is_long && tests.size() > 1 ? "(" + say(test) + ")" : say(test));
    }
    return join(parts, conjunction);
  }

  std::string say(const Is<Value, Test> auto& whole) {
    check_interrupts();
    return std::visit([this](const auto& node) -> std::string { return this->say(node); },
                      whole.node);
  }

  std::string say(const Field& field) {
    std::string words = field.member   ? member_phrase({*field.entity, *field.member})
                        : field.entity ? noun(*field.entity)
                                       : "time";
    if (field.grain != Grain::none) {
      words = spoken(lens::grain_name(lens_, field.grain)) + (field.entity ? " of " + words : "");
    }
    return words + through(field.via);
  }

  std::string say(const Per& per) {
    Words keys;
    for (const Field& key : per.keys) keys.push_back(say(key));
    const Words outer = std::exchange(keys_, keys);
    const auto* sum = per.of->as<Arithmetic>();
    const bool is_zero_filled = sum != nullptr && sum->op == Arithmetic::Operator::otherwise &&
                                *sum->right == Value{Constant{"0"}};
    const std::string figure = part(is_zero_filled ? *sum->left : *per.of);
    keys_ = outer;
    return (keys.empty() ? "overall " + figure : figure + " per " + join_list(keys, "and")) +
           (is_zero_filled ? ", or 0" : "");
  }

  static std::string say(const Constant& constant) { return literal_phrase(constant.text); }

  std::string say(const Arithmetic& node) {
    return part(*node.left) + phrase(node.op, operator_phrases) + part(*node.right);
  }

  std::string say(const Duration& node) {
    return keyword(keywords().duration_units, node.unit) + "s from " + part(*node.from) + " to " +
           part(*node.to);
  }

  std::string say(const Metric& at) {
    const lens::Metric& metric = lens_.metric(at);
    const std::string words = metric.label.empty() ? spoken(metric.name) : metric.label;
    return exact_metrics(lens_, metric.name).size() > 1 ? noun(at.entity) + " " + words : words;
  }

  std::string say(const Aggregate& node) {
    const std::string function = function_phrase(node.function, node.fraction) + " ";
    if (!node.of) return function + rows(node.entity);
    const auto* field = (*node.of)->as<Field>();
    const bool is_own = field != nullptr && field->entity == node.entity;
    return function + part(**node.of) + (is_own ? "" : " over " + rows(node.entity)) +
           (node.by ? " in order of " + say(*node.by) : "");
  }

  std::string say(const Only& only) {
    const auto* during = only.where->as<During>();
    const bool is_period = during != nullptr && during->time == Field{};
    return part(*only.of) +
           (is_period ? " " + period_phrase(during->period) : " where " + say(*only.where));
  }

  std::string say(const Total& total) { return "total " + part(*total.of) + within(total.within); }

  std::string say(const Moved& moved) {
    const Move& move = moved.move;
    std::string words = part(*moved.of);
    if (move.kind == Move::Kind::earlier) words += " " + spell_span(move.span) + " earlier";
    if (move.kind == Move::Kind::rolling) words += " over a rolling " + spell_span(move.span);
    if (move.kind == Move::Kind::to_date)
      words += " " + say(Field{.grain = move.grain}) + " to date";
    if (move.kind == Move::Kind::all_time) words += " for all time up to then";
    if (move.kind == Move::Kind::running) words = "running " + words;
    return move.time == Field{} ? words : words + " along " + say(move.time);
  }

  std::string say(const Summary& node) {
    const std::string breakdown = "(" + say(*node.of) + ")";
    if (!node.figure) return "number of rows of " + breakdown;
    const bool is_sole = node.of->figures.size() == 1;
    return function_phrase(node.function, node.fraction) + " " +
           (is_sole ? "" : "figure " + std::to_string(*node.figure + 1) + " of ") + breakdown;
  }

  std::string say(const Across& node) {
    return function_phrase(node.function, 0) + " " + part(*node.of) + " across the groups" +
           within(node.within);
  }

  std::string say(const All& all) {
    return all.tests.empty() ? "always" : joined(all.tests, " and ");
  }
  std::string say(const Any& any) {
    return any.tests.empty() ? "never" : joined(any.tests, " or ");
  }

  std::string say(const Together& all) {
    return all.tests.empty() ? "always" : joined(all.tests, " and ") + " on the same linked row";
  }

  std::string say(const Not& denial) {
    const Test& test = *denial.test;
    if (const auto* one_of = test.as<OneOf>()) return say(*one_of, " is not ");
    if (const auto* missing = test.as<Missing>()) return part(missing->value) + " is not missing";
    const auto* some = test.as<Some>();
    return some != nullptr ? "(" + say(*some, "there is no ") + ")" : "not (" + say(test) + ")";
  }

  std::string say(const Compare& node) {
    return part(node.left) + phrase(node.op, comparison_phrases) + part(node.right);
  }

  std::string say(const OneOf& node, const char* verb = " is ") {
    Words values;
    for (const std::string& value : node.values) values.push_back(literal_phrase(value));
    return say(node.field) + verb + join_list(values, "or");
  }

  std::string say(const Matches& node) {
    return say(node.field) + " " + keyword(keywords().parts, node.part) + " " +
           in_quotes(node.text);
  }

  std::string say(const Missing& node) { return part(node.value) + " is missing"; }
  std::string say(const During& node) {
    return say(node.time) + " is " + period_phrase(node.period);
  }
  std::string say(const Term& term) { return lens_.terms[term.index].name + through(term.via); }

  std::string say(const Some& some, const char* lead = "there is some ") {
    return lead + say(some.rows) + (*some.test == Test{} ? "" : " where " + say(*some.test));
  }

  std::string say(const Every& every) {
    const std::string among = *every.among == Test{} ? "" : " where (" + say(*every.among) + ")";
    return "for every " + say(every.rows) + among + ", " + say(*every.test);
  }

  std::string say(const Among& among) {
    return say(among.field) + " is among (" + say(*among.rows) + ")";
  }

  const lens::Lens& lens_;
  Words keys_;  // Those that a `within` chooses from.
};

}  // namespace

std::string reading(const lens::Lens& lens, const Query& query) {
  return Describer(lens).say(query);
}

}  // namespace dst::query
