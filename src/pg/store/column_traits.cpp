#include "pg/store/column_traits.h"

#include <algorithm>
#include <string>
#include <vector>

#include "pg/edge/boundary.h"
#include "pg/edge/encoding.h"
#include "pg/edge/postgres.h"
#include "pg/execute/guarded.h"
#include "pg/execute/remote_catalog.h"
#include "pg/execute/table_shape.h"
#include "pg/placement/citus.h"
#include "text/word_list.h"
#include "text/words.h"

extern "C" {
#include <access/genam.h>
#include <access/relation.h>
#include <catalog/pg_am.h>
#include <parser/parsetree.h>
#include <rewrite/rewriteHandler.h>
#include <storage/bufmgr.h>
#include <utils/partcache.h>
#include <utils/rel.h>
#include <utils/typcache.h>
}

namespace dst::pg {
namespace {

// Scanning these costs about as much as one more statement.
constexpr BlockNumber small_table_pages = 8;

struct ColumnFacts {
  bool is_key = false;
  bool is_in_a_key = false;
  bool is_small = false;
  bool is_partition_key = false;
  const char* key_type = "";
  BlockNumber pages = 0;
};

void note_key(const int16* columns, int count, AttrNumber column, ColumnFacts& facts) {
  if (std::find(columns, columns + count, column) == columns + count) return;
  (count == 1 ? facts.is_key : facts.is_in_a_key) = true;
}

bool sorts_as_column(Relation index, Form_pg_attribute column) {
  return index->rd_rel->relam == BTREE_AM_OID && index->rd_index->indisvalid &&
         index->rd_index->indkey.values[0] == column->attnum &&
         RelationGetIndexPredicate(index) == NIL &&
         index->rd_indcollation[0] == column->attcollation &&
         index->rd_opfamily[0] ==
             lookup_type_cache(column->atttypid, TYPECACHE_BTREE_OPFAMILY)->btree_opf;
}

void read_table_facts(Relation table, AttrNumber column, ColumnFacts& facts) {
  const List* indexes = RelationGetIndexList(table);
  for (int i = 0; i < list_length(indexes); ++i) {
    Relation index = index_open(list_nth_oid(indexes, i), AccessShareLock);
    if (index->rd_index->indisunique) {
      note_key(index->rd_index->indkey.values, index->rd_index->indnkeyatts, column, facts);
    }
    if (sorts_as_column(index, TupleDescAttr(table->rd_att, column - 1)) &&
        !is_sharded(table->rd_id)) {
      facts.key_type = format_type_with_typemod(index->rd_opcintype[0], -1);
    }
    index_close(index, NoLock);
  }
  const List* keys = RelationGetFKeyList(table);
  for (int i = 0; i < list_length(keys); ++i) {
    const auto* key = static_cast<const ForeignKeyCacheInfo*>(list_nth(keys, i));
    note_key(key->conkey, key->nkeys, column, facts);
  }
  if (const PartitionKeyData* key = RelationGetPartitionKey(table)) {
    facts.is_partition_key =
        std::count(key->partattrs, key->partattrs + key->partnatts, column) > 0;
  }
}

// Whether a condition on the view reaches the indexes of its tables.
bool is_transparent(Relation view, const ::Query& query) {
  return !RelationIsSecurityView(view) && !query.hasAggs && !query.hasWindowFuncs &&
         query.groupClause == NIL && query.distinctClause == NIL && query.limitCount == nullptr;
}

void read_column_facts(Relation relation, AttrNumber column, ColumnFacts& facts) {
  check_stack_depth();
  if (column <= 0) return;
  if (relation->rd_rel->relkind != RELKIND_VIEW) return read_table_facts(relation, column, facts);
  ::Query* query = get_view_query(relation);
  const TargetEntry* origin = get_tle_by_resno(query->targetList, column);
  if (origin == nullptr || origin->resorigtbl == InvalidOid) return;
  Relation source = relation_open(origin->resorigtbl, AccessShareLock);
  read_column_facts(source, origin->resorigcol, facts);
  relation_close(source, NoLock);
  if (is_transparent(relation, *query)) return;
  facts.key_type = "";
  facts.is_partition_key = false;
}

ColumnFacts facts_of(char* schema, char* table, const char* column) {
  RangeVar name{.type = T_RangeVar, .schemaname = schema, .relname = table};
  Relation relation = relation_openrv(&name, AccessShareLock);
  const AttrNumber number = get_attnum(relation->rd_id, column);
  ColumnFacts facts;
  read_column_facts(relation, number, facts);
  if (RELKIND_HAS_STORAGE(relation->rd_rel->relkind) && !relation->rd_rel->relhassubclass &&
      !is_sharded(relation->rd_id)) {
    facts.pages = RelationGetNumberOfBlocks(relation);
    facts.is_small = facts.pages <= small_table_pages;
  }
  relation_close(relation, NoLock);
  return facts;
}

ColumnFacts facts_of(const RemoteTable& table, const std::string& column) {
  const auto there = table.columns.find(column);
  ColumnFacts facts{
      .is_small = table.pages >= 0 && table.pages <= small_table_pages,
      .is_partition_key = there != table.columns.end() && there->second.is_partition_key};
  const auto note = [&](const std::vector<std::string>& key) {
    if (std::ranges::count(key, column) == 0) return;
    (key.size() == 1 ? facts.is_key : facts.is_in_a_key) = true;
  };
  for (const RemoteIndex& index : table.indexes) {
    if (index.is_unique) note(index.columns);
    if (index.columns.at(0) != column) continue;
    // The name goes into SQL, so it is never the other server's own text.
    for (const char* type : {"text", "bpchar"}) {
      if (index.key_type == type) facts.key_type = type;
    }
  }
  for (const std::vector<std::string>& key : table.referring_columns) note(key);
  return facts;
}

bool is_key_in_lens(const lens::Lens& lens, guard::MemberRef column) {
  const lens::Entity& entity = lens.entities[column.entity];
  const std::vector<std::string> alone{entity.members[column.member].column};
  return entity.key == std::vector{column.member} ||
         std::ranges::any_of(lens.joins, [&](const lens::Join& join) {
           return (join.left == column.entity && join.left_columns == alone) ||
                  (join.right == column.entity && join.right_columns == alone);
         });
}

// A key of several columns may be (tenant, sku) or (year, country).
bool is_named_as_code(const std::string& name) {
  const std::string words = text::name_words(name);
  return text::is_one_of(words.substr(words.rfind(' ') + 1),
                         "code hash id key no number ref reference serial sku slug token");
}

}  // namespace

guard::ColumnTraits column_traits(const lens::Lens& lens, guard::MemberRef column) {
  const lens::Entity& entity = lens.entities[column.entity];
  const lens::Member& member = entity.members[column.member];
  guard::ColumnTraits traits{.is_code = is_key_in_lens(lens, column),
                             .holds_stray_bytes = holds_stray_bytes(),
                             .has_character_codes = has_character_codes()};
  const auto remote = remote_table(find_relation(entity.schema, entity.table));
  // Under the timeout, since it waits for locks. What fails here will fail the query too.
  guarded(lens, [&] {
    std::string schema = to_server(entity.schema);
    std::string table = to_server(entity.table);
    const std::string name = to_server(member.column);
    const ColumnFacts facts =
        remote ? facts_of(*remote, member.column)
               : server([&] { return facts_of(schema.data(), table.data(), name.c_str()); });
    const bool is_in_a_key = facts.is_in_a_key || std::ranges::count(entity.key, column.member) > 0;
    traits.is_code |= facts.is_key || (is_in_a_key && is_named_as_code(member.name));
    traits.is_small = facts.is_small;
    traits.pages = facts.pages;
    traits.is_partition_key = facts.is_partition_key;
    if (!member.is_enum) traits.key_type = from_server(facts.key_type);
  });
  return traits;
}

}  // namespace dst::pg
