// A request, and all that came of it: what the caller is told, and what only the trace keeps.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "answer/candidate.h"
#include "answer/style.h"
#include "base/outcome.h"
#include "base/rows.h"
#include "guard/grade.h"

namespace dst::answer {

// A read of a lens's table. Its values have SQL's meaning, so none is repaired or merged.
struct ToolRead {
  std::function<Outcome<Candidate>(const lens::Lens&)> build;
  // As Database::run, but the caller gets every row.
  std::function<Outcome<Rows>(const lens::Lens&, const std::string& sql, std::size_t kept_rows)>
      run;
};

struct Request {
  std::string question;
  std::string lens;                               // Empty: the router picks.
  std::optional<std::chrono::sys_seconds> as_of;  // None: now.
  std::string follows;                            // The previous reading, or empty.
  bool explain = false;                           // Stop before anything runs.
  bool skip_certified = false;                    // To compare generation with certified SQL.
  std::optional<std::size_t> max_rows;  // In place of dst.max_rows, under the same limits.
  bool is_json = false;                 // `question` is a request in either JSON form.
  const ToolRead* tool = nullptr;       // In place of a question.
};

enum class Composition { code, model, fallback };

struct Timing {
  std::string stage;
  double milliseconds = 0;
};

struct Trace {
  std::string sql;  // The last that was made, refused or not.
  std::vector<std::string> missing_words;
  std::string nearest_lens;
  std::string route_method;
  bool due_for_review = false;
  std::size_t probes = 0;
  std::size_t model_calls = 0;
  std::size_t input_tokens = 0;
  std::size_t output_tokens = 0;
  std::vector<Timing> timings;
  std::vector<Guess> picked;  // What a reply said of words that the lens lacks.
};

struct Response {
  Status status = Status::answered;
  std::string answer;
  std::string headline;  // What an answer is of, in the words of its sentence.
  std::string reading;
  std::string reason;  // Or a clarification's kind.
  std::string term;
  std::vector<Option> options;
  bool options_are_json = false;  // Each one's `question` is a whole request.

  // None for a non-answer. An explanation has columns and no rows.
  std::optional<Rows> result;
  std::vector<Style> styles;  // One a column.
  bool explained = false;
  bool about_lens = false;  // The rows describe the lens, and hold no data.
  std::string sql;
  std::string plan_json;  // Only in an explanation.

  std::optional<guard::Confidence> confidence;
  std::optional<Source> source;
  std::optional<Composition> composition;
  Findings findings;
  std::string lens;
  std::string trace_id;
  std::optional<std::chrono::sys_seconds> data_as_of;
  Trace trace;
};

// As a response spells them.
std::string_view name(Status status);
std::string_view name(Source source);
std::string_view name(Composition composition);

}  // namespace dst::answer
