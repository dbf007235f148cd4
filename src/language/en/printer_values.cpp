// Fields, figures and all that is worked out from them.
#include <array>
#include <utility>

#include "base/error.h"
#include "base/strings.h"
#include "language/en/names.h"
#include "language/en/printer.h"
#include "language/en/traits.h"
#include "language/en/units.h"
#include "lens/grains.h"
#include "query/types.h"
#include "query/walk.h"

namespace dst::en {
namespace {

using calendar::Grain;
using query::Function;
using query::Value;

template <class Enum, std::size_t size>
std::string word_for(Enum value, const std::array<const char*, size>& words) {
  return words.at(static_cast<std::size_t>(value));
}

std::string function_words(Function function, double fraction) {
  if (function == Function::percentile && fraction != 0.5)
    return "percentile " + scaled("100", fraction) + " of";
  return word_for(function, std::array{"count of", "number of distinct", "sum of", "average",
                                       "minimum", "maximum", "median", "first", "last"});
}

std::string grain_words(const lens::Lens& lens, Grain grain) {
  const bool is_fiscal = lens.calendar.bare_is_fiscal;
  switch (grain) {
    case Grain::day:
    case Grain::week:
    case Grain::month:
      return calendar::names_of(grain).noun;
    case Grain::quarter:
    case Grain::year:
      return std::string(is_fiscal ? "calendar " : "") + calendar::names_of(grain).noun;
    case Grain::fiscal_quarter:
    case Grain::fiscal_year:
    case Grain::day_of_week:
    case Grain::day_of_month:
    case Grain::hour_of_day:
    case Grain::month_of_year:
    case Grain::quarter_of_year:
      return text::name_words(calendar::names_of(grain).key);
    default:
      return "grain " + in_quotes(lens::grain_name(lens, grain));
  }
}

std::string span_words(calendar::Span span) {
  const std::string unit =
      word_for(span.unit, std::array{"day", "week", "month", "quarter", "half", "year"});
  return std::to_string(span.count) + " " +
         (span.count == 1  ? unit
          : unit == "half" ? "halves"
                           : unit + "s");
}

std::string within_words(const std::vector<std::size_t>& keys) {
  Words numbers;
  for (const std::size_t key : keys) numbers.push_back(std::to_string(key + 1));
  return keys.empty() ? "" : " within keys " + join(numbers, " and ");
}

}  // namespace

std::string Printer::via(const std::vector<lens::EntityId>& stops) {
  std::string text;
  for (const lens::EntityId stop : stops) text += " via " + entity_words(lens_, vocabulary_, stop);
  return text;
}

std::string Printer::noun(const query::Field& field) {
  if (!field.entity) return field.grain == Grain::none ? "date" : grain_words(lens_, field.grain);
  if (!field.member) return entity_words(lens_, vocabulary_, *field.entity) + via(field.via);
  return (field.grain == Grain::none ? "" : grain_words(lens_, field.grain) + " of ") +
         member_words(lens_, vocabulary_, {*field.entity, *field.member}) + via(field.via) +
         (field.held_by.empty() ? "" : " (each row's own)");
}

// In brackets unless it is a name or the like.
std::string Printer::part(const Value& value) {
  check_interrupts();
  const std::optional<std::string> text = short_form(value);
  return text ? *text : "(" + long_form(value) + ")";
}

// A figure that stands alone needs no brackets, where everyday words say it.
std::string Printer::sole(const Value& figure) {
  const auto is_metric = [](const Value& value) { return value.as<query::Metric>() != nullptr; };
  const auto* summary = figure.as<query::Summary>();
  const auto* sum = figure.as<query::Arithmetic>();
  const std::string text = part(figure);
  const bool is_plain = (summary != nullptr && text.find('(', 1) == std::string::npos) ||
                        (sum != nullptr &&
                         (sum->op == query::Arithmetic::Operator::divide ||
                          sum->op == query::Arithmetic::Operator::share) &&
                         is_metric(*sum->left) && is_metric(*sum->right));
  return is_plain ? text.substr(1, text.size() - 2) : text;
}

std::optional<std::string> Printer::short_form(const Value& value) {
  if (const auto* field = value.as<query::Field>()) return noun(*field);
  if (const auto* metric = value.as<query::Metric>())
    return metric_words(lens_, vocabulary_, metric->entity, metric->metric);
  if (const auto* constant = value.as<query::Constant>()) {
    const bool is_bare = query::fits(Type::number, constant->text) || value == query::its_share() ||
                         value == query::its_difference() || value == query::its_growth();
    return is_bare ? constant->text : in_quotes(constant->text);
  }
  if (const auto* per = value.as<query::Per>()) {
    Words keys;
    for (const query::Field& key : per->keys) keys.push_back(noun(key));
    const std::string of = part(*per->of) + (per->needs_rows ? " (if it has any)" : "");
    if (keys.empty()) return "overall " + (of.starts_with('(') ? of : "(" + of + ")");
    if (per->keys == std::vector{query::Field{row_}}) return "its own " + of;
    return "(" + of + " for its " + join_list(keys, "and") + ")";
  }
  const auto* aggregate = value.as<query::Aggregate>();
  if (aggregate == nullptr) return std::nullopt;
  if (!aggregate->of) return "number of " + rows(aggregate->entity, nullptr);
  const auto* field = (*aggregate->of)->as<query::Field>();
  if (field == nullptr || *field != query::Field{aggregate->entity, field->member} ||
      !field->member || lens_.entities[aggregate->entity].role_of)
    return std::nullopt;
  const lens::Member& member = lens_.member({aggregate->entity, *field->member});
  const std::string name = noun(*field);
  if (aggregate->function == Function::count_distinct && member.type != Type::boolean)
    return "number of distinct " + text::plural(name);
  const bool is_end =
      aggregate->function == Function::minimum || aggregate->function == Function::maximum;
  const bool is_measure = is_amount(member.type) &&
                          !is_identifier(lens_, aggregate->entity, *field->member) &&
                          !holds_years(member);
  if (aggregate->function <= Function::count_distinct || aggregate->by ||
      !(is_measure || (is_end && is_time(member.type))))
    return std::nullopt;
  const std::string word = function_words(aggregate->function, aggregate->fraction);
  return word +
         (word.ends_with(" of") || vocabulary_.senses(word + " " + name).empty() ? " " : " of ") +
         name;
}

std::string Printer::long_form(const Value& value) {
  const auto of_rows = [&](std::optional<lens::EntityId> entity, const auto& say) {
    const auto outer = std::exchange(row_, entity);
    std::string text = say();
    row_ = outer;
    return text;
  };
  return std::visit(
      query::Overloaded{
          [&](const query::Arithmetic& sum) {
            const auto* rolling = sum.left->as<query::Moved>();
            if (rolling != nullptr &&
                value == query::rolling_average(*rolling->of, rolling->move.span))
              return part(*rolling->of) + " averaged over a rolling " +
                     span_words(rolling->move.span);
            // "minus 3" would be one number.
            const bool is_signed = sum.op == query::Arithmetic::Operator::subtract &&
                                   sum.right->as<query::Constant>() != nullptr;
            return part(*sum.left) +
                   word_for(sum.op,
                            std::array{" plus ", " minus ", " times ", " divided by ",
                                       " as a share of ", " as growth over ", " or else "}) +
                   (is_signed ? "(" + part(*sum.right) + ")" : part(*sum.right));
          },
          [&](const query::Written& written) {
            return written.text([&](const query::Field& field) { return noun(field); });
          },
          [&](const query::Duration& duration) {
            return word_for(duration.unit, std::array{"seconds", "minutes", "hours", "days",
                                                      "weeks", "months", "years"}) +
                   " from " + part(*duration.from) + " to " + part(*duration.to);
          },
          [&](const query::Aggregate& one) {
            return of_rows(one.entity, [&] {
              return function_words(one.function, one.fraction) + " " + part(**one.of) + " over " +
                     text::plural(noun({one.entity})) +
                     (one.by ? " in order of " + noun(*one.by) : "");
            });
          },
          [&](const query::Only& only) {
            const auto* during = only.where->as<query::During>();
            if (during != nullptr && during->time == query::Field{})
              return part(*only.of) + " " + period(during->period);
            const auto* all = only.where->as<query::All>();
            return part(*only.of) + " where " + of_rows(entity_measured(lens_, *only.of), [&] {
                     return all != nullptr && all->tests.size() > 1 ? joined(all->tests, " and ")
                                                                    : test(*only.where);
                   });
          },
          [&](const query::Total& total) {
            return "grand total of " + part(*total.of) + within_words(total.within);
          },
          [&](const query::Across& across) {
            return function_words(across.function, 0) + " " + part(*across.of) +
                   " across the groups" + within_words(across.within);
          },
          [&](const query::Moved& moved) {
            const query::Move& move = moved.move;
            const std::array<std::string, 5> shifts{
                span_words(move.span) + " earlier", "over a rolling " + span_words(move.span),
                move.grain == Grain::none
                    ? ""
                    : "from the start of the " + grain_words(lens_, move.grain),
                "for all time up to then", "as a running total"};
            return part(*moved.of) + " " + shifts.at(static_cast<std::size_t>(move.kind)) +
                   (move.time == query::Field{} ? "" : " along " + noun(move.time));
          },
          [&](const query::Summary& summary) {
            const query::Standing standing = query::standing_under(summary.function);
            const std::string function = function_words(summary.function, summary.fraction);
            query::Sketch plain{{.keys = summary.of->keys, .figures = summary.of->figures}};
            if (summary.figure && plain.query.figures.size() == 1 && plain.query.keys.size() == 1 &&
                summary.function > Function::sum &&
                query::complete(lens_, plain, standing) == *summary.of)
              return function + " " + part(plain.query.figures[0]) + " per " +
                     part(plain.query.keys[0].value);
            const std::string breakdown = "(" + say(*summary.of, standing) + ")";
            return summary.figure ? function + " figure " + std::to_string(*summary.figure + 1) +
                                        " of " + breakdown
                                  : "number of rows of " + breakdown;
          },
          [&](const auto&) { return short_form(value).value(); }},
      value.node);
}

}  // namespace dst::en
