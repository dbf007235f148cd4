// The state of translate(): inspect_blocks.cpp does query levels, inspect_nodes.cpp expressions.
#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "guard/select.h"
#include "pg/inspect/inspect.h"

namespace dst::pg {

class Translator {
 public:
  explicit Translator(const std::string& sql) : sql_(sql) {}

  guard::Select run(const ::Query* query);

 private:
  // A query level that is being translated.
  struct Level {
    const ::Query* query = nullptr;
    const Level* outer = nullptr;
    guard::BlockId block = 0;
    std::vector<std::size_t> origins;           // For each range table entry, its scan or block.
    const guard::Node* case_subject = nullptr;  // Inside CASE x WHEN ...
    guard::BlockId sublink = 0;                 // Inside x IN (SELECT ...)

    [[nodiscard]] const Level& up(Index levels) const;
  };

  guard::BlockId new_block(std::optional<guard::BlockId> parent);
  guard::BlockId add_query(const ::Query* query, const Level* outer,
                           std::optional<guard::BlockId> parent);
  std::size_t add_source(const RangeTblEntry* entry, const Level& level);
  guard::ScanId add_scan(const RangeTblEntry* entry, const Level& level);
  guard::BlockId add_cte(const RangeTblEntry* entry, const Level& level);
  guard::BlockId add_generator(const RangeTblEntry* entry, const Level& level);
  std::set<guard::ScanId> add_conditions(const ::Node* from, const Level& level);
  void add_condition(const ::Node* test, std::set<guard::ScanId> spared, const Level& level);
  void add_outputs(const Level& level);
  void add_set_outputs(const Level& level);
  std::vector<guard::Node> keys(const List* clauses, const Level& level);

  guard::Node node(const void* expression, const Level& level);
  std::vector<guard::Node> nodes(const List* expressions, const Level& level);
  guard::Node dispatch(const ::Node* expression, const Level& level);
  guard::Node column(const Var* var, const Level& here);
  guard::Node constant(const Const* value);
  guard::Node function(const FuncExpr* call, const Level& level);
  guard::Node array_test(const ScalarArrayOpExpr* test, const Level& level);
  guard::Node choice(const CaseExpr* expression, const Level& level);
  guard::Node aggregate(const Aggref* call, const Level& level);
  guard::Node window(const WindowFunc* call, const Level& level);
  guard::Node sublink(const SubLink* link, const Level& level);
  guard::Node unfamiliar(const ::Node* expression, const Level& level);

  guard::Node copy(const guard::Node& original);
  void spend(std::size_t depth);
  [[nodiscard]] std::optional<std::size_t> offset(int location) const;

  const std::string& sql_;
  guard::Select select_;
  std::size_t size_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace dst::pg
