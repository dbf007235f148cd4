#include "pg/functions/table.h"

#include <algorithm>
#include <functional>

#include "base/error.h"
#include "base/quote.h"
#include "base/strings.h"
#include "pg/edge/encoding.h"
#include "pg/edge/function.h"
#include "pg/edge/settings.h"
#include "pg/edge/spi.h"
#include "pg/edge/transaction.h"
#include "pg/edge/views.h"
#include "pg/inspect/inspect.h"
#include "pg/store/lenses.h"
#include "pg/table/capture.h"
#include "pg/table/reading.h"
#include "table/columns.h"

extern "C" {
#include <access/relation.h>
#include <catalog/pg_class.h>
#include <commands/comment.h>
#include <rewrite/rewriteHandler.h>
}

namespace dst::pg {
namespace {

using Columns = std::vector<table::TableColumn>;

std::string comments_sql(const std::string& view, const Columns& columns, const Columns& before) {
  std::string sql;
  for (const table::TableColumn& column : columns) {
    const auto old = std::ranges::find(before, column.name, &table::TableColumn::name);
    if (column.comment == (old != before.end() ? old->comment : "")) continue;
    sql += "COMMENT ON COLUMN " + view + '.' + quote_identifier(column.name) + " IS " +
           quote_literal(column.comment) + ';';
  }
  return sql;
}

std::string creation_sql(const std::string& name, const LensView& view, const Columns& columns) {
  return "CREATE VIEW " + name + view.options + " AS " + table::view_sql(view.lens, columns) +
         "; COMMENT ON VIEW " + name + " IS " + quote_literal(view.comment) + ';' +
         comments_sql(name, columns, {});
}

std::string comment_on(Oid view, int column) {
  const char* comment = server([&] { return GetComment(view, RelationRelationId, column); });
  return from_server(comment != nullptr ? comment : "");
}

void read_definition(LensView& view) {
  const ::Query* query = server([&] {
    Relation relation = relation_open(view.id, AccessShareLock);
    auto* copy = static_cast<::Query*>(copyObjectImpl(get_view_query(relation)));
    relation_close(relation, AccessShareLock);
    return copy;
  });
  for (const TargetEntry* target : items<TargetEntry>(query->targetList)) {
    const List* column = server([&] { return described_column(as_node(target->expr)); });
    if (column == NIL) return;
    view.columns.push_back(
        {from_server(server([&] { return get_attname(view.id, target->resno, false); })),
         source_of_column(column), comment_on(view.id, target->resno)});
  }
  view.comment = comment_on(view.id, 0);
  const char* lens = server([&] { return named_lens(query->jointree->quals); });
  if (lens != nullptr) view.lens = from_server(lens);
}

// In a subtransaction, whose rollback also ends the owner's rights.
std::optional<Failure> attempt_as(Oid owner, const std::function<void()>& work) {
  return attempt([&] {
    Oid caller = InvalidOid;
    int context = 0;
    GetUserIdAndSecContext(&caller, &context);
    SetUserIdAndSecContext(owner,
                           context | SECURITY_LOCAL_USERID_CHANGE | SECURITY_RESTRICTED_OPERATION);
    const int level = NewGUCNestLevel();
    server([] { pin_setting("search_path", "pg_catalog, pg_temp"); });
    work();
    server([&] { AtEOXact_GUC(false, level); });
    SetUserIdAndSecContext(caller, context);
  });
}

// A view cannot lose a column, so it is made anew with its grants. False if more would be lost.
bool make_again(const LensView& view, const Columns& columns) {
  std::vector<std::string> names;
  for (const table::TableColumn& column : columns) names.push_back(column.name);
  const Rows grants = bookkeep(
      "SELECT format('GRANT %s%s ON %s TO %s%s;', privilege_type, ' (' || quote_ident(attname) || "
      "')', $1::oid::regclass,"
      "   coalesce(nullif(grantee, 0)::regrole::text, 'PUBLIC'), CASE WHEN is_grantable THEN ' "
      "WITH GRANT OPTION' END),"
      "  grantor = $3"
      " FROM (SELECT NULL, relacl FROM pg_class WHERE oid = $1::oid UNION ALL"
      "  SELECT attname, attacl FROM pg_attribute WHERE attrelid = $1::oid AND attname = ANY "
      "($2::name[]))"
      "  AS part (attname, acl), aclexplode(acl) WHERE grantee <> $3"
      " UNION ALL SELECT '', false FROM pg_depend"
      " WHERE (refclassid, refobjid) = ('pg_class'::regclass, $1::oid) AND deptype = 'a'",
      {view.id, names, view.owner});
  if (std::ranges::any_of(grants.rows, [](const auto& row) { return row[1] == "false"; }))
    return false;
  const std::string name = view_name(view.id);
  return !attempt_as(view.owner, [&] {
    execute_statements("DROP VIEW " + name + ';' + creation_sql(name, view, columns));
    const Rows by_default = bookkeep(
        "SELECT DISTINCT format('REVOKE ALL ON %s FROM %s;', oid::regclass, "
        "coalesce(nullif(grantee, 0)::regrole::text, 'PUBLIC'))"
        " FROM pg_class, aclexplode(relacl) WHERE oid = $1 AND grantee <> relowner",
        {view_named(name)});
    execute_statements(join(first_column(by_default), "") + join(first_column(grants), ""));
  });
}

}  // namespace

std::vector<LensView> views_of(const std::vector<std::string>& lenses) {
  const Rows found = bookkeep(
      "SELECT DISTINCT c.oid, c.relowner, ' WITH (' || array_to_string(c.reloptions, ', ') || ')'"
      " FROM pg_depend AS d JOIN pg_rewrite AS r ON (r.tableoid, r.oid) = (d.classid, d.objid)"
      " JOIN pg_class AS c ON c.oid = r.ev_class"
      " WHERE (d.refclassid, d.refobjid) = (c.tableoid, 'dst.lens_table'::regclass)"
      " AND c.relkind = 'v' AND c.relpersistence <> 't' ORDER BY 1");
  std::vector<LensView> views;
  for (const std::vector<Cell>& row : found.rows) {
    LensView view{static_cast<Oid>(std::stoul(*row[0])), static_cast<Oid>(std::stoul(*row[1])),
                  row[2].value_or("")};
    read_definition(view);
    if (std::ranges::count(lenses, view.lens) == 0) continue;
    const auto lens = compile_fault(view.lens) ? nullptr : find_lens_unchecked(view.lens);
    const Columns given = lens ? table::columns_of(*lens, view.columns) : Columns();
    std::ranges::copy_if(
        view.columns, std::back_inserter(view.annotated),
        [&](const table::TableColumn& column) { return std::ranges::count(given, column) == 0; });
    views.push_back(std::move(view));
  }
  return views;
}

void update_view(const LensView& view) {
  bool may_use = false;
  attempt_as(view.owner, [&] { may_use = may_use_lens(view.lens); });
  const std::shared_ptr<const lens::Lens> lens = find_lens_unchecked(view.lens);
  // The names of new columns would show in the catalog.
  if (!may_use || !lens) return;
  Columns wanted = table::columns_of(*lens, view.columns);
  for (const table::TableColumn& own : view.annotated) {
    const auto same = std::ranges::find(wanted, own.source, &table::TableColumn::source);
    if (same != wanted.end()) same->comment = own.comment;
  }
  const Columns kept = table::without_dropping(view.columns, wanted);
  const bool has_lost_columns = !std::ranges::is_permutation(kept, wanted);
  if (has_lost_columns && make_again(view, wanted)) return;

  const std::string name = view_name(view.id);
  std::string sql = comments_sql(name, kept, view.columns);
  if (!std::ranges::equal(kept, view.columns, {}, &table::TableColumn::source,
                          &table::TableColumn::source)) {
    sql.insert(0, "CREATE OR REPLACE VIEW " + name + view.options + " AS " +
                      table::view_sql(lens->name, kept) + ';');
  }
  const std::optional<Failure> failure = attempt_as(view.owner, [&] { execute_statements(sql); });
  if (!failure && !has_lost_columns) return;
  warning(
      "view " + name +
          (failure ? " could not be given its lens's columns: " + failure->message
                   : " keeps columns that its lens has dropped or retyped, which cannot be read"),
      "Drop it and what depends on it, and make it again with dst_create_table.");
}

DST_FUNCTION(dst_create_table, call) {
  if (call.is_null(0) || call.is_null(1)) return call.null();
  const std::shared_ptr<const lens::Lens> lens = find_lens(call.text(1));
  const std::string name = name_for_new_view(call.info()->args[0].value);
  const std::string comment =
      "Lens " + in_quotes(lens->name) + " as a table. Group it, and read its metrics with sum().";
  execute_statements(
      creation_sql(name, {.lens = lens->name, .comment = comment}, table::columns_of(*lens)));
  return ObjectIdGetDatum(view_named(name));
}

}  // namespace dst::pg
