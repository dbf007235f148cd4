#include "guard/formula/grain.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"

namespace dst::guard {
namespace {

using Kind = Node::Kind;
using Key = std::vector<std::string>;

// The entities' keys, and the "one" side of each join, less any that dst_probe found duplicates in.
std::vector<Key> unique_keys(const lens::Lens& lens, const Scan& scan) {
  const auto is_scanned = [&](lens::EntityId id) {
    return lens.entities[id].schema == scan.schema && lens.entities[id].table == scan.table;
  };
  std::vector<Key> keys;
  for (lens::EntityId id = 0; id < lens.entities.size(); ++id) {
    if (!is_scanned(id)) continue;
    Key& key = keys.emplace_back();
    for (const lens::MemberId member : lens.entities[id].key) {
      key.push_back(lens.entities[id].members[member].column);
    }
  }
  std::vector<Key> disproved = {{}};
  for (const lens::Join& join : lens.joins) {
    const bool is_blocked = !join.blocked.empty();
    if (is_scanned(join.right) && (join.right_is_one || join.right_unproven)) {
      (is_blocked && join.right_unproven ? disproved : keys).push_back(join.right_columns);
    }
    if (is_scanned(join.left) && (join.left_is_one || join.left_unproven)) {
      (is_blocked && join.left_unproven ? disproved : keys).push_back(join.left_columns);
    }
  }
  for (const Key& key : disproved) std::erase(keys, key);
  return keys;
}

// The expressions on which the block merges rows; none if it merges none.
const std::vector<Node>* merged_on(const Block& block) {
  if (!block.distinct.empty()) return &block.distinct;
  return block.aggregates ? &block.groups : nullptr;
}

bool is_equality(const Node& test) {
  return test.kind == Kind::compare && test.name == "=" && test.args.size() == 2;
}

}  // namespace

Grain::Grain(const lens::Lens& lens, const Select& select) : select_(select) {
  for (const Scan& scan : select.scans) keys_.push_back(unique_keys(lens, scan));
}

bool Grain::is_fixed(const Node& value, BlockId top, const Fixed& fixed) const {
  check_interrupts();
  if (fixed.values.contains(spell(select_, value, Naming::scan))) return true;
  switch (value.kind) {
    case Kind::column:
      return fixed.scans.contains(value.index) || !is_under(select_, value.index, top);
    case Kind::aggregate:
    case Kind::window:
    case Kind::derived:
      return fixed.blocks.contains(value.index);
    case Kind::exists:
    case Kind::subquery:
      return has_one_input(top, fixed);
    default:
      return std::all_of(value.args.begin(), value.args.end(),
                         [&](const Node& part) { return is_fixed(part, top, fixed); });
  }
}

bool Grain::has_fixed_key(ScanId scan, const Fixed& fixed) const {
  return std::any_of(keys_[scan].begin(), keys_[scan].end(), [&](const Key& key) {
    return std::all_of(key.begin(), key.end(), [&](const std::string& name) {
      return fixed.values.contains(
          spell(select_, {.kind = Kind::column, .name = name, .index = scan}, Naming::scan));
    });
  });
}

bool Grain::has_one_input(BlockId block, const Fixed& fixed) const {
  const Block& from = select_.blocks[block];
  return std::all_of(from.scans.begin(), from.scans.end(),
                     [&](ScanId scan) { return fixed.scans.contains(scan); }) &&
         std::all_of(from.sources.begin(), from.sources.end(),
                     [&](BlockId source) { return fixed.blocks.contains(source); });
}

bool Grain::has_one_row(BlockId block, BlockId top, const Fixed& fixed) const {
  const Block& source = select_.blocks[block];
  const auto are_fixed = [&](const std::vector<Node>& values) {
    return std::all_of(values.begin(), values.end(),
                       [&](const Node& value) { return is_fixed(value, top, fixed); });
  };
  if (source.limit && source.limit->kind == Kind::constant && source.limit->name == "1")
    return true;
  if (!source.distinct.empty() && are_fixed(source.distinct)) return true;
  if (source.irregular) return false;
  return (source.aggregates && are_fixed(source.groups)) || has_one_input(block, fixed);
}

// Returns whether anything more was found to be fixed.
bool Grain::follow_once(BlockId top, BlockId block, Fixed& fixed) const {
  check_interrupts();
  const Block& from = select_.blocks[block];
  bool found = false;
  const auto fix = [&](const Node& value) {
    found |= fixed.values.insert(spell(select_, value, Naming::scan)).second;
  };
  for (const Condition& condition : from.conditions) {
    for (const Node* test : conjuncts(condition.test)) {
      if (!is_equality(*test)) continue;
      for (const int side : {0, 1}) {
        // An outer join's test says nothing of the rows that it keeps anyway.
        const Node& other = test->args[1 - side];
        const bool is_spared = other.kind == Kind::column && condition.spared.contains(other.index);
        const bool is_link =
            !columns_in(test->args[side]).empty() || test->args[side].kind == Kind::derived;
        if ((is_link || !is_spared) && is_fixed(test->args[side], top, fixed)) fix(other);
      }
    }
  }
  for (const ScanId scan : from.scans) {
    if (has_fixed_key(scan, fixed)) found |= fixed.scans.insert(scan).second;
  }
  for (const BlockId source : from.sources) {
    found |= follow_once(top, source, fixed);
    if (has_one_row(source, top, fixed)) found |= fixed.blocks.insert(source).second;
    if (!fixed.blocks.contains(source)) continue;
    for (const Node& output : select_.blocks[source].outputs) fix(output);
  }
  return found;
}

Fixed Grain::follow(BlockId block, Fixed fixed, std::span<const Node> values) const {
  for (const Node& value : values) fixed.values.insert(spell(select_, value, Naming::scan));
  while (follow_once(block, block, fixed)) {
  }
  return fixed;
}

bool Grain::is_single(BlockId block, Fixed fixed, std::span<const Node> groups) const {
  return has_one_input(block, follow(block, std::move(fixed), groups));
}

// Whether no DISTINCT or GROUP BY on the way up to `top` merges two of the scan's rows.
bool Grain::keeps_its_rows(ScanId scan, BlockId top) const {
  for (BlockId at = select_.scans[scan].block; at != top; at = *select_.blocks[at].parent) {
    const std::vector<Node>* keys = merged_on(select_.blocks[at]);
    if (keys != nullptr && !follow(at, {}, *keys).scans.contains(scan)) return false;
  }
  return true;
}

std::string Grain::of_rows(BlockId block, std::span<const Node> groups) const {
  std::vector<ScanId> scans;
  for (ScanId scan = 0; scan < select_.scans.size(); ++scan) {
    if (is_under(select_, scan, block)) scans.push_back(scan);
  }
  for (const std::span<const Node> within : {std::span<const Node>(), groups}) {
    for (const ScanId scan : scans) {
      if (keeps_its_rows(scan, block) && is_single(block, {{scan}}, within)) {
        return table_name(select_.scans[scan]);
      }
    }
  }
  const Block* from = &select_.blocks[block];
  while (from->scans.empty() && from->sources.size() == 1) {
    from = &select_.blocks[from->sources[0]];
    if (const std::vector<Node>* keys = merged_on(*from)) return of_distinct(*keys, groups);
  }
  return scans.empty() ? "" : table_name(select_.scans[scans[0]]);
}

std::string Grain::of_distinct(std::span<const Node> keys, std::span<const Node> groups) const {
  Fixed fixed;
  for (const Node& key : keys) fixed.values.insert(spell(select_, key, Naming::scan));
  if (keys.size() == 1 && keys[0].kind == Kind::column && has_fixed_key(keys[0].index, fixed)) {
    return table_name(select_.scans[keys[0].index]);
  }
  std::set<std::string> names;
  for (const Node& key : keys) names.insert(spell(select_, key, Naming::table));
  for (const Node& group : groups) names.erase(spell(select_, group, Naming::table));
  return "distinct " + join({names.begin(), names.end()}, ",");
}

}  // namespace dst::guard
