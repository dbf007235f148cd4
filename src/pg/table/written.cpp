#include "pg/table/written.h"

#include <algorithm>
#include <string>

#include "base/error.h"
#include "base/lists.h"
#include "base/strings.h"
#include "pg/edge/datum.h"
#include "pg/edge/encoding.h"
#include "pg/execute/guarded.h"
#include "pg/inspect/tree.h"
#include "pg/table/zone.h"
#include "table/basis.h"

extern "C" {
#include <catalog/pg_collation.h>
#include <pgtime.h>
#include <utils/ruleutils.h>
}

namespace dst::pg {
namespace {

// Each column is printed as $1, $2 and so on. The planner has made a mere label of each COLLATE.
::Node* printable(::Node* node, void* state) {
  if (node == nullptr) return nullptr;
  if (const int column = leaf_index(node, Leaf::column); column >= 0) {
    auto* place = reinterpret_cast<::Param*>(newNode(sizeof(::Param), T_Param));
    place->paramkind = PARAM_EXTERN;
    place->paramid = column + 1;
    place->paramtype = exprType(node);
    place->paramtypmod = -1;
    return as_node(place);
  }
  const auto* label = DST_AS(RelabelType, node);
  ::Node* copy = mutate_children(node, printable, state);
  if (label == nullptr || !OidIsValid(label->resultcollid) ||
      label->resultcollid == exprCollation(as_node(label->arg)))
    return copy;
  CollateExpr* collated = makeNode(CollateExpr);
  collated->arg = reinterpret_cast<Expr*>(copy);
  collated->collOid = label->resultcollid;
  return as_node(collated);
}

// Under the settings that it will be read with.
std::string print_expression(const lens::Lens& lens, ::Node* expression) {
  const char* zone = pg_get_timezone_name(session_timezone);
  ::Node* exact = server([&] {
    const bool is_same_zone = pg_strcasecmp(zone, lens.timezone.c_str()) == 0;
    return printable(is_same_zone ? expression : with_zone_named(expression, zone), nullptr);
  });
  std::string sql;
  const std::optional<Failure> failure = guarded(lens, [&] {
    sql = from_server(server([&] { return deparse_expression(exact, NIL, false, true); }));
  });
  if (failure) throw Error(failure->code, failure->message, failure->hint, failure->detail);
  return sql;
}

}  // namespace

query::Written write_expression(const lens::Lens& lens, const std::vector<query::Value>& columns,
                                ::Node* expression) {
  const std::string sql = print_expression(lens, expression);
  query::Written written{.parts = {""},
                         .type = type_of(server([&] { return exprType(expression); }))};
  char open_quote = 0;
  for (std::size_t at = 0; at < sql.size(); ++at) {
    const char next = sql[at];
    if (next != '$' || open_quote != 0) {
      if (next == open_quote) {
        open_quote = 0;
      } else if (open_quote == 0 && (next == '\'' || next == '"')) {
        open_quote = next;
      }
      written.parts.back() += next;
      continue;
    }
    std::size_t digits = 0;
    const query::Value& column = columns.at(std::stoul(sql.substr(at + 1, 5), &digits) - 1);
    at += digits;
    if (const auto* metric = column.as<query::Metric>()) {
      const std::string& name = lens.metric(*metric).name;
      table::refuse("metric " + in_quotes(name) + " has a value for a group, and none for a row",
                    "Read it as sum(" + name +
                        "), in the select list, HAVING or ORDER BY, and work on that.");
    }
    const query::Field& field = *column.as<query::Field>();
    written.slots.push_back(place_in(written.fields, field));
    written.parts.emplace_back();
  }
  return written;
}

}  // namespace dst::pg
