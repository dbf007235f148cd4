#include "lens/load/related_sql.h"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "base/error.h"
#include "base/quote.h"
#include "lens/limits.h"
#include "lens/render.h"

namespace dst::lens {
namespace {

using Conditions = std::vector<Expression>;

Expression conjunction(const Conditions& conditions) {
  Expression sql;
  for (const Expression& condition : conditions) {
    if (!sql.pieces.empty()) append(sql, " AND ");
    append(sql, condition);
  }
  return sql;
}

class RelatedWriter {
 public:
  RelatedWriter(const Build& build, const RelatedRows& rows, Prerequisites& needs, int level)
      : build_(build),
        lens_(build.lens),
        rows_(rows),
        needs_(needs),
        prefix_("dst" + std::to_string(level) + "_") {}

  Expression write() {
    using Aggregate = Related::Aggregate;
    const Related& related = rows_.related;
    const Expression source = from_where();
    const Expression value = related.value ? inner(*related.value) : concatenated("*");
    const Expression amount =
        concatenated(value, rows_.value_type == Type::money ? "::numeric" : "");
    const auto select = [&](const std::string& call, const Expression& argument) {
      return concatenated("(SELECT ", call, argument, ")", source, ")");
    };
    switch (related.aggregate) {
      case Aggregate::any:
        return concatenated("EXISTS (SELECT", source, ")");
      case Aggregate::count:
        return select("count(", value);
      case Aggregate::count_distinct:
        return select("count(DISTINCT ", value);
      case Aggregate::sum:
        return select("sum(", amount);
      case Aggregate::avg:
        return select("avg(", amount);
      case Aggregate::min:
        return select("min(", value);
      case Aggregate::max:
        return select("max(", value);
      case Aggregate::first:
      case Aggregate::last:
        break;
    }
    Expression sql = concatenated("(SELECT ", value, source, " AND ", inner(rows_.order.front()),
                                  " IS NOT NULL");
    for (const Expression& by : rows_.order) {
      append(sql, concatenated(&by == rows_.order.data() ? " ORDER BY " : ", ", inner(by),
                               related.aggregate == Aggregate::last ? " DESC" : ""));
    }
    return concatenated(sql, " LIMIT 1)");
  }

  [[nodiscard]] bool is_too_long() const { return bytes_ > limit::sql_bytes; }

  // A subquery that it holds has aliases of the same level, which would hide its own.
  [[nodiscard]] bool is_shadowed() const { return is_shadowed_; }

 private:
  [[nodiscard]] std::string alias(EntityId entity) const {
    const std::string name = prefix_ + lens_.entities[entity].name;
    return quote_identifier(name.size() <= limit::name_bytes ? name
                                                             : prefix_ + std::to_string(entity));
  }

  [[nodiscard]] std::string table(EntityId entity) const {
    return quote_table(lens_.entities[entity]) + " AS " + alias(entity);
  }

  // In brackets, with each alias replaced by the piece that `rename` gives.
  Expression renamed(const Expression& sql, const auto& rename) {
    check_interrupts();
    Expression result = concatenated("(");
    for (const Expression::Piece& piece : sql.pieces) {
      is_shadowed_ = is_shadowed_ || piece.text.find(prefix_) != std::string::npos;
      append(result, Expression::Piece{piece.text, std::nullopt, piece.clock});
      if (piece.alias) append(result, rename(*piece.alias));
    }
    bytes_ += text_size(result) + 1;
    append(result, ")");
    return result;
  }

  Expression inner(const Expression& sql) {
    return renamed(sql, [&](EntityId entity) { return Expression::Piece{alias(entity)}; });
  }

  // With no `from`, the step starts at the owner's row, outside the subquery.
  Expression link(std::optional<EntityId> from, const Step& step) {
    return renamed(lens_.joins[step.join].on, [&](EntityId side) {
      if (side == step.to) return Expression::Piece{alias(side)};
      return from ? Expression::Piece{alias(*from)} : Expression::Piece{"", rows_.owner};
    });
  }

  [[nodiscard]] bool leads_to_a_filter(EntityId from, std::set<EntityId> seen) const {
    for (std::vector<EntityId> open = {from}; !open.empty();) {
      check_interrupts();
      const EntityId here = open.back();
      open.pop_back();
      if (!seen.insert(here).second) continue;
      if (build_.sources[here].spec->population_filter) return true;
      for (const Step& step : cascading_steps(lens_, here)) open.push_back(step.to);
    }
    return false;
  }

  // That the row passes its own filter, and belongs to no row that is left out. The row that it was
  // reached from, by the join `arrival`, is known to be in.
  Conditions population(EntityId entity, std::optional<std::size_t> arrival,
                        std::set<EntityId> seen = {}) {
    Conditions conditions;
    needs_.bind_population(entity);
    if (const auto& filter = lens_.entities[entity].population_filter) {
      conditions.push_back(inner(*filter));
    }
    seen.insert(entity);
    for (const Step& step : cascading_steps(lens_, entity)) {
      if (is_too_long()) break;
      if (step.join == arrival || lens_.joins[step.join].on.pieces.empty()) continue;
      if (!leads_to_a_filter(step.to, seen)) continue;
      const Expression parent =
          concatenated("EXISTS (SELECT FROM ", table(step.to), " WHERE ", link(entity, step));
      const Expression kept = conjunction(population(step.to, std::nullopt, seen));
      if (kept.pieces.empty()) continue;
      // Where several rows may match, the filter can be what picks the one.
      conditions.push_back(is_unproven(lens_, step)
                               ? concatenated("(NOT ", parent, ") OR ", parent, " AND ", kept, "))")
                               : concatenated("NOT ", parent, " AND (", kept, ") IS NOT TRUE)"));
    }
    return conditions;
  }

  // The rows on the way are only looked for, so that a related row counts once.
  Expression belongs_to_owner() {
    const Path& path = rows_.path;
    Conditions conditions = {link(std::nullopt, path.front())};
    std::string tables;
    for (std::size_t i = 0; i + 1 < path.size(); ++i) {
      tables += (i == 0 ? "" : ", ") + table(path[i].to);
      conditions.push_back(link(path[i].to, path[i + 1]));
      for (Expression& kept : population(path[i].to, path[i].join)) {
        conditions.push_back(std::move(kept));
      }
    }
    if (tables.empty()) return conditions.front();
    return concatenated("EXISTS (SELECT FROM ", tables, " WHERE ", conjunction(conditions), ")");
  }

  // A parent that is left out counts as none.
  Expression parent_joins() {
    Expression sql;
    std::set<EntityId> joined;
    for (const Path& path : rows_.parents) {
      EntityId from = rows_.related.entity;
      for (const Step& step : path) {
        if (joined.insert(step.to).second) {
          const bool is_vouched_for =
              !is_unproven(lens_, step) &&
              std::ranges::count(cascading_steps(lens_, from), step.join, &Step::join) > 0;
          Conditions on = is_vouched_for ? Conditions() : population(step.to, std::nullopt);
          on.insert(on.begin(), link(from, step));
          append(sql, concatenated(" LEFT JOIN ", table(step.to), " ON ", conjunction(on)));
        }
        from = step.to;
      }
    }
    return sql;
  }

  Expression from_where() {
    const EntityId entity = rows_.related.entity;
    Conditions conditions = population(entity, rows_.path.back().join);
    conditions.insert(conditions.begin(), belongs_to_owner());
    for (const Expression& filter : rows_.related.filters) conditions.push_back(inner(filter));
    return concatenated(" FROM ", table(entity), parent_joins(), " WHERE ",
                        conjunction(conditions));
  }

  const Build& build_;
  const Lens& lens_;
  const RelatedRows& rows_;
  Prerequisites& needs_;
  std::string prefix_;
  std::size_t bytes_ = 0;
  bool is_shadowed_ = false;
};

}  // namespace

std::optional<Expression> related_sql(const Build& build, const RelatedRows& rows,
                                      Prerequisites& needs) {
  for (int level = 1;; ++level) {
    RelatedWriter writer(build, rows, needs, level);
    Expression sql = writer.write();
    if (writer.is_too_long() || text_size(sql) > limit::sql_bytes) return std::nullopt;
    if (!writer.is_shadowed()) return sql;
  }
}

}  // namespace dst::lens
