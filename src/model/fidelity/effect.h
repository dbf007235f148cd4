// What a reading does, in one form for a Plan and for SQL, so that one guard judges both.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/database.h"
#include "guard/inspection.h"
#include "lens/lens.h"
#include "plan/plan.h"
#include "read/resolver.h"

namespace dst::model::fidelity {

struct Part {
  std::vector<lens::Reference> on;
  std::string words;  // For the answer's note.
};

struct Quantity : Part {
  enum class Function { metric, count, sum, average, minimum, maximum, other };
  Function function = Function::metric;
};

struct Group : Part {
  plan::Bucket bucket = plan::Bucket::none;
  bool timed = false;  // In SQL, on a time: its bucket is not known.
  bool shown = true;   // SQL also groups on the way to its result.
};

struct Condition : Part {
  // A period is its two ends: `from` and `until`, half-open.
  enum class Test { equal, text, above, below, from, until, missing, term, linked, other };

  Test test = Test::other;
  std::vector<std::string> values;  // For an end of a period, its ISO date.
  bool inclusive = false;           // Of `above` and `below`.
  bool negated = false;
  bool loose = false;    // Rows that fail it may count all the same: under an OR, say.
  bool defined = false;  // Part of a metric, term or population filter that the SQL spells out.
  std::size_t term = 0;
};

struct Effect {
  bool typed = true;  // From a Plan. Of SQL less is known, and the last five are not set.
  std::vector<Quantity> measures;
  std::vector<Group> groups;  // With no measures, the columns of a list.
  std::vector<Condition> conditions;
  std::vector<lens::Reference> read;   // Whatever else it reads.
  std::vector<std::string> constants;  // Numbers that it adds to or multiplies its figures by.
  std::vector<std::size_t> limits;
  std::optional<bool> descending;  // Where it is ordered.
  bool negates = false;
  bool share = false;
  bool change = false;
  bool running_total = false;
  bool averages_groups = false;
  bool counts_groups = false;
};

Effect effect_of(const lens::Lens& lens, const plan::Plan& plan);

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
