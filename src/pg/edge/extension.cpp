#include "pg/edge/extension.h"

#include "base/error.h"
#include "pg/edge/boundary.h"

extern "C" {
#include <access/genam.h>
#include <access/table.h>
#include <catalog/pg_extension.h>
#include <catalog/pg_namespace.h>
#include <utils/fmgroids.h>
#include <utils/rel.h>
}

namespace dst::pg {
namespace {

const char* version_in_database() {
  ScanKeyData name;
  ScanKeyInit(&name, Anum_pg_extension_extname, BTEqualStrategyNumber, F_NAMEEQ,
              CStringGetDatum("dst"));
  Relation table = table_open(ExtensionRelationId, AccessShareLock);
  SysScanDesc scan = systable_beginscan(table, ExtensionNameIndexId, true, nullptr, 1, &name);
  HeapTuple row = systable_getnext(scan);
  if (!HeapTupleIsValid(row)) elog(ERROR, "extension \"dst\" does not exist");
  bool is_null = false;
  const char* version = text_to_cstring(DatumGetTextPP(
      heap_getattr(row, Anum_pg_extension_extversion, RelationGetDescr(table), &is_null)));
  systable_endscan(scan);
  table_close(table, AccessShareLock);
  return version;
}

}  // namespace

// The install script creates the schema, so the two have one owner.
Oid extension_owner() {
  HeapTuple tuple = SearchSysCache1(NAMESPACENAME, CStringGetDatum("dst"));
  if (!HeapTupleIsValid(tuple)) {
    ereport(ERROR, (errcode(ERRCODE_UNDEFINED_SCHEMA), errmsg("schema \"dst\" does not exist")));
  }
  const Oid owner = reinterpret_cast<Form_pg_namespace>(GETSTRUCT(tuple))->nspowner;
  ReleaseSysCache(tuple);
  return owner;
}

void require_same_version() {
  const std::string version = server(version_in_database);
  if (version == DST_VERSION) return;
  throw Error(sqlstate::wrong_state,
              "this database has dst " + version + ", but the library is " DST_VERSION,
              "Run ALTER EXTENSION dst UPDATE, and connect again.");
}

}  // namespace dst::pg
