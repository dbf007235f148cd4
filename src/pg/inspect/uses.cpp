// The walks here run inside server(), so they gather into the server's Lists.
#include <algorithm>

#include "pg/edge/boundary.h"
#include "pg/edge/encoding.h"
#include "pg/inspect/inspect.h"
#include "pg/inspect/tree.h"

extern "C" {
#include <access/relation.h>
#include <access/sysattr.h>
#include <access/transam.h>
#include <catalog/dependency.h>
#include <catalog/pg_language.h>
#include <catalog/pg_proc.h>
#include <nodes/execnodes.h>
#include <rewrite/rewriteHandler.h>
#include <utils/regproc.h>
#include <utils/rel.h>
#include <utils/typcache.h>
#include <utility>
}

namespace dst::pg {
namespace {

struct Read {
  Oid relation;
  const Bitmapset* columns;
};

struct Uses {
  List* reads = NIL;
  List* standard_functions = NIL;
  List* called_functions = NIL;
  List* constructs = NIL;  // Descriptions of what may run code that no function names.
  bool asks_who = false;   // CURRENT_USER, CURRENT_SCHEMA or the like.
  ::Node* at = nullptr;
};

bool writes_or_locks(::Node* node, void* state) {
  if (node == nullptr) return false;
  if (IsA(node, Query)) {
    const ::Query* query = castNode(Query, node);
    if (query->commandType != CMD_SELECT || query->rowMarks != NIL) return true;
  }
  return walk_children(node, writes_or_locks, state);
}

bool ships_with_server(Oid object) { return object < FirstGenbkiObjectId; }

// Only a superuser can install these, and they depend on nothing but their arguments.
bool is_pure_part_of_extension(Oid function) {
  HeapTuple tuple = SearchSysCache1(PROCOID, ObjectIdGetDatum(function));
  if (!HeapTupleIsValid(tuple)) elog(ERROR, "cache lookup failed for function %u", function);
  const auto* form = reinterpret_cast<Form_pg_proc>(GETSTRUCT(tuple));
  const bool is_pure = (form->prolang == ClanguageId || form->prolang == INTERNALlanguageId) &&
                       form->provolatile == PROVOLATILE_IMMUTABLE;
  ReleaseSysCache(tuple);
  return is_pure && OidIsValid(getExtensionOfObject(ProcedureRelationId, function));
}

// Anyone may define an operator over any function, so a built-in function alone proves nothing.
bool is_standard(Oid function, const ::Node* at) {
  Oid provider = function;
  if (IsA(at, FuncExpr)) {
    const CoercionForm form = reinterpret_cast<const FuncExpr*>(at)->funcformat;
    if (form != COERCE_EXPLICIT_CAST && form != COERCE_IMPLICIT_CAST) return false;
  } else if (IsA(at, OpExpr) || IsA(at, DistinctExpr) || IsA(at, NullIfExpr)) {
    provider = reinterpret_cast<const OpExpr*>(at)->opno;
  } else if (IsA(at, ScalarArrayOpExpr)) {
    provider = reinterpret_cast<const ScalarArrayOpExpr*>(at)->opno;
  }
  return ships_with_server(provider) || is_pure_part_of_extension(function);
}

bool note_function(Oid function, void* state) {
  auto* uses = static_cast<Uses*>(state);
  List*& list = is_standard(function, uses->at) ? uses->standard_functions : uses->called_functions;
  list = list_append_unique_oid(list, function);
  return false;
}

// Reading a domain, or anything that may hold one, from text runs the domain's checks.
void note_input(Oid type, Uses* uses) {
  if (ships_with_server(type) || type_is_enum(type)) return;
  if (get_typtype(type) == TYPTYPE_BASE && !type_is_array(type)) return;
  uses->constructs = lappend(uses->constructs, psprintf("a cast to %s", format_type_be(type)));
}

void note_read(Oid relation, const Bitmapset* columns, Uses* uses) {
  auto* read = static_cast<Read*>(palloc(sizeof(Read)));
  *read = {relation, columns};
  uses->reads = lappend(uses->reads, read);
}

void note_reads(const ::Query* query, Uses* uses) {
#if PG_VERSION_NUM >= 160000
  for (int i = 0; i < list_length(query->rteperminfos); ++i) {
    const auto* entry = list_nth_node(RTEPermissionInfo, query->rteperminfos, i);
    note_read(entry->relid, entry->selectedCols, uses);
  }
#else
  for (int i = 0; i < list_length(query->rtable); ++i) {
    const auto* entry = list_nth_node(RangeTblEntry, query->rtable, i);
    if (entry->rtekind == RTE_RELATION) note_read(entry->relid, entry->selectedCols, uses);
  }
#endif
}

bool gather(::Node* node, Uses* uses);

void gather_domain_checks(Oid domain, Uses* uses) {
  auto* checks = static_cast<DomainConstraintRef*>(palloc(sizeof(DomainConstraintRef)));
  InitDomainConstraintRef(domain, checks, CurrentMemoryContext, false);
  for (int i = 0; i < list_length(checks->constraints); ++i) {
    const auto* check = list_nth_node(DomainConstraintState, checks->constraints, i);
    gather(reinterpret_cast<::Node*>(check->check_expr), uses);
  }
}

bool gather(::Node* node, Uses* uses) {
  if (node == nullptr) return false;
  switch (nodeTag(node)) {
    case T_Query:
      note_reads(castNode(Query, node), uses);
      break;
    case T_CoerceToDomain:
      gather_domain_checks(exprType(node), uses);
      break;
#if PG_VERSION_NUM >= 170000
    case T_JsonExpr:
#endif
    case T_CoerceViaIO:
      note_input(exprType(node), uses);
      break;
    case T_SQLValueFunction:
      uses->asks_who |= exprType(node) == NAMEOID;
      break;
    case T_TableFunc:
      uses->constructs = lappend(uses->constructs, pstrdup("XMLTABLE or JSON_TABLE"));
      break;
    case T_TableSampleClause:
      uses->constructs = lappend(uses->constructs, pstrdup("TABLESAMPLE"));
      break;
    default:
      break;
  }
  uses->at = node;
  check_functions_in_node(node, note_function, uses);
  return walk_children(node, gather, uses);
}

// A reference to the whole row reads every column.
List* column_names(const Read& read) {
  const bool whole_row = is_among(read.columns, InvalidAttrNumber);
  List* names = NIL;
  for (AttrNumber number = FirstLowInvalidHeapAttributeNumber + 1; number < 0; ++number) {
    if (is_among(read.columns, number))
      names = lappend(names, get_attname(read.relation, number, false));
  }
  Relation relation = relation_open(read.relation, AccessShareLock);
  for (int i = 0; i < RelationGetNumberOfAttributes(relation); ++i) {
    const FormData_pg_attribute* column = TupleDescAttr(RelationGetDescr(relation), i);
    if (!column->attisdropped && (whole_row || is_among(read.columns, column->attnum))) {
      names = lappend(names, pstrdup(NameStr(column->attname)));
    }
  }
  relation_close(relation, NoLock);
  return names;
}

void add_relations_behind(Oid view, List** found);

bool add_relations(::Node* node, List** found) {
  if (node == nullptr) return false;
  if (IsA(node, Query)) {
    const List* range_table = castNode(Query, node)->rtable;
    for (int i = 0; i < list_length(range_table); ++i) {
      const auto* entry = list_nth_node(RangeTblEntry, range_table, i);
      if (entry->rtekind != RTE_RELATION || list_member_oid(*found, entry->relid)) continue;
      *found = lappend_oid(*found, entry->relid);
      add_relations_behind(entry->relid, found);
    }
  }
  return walk_children(node, add_relations, found);
}

void add_relations_behind(Oid view, List** found) {
  if (get_rel_relkind(view) != RELKIND_VIEW) return;
  Relation relation = relation_open(view, AccessShareLock);
  add_relations(reinterpret_cast<::Node*>(get_view_query(relation)), found);
  relation_close(relation, NoLock);
}

std::pair<std::string, std::string> schema_and_name(Oid relation) {
  return {from_server(server([&] { return get_namespace_name(get_rel_namespace(relation)); })),
          from_server(server([&] { return get_rel_name(relation); }))};
}

guard::TableRead describe_read(Oid relation) {
  auto [schema, name] = schema_and_name(relation);
  guard::TableRead table{std::move(schema), std::move(name)};
  List* found = NIL;
  server([&] { add_relations_behind(relation, &found); });
  for (int i = 0; i < list_length(found); ++i) {
    const Oid behind = list_nth_oid(found, i);
    if (behind != relation) table.behind.push_back(schema_and_name(behind));
  }
  return table;
}

void add_table(const Read& read, std::vector<guard::TableRead>& tables) {
  const guard::TableRead described = describe_read(read.relation);
  auto table = std::find_if(tables.begin(), tables.end(), [&](const guard::TableRead& other) {
    return other.schema == described.schema && other.table == described.table;
  });
  if (table == tables.end()) table = tables.insert(table, described);
  for (const char* raw : items<char>(server([&] { return column_names(read); }))) {
    std::string column = from_server(raw);
    if (std::count(table->columns.begin(), table->columns.end(), column) == 0) {
      table->columns.push_back(std::move(column));
    }
  }
}

guard::FunctionUse describe_function(Oid function, guard::FunctionUse::Kind kind) {
  return {kind, from_server(server([&] { return get_func_name(function); })),
          from_server(server([&] { return format_procedure_qualified(function); })), function};
}

}  // namespace

List* parts_of(const ::Node* expression) {
  return server([&] { return direct_parts(const_cast<::Node*>(expression)); });
}

void require_plain_select(::Query* query) {
  server([&] {
    if (writes_or_locks(reinterpret_cast<::Node*>(query), nullptr)) {
      ereport(ERROR, (errcode(ERRCODE_READ_ONLY_SQL_TRANSACTION),
                      errmsg("the query must not write or lock rows")));
    }
  });
}

void collect_uses(::Query* query, guard::Inspection& inspection) {
  Uses uses;
  server([&] { gather(reinterpret_cast<::Node*>(query), &uses); });
  for (const Read* read : items<Read>(uses.reads)) add_table(*read, inspection.tables);
  for (int i = 0; i < list_length(uses.standard_functions); ++i) {
    const Oid function = list_nth_oid(uses.standard_functions, i);
    inspection.functions.push_back(describe_function(function, guard::FunctionUse::Kind::standard));
  }
  for (int i = 0; i < list_length(uses.called_functions); ++i) {
    const Oid function = list_nth_oid(uses.called_functions, i);
    const guard::FunctionUse::Kind kind = ships_with_server(function)
                                              ? guard::FunctionUse::Kind::built_in
                                              : guard::FunctionUse::Kind::other;
    inspection.functions.push_back(describe_function(function, kind));
  }
  if (uses.asks_who)
    inspection.functions.push_back(
        {guard::FunctionUse::Kind::built_in, "current_user", "current_user"});
  for (const char* construct : items<char>(uses.constructs)) {
    inspection.functions.push_back(
        {guard::FunctionUse::Kind::other, from_server(construct), from_server(construct)});
  }
}

}  // namespace dst::pg
