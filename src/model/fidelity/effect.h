// What a reading does, in one form for a Query and for SQL, so that one guard judges both.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/database.h"
#include "guard/inspection.h"
#include "language/en/cues.h"
#include "lens/lens.h"
#include "query/query.h"
#include "read/resolver.h"

namespace dst::model::fidelity {

struct Part {
  std::vector<lens::Reference> on;
  std::string words;  // For the answer's note.
};

struct Quantity : Part {
  enum class Function { metric, count, sum, average, minimum, maximum, median, other };
  Function function = Function::metric;
  bool inner = false;  // It only serves a test.
};

struct Group : Part {
  calendar::Grain grain = calendar::Grain::none;
  bool timed = false;  // In SQL, on a time: its grain is not known.
  bool shown = true;   // A reading also groups on the way to its result.
  bool inner = false;  // It serves a test, and gives the result no rows.
};

// A step that makes one figure of others, or changes which rows count.
struct Working {
  std::string words;
  std::vector<en::Cue> cues;  // Any of these asks for it.
};

struct Condition : Part {
  // A period is its two ends: `from` and `until`, half-open.
  enum class Test { equal, text, above, below, from, until, missing, term, linked, other };

  Test test = Test::other;
  std::vector<std::string> values;  // For an end of a period, its ISO date.
  bool inclusive = false;           // Of `above` and `below`.
  bool negated = false;
  bool loose = false;       // Rows that fail it may count all the same: under an OR, say.
  bool partial = false;     // Some figure of the result is worked out without it.
  bool carrier = false;     // A link that only leads to other tests.
  bool other_time = false;  // A period, on a date that is not the measured rows' own.
  bool defined = false;     // Part of a metric, term or population filter that the SQL spells out.
  std::size_t term = 0;
};

struct Effect {
  bool typed = true;   // From a Query. Of SQL less is known, and all from `workings` on is unset.
  bool lists = false;  // It shows no figure, and its groups are the columns of a list.
  std::vector<Quantity> measures;
  std::vector<Group> groups;
  std::vector<Condition> conditions;
  std::vector<lens::Reference> read;   // Whatever else it reads.
  std::vector<std::string> constants;  // Numbers that it adds to or multiplies its figures by.
  std::vector<std::size_t> limits;
  std::optional<bool> descending;  // Where it is ordered.
  bool negates = false;

  std::vector<Working> workings;
  std::vector<Quantity::Function> summaries;  // Over its groups.
  std::vector<calendar::Grain> units;         // Of its durations and moves in time.
  std::vector<std::size_t> percents;          // Of the rows that a ranking keeps.
  std::vector<lens::EntityId> origins;        // The entities whose rows it measures or lists.
};

// The Query must have passed the checker.
Effect effect_of(const lens::Lens& lens, const query::Query& query);

// SQL that computes a mentioned metric is not also taken for a narrower one that it happens to
// equal, and its tests are taken for a term only where that was asked for.
Effect effect_of(const std::shared_ptr<const lens::Lens>& lens, const guard::Inspection& inspection,
                 const std::vector<read::Mention>& mentions, Database& database);

// The terms with a predicate that the question names, or that are about a metric which is measured.
std::vector<std::size_t> terms_in_force(const lens::Lens& lens,
                                        const std::vector<read::Mention>& mentions,
                                        const std::vector<Quantity>& measures);

bool is_same(const lens::Reference& left, const lens::Reference& right);
bool overlap(const std::vector<lens::Reference>& left, const std::vector<lens::Reference>& right);

// "net revenue", "client country"
std::string words_for(const lens::Lens& lens, const lens::Reference& reference);

// "country is not FI or SE"
std::string words_for(const std::string& subject, const Condition& condition);

}  // namespace dst::model::fidelity
