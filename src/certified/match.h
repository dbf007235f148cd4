// Whether a question is one that a person certified.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/outcome.h"
#include "base/rows.h"
#include "certified/answer.h"
#include "lens/lens.h"
#include "read/resolver.h"

namespace dst::certified {

struct Match {
  std::string sql;             // With a template's slots filled in.
  std::string reading;         // The question; for a template, with exact dates and stored values.
  Findings findings;           // The citation, and a note of who certified it and when.
  std::string verified_value;  // JSON, where a result was recorded for this very question.
};

// None: the question is not certified. The non-answer asks about a slot that reads two ways.
using Found = std::optional<Outcome<Match>>;

// Throws an Error if the question is past read::max_question_bytes.
Found find(Store& store, const lens::Lens& lens, const read::Question& question);

// The two halves of `find`, for a caller that has no lens yet.
std::vector<std::string> lookup_keys(const std::string& question, const std::string& follows);
Found match(const std::vector<Answer>& answers, const lens::Lens& lens,
            const read::Question& question, lens::CalendarSource& calendars);

// The `restated` check, where a result was recorded. Its reason holds no recorded figure.
std::optional<Check> check_restated(const Match& match, const Rows& rows);

}  // namespace dst::certified
