#include "model/fidelity/definitions.h"

#include <algorithm>

#include "base/error.h"
#include "base/quote.h"
#include "base/strings.h"
#include "guard/select.h"
#include "lens/metric_text.h"
#include "lens/render.h"

namespace dst::model::fidelity {
namespace {

// Whether or not one of them is negated.
bool is_same_test(const guard::Comparison& left, const guard::Comparison& right) {
  const auto same_column = [](const guard::TableColumn& a, const guard::TableColumn& b) {
    return a.table == b.table && a.name == b.name;
  };
  return left.op == right.op && left.function == right.function &&
         std::ranges::equal(left.columns, right.columns, same_column) &&
         std::ranges::is_permutation(left.literals, right.literals, {}, &guard::Literal::text,
                                     &guard::Literal::text);
}

std::optional<TermUse> find_all(const std::vector<guard::Comparison>& wanted,
                                const std::vector<guard::Comparison>& comparisons, bool negated) {
  TermUse use{.negated = negated};
  for (const guard::Comparison& part : wanted) {
    const auto found = std::ranges::find_if(comparisons, [&](const guard::Comparison& candidate) {
      return candidate.filters && is_same_test(part, candidate) &&
             candidate.negated == (part.negated != negated);
    });
    if (found == comparisons.end()) return std::nullopt;
    use.parts.push_back(&*found);
    use.loose = use.loose || (found->under_or && !part.under_or && !negated);
  }
  return use;
}

}  // namespace

std::shared_ptr<const guard::Inspection> Definitions::inspect(const lens::Expression& sql) const {
  check_interrupts();
  std::vector<std::string> tables;
  for (const lens::Expression::Piece& piece : sql.pieces) {
    if (!piece.alias) continue;
    const lens::Entity& entity = lens_.entities[*piece.alias];
    std::string table = lens::aliased_table(entity);
    if (std::ranges::count(tables, table) == 0) tables.push_back(std::move(table));
  }
  const auto outcome =
      database_.inspect(lens_, "SELECT " + lens::render(sql, lens_) +
                                   (tables.empty() ? "" : " FROM ") + join(tables, ", "));
  const auto* inspection = std::get_if<std::shared_ptr<const guard::Inspection>>(&outcome);
  return inspection != nullptr ? *inspection : nullptr;
}

void Definitions::add(const lens::Expression& sql) {
  if (auto inspection = inspect(sql)) inspections_.push_back(std::move(inspection));
}

void Definitions::add_entities(const std::set<lens::EntityId>& entities) {
  for (const lens::EntityId id : entities) {
    if (const auto& filter = lens_.entities[id].population_filter) add(*filter);
  }
  for (const lens::Join& link : lens_.joins) {
    if (entities.contains(link.left) && entities.contains(link.right)) add(link.on);
  }
}

void Definitions::add_metric(const lens::Reference& reference) {
  const lens::Metric& metric = lens_.entities[reference.entity].metrics[*reference.metric];
  if (metric.value) add(*metric.value);
  for (const lens::Expression& filter : metric.filters) add(filter);
  formulas_ += join(metric.formula, " ");
  if (metric.aggregate == lens::Metric::Aggregate::percentile) {
    formulas_ += lens::aggregate_sql(metric, "");
  }
  if (metric.span) formulas_ += " " + std::to_string(metric.span->count) + " ";
  for (const lens::MetricRef operand : metric.operands) {
    add_metric({operand.entity, {}, operand.metric});
  }
}

bool Definitions::hold(const guard::Comparison& comparison) const {
  return std::ranges::any_of(inspections_, [&](const auto& definition) {
    return std::ranges::any_of(definition->comparisons, [&](const guard::Comparison& own) {
      return own.negated == comparison.negated && is_same_test(own, comparison);
    });
  });
}

bool Definitions::hold(const guard::Select& select, const guard::Node& test) const {
  const std::string spelled = spell(select, test, guard::Naming::table);
  return std::ranges::any_of(inspections_, [&](const auto& definition) {
    const guard::Select& own = *definition->select;
    return any_part(own.blocks.front().outputs.front(), [&](const guard::Node& part) {
      return part.kind == test.kind && spell(own, part, guard::Naming::table) == spelled;
    });
  });
}

bool Definitions::hold(const std::string& number) const {
  return formulas_.find(number) != std::string::npos ||
         std::ranges::any_of(inspections_, [&](const auto& definition) {
           return std::ranges::count(definition->literals, number, &guard::Literal::text) > 0;
         });
}

std::optional<TermUse> Definitions::find_term(
    std::size_t term, const std::vector<guard::Comparison>& comparisons) const {
  const std::shared_ptr<const guard::Inspection> own = inspect(*lens_.terms[term].predicate);
  if (!own || own->comparisons.empty()) return std::nullopt;
  std::optional<TermUse> use = find_all(own->comparisons, comparisons, false);
  return use ? use : find_all(own->comparisons, comparisons, true);
}

std::vector<lens::MemberId> computed_from(const lens::Entity& entity, const std::string& column) {
  const std::string suffix = "." + quote_identifier(column);
  const auto reads = [&](const auto& piece) { return piece.text.starts_with(suffix); };
  std::vector<lens::MemberId> members;
  for (lens::MemberId id = 0; id < entity.members.size(); ++id) {
    const lens::Member& member = entity.members[id];
    if (member.column.empty() && std::ranges::any_of(member.sql.pieces, reads))
      members.push_back(id);
  }
  return members;
}

}  // namespace dst::model::fidelity
