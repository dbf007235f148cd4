#include "pg/edge/stored_rows.h"

#include <array>

#include "base/array_text.h"
#include "base/error.h"
#include "pg/edge/boundary.h"
#include "pg/edge/datum.h"
#include "pg/edge/postgres.h"

extern "C" {
#include <access/genam.h>
#include <access/table.h>
#include <catalog/pg_am.h>
#include <catalog/pg_index.h>
#include <catalog/pg_opfamily.h>
#include <executor/spi.h>
#include <utils/fmgroids.h>
#include <utils/rel.h>
}

namespace dst::pg {
namespace {

constexpr std::size_t most_keys = 2;

// A table that is open for one read, with memory of its own.
class OpenTable {
 public:
  explicit OpenTable(const char* name) {
    server([&] {
      const Oid table = get_relname_relid(name, get_namespace_oid("dst", false));
      if (table == InvalidOid) elog(ERROR, "table \"dst.%s\" does not exist", name);
      relation_ = table_open(table, AccessShareLock);
      CommandCounterIncrement();
      snapshot_ = RegisterSnapshot(GetLatestSnapshot());
      memory_ = AllocSetContextCreate(outer_, "dst stored rows", ALLOCSET_DEFAULT_SIZES);
      MemoryContextSwitchTo(memory_);
    });
  }

  OpenTable(const OpenTable&) = delete;
  OpenTable& operator=(const OpenTable&) = delete;

  // After a server error, the rollback cleans up.
  ~OpenTable() { MemoryContextSwitchTo(outer_); }

  void close() {
    server([&] {
      MemoryContextSwitchTo(outer_);
      MemoryContextDelete(memory_);
      UnregisterSnapshot(snapshot_);
      table_close(relation_, NoLock);
    });
  }

  [[nodiscard]] Form_pg_attribute column(const char* name) const {
    return server([&] {
      const int number = SPI_fnumber(RelationGetDescr(relation_), name);
      if (number <= 0) elog(ERROR, "column \"%s\" does not exist", name);
      return TupleDescAttr(RelationGetDescr(relation_), number - 1);
    });
  }

  // With none, the table is scanned.
  [[nodiscard]] Oid index_on(const std::vector<Form_pg_attribute>& keys) const {
    return server([&] {
      const List* indexes = keys.empty() ? NIL : RelationGetIndexList(relation_);
      for (int i = 0; i < list_length(indexes); ++i) {
        if (is_led_by(list_nth_oid(indexes, i), keys)) return list_nth_oid(indexes, i);
      }
      return InvalidOid;
    });
  }

  // Copies of the rows, whose long values stay where they are while the snapshot lasts.
  [[nodiscard]] const List* rows(Oid index, const std::vector<Form_pg_attribute>& keys,
                                 const std::array<Datum, most_keys>& values) const {
    return server([&] {
      std::array<ScanKeyData, most_keys> equal{};
      for (std::size_t i = 0; i < keys.size(); ++i) {
        ScanKeyEntryInitialize(&equal[i], 0, keys[i]->attnum, BTEqualStrategyNumber, InvalidOid,
                               keys[i]->attcollation,
                               keys[i]->atttypid == INT8OID ? F_INT8EQ : F_TEXTEQ, values[i]);
      }
      SysScanDesc scan = systable_beginscan(relation_, index, index != InvalidOid, snapshot_,
                                            static_cast<int>(keys.size()), equal.data());
      List* found = NIL;
      while (HeapTuple row = systable_getnext(scan)) found = lappend(found, heap_copytuple(row));
      systable_endscan(scan);
      return found;
    });
  }

  [[nodiscard]] Cell cell(HeapTuple row, Form_pg_attribute column, Printer& print) const {
    bool is_null = false;
    const Datum value = heap_getattr(row, column->attnum, RelationGetDescr(relation_), &is_null);
    return is_null ? Cell() : print(value);
  }

 private:
  // An index that an administrator added may be of another kind, or leave rows out.
  static bool is_led_by(Oid index, const std::vector<Form_pg_attribute>& keys) {
    Relation opened = index_open(index, AccessShareLock);
    bool leads = opened->rd_rel->relam == BTREE_AM_OID && opened->rd_index->indisvalid &&
                 !opened->rd_index->indcheckxmin &&
                 opened->rd_index->indnkeyatts >= std::ssize(keys) &&
                 skips_only_nulls(opened, keys.front());
    for (std::size_t i = 0; leads && i < keys.size(); ++i) {
      leads = opened->rd_index->indkey.values[i] == keys[i]->attnum &&
              opened->rd_indcollation[i] == keys[i]->attcollation &&
              opened->rd_opfamily[i] ==
                  (keys[i]->atttypid == INT8OID ? INTEGER_BTREE_FAM_OID : TEXT_BTREE_FAM_OID);
    }
    index_close(opened, NoLock);
    return leads;
  }

  static bool skips_only_nulls(Relation index, Form_pg_attribute key) {
    const List* tests = RelationGetIndexPredicate(index);
    if (tests == NIL) return true;
    if (list_length(tests) > 1 || !IsA(linitial(tests), NullTest)) return false;
    const auto* test = static_cast<const NullTest*>(linitial(tests));
    return test->nulltesttype == IS_NOT_NULL && IsA(test->arg, Var) &&
           reinterpret_cast<const Var*>(test->arg)->varattno == key->attnum;
  }

  MemoryContext outer_ = CurrentMemoryContext;
  MemoryContext memory_ = nullptr;
  Relation relation_ = nullptr;
  Snapshot snapshot_ = nullptr;
};

std::vector<std::vector<Cell>> read_open(const OpenTable& table, const StoredRead& read,
                                         const std::vector<Params>& wanted) {
  std::vector<Form_pg_attribute> keys;
  keys.reserve(read.keys.size());
  for (const char* name : read.keys) keys.push_back(table.column(name));
  const Oid index = table.index_on(keys);
  std::vector<std::pair<Form_pg_attribute, Printer>> columns;
  std::vector<std::vector<Cell>> rows;
  for (const Params& params : wanted) {
    std::array<Datum, most_keys> values{};
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const std::string& text = params.at(i).text.value();
      values.at(i) =
          keys[i]->atttypid == INT8OID ? Int64GetDatum(std::stoll(text)) : to_datum(text, TEXTOID);
    }
    const List* found = table.rows(index, keys, values);
    for (int i = 0; i < list_length(found); ++i) {
      check_interrupts();
      while (columns.size() < read.columns.size()) {
        Form_pg_attribute column = table.column(read.columns[columns.size()]);
        columns.emplace_back(column, column->atttypid);
      }
      std::vector<Cell>& row = rows.emplace_back();
      row.reserve(columns.size());
      for (auto& [column, print] : columns)
        row.push_back(table.cell(static_cast<HeapTuple>(list_nth(found, i)), column, print));
    }
  }
  return rows;
}

}  // namespace

std::vector<std::vector<Cell>> stored_rows(const StoredRead& read,
                                           const std::vector<Params>& wanted) {
  OpenTable table(read.table);
  try {
    std::vector<std::vector<Cell>> rows = read_open(table, read, wanted);
    table.close();
    return rows;
  } catch (const std::exception&) {
    // Unlike a ServerError, this may be caught with no rollback.
    table.close();
    throw;
  }
}

std::vector<std::string> texts_in(const std::string& array) {
  std::vector<std::string> texts;
  bracketed_array(array, [&](const Cell& element) {
    texts.push_back(element.value_or(""));
    return std::string();
  });
  return texts;
}

}  // namespace dst::pg
