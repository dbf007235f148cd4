#include "query/forms/clause.h"

#include <utility>

#include "base/strings.h"

namespace dst::query {
namespace {

const std::vector<std::pair<std::string, Clause>>& operators() {
  using Kind = Clause::Kind;
  static const std::vector<std::pair<std::string, Clause>> all{
      {"=", {}},
      {"!=", {.denied = true}},
      {"<", {.comparison = Comparison::less}},
      {"<=", {.comparison = Comparison::at_most}},
      {">", {.comparison = Comparison::greater}},
      {">=", {.comparison = Comparison::at_least}},
      {"in", {.kind = Kind::one_of}},
      {"not in", {.kind = Kind::one_of, .denied = true}},
      {"contains", {.kind = Kind::matches}},
      {"starts with", {.kind = Kind::matches, .part = Matches::Part::starts_with}},
      {"ends with", {.kind = Kind::matches, .part = Matches::Part::ends_with}},
      {"is null", {.kind = Kind::missing}},
      {"is not null", {.kind = Kind::missing, .denied = true}},
      {"during", {.kind = Kind::during}},
  };
  return all;
}

}  // namespace

Test Clause::finish(Test test) const { return denied ? Test{Not{std::move(test)}} : test; }

Words Clause::values() const {
  if (operand->list().empty()) operand->expected("at least one value");
  Words texts;
  for (const Json& item : operand->items) texts.push_back(item.scalar());
  return texts;
}

Clause read_clause(const Json& json) {
  if (json.list().size() < 2) json.expected("[field, operator, value]");
  Words signs;
  for (const auto& [sign, meaning] : operators()) signs.push_back(sign);
  auto [sign, clause] = operators()[json.items[1].one_of(signs)];
  const bool unary = clause.kind == Clause::Kind::missing;
  if (json.items.size() != (unary ? 2 : 3)) {
    json.expected("[field, " + in_quotes(sign) + (unary ? "]" : ", value]"));
  }
  clause.subject = &json.items[0];
  if (!unary) clause.operand = &json.items[2];
  return clause;
}

}  // namespace dst::query
