// The Effect of a model's SQL.
#include <algorithm>
#include <cstdlib>
#include <set>

#include "base/error.h"
#include "base/strings.h"
#include "guard/select.h"
#include "guard/shape/shape.h"
#include "model/fidelity/definitions.h"
#include "model/fidelity/effect.h"
#include "text/word_list.h"
#include "text/words.h"

namespace dst::model::fidelity {
namespace {

using Op = guard::Comparison::Op;
using Test = fidelity::Condition::Test;
using Function = Quantity::Function;
using std::chrono::days;
using text::is_one_of;

std::optional<calendar::Date> midnight_of(const std::string& time) {
  constexpr std::size_t length = std::string_view("2000-01-01").size();
  if (time.size() < length) return std::nullopt;
  if (time.size() > length && time.compare(length + 1, 8, "00:00:00") != 0) return std::nullopt;
  const auto number = [&](std::size_t at) { return std::strtol(&time[at], nullptr, 10); };
  const auto date = std::chrono::year(static_cast<int>(number(0))) / static_cast<int>(number(5)) /
                    static_cast<int>(number(8));
  return date.ok() ? std::optional<calendar::Date>(date) : std::nullopt;
}

// The days that a literal stands for: a year, a month or a day. An instant has none of its own.
std::optional<calendar::Period> span_of(const guard::Comparison& comparison,
                                        const guard::Literal& literal) {
  const bool is_year = comparison.function == "extract year";
  if (!is_year && !is_time(literal.type)) return std::nullopt;
  const std::optional<calendar::Date> from = midnight_of(literal.text + (is_year ? "-01-01" : ""));
  if (!from) return std::nullopt;
  const std::chrono::year_month_day day(*from);
  const int months = is_year || comparison.function == "date_trunc year" ? 12
                     : comparison.function == "date_trunc quarter"       ? 3
                     : comparison.function == "date_trunc month"         ? 1
                                                                         : 0;
  if (months > 0) return calendar::Period{from, calendar::Date(day + std::chrono::months(months))};
  return calendar::Period{from, *from + days(literal.type == Type::date ? 1 : 0)};
}

Function function_of(const std::string& aggregate) {
  if (aggregate == "count") return Function::count;
  if (aggregate == "sum") return Function::sum;
  if (aggregate == "avg") return Function::average;
  if (aggregate == "min") return Function::minimum;
  return aggregate == "max" ? Function::maximum : Function::other;
}

// A link between two tables, or a test against constants, which Inspection::comparisons has.
bool is_plain_test(const guard::Node& test) {
  if (test.kind == guard::Node::Kind::column || test.kind == guard::Node::Kind::exists) return true;
  if (test.kind != guard::Node::Kind::compare || columns_in(test.args.front()).empty()) {
    return test.kind == guard::Node::Kind::compare && has_aggregate(test.args.front()) &&
           test.args.back().kind == guard::Node::Kind::constant;
  }
  const auto is_constant = [](const guard::Node& node) {
    return node.kind == guard::Node::Kind::constant;
  };
  if (std::all_of(test.args.begin() + 1, test.args.end(), is_constant)) return true;
  const std::vector<const guard::Node*> columns = columns_in(test);
  return test.name == "=" && columns.size() == 2 && columns[0]->index != columns[1]->index;
}

class EffectReader {
 public:
  EffectReader(const std::shared_ptr<const lens::Lens>& lens, const guard::Inspection& inspection,
               Database& database)
      : shared_lens_(lens), lens_(*lens), inspection_(inspection), database_(database) {}

  Effect run(const std::vector<read::Mention>& mentions) {
    effect_.typed = false;
    effect_.limits = inspection_.limits;
    effect_.descending = inspection_.descending;
    effect_.negates = inspection_.has_negation;
    add_reads();
    add_measures(mentions);
    effect_.lists = effect_.measures.empty();
    add_groups();
    add_comparisons(add_terms(mentions));
    for (const guard::Block& block : inspection_.select->blocks) {
      for (const guard::Condition& condition : block.conditions) add_odd_tests(condition.test);
      for (const guard::Node& test : block.having) add_odd_tests(test);
    }
    for (const guard::Node& output : inspection_.select->blocks.front().outputs)
      add_constants(output);
    return std::move(effect_);
  }

 private:
  [[nodiscard]] Part part_of(const std::vector<guard::TableColumn>& columns) const {
    Part part;
    std::vector<std::string> words;
    for (const guard::TableColumn& column : columns) {
      const std::vector<lens::Reference> members = members_of(lens_, column);
      part.on.insert(part.on.end(), members.begin(), members.end());
      words.push_back(members.empty() ? text::name_words(column.name)
                                      : words_for(lens_, members.front()));
      for (const lens::EntityId entity : guard::entities_of(lens_, column)) {
        for (const lens::MemberId member : computed_from(lens_.entities[entity], column.name)) {
          part.on.push_back({entity, member});
        }
      }
    }
    part.words = words.empty() ? "the rows" : join_list(words, "and");
    return part;
  }

  void add_reads() {
    for (const guard::TableRead& table : inspection_.tables) {
      for (const lens::EntityId entity : guard::entities_of(lens_, {table.schema, table.table})) {
        entities_.insert(entity);
        effect_.read.push_back({entity});
      }
      for (const std::string& column : table.columns) {
        const Part part = part_of({{table.schema, table.table, "", column}});
        effect_.read.insert(effect_.read.end(), part.on.begin(), part.on.end());
      }
    }
    definitions_.add_entities(entities_);
  }

  void add_measures(const std::vector<read::Mention>& mentions) {
    const auto add_if_computed = [&](const lens::Reference& metric) {
      check_interrupts();
      if (!computes(shared_lens_, inspection_, metric, database_)) return;
      effect_.measures.push_back({{{metric}, words_for(lens_, metric)}});
      definitions_.add_metric(metric);
    };
    for (const read::Mention& mention : mentions) {
      for (const lens::Reference& named : mention.references) {
        if (named.metric) add_if_computed(named);
      }
    }
    if (!effect_.measures.empty()) return;
    for (const lens::EntityId entity : entities_) {
      for (lens::MetricId metric = 0; metric < lens_.entities[entity].metrics.size(); ++metric) {
        if (lens_.entities[entity].metrics[metric].selected) add_if_computed({entity, {}, metric});
      }
    }
    if (!effect_.measures.empty()) return;
    for (const guard::Aggregate& aggregate : inspection_.aggregates) {
      Quantity quantity{part_of(aggregate.columns), function_of(aggregate.function)};
      quantity.words = "the " + aggregate.function + " of " + quantity.words;
      if (quantity.function == Function::count) {
        for (const lens::EntityId entity : entities_) quantity.on.push_back({entity});
      }
      effect_.measures.push_back(std::move(quantity));
    }
  }

  void add_groups() {
    for (const guard::Output& output : inspection_.outputs) {
      if (output.aggregate || output.columns.empty()) continue;
      Group group{part_of(output.columns)};
      group.timed = std::ranges::any_of(group.on, [&](const lens::Reference& at) {
        return is_time(lens_.entities[at.entity].members[*at.member].type);
      });
      effect_.groups.push_back(std::move(group));
    }
    for (const guard::TableColumn& column : inspection_.grouped) {
      effect_.groups.emplace_back(Group{part_of({column})}).shown = false;
    }
  }

  std::vector<TermUse> add_terms(const std::vector<read::Mention>& mentions) {
    std::vector<TermUse> uses;
    for (const std::size_t term : terms_in_force(lens_, mentions, effect_.measures)) {
      std::optional<TermUse> use = definitions_.find_term(term, inspection_.comparisons);
      if (!use) continue;
      Condition condition{
          .test = Test::term, .negated = use->negated, .loose = use->loose, .term = term};
      condition.words = text::name_words(lens_.terms[term].name);
      add(condition);
      uses.push_back(std::move(*use));
    }
    return uses;
  }

  void add_comparisons(const std::vector<TermUse>& terms) {
    const std::set<std::size_t> idle = idle_offsets();
    for (const guard::Comparison& comparison : inspection_.comparisons) {
      const auto explains = [&](const TermUse& use) {
        return std::ranges::count(use.parts, &comparison) > 0;
      };
      if (!comparison.filters) continue;
      Condition condition{part_of(comparison.columns)};
      condition.negated = comparison.negated;
      condition.loose = comparison.under_or || (!comparison.literals.empty() &&
                                                idle.contains(comparison.literals[0].offset));
      condition.defined = definitions_.hold(comparison) || std::ranges::any_of(terms, explains);
      if (!add_period(comparison, condition)) add_test(comparison, condition);
    }
  }

  // False unless every literal is a day's edge.
  bool add_period(const guard::Comparison& comparison, Condition condition) {
    std::vector<std::pair<Test, calendar::Date>> ends;
    for (const guard::Literal& literal : comparison.literals) {
      const std::optional<calendar::Period> span = span_of(comparison, literal);
      const Op op = comparison.op;
      if (!span || (span->from == span->until && op != Op::at_least && op != Op::less))
        return false;
      if (op == Op::equal || op == Op::at_least) ends.emplace_back(Test::from, *span->from);
      if (op == Op::equal || op == Op::at_most) ends.emplace_back(Test::until, *span->until);
      if (op == Op::greater) ends.emplace_back(Test::from, *span->until);
      if (op == Op::less) ends.emplace_back(Test::until, *span->from);
    }
    for (const auto& [test, date] : ends) {
      condition.test = test;
      condition.values = {calendar::iso_date(date)};
      add(condition);
    }
    return !ends.empty();
  }

  void add_test(const guard::Comparison& comparison, Condition condition) {
    const Op op = comparison.op;
    condition.test = op == Op::equal                       ? Test::equal
                     : op == Op::like                      ? Test::text
                     : op == Op::is_null                   ? Test::missing
                     : op == Op::less || op == Op::at_most ? Test::below
                                                           : Test::above;
    condition.inclusive = op == Op::at_least || op == Op::at_most;
    for (const guard::Literal& literal : comparison.literals)
      condition.values.push_back(literal.text);
    add(condition);
  }

  void add(Condition condition) {
    condition.words = words_for(condition.words, condition);
    effect_.conditions.push_back(std::move(condition));
  }

  // The constants in an outer join's ON, where the rows that are measured pass whatever it says.
  [[nodiscard]] std::set<std::size_t> idle_offsets() const {
    std::set<std::size_t> offsets;
    for (const guard::Block& block : inspection_.select->blocks) {
      for (const guard::Condition& condition : block.conditions) {
        const auto measures_spared = [&](const guard::Node& node) {
          const auto is_spared = [&](const guard::Node* at) {
            return condition.spared.contains(at->index);
          };
          return node.kind == guard::Node::Kind::aggregate &&
                 std::ranges::all_of(columns_in(node), is_spared);
        };
        const auto is_idle = [&](const guard::Node& output) {
          return any_part(output, measures_spared);
        };
        if (condition.spared.empty() || std::ranges::none_of(block.outputs, is_idle)) continue;
        walk(condition.test, [&](const guard::Node& node) {
          if (node.kind == guard::Node::Kind::constant && node.offset) offsets.insert(*node.offset);
          return true;
        });
      }
    }
    return offsets;
  }

  // "1 = 0", "price > cost", "random() < 0.5"
  void add_odd_tests(const guard::Node& test) {
    if (test.kind == guard::Node::Kind::all || test.kind == guard::Node::Kind::any ||
        test.kind == guard::Node::Kind::negation) {
      for (const guard::Node& part : test.args) add_odd_tests(part);
      return;
    }
    const bool is_true = test.kind == guard::Node::Kind::constant && test.name == "true";
    if (is_true || is_plain_test(test)) return;
    std::vector<guard::TableColumn> columns;
    for (const guard::Node* column : columns_in(test)) {
      const guard::Scan& scan = inspection_.select->scans.at(column->index);
      columns.push_back({scan.schema, scan.table, scan.alias, column->name});
    }
    Condition condition{part_of(columns)};
    condition.defined = definitions_.hold(*inspection_.select, test);
    add(condition);
  }

  // A figure that is typed in, or moved by a number, does not come from the data.
  void add_constants(const guard::Node& output) {
    const auto add_number = [&](const guard::Node& node) {
      const bool is_number = node.kind == guard::Node::Kind::constant && is_numeric(node.type);
      if (is_number && !definitions_.hold(node.name)) effect_.constants.push_back(node.name);
    };
    add_number(output);
    walk(output, [&](const guard::Node& node) {
      const auto is_timed = [](const guard::Node* column) { return is_time(column->type); };
      const bool arithmetic =
          node.kind == guard::Node::Kind::call && is_one_of(node.name, "+ - * / ^");
      if (arithmetic && std::ranges::none_of(columns_in(node), is_timed)) {
        std::ranges::for_each(node.args, add_number);
      }
      return node.kind != guard::Node::Kind::compare;
    });
  }

  const std::shared_ptr<const lens::Lens>& shared_lens_;
  const lens::Lens& lens_;
  const guard::Inspection& inspection_;
  Database& database_;
  Definitions definitions_{lens_, database_};
  std::set<lens::EntityId> entities_;
  Effect effect_;
};

}  // namespace

Effect effect_of(const std::shared_ptr<const lens::Lens>& lens, const guard::Inspection& inspection,
                 const std::vector<read::Mention>& mentions, Database& database) {
  return EffectReader(lens, inspection, database).run(mentions);
}

}  // namespace dst::model::fidelity
