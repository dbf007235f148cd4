// The tables of one SELECT: a tree of joins that grows as expressions need it.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "sql/context.h"
#include "sql/operand.h"

namespace dst::sql {

class Scope;

// One use of an entity's table, under an alias of its own.
struct Node {
  Scope* scope = nullptr;
  EntityId entity = 0;
  std::string alias;       // Unquoted.
  Node* parent = nullptr;  // In an outer scope for a subquery's first table; none for the root.
  Step step;               // From the parent.
  bool optional = false;   // Joined by LEFT JOIN, so the row may be missing.
  bool repeats = false;    // Its step is to one row, but may meet several.
  bool chosen = false;     // Stands for "some row" on the way to the entity of a Some.
  bool numbered = false;   // Has no sure key, so its rows are told apart by number.
  std::string query;       // A WITH query that stands in for the table, population and all.
  std::set<std::string> columns;  // Those read so far.
};

// What Fields are relative to.
struct Origin {
  EntityId entity = 0;
  std::optional<Field> time;        // Where it is not the entity's own.
  Node* node = nullptr;             // Where paths start in the SELECT;
  std::size_t skipped = 0;          // it lies this many steps along each of them.
  std::optional<Operand> stand_in;  // For every Field, where the rows are a series of times.
  bool is_moved = false;            // Its rows count at other times than their own.
};

class Scope {
 public:
  Scope(Context& context, EntityId root);
  Scope(Context& context, const Origin& measured);

  // A subquery of `outer` over the rows that lie one step from `from`.
  Scope(Scope& outer, Node& from, const Step& step);

  ~Scope();
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;

  [[nodiscard]] Context& context() const { return context_; }
  Node& root() { return nodes_.front(); }
  std::deque<Node>& nodes() { return nodes_; }

  // The node that already stands for that step, here or in an outer scope.
  Node* find(Node& from, const Step& step);

  // A new node of this scope.
  Node& join(Node& from, const Step& step);

  // The node one step on, joined if need be. A step to one row stays in the scope of `from`.
  Node& follow(Node& from, const Step& step);
  Node& follow(Node& from, const Path& path);

  // Joins a source that is no entity's, after the entities, unless it is joined so already. `on`
  // gives the condition for an alias. Gives the quoted alias.
  std::string attach(const char* kind, const std::string& source, const std::string& name,
                     const std::function<std::string(const std::string&)>& on);

  // Says that the WHERE clause keeps no row that lacks this node, so its joins can be inner.
  void require(Node& node);

  // Makes every join to one row a full one, so that the root too may be missing. Call it first.
  void keep_unmatched_rows();

  // That the row at the end of the path is in its entity's own population, or is not there.
  std::string cascade_condition(Node& node, const Path& path);

  // Leaves that out for these paths from the root.
  void put_off_cascades(std::vector<Path> paths) { put_off_ = std::move(paths); }

  // Whether a row of the root can appear more than once.
  [[nodiscard]] bool multiplies() const;

  // Not bracketed. Other entities that it reads are joined, and must be one row away from `at`.
  std::string render(Node& at, const lens::Expression& expression);

  // What tells the node's rows apart within this SELECT.
  std::vector<std::string> identity(Node& node);

  // Conditions: there is no row for this node; there is one and it is stale.
  std::string is_absent(Node& node);
  std::string is_stale(Node& node);

  // Call it last. Gives FROM, and WHERE with each table's population before `conditions`.
  Select select(const std::vector<std::string>& conditions = {});

 private:
  struct Attachment {
    std::string signature;
    std::string alias;
    std::string clause;
  };

  Node& add(EntityId entity, Node* parent, const Step& step);
  std::set<std::string>& aliases();
  std::string join_condition(Node& node);
  std::string link_condition(Node& node);
  std::string validity_condition(Node& node);
  std::vector<std::string> restrictions(Node& node);
  std::vector<std::string> population_conditions(Node& node);
  [[nodiscard]] bool is_joined_as_population(const Node& node) const;
  std::string row_flag(Node& node);
  Select joined(const std::vector<std::string>& conditions);
  std::string source(const Node& node);

  Context& context_;
  Scope* outer_ = nullptr;
  std::optional<Field> time_;  // The root's, where it is not its entity's own.
  bool is_moved_ = false;
  bool keeps_unmatched_ = false;
  std::vector<Path> put_off_;
  std::deque<Node> nodes_;
  std::vector<Attachment> attachments_;
  std::set<std::string> aliases_;  // The outermost scope keeps those of all that are open.
};

}  // namespace dst::sql
