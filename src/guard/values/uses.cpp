#include "guard/values/uses.h"

#include <algorithm>
#include <functional>

#include "base/quote.h"
#include "guard/inspection.h"

namespace dst::guard {
namespace {

bool spells(const lens::Expression& expression, const std::string& quoted) {
  return std::ranges::any_of(expression.pieces, [&](const lens::Expression::Piece& piece) {
    return piece.text.find(quoted) != std::string::npos;
  });
}

// Whether a definition holds the literal. A model's SQL copies those.
bool is_in_a_definition(const lens::Lens& lens, lens::EntityId id, const std::string& literal) {
  const std::string quoted = quote_literal(literal);
  const auto has_it = [&](const lens::Expression& sql) { return spells(sql, quoted); };
  const lens::Entity& entity = lens.entities[id];
  return (entity.population_filter && has_it(*entity.population_filter)) ||
         std::ranges::any_of(entity.metrics,
                             [&](const lens::Metric& metric) {
                               return std::ranges::any_of(metric.filters, has_it) ||
                                      (metric.value && has_it(*metric.value));
                             }) ||
         std::ranges::any_of(lens.terms, [&](const lens::Term& term) {
           return term.predicate && has_it(*term.predicate);
         });
}

void add(std::vector<ValueUse>& uses, const ValueUse& use) {
  const auto same = std::ranges::find_if(uses, [&](const ValueUse& other) {
    return other.column == use.column && other.literal == use.literal;
  });
  if (same == uses.end()) {
    uses.push_back(use);
  } else if (!use.authored) {
    same->masked = same->masked || use.masked;
  }
}

void add_from_sql(const lens::Lens& lens, const Subject& subject, ValueUses& found) {
  const bool trusted = subject.query != nullptr || subject.is_exact;
  // With several figures, a literal may be in the FILTER of just one.
  const bool several_figures = subject.inspection.aggregates.size() > 1;
  for (const Comparison& comparison : subject.inspection.comparisons) {
    if (!comparison.filters) continue;
    const std::optional<MemberRef> column = equated_member(lens, comparison);
    const bool masked = comparison.negated || comparison.under_or ||
                        comparison.literals.size() > 1 || several_figures;
    for (const Literal& literal : comparison.literals) {
      if (literal.type != Type::text) continue;
      if (!column) {
        if (!trusted) found.uncheckable.push_back(literal.text);
        continue;
      }
      const bool authored = trusted || is_in_a_definition(lens, column->entity, literal.text);
      // A definition may well rule out a value that no row holds.
      if (!authored || !comparison.negated)
        add(found.uses, {*column, literal.text, masked, authored});
    }
  }
}

std::optional<std::string> substitute_in_sql(const lens::Lens& lens, const Subject& subject,
                                             const Substitutions& substitutions) {
  // From the last to the first, so that offsets stay true.
  std::map<std::size_t, std::pair<std::size_t, std::string>, std::greater<>> edits;
  for (const Comparison& comparison : subject.inspection.comparisons) {
    const std::optional<MemberRef> column = equated_member(lens, comparison);
    if (!column) continue;
    for (const Literal& literal : comparison.literals) {
      const auto stored = substitutions.find({*column, literal.text});
      if (stored == substitutions.end()) continue;
      if (literal.length == 0) return std::nullopt;
      edits[literal.offset] = {literal.length, quote_literal(stored->second)};
    }
  }
  std::string sql = subject.sql;
  for (const auto& [offset, edit] : edits) sql.replace(offset, edit.first, edit.second);
  return sql;
}

}  // namespace

std::optional<MemberRef> equated_member(const lens::Lens& lens, const Comparison& comparison) {
  if (comparison.op != Comparison::Op::equal || !comparison.bare || comparison.columns.empty()) {
    return std::nullopt;
  }
  for (const lens::Reference& found : members_of(lens, comparison.columns.front())) {
    if (found.member && lens.entities[found.entity].members[*found.member].type == Type::text) {
      return MemberRef{found.entity, *found.member};
    }
  }
  return std::nullopt;
}

ValueUses find_value_uses(const lens::Lens& lens, const Subject& subject) {
  ValueUses found;
  if (subject.query != nullptr) {
    for (const query::Literal& one : query::text_literals(lens, *subject.query)) {
      add(found.uses, {one.member, one.text, one.masked, subject.is_exact});
    }
  }
  add_from_sql(lens, subject, found);
  std::ranges::stable_sort(found.uses, {}, &ValueUse::authored);
  return found;
}

std::optional<Repair> substitute(const lens::Lens& lens, const Subject& subject,
                                 const Substitutions& substitutions) {
  if (subject.query != nullptr) return Repair{substitutions};
  std::optional<std::string> sql = substitute_in_sql(lens, subject, substitutions);
  return sql ? std::optional(Repair{{}, std::move(*sql)}) : std::nullopt;
}

}  // namespace dst::guard
