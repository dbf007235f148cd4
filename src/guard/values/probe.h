// What one ask has learned about stored values, and the few live reads that it may spend on them.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "guard/values/saved_values.h"
#include "lens/lens.h"

namespace dst {
class Database;
}

namespace dst::guard {

inline constexpr std::size_t max_value_reads = 2;
inline constexpr std::size_t max_listed_values = 1000;
inline constexpr std::size_t max_options = 25;

// What is known of one literal.
struct Standing {
  enum class Kind {
    unchecked,
    stored,      // As it is written.
    repairable,  // Exactly one stored value is meant: values[0].
    several,     // It could mean any of `values`.
    absent,      // Proven by a live read. `values` are the nearest stored ones.
    unmatched,   // Nothing like it was found, but the column is too large to list.
  };

  Kind kind = Kind::unchecked;
  std::vector<std::string> values;
  bool saved = false;  // Only the dictionary says so.
  bool tried = false;  // A read was spent on it, whatever came of it.
};

// Make one for each ask, and keep it across repairs.
class ValueProbe {
 public:
  ValueProbe(const lens::Lens& lens, Database& database, SavedValues& saved)
      : lens_(lens), database_(database), saved_(saved) {}

  [[nodiscard]] const lens::Lens& lens() const { return lens_; }
  [[nodiscard]] Database& database() const { return database_; }
  [[nodiscard]] Coverage coverage(MemberRef column) const { return saved_.coverage(lens_, column); }

  // For the trace's `probes`.
  [[nodiscard]] std::size_t reads() const { return reads_; }

  // From the dictionary and from earlier reads.
  Standing standing(MemberRef column, const std::string& literal);

  // Settles the literals with one read as the caller, if one is left to spend.
  void read(MemberRef column, const std::vector<std::string>& literals);

  // Looks for the first row that holds each literal which only the dictionary calls stored.
  void confirm(MemberRef column, const std::vector<std::string>& literals);

  // Reads the stored spellings of each literal, and of what was typed for it, if they differ.
  void read_spellings(MemberRef column, const std::map<std::string, std::string>& typed_for);

  // What read_spellings found for the literal; null if it has not read them.
  [[nodiscard]] const std::vector<std::string>* spellings(MemberRef column,
                                                          const std::string& literal) const;

  const ColumnTraits& traits(MemberRef column);
  [[nodiscard]] SavedValues& saved() const { return saved_; }

  // Whether a read has found rows of the entity.
  [[nodiscard]] bool saw_rows(lens::EntityId entity) const { return inhabited_.contains(entity); }

  // The entities of which a read could not tell whether they have any data.
  std::set<lens::EntityId>& unread() { return unread_; }

 private:
  Standing from_dictionary(MemberRef column, const std::string& literal);
  Standing standing_among(MemberRef column, const std::string& literal,
                          std::vector<std::string> meant);
  void settle(MemberRef column, const std::string& literal, const std::string& typed,
              const std::vector<std::string>& found);

  const lens::Lens& lens_;
  Database& database_;
  SavedValues& saved_;
  std::size_t reads_ = 0;
  std::set<lens::EntityId> inhabited_;
  std::set<lens::EntityId> unread_;
  std::map<std::pair<MemberRef, std::string>, Standing> learned_;
  std::map<std::pair<MemberRef, std::string>, std::vector<std::string>> spellings_;
  std::map<MemberRef, ColumnTraits> traits_;
};

}  // namespace dst::guard
