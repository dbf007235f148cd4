// What a source makes of a question. From here on, every source takes the same path.
#pragma once

#include <optional>
#include <string>

#include "base/outcome.h"
#include "plan/plan.h"

namespace dst::answer {

enum class Source { certified, resolver, model_plan, model_sql };

struct Query {
  Source source = Source::resolver;
  std::string sql;  // Left empty by a source that gives a Plan: the pipeline writes it.
  std::optional<plan::Plan> plan;
  std::string reading;  // With no Plan, the question as it stands.
  Findings findings;
  // A Plan's `sql` before the spellings of its values went into it.
  std::string plain_sql;
};

}  // namespace dst::answer
