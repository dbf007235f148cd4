// What applying, exporting and dropping a lens do to its certified answers, its cases and its
// place in the router's index. The caller holds the lock that keeps applies apart.
#pragma once

#include <string>
#include <vector>

#include "lens/files/report.h"
#include "lens/load/load.h"
#include "pg/functions/score.h"

namespace dst::pg {

// The tests that the stored lens passes, which the new one must pass too.
struct Baseline {
  std::vector<Test> passed;
};

// A row of dst_apply's result.
struct ExampleChange {
  std::string kind;    // "certified_answer" or "case".
  std::string name;    // "<lens>: <question>".
  std::string change;  // "created", "updated", "retired" or "removed".
};

// Call before any lens of the project is stored.
Baseline before_apply(const lens::LoadedLens& loaded);

// Call once every lens of the project is stored and find_lens_unchecked gives the new one. Bad
// certified SQL and what `eval_gate` blocks are faults in `report`. It writes, so a dry run must
// roll back.
std::vector<ExampleChange> after_apply(const lens::LoadedLens& loaded, const Baseline& baseline,
                                       lens::Report& report);

// The lens's certified answers as they stand, from its file and by INSERT. For dst_export.
std::vector<lens::CertifiedAnswer> certified_answers_of(const std::string& lens);

// Whether they differ from those of the applied file. If not, export that file as it was.
bool certified_answers_changed(const std::string& lens);

// Without `force`, throws an Error if the lens has answers certified by INSERT or open reviews.
void before_drop(const std::string& lens, bool force);

}  // namespace dst::pg
