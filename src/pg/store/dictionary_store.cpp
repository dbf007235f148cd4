#include "pg/store/dictionary_store.h"

#include <algorithm>
#include <cstdint>
#include <set>
#include <string_view>
#include <unordered_map>
#include <variant>

#include "base/digest.h"
#include "base/stray_bytes.h"
#include "guard/values/match.h"
#include "lens/derived.h"
#include "pg/edge/spi.h"
#include "pg/edge/stored_rows.h"
#include "pg/execute/guarded.h"
#include "pg/store/dictionary.h"
#include "pg/store/invalidation.h"
#include "pg/store/lenses.h"

namespace dst::pg {
namespace {

// Keys, found or not, values and dictionaries together: a few megabytes.
constexpr std::size_t most_cached_items = 30'000;

using ValuesByKey = std::unordered_map<std::int64_t, std::vector<SavedValue>>;

struct CachedValues {
  std::shared_ptr<const SavedDictionaries> dictionaries;
  ValuesByKey by_key;
  std::map<DictionaryName, std::map<std::string, std::string>> merges;
};

struct DictionaryCache {
  std::uint64_t generation = 0;
  std::size_t items = 0;
  std::map<std::string, CachedValues> lenses;
};

struct EntitiesByName {
  explicit EntitiesByName(const lens::Lens& lens) {
    for (lens::EntityId id = 0; id < lens.entities.size(); ++id)
      ids.emplace(lens.entities[id].name, id);
  }
  std::unordered_map<std::string_view, lens::EntityId> ids;
};

// Emptied first if it is stale or full.
DictionaryCache& current_cache() {
  static DictionaryCache cache;
  const std::uint64_t generation = cache_generation();
  if (cache.generation != generation || cache.items > most_cached_items) cache = {generation};
  return cache;
}

SavedDictionaries load_dictionaries(const std::string& lens) {
  const auto rows = stored_rows({"stored_dictionary",
                                 {"entity", "member", "complete", "same_for_all", "read_schemas",
                                  "read_tables", "read_columns", "write_mark"},
                                 {"lens"}},
                                {{lens}});
  SavedDictionaries dictionaries;
  for (const std::vector<Cell>& row : rows) {
    const std::vector<std::string> schemas = texts_in(*row[4]);
    const std::vector<std::string> tables = texts_in(*row[5]);
    const std::vector<std::string> columns = texts_in(*row[6]);
    if (schemas.empty()) continue;
    SavedDictionary& dictionary = dictionaries[{*row[0], *row[1]}];
    dictionary.complete = row[2] == "true";
    dictionary.write_mark = *row[7];
    dictionary.provenance.same_for_all = row[3] == "true";
    for (std::size_t i = 0; i < schemas.size(); ++i)
      dictionary.provenance.reads.push_back({schemas[i], tables.at(i), columns.at(i)});
  }
  return dictionaries;
}

template <class Item, class Part>
std::vector<Part> each(const std::vector<Item>& items, Part Item::*part) {
  std::vector<Part> parts;
  parts.reserve(items.size());
  for (const Item& item : items) parts.push_back(item.*part);
  return parts;
}

std::vector<std::int64_t> hashes_of(const std::vector<std::string>& keys) {
  std::vector<std::int64_t> hashes;
  hashes.reserve(keys.size());
  for (const std::string& key : keys) hashes.push_back(digest(key));
  return hashes;
}

// Values travel as the core's own bytes: as text, a stray byte would turn into its letter.
#define GIVEN_ENTRIES                                                \
  "SELECT key, convert_from(decode(hex, 'hex'), 'UTF8'), other_name" \
  " FROM unnest($4::bigint[], $5::text[], $6::boolean[]) AS entry (key, hex, other_name)"

std::vector<std::string> in_hex(const std::vector<std::string>& values) {
  std::vector<std::string> all;
  for (const std::string& value : values) {
    std::string& hex = all.emplace_back();
    for (const unsigned char byte : value) hex += hex_digits(byte);
  }
  return all;
}

std::vector<guard::DictionaryEntry> entries_now(const lens::Lens& lens,
                                                const DictionaryName& name) {
  const std::optional<guard::MemberRef> column = find_member(lens, name);
  if (!column) return {};
  return guard::dictionary_entries(lens.entities[column->entity],
                                   {column->member, saved_values(lens.name, name)});
}

void find_by_stored_keys(const std::string& lens, const std::vector<std::int64_t>& hashes,
                         ValuesByKey& found) {
  std::vector<Params> wanted;
  for (const std::int64_t hash : std::set(hashes.begin(), hashes.end()))
    wanted.push_back({hash, lens});
  for (const std::vector<Cell>& row : stored_rows(
           {"stored_value", {"key", "entity", "member", "value", "other_name"}, {"key", "lens"}},
           wanted)) {
    found[std::stoll(*row[0])].push_back({"", {*row[1], *row[2]}, *row[3], row[4] == "true"});
  }
}

// One dictionary at a time, so that memory does not grow with the lens.
void find_by_fresh_keys(const lens::Lens& lens, ValuesByKey& found) {
  for (const auto& [name, dictionary] : load_dictionaries(lens.name)) {
    for (guard::DictionaryEntry& entry : entries_now(lens, name)) {
      const auto wanted = found.find(digest(entry.key));
      if (wanted == found.end()) continue;
      wanted->second.push_back({"", name, std::move(entry.value), entry.other_name});
    }
  }
}

void load_keys(DictionaryCache& cache, const lens::Lens& lens,
               const std::vector<std::int64_t>& hashes) {
  ValuesByKey found;
  for (const std::int64_t hash : hashes) found[hash];
  is_outdated(lens.name) ? find_by_fresh_keys(lens, found)
                         : find_by_stored_keys(lens.name, hashes, found);
  for (const auto& [hash, values] : found) cache.items += 1 + values.size();
  cache.lenses[lens.name].by_key.merge(found);
}

void drop_dictionary(const std::string& lens, const DictionaryName& name) {
  bookkeep("DELETE FROM dst.stored_dictionary WHERE lens = $1 AND entity = $2 AND member = $3",
           {lens, name.entity, name.member});
}

// Another edition may have written the same read in other SQL, so there the columns decide.
bool reads_the_same(const lens::Lens& lens, guard::MemberRef column, const DictionaryName& name,
                    const std::string& saved_source) {
  const std::optional<std::string> source = guard::dictionary_source(lens, column);
  if (source == saved_source) return true;
  if (!source || !is_outdated(lens.name)) return false;
  const auto inspected = inspect_select(lens, *source);
  return !std::holds_alternative<Failure>(inspected) &&
         std::ranges::is_permutation(provenance_of(*std::get<0>(inspected)).reads,
                                     saved_dictionaries(lens.name)->at(name).provenance.reads);
}

}  // namespace

std::shared_ptr<const SavedDictionaries> saved_dictionaries(const std::string& lens) {
  DictionaryCache& cache = current_cache();
  std::shared_ptr<const SavedDictionaries>& dictionaries = cache.lenses[lens].dictionaries;
  if (!dictionaries) {
    dictionaries = std::make_shared<const SavedDictionaries>(load_dictionaries(lens));
    cache.items += 1 + dictionaries->size();
  }
  return dictionaries;
}

std::vector<SavedValue> saved_values_by_key(const lens::Lens& lens,
                                            const std::vector<std::string>& keys) {
  DictionaryCache& cache = current_cache();
  const auto& by_key = cache.lenses[lens.name].by_key;
  const std::vector<std::int64_t> hashes = hashes_of(keys);
  std::vector<std::int64_t> missing = hashes;
  std::erase_if(missing, [&](std::int64_t hash) { return by_key.contains(hash); });
  if (!missing.empty()) load_keys(cache, lens, missing);

  std::vector<SavedValue> found;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (keys[i].empty()) continue;  // The key of every value that is only marks.
    for (const SavedValue& value : by_key.at(hashes[i])) {
      found.push_back(value);
      found.back().key = keys[i];
    }
  }
  return found;
}

std::vector<std::string> saved_values(const std::string& lens, const DictionaryName& dictionary) {
  return first_column(
      bookkeep_latest("SELECT value FROM dst.stored_value"
                      " WHERE lens = $1 AND entity = $2 AND member = $3 AND NOT other_name",
                      {lens, dictionary.entity, dictionary.member}));
}

std::map<std::string, std::string> saved_merges(const std::string& lens,
                                                const DictionaryName& dictionary) {
  DictionaryCache& cache = current_cache();
  auto& merges = cache.lenses[lens].merges;
  if (!merges.contains(dictionary)) {
    merges.emplace(dictionary, guard::merged_spellings(saved_values(lens, dictionary)));
    cache.items += 1 + merges.at(dictionary).size();
  }
  return merges.at(dictionary);
}

void lock_dictionaries(const std::string& lens) {
  bookkeep("SELECT FROM dst.stored_lens WHERE name = $1 FOR NO KEY UPDATE", {lens});
}

void save_dictionary(const lens::Lens& lens, lens::EntityId entity, const guard::Survey& survey,
                     const Provenance& provenance, const std::string& write_mark) {
  const lens::Entity& owner = lens.entities[entity];
  const DictionaryName name{owner.name, owner.members[survey.member].name};
  drop_dictionary(lens.name, name);
  bookkeep(
      "INSERT INTO dst.stored_dictionary (lens, entity, member, n_values, complete, source,"
      " same_for_all, read_schemas, read_tables, read_columns, write_mark, probed_at)"
      " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, clock_timestamp())",
      {lens.name, name.entity, name.member, survey.values.size(), survey.complete,
       guard::dictionary_source(lens, {entity, survey.member}), provenance.same_for_all,
       each(provenance.reads, &ColumnRead::schema), each(provenance.reads, &ColumnRead::table),
       each(provenance.reads, &ColumnRead::column), write_mark});

  using Entry = guard::DictionaryEntry;
  const std::vector<Entry> entries = guard::dictionary_entries(owner, survey);
  bookkeep(
      "INSERT INTO dst.stored_value (lens, entity, member, key, value, other_name)"
      " SELECT $1, $2, $3, * FROM (" GIVEN_ENTRIES ") AS given",
      {lens.name, name.entity, name.member, hashes_of(each(entries, &Entry::key)),
       in_hex(each(entries, &Entry::value)), each(entries, &Entry::other_name)});
}

// Another version may write the same read in other SQL, which is no reason for an apply to drop it.
void rekey_dictionaries(const lens::Lens& lens) {
  for (const auto& [name, dictionary] : load_dictionaries(lens.name)) {
    const std::optional<guard::MemberRef> column = find_member(lens, name);
    if (!column) continue;
    using Entry = guard::DictionaryEntry;
    const std::vector<Entry> entries = entries_now(lens, name);
    bookkeep(
        "WITH wanted AS (" GIVEN_ENTRIES
        "), "
        "held AS (SELECT key, value, other_name FROM dst.stored_value "
        "         WHERE lens = $1 AND entity = $2 AND member = $3), "
        "removed AS (DELETE FROM dst.stored_value WHERE lens = $1 AND entity = $2 AND member = $3 "
        "            AND (key, value, other_name) NOT IN (TABLE wanted)), "
        "described AS (UPDATE dst.stored_dictionary SET source = $7, write_mark = '' "
        "              WHERE lens = $1 AND entity = $2 AND member = $3 AND source <> $7) "
        "INSERT INTO dst.stored_value (lens, entity, member, key, value, other_name) "
        "SELECT $1, $2, $3, * FROM (TABLE wanted EXCEPT TABLE held) added",
        {lens.name, name.entity, name.member, hashes_of(each(entries, &Entry::key)),
         in_hex(each(entries, &Entry::value)), each(entries, &Entry::other_name),
         guard::dictionary_source(lens, *column)});
  }
}

void drop_changed_dictionaries(const lens::Lens& lens) {
  const Rows saved =
      bookkeep("SELECT entity, member, source, n_values FROM dst.stored_dictionary WHERE lens = $1",
               {lens.name});
  for (const std::vector<Cell>& row : saved.rows) {
    const DictionaryName name{*row[0], *row[1]};
    const std::optional<guard::MemberRef> column = find_member(lens, name);
    const std::size_t capacity =
        column ? guard::dictionary_capacity(lens.entities[column->entity], column->member) : 0;
    if (capacity == 0 || std::stoul(*row[3]) > capacity ||
        !reads_the_same(lens, *column, name, *row[2])) {
      drop_dictionary(lens.name, name);
    }
  }
}

void drop_unwanted_dictionaries(const lens::Lens& lens) {
  const Rows saved =
      bookkeep("SELECT entity, member FROM dst.stored_dictionary WHERE lens = $1", {lens.name});
  for (const std::vector<Cell>& row : saved.rows) {
    const DictionaryName name{*row[0], *row[1]};
    const std::optional<guard::MemberRef> column = find_member(lens, name);
    if (column && guard::dictionary_capacity(lens.entities[column->entity], column->member) == 0) {
      drop_dictionary(lens.name, name);
    }
  }
}

std::optional<guard::MemberRef> find_member(const lens::Lens& lens, const DictionaryName& name) {
  const auto entities = lens::derived<EntitiesByName>(lens);
  const auto entity = entities->ids.find(name.entity);
  if (entity == entities->ids.end()) return std::nullopt;
  const std::vector<lens::Member>& members = lens.entities[entity->second].members;
  const auto member = std::ranges::find(members, name.member, &lens::Member::name);
  if (member == members.end()) return std::nullopt;
  return guard::MemberRef{entity->second, static_cast<lens::MemberId>(member - members.begin())};
}

}  // namespace dst::pg
