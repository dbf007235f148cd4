// What a query asks of a lens's table, as its plan keeps it. It names nothing by the lens's indexes
// and holds no value of a parameter, so a cached plan outlasts an apply and serves any role.
#pragma once

#include "pg/edge/postgres.h"
#include "pg/inspect/tree.h"

extern "C" {
#include <nodes/makefuncs.h>
#include <nodes/nodeFuncs.h>
#include <nodes/primnodes.h>
}

namespace dst::pg {

// The Vars in a Shape's expressions. Each one's attribute number is an index, from 0.
enum class Leaf {
  column = -101,  // In Shape::columns.
  given = -102,   // Among the values that the caller's own statement works out: parameters, now().
  joined = -103,  // Among the columns of what the table is joined to.
  key = -104,     // In Shape::keys.
  output = -105,  // In Shape::outputs.
};

// With the type of the expression that it stands for.
inline ::Node* make_leaf(Leaf kind, int index, const ::Node* expression) {
  return reinterpret_cast<::Node*>(makeVar(static_cast<int>(kind), static_cast<AttrNumber>(index),
                                           exprType(expression), exprTypmod(expression),
                                           exprCollation(expression), 0));
}

// -1 for any other node.
inline int leaf_index(const ::Node* node, Leaf kind) {
  const auto* var = reinterpret_cast<const Var*>(node);
  return IsA(node, Var) && var->varno == static_cast<int>(kind) ? var->varattno : -1;
}

// A List of Lists, since a plan must be copyable by the server.
struct Shape {
  enum Part {
    lens,        // Its name, as a String.
    columns,     // For each one that the query mentions: is it a metric, its path and its type.
    conditions,  // All must hold.
    keys,
    sets,      // For each grouping set, the indexes of its keys.
    if_rows,   // Not empty if a total is given only where there are rows.
    outputs,   // A key, an Aggref, the keys of a grouping(), or a preview's column.
    formulas,  // What the query works out from the outputs.
    summed,    // Pairs of an output and a key, where the query adds up the one across the other.
    limits,    // Of a preview: its LIMIT, and any OFFSET.
    join_type,
    join_conditions,
    part_count,
  };

  static Shape empty() {
    Shape shape;
    for (int i = 0; i < part_count; ++i) shape.parts = lappend(shape.parts, NIL);
    return shape;
  }

  List*& operator[](Part part) const {
    return reinterpret_cast<List*&>(list_nth_cell(parts, part)->ptr_value);
  }

  void add(Part part, void* item) const { (*this)[part] = lappend((*this)[part], item); }

  List* parts = NIL;
};

// The server's nodes, as what they are. Null for a node of another kind.
#define DST_AS(Kind, node) \
  ((node) != nullptr && IsA(node, Kind) ? static_cast<::Kind*>((void*)(node)) : nullptr)

inline ::Node* node_at(const List* list, int index) {
  return static_cast<::Node*>(list_nth(list, index));
}

// Without any casts that only change its label, or that turn one kind of number into another.
::Node* without_casts(::Node* node);

// Of a constant of type text; else null.
char* text_of(const ::Node* node);

// Adds the node to the list, unless an equal one is there.
int index_in(List*& list, void* item);

// Raises the error for a use of the table that dst cannot compute exactly.
[[noreturn]] void refuse_shape(const char* what, const char* hint);

// The same, for a query that reads the table's rows and not its groups.
[[noreturn]] void refuse_rows();

}  // namespace dst::pg
