#include "guard/select.h"

#include <algorithm>

#include "base/error.h"

namespace dst::guard {
namespace {

std::string spell_block(const Select& select, const Block& block) {
  std::string text;
  for (const ScanId scan : block.scans) text += table_name(select.scans[scan]) + ",";
  for (const BlockId source : block.sources) text += spell_block(select, select.blocks[source]);
  for (const Condition& condition : block.conditions) {
    text += spell(select, condition.test, Naming::table);
  }
  for (const Node& test : block.having) text += spell(select, test, Naming::table);
  return "[" + text + "]";
}

std::string spell_origin(const Select& select, const Node& node, Naming naming) {
  using enum Node::Kind;
  if (naming == Naming::scan) return std::to_string(node.index);
  if (node.kind == column) return table_name(select.scans[node.index]);
  if (node.kind == exists || node.kind == subquery) {
    return spell_block(select, select.blocks[node.index]);
  }
  return "";
}

class Unfolder {
 public:
  Unfolder(const Select& select, std::size_t most) : select_(select), left_(most) {}

  bool block(BlockId id) {
    const Block& block = select_.blocks[id];
    for (const Condition& condition : block.conditions) {
      if (!node(condition.test)) return false;
    }
    return spend() && nodes(block.having) && nodes(block.groups) && nodes(block.outputs) &&
           std::all_of(block.sources.begin(), block.sources.end(),
                       [&](BlockId source) { return this->block(source); });
  }

 private:
  bool spend() {
    check_interrupts();
    return left_ > 0 && --left_ > 0;
  }

  bool nodes(const std::vector<Node>& all) {
    return std::all_of(all.begin(), all.end(), [&](const Node& one) { return node(one); });
  }

  bool node(const Node& one) {
    using enum Node::Kind;
    // x IN (a, b) is x = a OR x = b, and NULLIF(x, a) is CASE WHEN x = a THEN NULL ELSE x END.
    const std::size_t uses = one.kind == compare                        ? one.args.size() - 1
                             : one.kind == call && one.name == "nullif" ? one.args.size()
                                                                        : 1;
    for (std::size_t i = 1; i < uses; ++i) {
      if (!node(one.args[0])) return false;
    }
    if ((one.kind == exists || one.kind == subquery) && !block(one.index)) return false;
    return spend() && nodes(one.args) && nodes(one.filter) && nodes(one.partition);
  }

  const Select& select_;
  std::size_t left_;
};

}  // namespace

void walk(const Node& node, const std::function<bool(const Node&)>& visit) {
  check_interrupts();
  if (!visit(node)) return;
  for (const std::vector<Node>* parts : {&node.args, &node.filter, &node.partition}) {
    for (const Node& part : *parts) walk(part, visit);
  }
}

bool any_part(const Node& node, const std::function<bool(const Node&)>& passes) {
  bool found = false;
  walk(node, [&](const Node& part) {
    found = found || passes(part);
    return !found;
  });
  return found;
}

bool has_aggregate(const Node& node) {
  return any_part(node, [](const Node& part) { return part.kind == Node::Kind::aggregate; });
}

std::vector<const Node*> columns_in(const Node& node) {
  std::vector<const Node*> columns;
  walk(node, [&](const Node& part) {
    if (part.kind == Node::Kind::column) columns.push_back(&part);
    return true;
  });
  return columns;
}

std::vector<const Node*> conjuncts(const Node& condition) {
  std::vector<const Node*> parts;
  walk(condition, [&](const Node& part) {
    if (part.kind != Node::Kind::all) parts.push_back(&part);
    return part.kind == Node::Kind::all;
  });
  return parts;
}

bool is_under(const Select& select, ScanId scan, BlockId block) {
  std::optional<BlockId> at = select.scans[scan].block;
  while (at && *at != block) at = select.blocks[*at].parent;
  return at.has_value();
}

bool unfolds_within(const Select& select, std::size_t most) {
  return Unfolder(select, most).block(0);
}

std::string table_name(const Scan& scan) { return scan.schema + "." + scan.table; }

std::string spell(const Select& select, const Node& node, Naming naming) {
  check_interrupts();
  std::string text = std::to_string(static_cast<int>(node.kind)) + (node.distinct ? "!" : ":") +
                     std::to_string(node.name.size()) + ":" + node.name + "@" +
                     spell_origin(select, node, naming);
  for (const std::vector<Node>* parts : {&node.args, &node.filter, &node.partition}) {
    text += '(';
    for (const Node& part : *parts) text += spell(select, part, naming);
    text += ')';
  }
  return text;
}

}  // namespace dst::guard
