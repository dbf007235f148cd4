#include <algorithm>

#include "base/error.h"
#include "pg/edge/boundary.h"
#include "pg/edge/encoding.h"
#include "pg/inspect/translator.h"

extern "C" {
#include <mb/pg_wchar.h>
#include <optimizer/optimizer.h>
#include <parser/parsetree.h>
}

namespace dst::pg {
namespace {

using guard::BlockId;
using guard::ScanId;
using Kind = guard::Node::Kind;

// Following subqueries and CTEs can make a short query very large.
constexpr std::size_t max_nodes = 100'000;
constexpr std::size_t max_depth = 500;

[[noreturn]] void refuse_as_too_complex() {
  throw Error("54001", "the query is too complex to inspect",
              "It may have " + std::to_string(max_nodes) + " parts, nested " +
                  std::to_string(max_depth) + " deep.");
}

bool has_except(const ::Node* tree) {
  check_interrupts();
  if (!IsA(tree, SetOperationStmt)) return false;
  const auto* operation = reinterpret_cast<const SetOperationStmt*>(tree);
  return operation->op == SETOP_EXCEPT || has_except(operation->larg) ||
         has_except(operation->rarg);
}

std::optional<bool> is_descending(const List* order) {
  if (order == NIL) return std::nullopt;
  bool reversed = false;
  const Oid sort = linitial_node(SortGroupClause, order)->sortop;
  server([&] { get_equality_op_for_ordering_op(sort, &reversed); });
  return reversed;
}

void note_directions(const ::Query* query, guard::Block& block) {
  block.descending = is_descending(query->sortClause);
  for (const WindowClause* window : items<WindowClause>(query->windowClause)) {
    if (!block.window_descending) block.window_descending = is_descending(window->orderClause);
  }
}

bool is_series(const std::vector<guard::Node>& calls) {
  return calls.size() == 1 && calls[0].kind == Kind::call && calls[0].name == "generate_series";
}

}  // namespace

guard::Select translate(const ::Query* query, const std::string& sql) {
  return Translator(sql).run(query);
}

guard::Select Translator::run(const ::Query* query) {
  add_query(query, nullptr, std::nullopt);
  if (!guard::unfolds_within(select_, max_nodes)) refuse_as_too_complex();
  select_.size = size_;
  return std::move(select_);
}

const Translator::Level& Translator::Level::up(Index levels) const {
  return levels == 0 ? *this : outer->up(levels - 1);
}

void Translator::spend(std::size_t depth) {
  check_interrupts();
  if (++size_ > max_nodes || depth > max_depth) refuse_as_too_complex();
}

guard::Node Translator::copy(const guard::Node& original) {
  const std::function<void(const guard::Node&, std::size_t)> charge = [&](const guard::Node& part,
                                                                          std::size_t depth) {
    size_ += part.name.size() / sizeof(guard::Node);
    spend(depth);
    for (const auto* children : {&part.args, &part.filter, &part.partition}) {
      for (const guard::Node& child : *children) charge(child, depth + 1);
    }
  };
  charge(original, depth_);
  return original;
}

std::optional<std::size_t> Translator::offset(int location) const {
  if (location < 0) return std::nullopt;
  if (GetDatabaseEncoding() == PG_UTF8) return location;
  return from_server(std::string_view(sql_).substr(0, location)).size();
}

BlockId Translator::new_block(std::optional<BlockId> parent) {
  spend(depth_);
  const BlockId id = select_.blocks.size();
  select_.blocks.push_back({.parent = parent});
  if (parent) select_.blocks[*parent].sources.push_back(id);
  return id;
}

BlockId Translator::add_query(const ::Query* query, const Level* outer,
                              std::optional<BlockId> parent) {
  ++depth_;
  Level level{query, outer, new_block(parent)};
  for (const RangeTblEntry* entry : items<RangeTblEntry>(query->rtable)) {
    level.origins.push_back(add_source(entry, level));
  }
  if (query->setOperations != nullptr) {
    add_set_outputs(level);
  } else {
    add_conditions(reinterpret_cast<const ::Node*>(query->jointree), level);
    add_outputs(level);
  }
  if (query->limitCount != nullptr) {
    guard::Node limit = node(query->limitCount, level);
    select_.blocks[level.block].limit = std::move(limit);
  }
  note_directions(query, select_.blocks[level.block]);
  --depth_;
  return level.block;
}

std::size_t Translator::add_source(const RangeTblEntry* entry, const Level& level) {
  switch (entry->rtekind) {
    case RTE_RELATION:
      return add_scan(entry, level);
    case RTE_SUBQUERY:
      return add_query(entry->subquery, &level, level.block);
    case RTE_CTE:
      return add_cte(entry, level);
    case RTE_FUNCTION:
    case RTE_TABLEFUNC:
    case RTE_VALUES:
      return add_generator(entry, level);
    default:
      return 0;  // A join or a grouping step, whose columns are other entries'.
  }
}

ScanId Translator::add_scan(const RangeTblEntry* entry, const Level& level) {
  const Oid table = entry->relid;
  select_.scans.push_back(
      {from_server(server([&] { return get_namespace_name(get_rel_namespace(table)); })),
       from_server(server([&] { return get_rel_name(table); })),
       from_server(entry->eref->aliasname), level.block});
  select_.blocks[level.block].scans.push_back(select_.scans.size() - 1);
  return select_.scans.size() - 1;
}

BlockId Translator::add_cte(const RangeTblEntry* entry, const Level& level) {
  select_.recursive |= entry->self_reference;
  const Level& owner = level.up(entry->ctelevelsup);
  for (const CommonTableExpr* cte : items<CommonTableExpr>(owner.query->cteList)) {
    if (!entry->self_reference && std::strcmp(cte->ctename, entry->ctename) == 0) {
      return add_query(castNode(Query, cte->ctequery), &owner, level.block);
    }
  }
  return add_generator(entry, level);
}

// Rows that come from no table: each column is taken to be made from all of the inputs.
BlockId Translator::add_generator(const RangeTblEntry* entry, const Level& level) {
  std::vector<guard::Node> inputs;
  for (const RangeTblFunction* call : items<RangeTblFunction>(entry->functions)) {
    inputs.push_back(node(call->funcexpr, level));
  }
  for (const List* row : items<List>(entry->values_lists)) {
    inputs.push_back({Kind::call, "row", nodes(row, level)});
  }
  const BlockId id = new_block(level.block);
  const guard::Node whole{Kind::derived, "", inputs, Type::other, id};
  guard::Block& block = select_.blocks[id];
  block.irregular = true;
  for (int i = 0; i < list_length(entry->eref->colnames); ++i) {
    block.outputs.push_back(copy(whole));
    block.outputs.back().name = std::to_string(i);
  }
  if (is_series(inputs)) block.distinct = {block.outputs[0]};
  return id;
}

void Translator::add_condition(const ::Node* test, std::set<ScanId> spared, const Level& level) {
  if (test == nullptr) return;
  guard::Condition condition{node(test, level), std::move(spared)};
  select_.blocks[level.block].conditions.push_back(std::move(condition));
}

// Returns the scans under this part of FROM.
std::set<ScanId> Translator::add_conditions(const ::Node* from, const Level& level) {
  check_interrupts();
  std::set<ScanId> scans;
  if (IsA(from, FromExpr)) {
    const auto* list = reinterpret_cast<const FromExpr*>(from);
    for (const ::Node* item : items<::Node>(list->fromlist)) add_conditions(item, level);
    add_condition(list->quals, {}, level);
  } else if (IsA(from, JoinExpr)) {
    const auto* join = reinterpret_cast<const JoinExpr*>(from);
    const std::set<ScanId> left = add_conditions(join->larg, level);
    const std::set<ScanId> right = add_conditions(join->rarg, level);
    scans = left;
    scans.insert(right.begin(), right.end());
    std::set<ScanId> spared;
    if (join->jointype == JOIN_LEFT) spared = left;
    if (join->jointype == JOIN_RIGHT) spared = right;
    if (join->jointype == JOIN_FULL) spared = scans;
    add_condition(join->quals, std::move(spared), level);
  } else {
    const int index = reinterpret_cast<const RangeTblRef*>(from)->rtindex;
    const std::size_t origin = level.origins[index - 1];
    if (rt_fetch(index, level.query->rtable)->rtekind == RTE_RELATION) return {origin};
    for (ScanId scan = 0; scan < select_.scans.size(); ++scan) {
      if (guard::is_under(select_, scan, origin)) scans.insert(scan);
    }
  }
  return scans;
}

std::vector<guard::Node> Translator::keys(const List* clauses, const Level& level) {
  std::vector<guard::Node> found;
  for (SortGroupClause* clause : items<SortGroupClause>(clauses)) {
    found.push_back(node(
        server([&] { return get_sortgroupclause_expr(clause, level.query->targetList); }), level));
  }
  return found;
}

void Translator::add_outputs(const Level& level) {
  const ::Query* query = level.query;
  std::vector<guard::Node> outputs = nodes(query->targetList, level);
  std::vector<guard::Node> groups = keys(query->groupClause, level);
  std::vector<guard::Node> distinct = keys(query->distinctClause, level);
  std::vector<guard::Node> having;
  if (query->havingQual != nullptr) having.push_back(node(query->havingQual, level));

  // Only now: a subquery in any of the above may have moved the blocks.
  guard::Block& block = select_.blocks[level.block];
  block.aggregates = query->hasAggs || !groups.empty() || !having.empty();
  block.irregular = query->groupingSets != NIL || query->hasTargetSRFs;
  block.outputs = std::move(outputs);
  block.groups = std::move(groups);
  block.distinct = std::move(distinct);
  block.having = std::move(having);
}

void Translator::add_set_outputs(const Level& level) {
  const auto* operation = castNode(SetOperationStmt, level.query->setOperations);
  guard::Block& block = select_.blocks[level.block];
  block.is_set_operation = block.irregular = true;
  block.subtracts = has_except(level.query->setOperations);
  for (int i = 0; i < list_length(operation->colTypes); ++i) {
    guard::Node output{Kind::derived, std::to_string(i), {}, Type::other, level.block};
    for (const BlockId arm : block.sources) {
      output.args.push_back(copy(select_.blocks[arm].outputs[i]));
    }
    block.outputs.push_back(std::move(output));
  }
  if (!operation->all) block.distinct = block.outputs;
}

}  // namespace dst::pg
