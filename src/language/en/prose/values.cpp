// Fields, figures and all that is worked out from them.
#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/lists.h"
#include "base/strings.h"
#include "language/en/printer.h"
#include "language/en/prose/labels.h"
#include "language/en/prose/prose.h"
#include "language/en/units.h"
#include "query/fields.h"
#include "query/types.h"
#include "query/walk.h"
#include "text/word_list.h"
#include "text/words.h"

namespace dst::en {
namespace {

using calendar::Grain;
using query::Field;
using query::Function;
using query::Value;
using Operator = query::Arithmetic::Operator;

std::string function_label(Function function, double fraction, Type type) {
  if (function == Function::minimum) return is_time(type) ? "earliest" : "lowest";
  if (function == Function::maximum) return is_time(type) ? "latest" : "highest";
  if (function == Function::percentile && fraction != 0.5)
    return ordinal(scaled("100", fraction)) + " percentile of";
  constexpr std::array labels{
      "number of", "number of different", "total", "average", "", "", "median", "first", "last"};
  return labels.at(static_cast<std::size_t>(function));
}

std::string span_label(calendar::Span span) {
  constexpr std::array units{"day", "week", "month", "quarter", "half-year", "year"};
  return std::to_string(span.count) + ' ' + units.at(static_cast<std::size_t>(span.unit)) +
         (span.count == 1 ? "" : "s");
}

// What counts a lack of rows as 0.
const Value* before_zero(const Value& value) {
  const auto* node = value.as<query::Arithmetic>();
  const bool is_it = node != nullptr && node->op == Operator::otherwise &&
                     *node->right == Value{query::Constant{"0"}};
  return is_it ? &*node->left : nullptr;
}

// A value is left bare only where none of it could be taken for the sentence's own words.
std::string stored_text(const std::string& value) {
  const std::vector<std::string> words = split(value, ' ');
  const auto is_grammar = [](const std::string& word) {
    return text::is_one_of(text::fold(word),
                           "and or not no nor missing either neither in by where");
  };
  const bool is_name =
      !value.empty() && (words.size() == 1 || (value[0] >= 'A' && value[0] <= 'Z'));
  if (is_name && join(words, " ") == value && std::ranges::none_of(words, is_grammar) &&
      value.find_first_of(",;:\"()") == std::string::npos)
    return value;
  return in_quotes(value);
}

}  // namespace

std::string Prose::noun(const Field& field) {
  std::string text;
  if (!field.entity) {
    text = field.grain == Grain::none ? "date" : grain_label(lens_, field.grain);
  } else if (!field.member) {
    text = entity_label(lens_, *field.entity);
  } else {
    const lens::MemberRef member{*field.entity, *field.member};
    const bool is_own = place_.is_row_named && place_.row == field.entity;
    text = !is_own && has_namesake(lens_, member) ? owned_label(lens_, member)
                                                  : member_label(lens_, member);
    if (is_time(lens_.member(member).type)) add_once(said_times_, member);
    if (field.grain != Grain::none) text = grain_label(lens_, field.grain) + " of " + text;
  }
  for (const lens::EntityId stop : field.via) text += " via the " + entity_label(lens_, stop);
  return text;
}

std::string Prose::group_noun(const Value& key) {
  const auto* field = key.as<Field>();
  if (field == nullptr) return "row";
  if (field->grain != Grain::none) return grain_label(lens_, field->grain);
  const Visit visit(*this, field->entity, true);
  return text::singular(noun({field->entity, field->member}));
}

std::optional<Prose::Counted> Prose::counted(const Value& figure) const {
  if (const Value* left = before_zero(figure)) return counted(*left);
  if (const auto* only = figure.as<query::Only>()) {
    std::optional<Counted> count = counted(*only->of);
    if (count) count->tests.push_back(*only->where);
    return count;
  }
  if (const auto* metric = figure.as<query::Metric>()) {
    const bool is_plain =
        lens_.metric(*metric).label.empty() && figure == query::count_of(lens_, metric->entity);
    return is_plain ? std::optional(Counted{metric->entity}) : std::nullopt;
  }
  const auto* count = figure.as<query::Aggregate>();
  return count != nullptr && !count->of ? std::optional(Counted{count->entity}) : std::nullopt;
}

Phrase Prose::scoped(const Value& figure, Tests tests) {
  if (const std::optional<Counted> count = counted(figure)) {
    tests.insert(tests.begin(), count->tests.begin(), count->tests.end());
    const Phrase all = rows(count->entity, std::move(tests), Number::several);
    return {"number of " + all.text, all.is_open};
  }
  if (const auto* only = figure.as<query::Only>()) {
    tests.insert(tests.begin(), *only->where);
    return scoped(*only->of, std::move(tests));
  }
  Phrase phrase = value(figure);
  if (tests.empty()) return phrase;
  const Visit visit(*this, entity_measured(lens_, figure), false);
  return phrase.add(scope(tests));
}

Phrase Prose::value(const Value& whole) {
  check_interrupts();
  if (counted(whole)) return scoped(whole, {});
  return std::visit(
      query::Overloaded{
          [&](const Field& field) { return Phrase{noun(field)}; },
          [&](const query::Constant& constant) {
            return Phrase{whole == query::its_difference() ? "change" : constant.text};
          },
          [&](const query::Metric& metric) { return Phrase{metric_label(lens_, metric)}; },
          [&](const query::Per& one) { return per(one); },
          [&](const query::Written& written) {
            return Phrase{written.text([&](const Field& field) { return noun(field); })};
          },
          [&](const query::Arithmetic&) { return arithmetic(whole); },
          [&](const query::Duration& duration) {
            constexpr std::array units{"seconds", "minutes", "hours", "days",
                                       "weeks",   "months",  "years"};
            const std::string from = operand(*duration.from).text;
            return Phrase{units.at(static_cast<std::size_t>(duration.unit)) + (" from " + from) +
                          " to " + operand(*duration.to).text};
          },
          [&](const query::Aggregate& one) { return aggregate(one); },
          [&](const query::Only&) { return scoped(whole, {}); },
          [&](const query::Total& total) {
            return Phrase{"overall " + operand(*total.of).text + within(total.within)};
          },
          [&](const query::Across& across) {
            const Type type = query::type_of(lens_, *across.of).type;
            return Phrase{(across.function == Function::count
                               ? "number of groups with any"
                               : function_label(across.function, 0, type)) +
                          (' ' + operand(*across.of).text) +
                          (across.function == Function::count ? "" : " across the groups") +
                          within(across.within)};
          },
          [&](const query::Moved& one) { return moved(one); },
          [&](const query::Summary& one) { return summary(one); }},
      whole.node);
}

Phrase Prose::definite(const Value& whole) {
  Phrase phrase = value(whole);
  if (const auto* own = whole.as<query::Per>();
      own != nullptr && place_.is_row_named && own->keys == std::vector{Field{place_.row}})
    return {"their " + phrase.text, phrase.is_open};
  const auto* constant = whole.as<query::Constant>();
  const bool is_number = constant != nullptr && whole != query::its_share() &&
                         whole != query::its_difference() && whole != query::its_growth();
  if (!is_number && !phrase.text.starts_with('(') &&
      !query::fits(Type::number, phrase.text.substr(0, 1)))
    phrase.text = "the " + phrase.text;
  return phrase;
}

// In brackets, if words around it could be taken for its own.
Phrase Prose::operand(const Value& whole) {
  const Value& bare = before_zero(whole) != nullptr ? *before_zero(whole) : whole;
  const Phrase phrase = value(bare);
  return phrase.is_open ? Phrase{'(' + phrase.text + ')'} : phrase;
}

Phrase Prose::arithmetic(const Value& whole) {
  const query::Arithmetic& node = *whole.as<query::Arithmetic>();
  if (const Value* left = before_zero(whole)) return value(*left);
  const auto* rolling = node.left->as<query::Moved>();
  if (rolling != nullptr && whole == query::rolling_average(*rolling->of, rolling->move.span)) {
    std::string window = span_label({1, rolling->move.span.unit});
    window.replace(0, 2, std::to_string(rolling->move.span.count) + '-');
    return {window + " rolling average of " + operand(*rolling->of).text};
  }
  // A comma can end a clause, but not a sum.
  const auto side = [&](const Value& one) {
    const Value& bare = before_zero(one) != nullptr ? *before_zero(one) : one;
    return bare.as<query::Arithmetic>() != nullptr ? operand(bare) : value(bare);
  };
  constexpr std::array infixes{"plus ",          "minus ",          "times ",  "divided by ",
                               "as a share of ", "as growth over ", "or else "};
  Phrase phrase = side(*node.left);
  phrase.add({infixes.at(static_cast<std::size_t>(node.op)) + side(*node.right).text, true});
  return phrase;
}

Phrase Prose::aggregate(const query::Aggregate& one) {
  const Value& of = **one.of;
  const auto* field = of.as<Field>();
  const Visit visit(*this, one.entity, false);
  const std::string rows = plural_label(entity_label(lens_, one.entity));
  if (one.function == Function::count) {
    place_.is_row_named = true;
    return {"number of " + rows + " with " + with_article(operand(of).text), true};
  }
  const std::vector<Field> read = query::fields_read(of);
  const bool is_own = !read.empty() && std::ranges::all_of(read, [&](const Field& part) {
    return part.entity == one.entity;
  });
  place_.is_row_named = !is_own || field == nullptr || one.by;
  std::string name = operand(of).text;
  if (one.function == Function::count_distinct) {
    const bool is_row = field != nullptr && field->entity && query::identifies_row(lens_, *field);
    name = field == nullptr
               ? "values of " + name
               : plural_label(is_row ? noun({field->entity, {}, {}, field->via}) : name);
  }
  const std::string function =
      function_label(one.function, one.fraction, query::type_of(lens_, of).type);
  // Not "total invoice total".
  const bool repeats = name.ends_with(function) || name.starts_with(function);
  std::string text = (one.function == Function::sum && repeats ? "sum of" : function) + ' ' + name;
  if (place_.is_row_named) text += " across " + rows;
  if (one.by) text += " in order of " + noun(*one.by);
  return {text};
}

Phrase Prose::moved(const query::Moved& moved) {
  const query::Move& move = moved.move;
  Phrase phrase = operand(*moved.of);
  switch (move.kind) {
    case query::Move::Kind::earlier:
      phrase.text += ' ' + span_label(move.span) + " earlier";
      break;
    case query::Move::Kind::rolling:
      phrase.text += " over a rolling " + span_label(move.span);
      break;
    case query::Move::Kind::to_date:
      phrase.text += " for the " + grain_label(lens_, move.grain) + " to date";
      break;
    case query::Move::Kind::all_time:
      phrase.text += " for all time up to then";
      break;
    case query::Move::Kind::running:
      phrase.text = "running total of " + phrase.text;
      break;
  }
  if (move.time != Field{}) phrase.text += " (by " + noun(move.time) + ')';
  return phrase;
}

Phrase Prose::summary(const query::Summary& summary) {
  const query::Standing standing = query::standing_under(summary.function);
  const query::Query& inner = *summary.of;
  if (!summary.figure) return {"number of " + groups(inner, standing).text, true};
  const Value& figure = inner.figures.at(*summary.figure);
  const std::string function =
      summary.function <= Function::count_distinct
          ? function_label(summary.function, 0, {}) + " values of"
          : function_label(summary.function, summary.fraction, query::type_of(lens_, figure).type);
  const bool is_plain = inner.keys.size() == 1 && inner.figures.size() == 1 &&
                        inner.having.empty() && !inner.top && !inner.limit &&
                        inner.keys[0].not_null;
  const Visit visit(*this);
  place_.query = &inner;
  Phrase phrase = scoped(figure, inner.where);
  phrase.text = function + ' ' + phrase.text;
  if (!is_plain) return phrase.add({"across the " + groups(inner, standing).text, true});
  phrase.add({"per " + value(inner.keys[0].value).text});
  if (inner.fill == query::Fill::members)
    phrase = {phrase.text + ", including those with none", true};
  return phrase;
}

// It is worked out afresh, which is said where the Query's period could be taken to hold for it.
Phrase Prose::per(const query::Per& per) {
  std::vector<std::string> owners;
  for (const Field& key : per.keys) owners.push_back(noun(key));
  const bool is_own = place_.is_row_named && per.keys == std::vector{Field{place_.row}};
  const bool is_entity = per.keys.size() == 1 && per.keys[0].entity && !per.keys[0].member;
  bool has_own_period = false;
  query::walk(*per.of, query::Overloaded{[&](const query::Test& test) {
                                           has_own_period |= test.as<query::During>() != nullptr;
                                           return true;
                                         },
                                         [](const auto&) { return true; }});
  const bool is_timeless = place_.has_period && !has_own_period;
  const query::Query own{};
  const Visit visit(*this, entity_measured(lens_, *per.of), false);
  place_.query = &own;
  Phrase phrase = value(*per.of);
  if (is_timeless) phrase.add({"over all time"});
  if (per.keys.empty()) {
    if (!phrase.is_open) phrase.text = "overall " + phrase.text;
  } else if (is_entity && !is_own) {
    phrase.text = owners[0] + "'s " + phrase.text;
  } else if (!is_own) {
    phrase.add({"for the same " + join_list(owners, "and")});
  }
  return phrase;
}

std::string Prose::within(const std::vector<std::size_t>& which) {
  const query::Query* query = place_.query;
  const auto is_known = [&](std::size_t key) {
    return query != nullptr && key < query->keys.size();
  };
  if (which.empty()) return "";
  return std::ranges::all_of(which, is_known) ? " of each " + keys(*query, which).text
                                              : " of each group";
}

bool Prose::takes_plural(const Value& whole) const {
  if (counted(whole)) return false;
  if (const Value* left = before_zero(whole)) return takes_plural(*left);
  if (const auto* only = whole.as<query::Only>()) return takes_plural(*only->of);
  if (const auto* one = whole.as<query::Per>()) return takes_plural(*one->of);
  if (const auto* metric = whole.as<query::Metric>())
    return is_plural(metric_label(lens_, *metric));
  const auto* field = whole.as<Field>();
  if (field == nullptr) return whole.as<query::Duration>() != nullptr;
  return field->member && field->grain == Grain::none &&
         is_plural(member_label(lens_, {*field->entity, *field->member}));
}

// A constant as the value that it is compared with would be shown.
std::string Prose::literal(const Value& of, const std::string& text) const {
  if (of == query::its_share() || of == query::its_growth())
    return exact_amount(text, {.format = lens::Metric::Format::percent}, currency_sign_);
  const Type type = query::type_of(lens_, of).type;
  if (is_time(type) || type == Type::interval || type == Type::boolean) return text;
  if (!is_numeric(type)) return stored_text(text);
  query::Output look = query::figure_outputs(lens_, {.figures = {of}}).front();
  // Its name has said the unit.
  if (takes_plural(of) && !look.unit.empty() && look.name.starts_with(look.unit)) look = {};
  // A year or a key takes no commas.
  const bool is_bare =
      of.as<Field>() != nullptr && look.unit.empty() && look.format == lens::Metric::Format::number;
  return is_bare ? text : exact_amount(text, look, currency_sign_);
}

}  // namespace dst::en
