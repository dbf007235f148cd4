// The spellings of one value are one group, and count once.
#pragma once

#include "base/outcome.h"
#include "base/rows.h"
#include "guard/values/probe.h"
#include "guard/values/values.h"
#include "sql/spellings.h"

namespace dst::guard {

// Before a Query runs: for the columns whose groups its result will not all show, as in a ranking.
// Unless the dictionary is sure, each costs a count of the Query's rows by that column.
void merge_hidden_groups(ValueProbe& probe, const Subject& subject, sql::Spellings& spellings,
                         Findings& findings);

// After it has run: for the others. True if it must run again.
bool merge_shown_groups(ValueProbe& probe, const Subject& subject, const Rows& result,
                        sql::Spellings& spellings, Findings& findings);

}  // namespace dst::guard
