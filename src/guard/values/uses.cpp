#include "guard/values/uses.h"

#include <algorithm>
#include <functional>

#include "base/error.h"
#include "base/quote.h"
#include "guard/inspection.h"

namespace dst::guard {
namespace {

using plan::Filter;
using Visit = std::function<void(MemberRef column, std::string& literal, bool masked)>;

// The text member that a filter holds equal to its values.
std::optional<MemberRef> filtered_member(const lens::Lens& lens, const Filter& filter) {
  const bool equates =
      filter.kind == Filter::Kind::one_of ||
      (filter.kind == Filter::Kind::compare && filter.op == plan::Comparison::equal);
  if (!equates || !filter.field.entity) return std::nullopt;
  const lens::Entity& entity = lens.entities[*filter.field.entity];
  const auto member = filter.field.member ? filter.field.member : entity.display;
  if (!member || entity.members[*member].type != Type::text) return std::nullopt;
  return MemberRef{*filter.field.entity, *member};
}

void visit_plan(const lens::Lens& lens, plan::Plan& plan, bool masked, const Visit& visit);

void visit_filter(const lens::Lens& lens, Filter& filter, bool masked, const Visit& visit) {
  check_interrupts();
  if (const auto column = filtered_member(lens, filter)) {
    for (std::string& literal : filter.values) {
      visit(*column, literal, masked || filter.values.size() > 1);
    }
  }
  const bool masks = filter.kind == Filter::Kind::negation || filter.kind == Filter::Kind::any;
  for (Filter& child : filter.children) visit_filter(lens, child, masked || masks, visit);
  for (plan::Plan& inner : filter.inner) visit_plan(lens, inner, true, visit);
}

void visit_plan(const lens::Lens& lens, plan::Plan& plan, bool masked, const Visit& visit) {
  for (Filter& filter : plan.filters)
    visit_filter(lens, filter, masked || plan.empty_groups, visit);
  for (Filter& filter : plan.derived.part) visit_filter(lens, filter, true, visit);
}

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
  const bool trusted = subject.plan != nullptr || subject.certified;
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
  if (subject.plan != nullptr) {
    plan::Plan plan = *subject.plan;
    visit_plan(lens, plan, false, [&](MemberRef column, const std::string& literal, bool masked) {
      add(found.uses, {column, literal, masked, subject.certified});
    });
  }
  add_from_sql(lens, subject, found);
  std::ranges::stable_sort(found.uses, {}, &ValueUse::authored);
  return found;
}

std::optional<Repair> substitute(const lens::Lens& lens, const Subject& subject,
                                 const Substitutions& substitutions) {
  if (subject.plan == nullptr) {
    std::optional<std::string> sql = substitute_in_sql(lens, subject, substitutions);
    return sql ? std::optional(Repair{std::nullopt, std::move(*sql)}) : std::nullopt;
  }
  plan::Plan plan = *subject.plan;
  visit_plan(lens, plan, false, [&](MemberRef column, std::string& literal, bool) {
    const auto stored = substitutions.find({column, literal});
    if (stored != substitutions.end()) literal = stored->second;
  });
  return Repair{std::move(plan)};
}

}  // namespace dst::guard
