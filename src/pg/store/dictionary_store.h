// The dictionaries' tables, and a bounded cache of them in each backend. No rights are checked
// here.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "guard/values/survey.h"
#include "lens/lens.h"
#include "pg/store/dictionary_access.h"

namespace dst::pg {

struct DictionaryName {
  std::string entity;
  std::string member;
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the generated comparison.
  auto operator<=>(const DictionaryName&) const = default;
};

std::optional<guard::MemberRef> find_member(const lens::Lens& lens, const DictionaryName& name);

struct SavedDictionary {
  bool complete = false;
  Provenance provenance;
  std::string write_mark;  // Of just before it was read.
};

using SavedDictionaries = std::map<DictionaryName, SavedDictionary>;

struct SavedValue {
  std::string key;
  DictionaryName dictionary;
  std::string value;
  bool other_name = false;
};

std::shared_ptr<const SavedDictionaries> saved_dictionaries(const std::string& lens);

// At most one index lookup, for the keys that this backend has not looked up before. For an
// outdated lens, a read of all its values.
std::vector<SavedValue> saved_values_by_key(const lens::Lens& lens,
                                            const std::vector<std::string>& keys);

std::vector<std::string> saved_values(const std::string& lens, const DictionaryName& dictionary);

// guard::merged_spellings() of those, worked out once.
std::map<std::string, std::string> saved_merges(const std::string& lens,
                                                const DictionaryName& dictionary);

// Makes other probes and applies of the lens wait for this transaction. Askers do not wait.
void lock_dictionaries(const std::string& lens);

// Replaces the member's dictionary.
void save_dictionary(const lens::Lens& lens, lens::EntityId entity, const guard::Survey& survey,
                     const Provenance& provenance, const std::string& write_mark);

// Files the saved values under the keys of this edition.
void rekey_dictionaries(const lens::Lens& lens);

}  // namespace dst::pg
