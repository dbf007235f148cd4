#include "guard/summary.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <set>

#include "base/error.h"
#include "base/lists.h"

namespace dst::guard {
namespace {

using enum Node::Kind;

// Of the quoted string at the start of `sql`; 0 if there is none.
std::size_t string_length(std::string_view sql) {
  const bool has_escapes = sql.starts_with("E'") || sql.starts_with("e'");
  if (!has_escapes && !sql.starts_with('\'')) return 0;
  for (std::size_t at = has_escapes ? 2 : 1; at < sql.size(); ++at) {
    if ((has_escapes && sql[at] == '\\') || sql.substr(at, 2) == "''") {
      ++at;
    } else if (sql[at] == '\'') {
      const std::size_t next = sql.find_first_not_of(" \t\r\n", at + 1);
      const bool continues_on_next_line = next != std::string_view::npos && sql[next] == '\'';
      return continues_on_next_line ? 0 : at + 1;
    }
  }
  return 0;
}

Literal literal_of(const Node& node, std::string_view sql) {
  Literal literal{node.name, node.type};
  if (!node.offset || *node.offset >= sql.size()) return literal;
  literal.offset = *node.offset;
  const std::string_view rest = sql.substr(literal.offset);
  literal.length =
      is_numeric(node.type) && rest.starts_with(node.name) ? node.name.size() : string_length(rest);
  return literal;
}

Comparison::Op op_of(const std::string& name) {
  using enum Comparison::Op;
  static const std::map<std::string, Comparison::Op> ops = {
      {"=", equal},     {"<", less},    {"<=", at_most}, {">", greater},
      {">=", at_least}, {"like", like}, {"ilike", like}, {"is null", is_null}};
  return ops.at(name);
}

std::string function_of(const Node& node) {
  if (node.kind != call && node.kind != aggregate && node.kind != window) return "";
  std::string name = node.name == "date_part" ? "extract" : node.name;
  const bool names_a_unit = (name == "extract" || name == "date_trunc") && !node.args.empty() &&
                            node.args[0].kind == constant;
  if (!names_a_unit) return name;
  std::string unit = node.args[0].name;
  std::transform(unit.begin(), unit.end(), unit.begin(),
                 [](unsigned char c) { return std::tolower(c); });
  return name + " " + unit;
}

bool is_bare(const Node& node) {
  const bool is_cast_to_date = node.kind == call && node.name == "date" && node.args.size() == 1;
  return (is_cast_to_date ? node.args[0] : node).kind == column;
}

std::optional<bool> direction_of(const Select& select) {
  for (const Block& block : select.blocks) {
    if (block.limit && block.descending) return block.descending;
  }
  if (select.blocks[0].descending) return select.blocks[0].descending;
  for (const Block& block : select.blocks) {
    if (block.window_descending) return block.window_descending;
  }
  return std::nullopt;
}

// Where an expression stands.
struct Place {
  bool filters = false;
  bool is_test = false;
  bool negated = false;
  bool under_or = false;
  bool in_aggregate = false;
};

class Summarizer {
 public:
  Summarizer(const Select& select, std::string_view sql) : select_(select), sql_(sql) {}

  Inspection run(const std::vector<Column>& columns) {
    visit_block(0, {});
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const Node& value = select_.blocks[0].outputs[i];
      result_.outputs.push_back({columns[i], has_aggregate(value), value_columns(value)});
    }
    // A test that a subquery outputs and its reader filters by is met twice; the filter counts.
    std::erase_if(labels_, [&](const auto& label) { return filtering_.contains(label.first); });
    for (auto& label : labels_) result_.comparisons.push_back(std::move(label.second));
    for (auto& literal : literals_) result_.literals.push_back(std::move(literal.second));
    return std::move(result_);
  }

 private:
  [[nodiscard]] std::vector<TableColumn> value_columns(const Node& node) const {
    std::vector<TableColumn> columns;
    add_columns(node, columns);
    return columns;
  }

  void add_columns(const Node& node, std::vector<TableColumn>& columns) const {
    check_interrupts();
    if (node.kind == column) {
      const Scan& scan = select_.scans[node.index];
      add_once(columns, {scan.schema, scan.table, scan.alias, node.name});
    }
    for (const Node& argument : node.args) add_columns(argument, columns);
  }

  void visit_block(BlockId id, Place outer) {
    check_interrupts();
    if (!visited_.insert(id).second) return;
    const Block& block = select_.blocks[id];
    const Place label{.negated = outer.negated, .under_or = outer.under_or};
    const Place test{true, true, outer.negated, outer.under_or};
    for (const Condition& condition : block.conditions) visit(condition.test, test);
    for (const Node& condition : block.having) visit(condition, test);
    for (const BlockId source : block.sources) {
      Place place = label;
      place.negated ^= block.subtracts && source != block.sources.front();
      place.under_or |= block.is_set_operation && !block.subtracts;
      visit_block(source, place);
    }
    for (const Node& output : block.outputs) visit(output, label);
    for (const std::vector<Node>* keys : {&block.groups, &block.distinct}) {
      for (const Node& key : *keys) add_columns(key, result_.grouped);
    }
    if (block.limit) visit_limit(*block.limit);
    result_.has_negation |= block.subtracts;
  }

  void visit_limit(const Node& limit) {
    visit(limit, {});
    std::size_t count = 0;
    const char* digits = limit.name.data();
    if (limit.kind == constant &&
        std::from_chars(digits, digits + limit.name.size(), count).ec == std::errc()) {
      result_.limits.push_back(count);
    }
  }

  void visit(const Node& node, Place place) {
    check_interrupts();
    if (node.kind == all || node.kind == any || node.kind == negation) {
      return visit_logic(node, place);
    }
    if (node.kind == choice) return visit_choice(node, place);
    if (node.kind == aggregate || node.kind == window) return visit_aggregate(node);
    if (node.kind == constant && node.offset) {
      literals_.try_emplace(*node.offset, literal_of(node, sql_));
    }
    if (node.kind == exists) visit_block(node.index, place);
    if (node.kind == subquery) visit_block(node.index, {});
    if (node.kind == compare || (node.kind == column && place.is_test)) add_comparison(node, place);
    // COALESCE(test, false) is still that test.
    place.is_test &= node.kind == exists || (node.kind == call && node.name == "coalesce");
    for (const Node& argument : node.args) visit(argument, place);
  }

  void visit_logic(const Node& node, Place place) {
    place.is_test = true;
    if (node.kind == negation) {
      place.negated = !place.negated;
      result_.has_negation = true;
    } else if (node.args.size() > 1) {
      place.under_or |= (node.kind == any) != place.negated;
    }
    for (const Node& argument : node.args) visit(argument, place);
  }

  void visit_choice(const Node& node, Place place) {
    for (std::size_t i = 0; i < node.args.size(); ++i) {
      Place part = place;
      if (i % 2 == 0 && i + 1 < node.args.size()) {
        part.is_test = true;
        part.filters |= place.in_aggregate;
        part.under_or |= node.args.size() > 3;
      }
      visit(node.args[i], part);
    }
  }

  void visit_aggregate(const Node& node) {
    if (node.kind == aggregate && aggregates_.insert(spell(select_, node, Naming::scan)).second) {
      result_.aggregates.push_back({node.name, node.distinct, value_columns(node)});
    }
    for (const Node& test : node.filter) visit(test, {.filters = true, .is_test = true});
    for (const Node& argument : node.args) visit(argument, {.in_aggregate = true});
    for (const Node& key : node.partition) add_columns(key, result_.grouped);
  }

  void add_comparison(const Node& node, Place place) {
    const Node& left = node.kind == column ? node : node.args[0];
    Comparison comparison{.columns = value_columns(left),
                          .bare = is_bare(left),
                          .function = function_of(left),
                          .of_aggregate = has_aggregate(left),
                          .op = node.kind == column ? Comparison::Op::equal : op_of(node.name),
                          .negated = place.negated,
                          .under_or = place.under_or,
                          .filters = place.filters};
    if (node.kind == column) comparison.literals.push_back({"true", Type::boolean});
    for (std::size_t i = 1; i < node.args.size(); ++i) {
      if (node.args[i].kind != constant) continue;
      comparison.literals.push_back(literal_of(node.args[i], sql_));
    }
    const bool is_null_test = comparison.op == Comparison::Op::is_null;
    result_.has_negation |= is_null_test;
    if (left.kind == constant || (comparison.literals.empty() && !is_null_test)) return;

    const Key key{node.offset.value_or(0), node.name};
    if (!place.filters) {
      labels_.try_emplace(key, std::move(comparison));
    } else if (filtering_.insert(key).second) {
      result_.comparisons.push_back(std::move(comparison));
    }
  }

  // Tells a comparison from copies of it. The halves of BETWEEN share an offset.
  using Key = std::pair<std::size_t, std::string>;

  const Select& select_;
  std::string_view sql_;
  Inspection result_;
  std::set<BlockId> visited_;
  std::set<std::string> aggregates_;
  std::set<Key> filtering_;
  std::map<Key, Comparison> labels_;
  std::map<std::size_t, Literal> literals_;
};

}  // namespace

Inspection summarize(Select select, const std::vector<Column>& columns, std::string_view sql) {
  Inspection inspection = Summarizer(select, sql).run(columns);
  inspection.descending = direction_of(select);
  inspection.select = std::make_shared<const Select>(std::move(select));
  return inspection;
}

}  // namespace dst::guard
