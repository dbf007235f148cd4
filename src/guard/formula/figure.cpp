#include "guard/formula/figure.h"

#include <algorithm>
#include <optional>

#include "base/error.h"
#include "guard/formula/grain.h"
#include "guard/formula/row_formula.h"

namespace dst::guard {
namespace {

using Kind = Node::Kind;
using Op = Formula::Op;

constexpr std::size_t max_formula_parts = 200'000;

bool is_total(const Node& node) {
  static const std::set<std::string> window_totals = {"sum", "count", "avg", "min", "max"};
  return node.kind == Kind::aggregate ||
         (node.kind == Kind::window && window_totals.contains(node.name));
}

bool is_percentile(const Node& call) {
  return call.name.starts_with("percentile_") && call.args.size() == 2 &&
         call.args[1].kind == Kind::constant;
}

bool is_figure(const Node& node) { return any_part(node, is_total); }

// Whether a column counts towards the value other than through a total or a CASE's test.
bool mixes_in_columns(const Node& node) {
  check_interrupts();
  if (is_total(node)) return false;
  for (std::size_t i = 0; i < node.args.size(); ++i) {
    const bool is_test = node.kind == Kind::choice && i % 2 == 0 && i + 1 < node.args.size();
    if (!is_test && mixes_in_columns(node.args[i])) return true;
  }
  return node.kind == Kind::column;
}

// What the expressions around a total impose on it.
struct Context {
  std::vector<Formula> conditions;
  std::optional<std::set<std::string>> kept_groups;  // Set where its groups are added up again.
};

class FigureReader {
 public:
  FigureReader(const lens::Lens& lens, const Select& select)
      : select_(select), grain_(lens, select) {}

  Formula read(const Node& node, const Context& context) {
    check_interrupts();
    if (!is_figure(node)) return row(node);
    if (is_total(node)) return read_total(node, context);
    if (node.kind == Kind::choice) return read_choice(node, context);
    const bool only_presents =
        node.kind == Kind::call && (node.name == "to_char" || node.name == "abs");
    if (node.kind == Kind::subquery || passes_through(node) || only_presents) {
      return read(node.args[0], context);
    }
    const std::optional<Op> op = arithmetic_of(node);
    Formula result{op.value_or(Op::unknown), {}, node.name};
    if (op && node.args.size() == 1) result.args.push_back(constant_formula(0));
    for (const Node& argument : node.args) result.args.push_back(read(argument, context));
    return result;
  }

 private:
  Formula row(const Node& node) { return counted(row_formula(select_, node)); }

  Formula counted(Formula formula) {
    parts_ += size_of(formula);
    if (parts_ > max_formula_parts) {
      throw Error(sqlstate::limit_exceeded, "the query is too complex to check");
    }
    return formula;
  }

  void add_conjuncts(const Node& condition, std::vector<Formula>& conditions) {
    for (const Node* test : open_conjuncts(select_, condition)) conditions.push_back(row(*test));
  }

  // A test on rows picks groups, and so filters the totals under it. A test on totals only guards.
  Formula read_choice(const Node& node, Context context) {
    Formula sum{Op::add};
    Formula guards{Op::unknown, {}, "case"};
    for (std::size_t i = 0; i < node.args.size(); i += 2) {
      Context branch = context;
      const bool is_else = i + 1 == node.args.size();
      if (!is_else && is_figure(node.args[i])) {
        guards.args.push_back(read(node.args[i], context));
      } else if (!is_else) {
        add_conjuncts(node.args[i], branch.conditions);
        context.conditions.push_back(negated(row(node.args[i])));
      }
      const Node& value = node.args[is_else ? i : i + 1];
      if (is_figure(value)) sum.args.push_back(read(value, branch));
    }
    if (guards.args.empty()) return sum;
    if (sum.args.empty()) return guards;
    return {Op::coalesce, {std::move(sum), std::move(guards)}};
  }

  [[nodiscard]] const std::vector<Node>& groups_of(const Node& call) const {
    return call.kind == Kind::window ? call.partition : select_.blocks[call.index].groups;
  }

  std::set<std::string> group_columns(const Node& call, const Context& context) {
    std::set<std::string> columns;
    for (const Node& group : groups_of(call)) columns.merge(columns_in(row(group)));
    if (context.kept_groups) {
      std::erase_if(columns,
                    [&](const auto& name) { return !context.kept_groups->contains(name); });
    }
    return columns;
  }

  Formula read_total(const Node& call, Context context) {
    for (const Node& test : call.filter) add_conjuncts(test, context.conditions);
    const bool is_of_totals = call.args.size() == 1 && call.name != "count" &&
                              is_figure(call.args[0]) && !mixes_in_columns(call.args[0]);
    if (!is_of_totals) return total_of_rows(call, context);

    Context inner = context;
    inner.kept_groups = group_columns(call, context);
    Formula totals = read(call.args[0], inner);
    const bool picks_a_group = !call.filter.empty() || call.args[0].kind == Kind::choice;
    if (call.name == "sum" || (picks_a_group && (call.name == "max" || call.name == "min"))) {
      return totals;
    }
    if (call.name != "avg") return {Op::unknown, {std::move(totals)}, call.name};
    Node count = call;
    count.name = "count";
    count.distinct = false;
    count.args.clear();
    return {Op::divide, {std::move(totals), total_of_rows(count, context)}};
  }

  Formula total_of_rows(const Node& call, const Context& context) {
    Formula total{.op = Op::total, .args = {constant_formula(1)}, .name = call.name};
    for (const Formula& condition : context.conditions) total.args.push_back(counted(condition));
    add_block_conditions(call.index, total.args);
    total.groups = group_columns(call, context);

    const Node* value = call.args.empty() ? nullptr : &without_filter(call, total.args);
    if (is_percentile(call)) {
      total.name = "percentile " + std::to_string(Residue::of_number(call.args[1].name).value());
      total.args[0] = row(*value);
    } else if (call.args.size() > 1) {
      total.args[0] = row({Kind::call, "row", call.args});
    } else if (value != nullptr) {
      total.args[0] = row(*value);
    }
    if (call.distinct && call.name != "min" && call.name != "max") {
      total.grain = grain_.of_distinct({value, 1});
    } else if (call.kind == Kind::window && select_.blocks[call.index].aggregates) {
      total.grain = grain_.of_distinct(select_.blocks[call.index].groups, call.partition);
    } else {
      total.grain = grain_.of_rows(call.index, groups_of(call));
      if (call.name == "count" && value != nullptr && may_be_null(*value)) {
        total.args.push_back(negated(row({Kind::compare, "is null", {*value}})));
      }
    }
    return total;
  }

  [[nodiscard]] bool may_be_null(const Node& value) const {
    return value.kind == Kind::column && !value.not_null &&
           grain_.of_distinct({&value, 1}) != table_name(select_.scans[value.index]);
  }

  // sum(CASE WHEN test THEN x END) is sum(x) FILTER (WHERE test).
  const Node& without_filter(const Node& call, std::vector<Formula>& conditions) {
    const Node* value = call.args.data();
    while (value->kind == Kind::choice && value->args.size() == 3) {
      const Node& otherwise = value->args[2];
      const bool adds_nothing = call.name == "sum" && otherwise.kind == Kind::constant &&
                                Residue::of_number(otherwise.name) == 0;
      if (otherwise.kind != Kind::null && !adds_nothing) break;
      add_conjuncts(value->args[0], conditions);
      value = &value->args[1];
    }
    return *value;
  }

  // Whether a test further out is about another use of one of the block's tables.
  [[nodiscard]] bool is_about_a_twin(const Node& test, BlockId block) const {
    for (const Node* column : columns_in(test)) {
      if (is_under(select_, column->index, block)) continue;
      for (ScanId scan = 0; scan < select_.scans.size(); ++scan) {
        if (is_under(select_, scan, block) &&
            table_name(select_.scans[scan]) == table_name(select_.scans[column->index])) {
          return true;
        }
      }
    }
    return false;
  }

  void add_block_conditions(BlockId id, std::vector<Formula>& conditions) {
    for (const Node* test : conditions_under(select_, id)) conditions.push_back(row(*test));
    add_set_conditions(id, conditions);
    if (select_.blocks[id].groups.empty()) return;
    for (auto outer = select_.blocks[id].parent; outer; outer = select_.blocks[*outer].parent) {
      for (const Condition& condition : select_.blocks[*outer].conditions) {
        for (const Node* test : open_conjuncts(select_, condition.test)) {
          if (!is_about_a_twin(*test, id)) conditions.push_back(row(*test));
        }
      }
    }
  }

  // The rows of a UNION or an EXCEPT pass some unknown mix of its arms' conditions.
  void add_set_conditions(BlockId id, std::vector<Formula>& conditions) {
    for (const BlockId source : select_.blocks[id].sources) {
      add_set_conditions(source, conditions);
      if (!select_.blocks[id].is_set_operation) continue;
      for (const Node* test : conditions_under(select_, source)) {
        conditions.push_back(row({Kind::call, "set operation", {*test}, Type::boolean}));
      }
    }
  }

  const Select& select_;
  Grain grain_;
  std::size_t parts_ = 0;
};

}  // namespace

std::vector<Formula> figures_of(const lens::Lens& lens, const Select& select) {
  FigureReader reader(lens, select);
  std::vector<Formula> figures;
  const auto add = [&](const Node& node) {
    if (is_figure(node)) figures.push_back(reader.read(node, {}));
  };
  // Not `day = (SELECT max(day) ...)`, which finds a row and gives no figure away.
  const auto add_threshold = [&](const Node& node) {
    const bool is_threshold = node.kind == Kind::compare && node.args.size() > 1 &&
                              (node.name != "=" || node.args[1].kind == Kind::constant);
    if (is_threshold) {
      for (const Node& side : node.args) {
        if (!is_time(side.type)) add(side);
      }
    }
    return node.kind != Kind::compare;
  };
  std::for_each(select.blocks[0].outputs.begin(), select.blocks[0].outputs.end(), add);
  for (const Block& block : select.blocks) {
    for (const Condition& condition : block.conditions) walk(condition.test, add_threshold);
    for (const Node& test : block.having) walk(test, add_threshold);
    if (block.parent && block.limit) std::for_each(block.outputs.begin(), block.outputs.end(), add);
  }
  return figures;
}

bool has_total(const Formula& formula) {
  return any_part(formula, [](const Formula& part) { return part.op == Op::total; });
}

}  // namespace dst::guard
