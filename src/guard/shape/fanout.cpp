#include "guard/shape/fanout.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "guard/formula/grain.h"

namespace dst::guard {
namespace {

using Kind = Node::Kind;

bool is_changed_by_repeats(const Node& call) {
  static const std::set<std::string> unmoved = {
      "min",  "max",        "bool_and",     "bool_or",   "every",    "bit_and",    "bit_or",
      "rank", "dense_rank", "percent_rank", "cume_dist", "ntile",    "row_number", "first_value",
      "lag",  "lead",       "last_value",   "nth_value", "any_value"};
  return !call.distinct && !unmoved.contains(call.name);
}

// The columns and inner results that a value is made from. A CASE's tests only choose among them.
void add_origins(const Node& value, std::vector<const Node*>& origins) {
  check_interrupts();
  if (value.kind == Kind::column || value.kind == Kind::aggregate || value.kind == Kind::window ||
      value.kind == Kind::derived) {
    origins.push_back(&value);
    return;
  }
  if (value.kind == Kind::subquery || value.kind == Kind::exists) return;
  for (std::size_t i = 0; i < value.args.size(); ++i) {
    const bool is_test = value.kind == Kind::choice && i % 2 == 0 && i + 1 < value.args.size();
    if (!is_test) add_origins(value.args[i], origins);
  }
}

class FanoutCheck {
 public:
  FanoutCheck(const lens::Lens& lens, const Select& select)
      : select_(select), grain_(lens, select) {}

  [[nodiscard]] bool could_multiply(const Node& call) const {
    if (call.kind != Kind::aggregate && call.kind != Kind::window) return false;
    if (!is_changed_by_repeats(call)) return false;
    const Block& block = select_.blocks[call.index];
    // A window over groups sees each group once.
    if (call.kind == Kind::window && block.aggregates) return false;
    return !counts_once(call.index, call.args,
                        call.kind == Kind::window ? call.partition : block.groups);
  }

 private:
  // Some row behind the values, or with no such row any row at all, must stand for the join's.
  [[nodiscard]] bool counts_once(BlockId block, std::span<const Node> values,
                                 std::span<const Node> groups) const {
    std::vector<const Node*> origins;
    for (const Node& value : values) add_origins(value, origins);
    if (origins.empty()) return has_a_grain(block, block, groups);
    return std::any_of(origins.begin(), origins.end(), [&](const Node* origin) {
      if (origin->kind == Kind::column) return grain_.is_single(block, {{origin->index}}, groups);
      return grain_.is_single(block, {{}, {origin->index}}, groups) && arms_count_once(*origin);
    });
  }

  [[nodiscard]] bool arms_count_once(const Node& origin) const {
    const Block& block = select_.blocks[origin.index];
    if (!block.is_set_operation || !block.distinct.empty()) return true;
    for (std::size_t i = 0; i < block.sources.size(); ++i) {
      const Block& arm = select_.blocks[block.sources[i]];
      if (arm.aggregates || !arm.distinct.empty()) continue;
      if (!counts_once(block.sources[i], {&origin.args[i], 1}, {})) return false;
    }
    return true;
  }

  [[nodiscard]] bool has_a_grain(BlockId top, BlockId within, std::span<const Node> groups) const {
    const Block& block = select_.blocks[within];
    const auto scan_is_grain = [&](ScanId scan) { return grain_.is_single(top, {{scan}}, groups); };
    const auto source_is_grain = [&](BlockId id) {
      const Block& source = select_.blocks[id];
      const bool makes_rows = source.aggregates || source.irregular || !source.distinct.empty();
      return makes_rows ? grain_.is_single(top, {{}, {id}}, groups) : has_a_grain(top, id, groups);
    };
    return (block.scans.empty() && block.sources.empty()) ||
           std::any_of(block.scans.begin(), block.scans.end(), scan_is_grain) ||
           std::any_of(block.sources.begin(), block.sources.end(), source_is_grain);
  }

  const Select& select_;
  Grain grain_;
};

std::string describe(const Select& select, const Node& call) {
  std::vector<const Node*> origins;
  for (const Node& value : call.args) add_origins(value, origins);
  if (origins.empty()) return call.name + "(*)";
  if (origins[0]->kind != Kind::column) return call.name + "() of a subquery's result";
  return call.name + "() of " + select.scans[origins[0]->index].table + "." + origins[0]->name;
}

// Whether the test reads no other use of the scan's table.
bool is_about(const Select& select, const Node& test, ScanId scan) {
  const std::vector<const Node*> columns = columns_in(test);
  return std::none_of(columns.begin(), columns.end(), [&](const Node* other) {
    return other->index != scan &&
           table_name(select.scans[other->index]) == table_name(select.scans[scan]);
  });
}

// Either way round, for an equality.
std::string spell_test(const Select& select, const Node& test) {
  if (test.kind != Kind::compare || test.name != "=" || test.args.size() != 2) {
    return spell(select, test, Naming::table);
  }
  const std::string left = spell(select, test.args[0], Naming::table);
  const std::string right = spell(select, test.args[1], Naming::table);
  return std::min(left, right) + "=" + std::max(left, right);
}

}  // namespace

std::optional<NonAnswer> check_fanout(const lens::Lens& lens, const Select& select) {
  const FanoutCheck check(lens, select);
  const Node* culprit = nullptr;
  const auto look = [&](const Node& value) {
    walk(value, [&](const Node& part) {
      if (culprit == nullptr && check.could_multiply(part)) culprit = &part;
      return culprit == nullptr;
    });
  };
  for (const Block& block : select.blocks) {
    std::for_each(block.outputs.begin(), block.outputs.end(), look);
    std::for_each(block.having.begin(), block.having.end(), look);
  }
  if (culprit == nullptr) return std::nullopt;
  return NonAnswer{Status::declined, "not_expressible",
                   "A join in the query could count rows more than once in " +
                       describe(select, *culprit) +
                       ". Aggregate each table before joining it, or filter with EXISTS."};
}

bool keeps_to_population(const Select& select, ScanId scan, const Select& population) {
  std::set<std::string> in_force;
  for (std::optional<BlockId> at = select.scans[scan].block; at; at = select.blocks[*at].parent) {
    for (const Condition& condition : select.blocks[*at].conditions) {
      if (condition.spared.contains(scan)) continue;
      for (const Node* test : conjuncts(condition.test)) {
        if (is_about(select, *test, scan)) in_force.insert(spell_test(select, *test));
      }
    }
  }
  for (const Condition& condition : population.blocks[0].conditions) {
    for (const Node* test : conjuncts(condition.test)) {
      if (!in_force.contains(spell_test(population, *test))) return false;
    }
  }
  return true;
}

}  // namespace dst::guard
