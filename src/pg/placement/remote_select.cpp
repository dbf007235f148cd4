#include "pg/placement/remote_select.h"

#include <algorithm>

#include "base/lists.h"
#include "guard/scope/functions.h"
#include "pg/edge/boundary.h"
#include "pg/edge/encoding.h"
#include "pg/edge/settings.h"
#include "pg/inspect/inspect.h"
#include "pg/placement/foreign.h"
#include "pg/placement/queries.h"

extern "C" {
#include <access/transam.h>
#include <catalog/pg_class.h>
#include <catalog/pg_inherits.h>
#include <foreign/foreign.h>
#include <nodes/makefuncs.h>
#include <utils/ruleutils.h>
}

namespace dst::pg {
namespace {

// What a walk has found so far.
struct Reach {
  Oid server = InvalidOid;
  Oid role = InvalidOid;
  bool has_unnamed_operator = false;  // SQL cannot say which schema's it is.
};

bool is_table(const RangeTblEntry* entry) {
  return entry->rtekind == RTE_RELATION && entry->relkind != RELKIND_VIEW;
}

// A barrier is lost in the text, and the remote planner could then test rows that the view hides.
bool is_local(::Query* query, RangeTblEntry* entry, Reach* reach) {
  if (entry->security_barrier) return true;
  if (!is_table(entry)) return false;
  if (entry->relkind != RELKIND_FOREIGN_TABLE || has_subclass(entry->relid)) return true;
  const Oid server = GetForeignTable(entry->relid)->serverid;
  const Oid owner = rights_on(query, entry)->checkAsUser;
  const Oid role = owner != InvalidOid ? owner : GetUserId();
  if (reach->server != InvalidOid) return server != reach->server || role != reach->role;
  reach->server = server;
  reach->role = role;
  return !is_postgres_fdw(server);
}

bool must_stay(::Node* node, Reach* reach) {
  if (node == nullptr) return false;
  if (IsA(node, Var) && castNode(Var, node)->varattno <= 0) return true;
  if (IsA(node, Query)) {
    ::Query* query = castNode(Query, node);
    if (query->rowMarks != NIL) return true;
    for (int i = 0; i < list_length(query->rtable); ++i) {
      if (is_local(query, list_nth_node(RangeTblEntry, query->rtable, i), reach)) return true;
    }
  }
  reach->has_unnamed_operator |= IsA(node, DistinctExpr) || IsA(node, NullIfExpr) ||
                                 IsA(node, RowCompareExpr) ||
                                 (IsA(node, CaseExpr) && castNode(CaseExpr, node)->arg) ||
                                 (IsA(node, JoinExpr) && castNode(JoinExpr, node)->usingClause);
  return walk_children(node, must_stay, reach);
}

bool computes_alike(::Query* query, const Reach& reach) {
  guard::Inspection uses;
  collect_uses(query, uses);
  return std::ranges::all_of(uses.functions, [&](const guard::FunctionUse& function) {
    const bool is_of_extension = function.oid >= FirstGenbkiObjectId;
    return guard::is_allowed(function) && function.name != "current_user" &&
           !(is_of_extension && reach.has_unnamed_operator);
  });
}

// Zero if one of them cannot be read back from its text, as a record cannot.
std::size_t output_columns(const ::Query* query) {
  std::size_t columns = 0;
  for (const TargetEntry* target : items<TargetEntry>(query->targetList)) {
    if (target->resjunk) continue;
    const auto* value = reinterpret_cast<const ::Node*>(target->expr);
    if (server([&] { return get_typtype(exprType(value)); }) == TYPTYPE_PSEUDO) return 0;
    ++columns;
  }
  return columns;
}

sql::StandIn::Column stand_in_column(const RangeTblEntry* entry, AttrNumber number,
                                     const RemoteName& there) {
  const std::string own =
      from_server(server([&] { return get_attname(entry->relid, number, false); }));
  const auto type = [&] {
    // The remote need not know a domain, and would check it for every row.
    return format_type_with_typemod(getBaseType(get_atttype(entry->relid, number)), -1);
  };
  return {from_server(strVal(list_nth(entry->eref->colnames, number - 1))), there.columns.at(own),
          from_server(server(type))};
}

// Makes the entry read one of the WITH queries. Like uses share one, so that a subquery in GROUP BY
// is still the same as its copies.
void replace_table(::Query* query, RangeTblEntry* entry, std::vector<sql::StandIn>& tables) {
  const RemoteName there = remote_name(entry->relid).value();
  sql::StandIn stand_in{there.schema, there.table};
  const Bitmapset* read = server([&] { return rights_on(query, entry)->selectedCols; });
  const auto last = static_cast<AttrNumber>(list_length(entry->eref->colnames));
  for (AttrNumber number = 1; number <= last; ++number) {
    if (is_among(read, number)) stand_in.columns.push_back(stand_in_column(entry, number, there));
  }
  add_once(tables, stand_in);
  const std::string name = sql::stand_in_name(std::ranges::find(tables, stand_in) - tables.begin());
  entry->rtekind = RTE_CTE;
  entry->ctename = server([&] { return pstrdup(name.c_str()); });
}

// A view's query may call its columns otherwise than the view does. The server prints a list of
// column names only where it takes them to differ from the subquery's own.
void name_columns(RangeTblEntry* subquery) {
  subquery->alias = makeAlias(subquery->eref->aliasname, subquery->eref->colnames);
  subquery->eref->colnames = NIL;
  for (int i = 0; i < list_length(subquery->alias->colnames); ++i) {
    subquery->eref->colnames = lappend(subquery->eref->colnames, makeString(pstrdup(" ")));
  }
}

}  // namespace

std::optional<sql::RemoteSelect> remote_select(::Query* query) {
  Reach reach;
  if (server([&] { return must_stay(reinterpret_cast<::Node*>(query), &reach); }) ||
      reach.server == InvalidOid || !computes_alike(query, reach)) {
    return std::nullopt;
  }
  sql::RemoteSelect select{.columns = output_columns(query)};
  if (select.columns == 0) return std::nullopt;

  // postgres_fdw's search path, under which every other name is printed with its schema.
  const int level = server([] { return NewGUCNestLevel(); });
  server([] { pin_setting("search_path", "pg_catalog"); });
  auto* copy = server([&] { return static_cast<::Query*>(copyObjectImpl(query)); });
  for (::Query* part : items<::Query>(server([&] { return queries_in(copy); }))) {
    for (RangeTblEntry* entry : items<RangeTblEntry>(part->rtable)) {
      if (entry->rtekind == RTE_SUBQUERY) server([&] { name_columns(entry); });
      if (is_table(entry)) replace_table(part, entry, select.tables);
    }
  }
  select.sql = from_server(server([&] { return pg_get_querydef(copy, false); }));
  server([&] { AtEOXact_GUC(true, level); });
  return select;
}

}  // namespace dst::pg
