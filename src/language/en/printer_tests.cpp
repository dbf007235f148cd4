// Tests of rows and of groups.
#include <algorithm>
#include <array>
#include <utility>

#include "base/error.h"
#include "base/strings.h"
#include "calendar/phrases/periods.h"
#include "language/en/names.h"
#include "language/en/printer.h"
#include "language/en/traits.h"
#include "lens/links/paths.h"
#include "query/expressions.h"
#include "query/types.h"
#include "query/walk.h"

namespace dst::en {
namespace {

using query::Test;

std::string quoted_text(const std::string& value) {
  std::string text = "\"";
  for (const char byte : value) text.append(byte == '"' ? 2 : 1, byte);
  return text + '"';
}

bool is_stand_in(const query::Value& value) {
  return value == query::its_share() || value == query::its_difference() ||
         value == query::its_growth();
}

std::vector<Test> parts_of(const Test& test) {
  const auto* all = test.as<query::All>();
  return all != nullptr && all->tests.size() > 1 ? all->tests : std::vector{test};
}

}  // namespace

// "On" a day asks for the rows that held then, where they have such dates.
std::string Printer::period(const calendar::Period& period) {
  if (!period.from && !period.until) return "at any time";
  if (period.from && period.until && *period.from >= *period.until) return "on no day";
  std::string text = calendar::describe(period);
  if (!text.starts_with("on ") || !row_ || !lens_.entities[*row_].valid) return text;
  return "from " + text.substr(3) + " to " + text.substr(3);
}

std::string Printer::conditions(const std::vector<Test>& tests, bool terms_lead) {
  std::string terms;
  std::vector<Test> others;
  std::string periods;
  for (const Test& one : tests) {
    const auto* term = one.as<query::Term>();
    const auto* during = one.as<query::During>();
    if (during != nullptr && during->time == query::Field{} && periods.empty()) {
      periods = " " + period(during->period);
    } else if (term != nullptr && terms_lead &&
               tests.size() - (tests.back().as<query::During>() ? 1 : 0) == 1 &&
               term->via.empty() && is_near(*term)) {
      terms = " for " + term_words(lens_.terms[term->index]);
    } else {
      others.push_back(one);
    }
  }
  return terms + (others.empty() ? "" : " where " + joined(others, " and ")) + periods;
}

bool Printer::is_near(const query::Term& term) const {
  return row_ &&
         std::ranges::all_of(query::entities_read(*lens_.terms[term.index].predicate),
                             [&](lens::EntityId read) {
                               return lens::nearest_paths_to_one(lens_, *row_, read).size() == 1;
                             });
}

std::string Printer::joined(const std::vector<Test>& tests, const char* conjunction) {
  Words words;
  for (const Test& one : tests) words.push_back(test(one));
  return join(words, conjunction);
}

std::string Printer::literal(const query::Value& of, const std::string& text) {
  const Type type = query::type_of(lens_, of).type;
  const bool is_bare =
      (is_numeric(type) || of.as<query::Constant>() != nullptr) && query::fits(Type::number, text);
  return is_bare || type == Type::boolean ? text : quoted_text(text);
}

std::string Printer::linked(lens::EntityId rows, const Test& test) {
  const auto outer = std::exchange(row_, rows);
  const std::string text = conditions(parts_of(test), false);
  row_ = outer;
  return " (" + text.substr(1) + ")";
}

std::string Printer::test(const Test& whole, bool denied) {
  check_interrupts();
  const std::string is = denied ? " is not " : " is ";
  const std::string is_not = denied ? "not " : "";
  return std::visit(
      query::Overloaded{
          [&](const query::Not& denial) {
            return denied ? "not (" + test(*denial.test, true) + ")" : test(*denial.test, true);
          },
          [](const query::Stated& stated) { return stated.condition->text; },
          [&](const query::All& all) {
            return all.tests.empty() ? (denied ? "never" : "always")
                                     : is_not + "(" + joined(all.tests, " and ") + ")";
          },
          [&](const query::Any& any) {
            return any.tests.empty() ? (denied ? "always" : "never")
                                     : is_not + "(" + joined(any.tests, " or ") + ")";
          },
          [&](const query::Together& all) {
            return is_not + "(" + (all.tests.empty() ? "always" : joined(all.tests, " and ")) +
                   " on one linked row)";
          },
          [&](const query::Compare& compare) {
            constexpr std::array signs{"equal to ", "under ", "at most ", "over ", "at least "};
            const auto* constant = compare.right.as<query::Constant>();
            std::string right =
                constant != nullptr ? literal(compare.left, constant->text) : part(compare.right);
            const bool is_figure =
                compare.right.as<query::Metric>() || compare.right.as<query::Aggregate>();
            if (is_figure && !right.starts_with('(')) right = "(" + right + ")";
            const std::string verb = is_having_ && !denied ? " " : is;
            // No question tests a constant, or a value against itself.
            std::string left = part(compare.left);
            const bool is_fixed =
                compare.left.as<query::Constant>() != nullptr && !is_stand_in(compare.left);
            if ((is_fixed || compare.left == compare.right) && !left.starts_with('('))
              left = "(" + left + ")";
            return left + verb + signs.at(static_cast<std::size_t>(compare.op)) + right;
          },
          [&](const query::OneOf& values) {
            Words words;
            for (const std::string& value : values.values)
              words.push_back(literal({values.field}, value));
            // A display is spoken of by its entity: `brand is "Acme"`.
            const query::Field& field = values.field;
            const lens::Entity* owner =
                field.member && field.via.empty() ? &lens_.entities[*field.entity] : nullptr;
            const bool by_entity =
                owner != nullptr && owner->display == field.member &&
                owner->members[*field.member].type == Type::text &&
                std::ranges::all_of(
                    vocabulary_.senses(noun({field.entity})),
                    [](const Sense& sense) { return sense.kind != Sense::Kind::member; }) &&
                row_ && lens::nearest_paths_to_one(lens_, *row_, *field.entity).size() == 1;
            return noun(by_entity ? query::Field{field.entity} : field) + is + join(words, " or ");
          },
          [&](const query::Matches& match) {
            constexpr std::array verbs{"contain", "start", "end"};
            return noun(match.field) + (denied ? " does not " : " ") +
                   verbs.at(static_cast<std::size_t>(match.part)) + (denied ? "" : "s") +
                   (match.part == query::Matches::Part::contains ? " " : " with ") +
                   quoted_text(match.text);
          },
          [&](const query::Missing& missing) { return part(missing.value) + is + "missing"; },
          [&](const query::During& during) {
            return noun(during.time) + is + period(during.period);
          },
          [&](const query::Term& term) {
            return is_not + term_words(lens_.terms[term.index]) + via(term.via) + " applies";
          },
          [&](const query::Some& some) {
            return (denied ? "there is no " : "there is some ") + noun(some.rows) +
                   (*some.test == Test{} ? "" : linked(*some.rows.entity, *some.test));
          },
          [&](const query::Every& every) {
            return is_not + "for every " + noun(every.rows) +
                   (*every.among == Test{} ? "" : linked(*every.rows.entity, *every.among)) +
                   " it holds" + linked(*every.rows.entity, *every.test);
          },
          [&](const query::Among& among) {
            return noun(among.field) + is + "among (" + say(*among.rows, query::Standing::inner) +
                   ")";
          }},
      whole.node);
}

}  // namespace dst::en
