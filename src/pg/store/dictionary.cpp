#include "pg/store/dictionary.h"

#include <algorithm>
#include <variant>

#include "base/error.h"
#include "guard/values/live_values.h"
#include "pg/execute/database.h"
#include "pg/execute/guarded.h"
#include "pg/store/column_traits.h"
#include "pg/store/dictionary_store.h"
#include "sql/side/value_queries.h"

namespace dst::pg {
namespace {

constexpr std::size_t most_searches = 24;

DictionaryName name_of(const lens::Lens& lens, guard::MemberRef column) {
  const lens::Entity& entity = lens.entities[column.entity];
  return {entity.name, entity.members[column.member].name};
}

Sight sight_in(const SavedDictionaries& dictionaries, const DictionaryName& name) {
  const auto found = dictionaries.find(name);
  return found == dictionaries.end() ? Sight::none : sight_of(found->second.provenance);
}

// Whether the dictionary holds every value that the caller could find in the column.
bool has_every_value(const lens::Lens& lens, guard::MemberRef column) {
  const auto dictionaries = saved_dictionaries(lens.name);
  const auto found = dictionaries->find(name_of(lens, column));
  if (found == dictionaries->end()) return false;
  const SavedDictionary& saved = found->second;
  return saved.complete && !saved.write_mark.empty() &&
         sight_of(saved.provenance) == Sight::all_rows &&
         saved.write_mark == write_mark(saved.provenance);
}

// Keeps the failure of the last read.
struct WatchedDatabase : Database {
  Outcome<std::shared_ptr<const guard::Inspection>> inspect(const lens::Lens& lens,
                                                            const std::string& sql) override {
    return database().inspect(lens, sql);
  }

  Outcome<Rows> run(const lens::Lens& lens, const std::string& sql, std::size_t max_rows) override {
    std::variant<Rows, Failure> result = run_select(lens, sql, max_rows);
    failure.reset();
    if (auto* rows = std::get_if<Rows>(&result)) return std::move(*rows);
    failure = std::get<Failure>(result);
    return NonAnswer{};
  }

  std::optional<Failure> failure;
};

Dictionary* innermost_dictionary = nullptr;

}  // namespace

Dictionary::Dictionary() : outer_(std::exchange(innermost_dictionary, this)) {}

Dictionary::~Dictionary() { innermost_dictionary = outer_; }

// What the caller may not read is rightly not found.
void Dictionary::note_failure(const lens::Lens& lens, const Failure& failure) {
  if (failure.code == sqlstate::insufficient_privilege) return;
  failures_.try_emplace(lens.name, error_of(lens, failure));
  if (outer_ != nullptr) outer_->note_failure(lens, failure);
}

std::optional<NonAnswer> Dictionary::failure(const lens::Lens* lens) const {
  const auto found = lens != nullptr ? failures_.find(lens->name) : failures_.begin();
  return found != failures_.end() ? std::optional(found->second) : std::nullopt;
}

void Dictionary::confirm(const lens::Lens& lens, guard::MemberRef column,
                         std::vector<read::StoredValue>& values) {
  std::vector<std::string> untried;
  for (const read::StoredValue& found : values) {
    if (confirmed_.emplace(Sighting(lens.name, column, found.value), false).second) {
      untried.push_back(found.value);
    }
  }
  if (!untried.empty()) {
    const std::string sql = sql::has_values_sql(lens, column.entity, column.member, untried);
    const std::variant<Rows, Failure> result = run_select(lens, sql, 1);
    const Rows* rows = std::get_if<Rows>(&result);
    if (rows == nullptr) note_failure(lens, std::get<Failure>(result));
    for (std::size_t i = 0; rows != nullptr && i < untried.size(); ++i) {
      confirmed_[{lens.name, column, untried[i]}] = rows->rows.at(0).at(i) == "true";
    }
  }
  std::erase_if(values, [&](const read::StoredValue& found) {
    return !confirmed_.at({lens.name, column, found.value});
  });
}

std::vector<read::StoredValue> Dictionary::find(const lens::Lens& lens,
                                                const std::vector<std::string>& keys) {
  const auto dictionaries = saved_dictionaries(lens.name);
  if (dictionaries->empty()) return {};
  std::map<guard::MemberRef, std::vector<read::StoredValue>> by_column;
  for (const SavedValue& saved : saved_values_by_key(lens, keys)) {
    if (const auto column = find_member(lens, saved.dictionary)) {
      by_column[*column].push_back(
          {saved.key, column->entity, column->member, saved.value, saved.other_name});
    }
  }

  std::vector<read::StoredValue> visible;
  for (auto& [column, values] : by_column) {
    check_interrupts();
    const Sight sight = sight_in(*dictionaries, name_of(lens, column));
    if (sight == Sight::none) continue;
    if (sight != Sight::all_rows) confirm(lens, column, values);
    visible.insert(visible.end(), values.begin(), values.end());
  }
  return visible;
}

guard::Coverage Dictionary::coverage(const lens::Lens& lens, guard::MemberRef column) {
  const auto dictionaries = saved_dictionaries(lens.name);
  const DictionaryName name = name_of(lens, column);
  if (sight_in(*dictionaries, name) != Sight::all_rows) return guard::Coverage::none;
  return dictionaries->at(name).complete ? guard::Coverage::complete : guard::Coverage::partial;
}

std::vector<std::string> Dictionary::with_key(const lens::Lens& lens, guard::MemberRef column,
                                              const std::string& key) {
  const DictionaryName name = name_of(lens, column);
  const Sight sight = sight_in(*saved_dictionaries(lens.name), name);
  std::vector<std::string> values;
  if (sight == Sight::none) return values;
  for (const SavedValue& saved : saved_values_by_key(lens, {key})) {
    if (saved.dictionary != name) continue;
    const auto tried = confirmed_.find({lens.name, column, saved.value});
    if (sight == Sight::all_rows || (tried != confirmed_.end() && tried->second)) {
      values.push_back(saved.value);
    }
  }
  return values;
}

std::vector<std::string> Dictionary::all(const lens::Lens& lens, guard::MemberRef column) {
  if (coverage(lens, column) == guard::Coverage::none) return {};
  return saved_values(lens.name, name_of(lens, column));
}

// The server's count of writes can lag, so a name after its column is always looked for.
std::vector<read::StoredValue> Dictionary::search(const lens::Lens& lens,
                                                  const read::Search& search) {
  check_interrupts();
  const std::pair key(lens.name, search);
  if (const auto known = searched_.find(key); known != searched_.end()) return known->second;
  const guard::MemberRef column{search.entity, search.member};
  const bool is_named = search.suspicion == read::Suspicion::named;
  if (searched_.size() >= most_searches * (is_named ? 2 : 1) ||
      (!is_named && has_every_value(lens, column)) || !guard::dictionary_source(lens, column)) {
    return {};
  }
  WatchedDatabase watched;
  auto found = guard::live_names(watched, lens, search, traits(lens, column));
  if (watched.failure) note_failure(lens, *watched.failure);
  return searched_[key] = std::move(found).value_or(std::vector<read::StoredValue>());
}

guard::ColumnTraits Dictionary::traits(const lens::Lens& lens, guard::MemberRef column) {
  return column_traits(lens, column);
}

std::optional<std::map<std::string, std::string>> Dictionary::merged(const lens::Lens& lens,
                                                                     guard::MemberRef column) {
  if (!has_every_value(lens, column)) return std::nullopt;
  return saved_merges(lens.name, name_of(lens, column));
}

bool may_see_dictionary(const std::string& lens, const std::string& entity,
                        const std::string& member) {
  return sight_in(*saved_dictionaries(lens), {entity, member}) == Sight::all_rows;
}

}  // namespace dst::pg
