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

  // Whether a read has found rows of the entity.
  [[nodiscard]] bool saw_rows(lens::EntityId entity) const { return inhabited_.contains(entity); }

 private:
  Standing from_dictionary(MemberRef column, const std::string& literal);

  const lens::Lens& lens_;
  Database& database_;
  SavedValues& saved_;
  std::size_t reads_ = 0;
  std::set<lens::EntityId> inhabited_;
  std::map<std::pair<MemberRef, std::string>, Standing> learned_;
};

}  // namespace dst::guard
