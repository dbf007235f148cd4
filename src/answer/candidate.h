// What a source makes of a question. From here on, every source takes the same path.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/outcome.h"
#include "query/query.h"

namespace dst::answer {

enum class Source { certified, resolver, model_plan, model_sql, query };

struct Candidate {
  Source source = Source::resolver;
  std::string sql;  // Left empty by a source that gives a Query: the road writes it.
  std::optional<query::Query> query;
  std::string reading;  // With no Query, the question as it stands.
  Findings findings;
  // A Query's `sql` before the spellings of its values went into it.
  std::string plain_sql;
  // How many of a list's last keys nobody asked for. See list_columns.h.
  std::size_t added_keys = 0;
  // What a tool goes on to work out from the figures. It is judged with them, and not run.
  std::vector<query::Value> worked_out;

  // The Query that the reading says.
  [[nodiscard]] query::Query asked() const {
    query::Query own = query.value();
    own.keys.resize(own.keys.size() - added_keys);
    return own;
  }
};

}  // namespace dst::answer
