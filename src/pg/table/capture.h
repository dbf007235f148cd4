// The planner's expressions, taken into a Shape. Like all that runs in the planner, this is written
// as the server's own code is: it raises errors, and holds nothing with a destructor.
#pragma once

#include "pg/table/shape.h"

extern "C" {
#include <nodes/pathnodes.h>
}

namespace dst::pg {

// A call of dst.table_field or dst.table_metric, as Shape::columns has it. NIL for any other node.
List* described_column(const ::Node* node);

// The name in a view's `lens = 'name'`. Null for any other node.
char* named_lens(const ::Node* condition);

class Capture {
 public:
  // Takes the table's lens and its own conditions. `joined` gives the rest of the FROM clause.
  Capture(const RelOptInfo* table, const ::Path* joined);

  // An expression of one row, or an aggregate of such, with Leaves for all that it reads.
  ::Node* of_row(::Node* expression);

  // The outputs and the formulas of a query that has these groups, and works out `results`.
  void take_groups(PlannerInfo* root, List* group_clauses, List* results);

  // The outputs of a preview.
  void take_columns(List* results);

  Shape shape = Shape::empty();
  List* givens = NIL;
  List* scanned = NIL;  // The planner's own expression for each output.

 private:
  static ::Node* rewrite(::Node* node, Capture* capture);
  static ::Node* gather(::Node* node, Capture* capture);
  static bool gather_columns(::Node* node, Capture* capture);
  [[nodiscard]] ::Node* joined_leaf(const ::Node* node) const;
  [[nodiscard]] List* key_indexes(const List* references) const;
  void add_key(TargetEntry* key);
  ::Node* output(::Node* expression, ::Node* meaning);

  const RelOptInfo* table_;
  const ::Path* joined_;
  List* keys_ = NIL;  // The planner's TargetEntry for each key.
};

}  // namespace dst::pg
