// What a model is told when it reads a question. A lens's prose, the question and stored values go
// in as JSON strings, so that they stay data. No guarantee rests on any of this.
#pragma once

#include <vector>

#include "lens/lens.h"
#include "model/model.h"
#include "model/reader/menu.h"
#include "read/resolver.h"

namespace dst::model {

// The reply is a request, or {"query": null} where the lens cannot answer.
Prompt query_prompt(const lens::Lens& lens, const Menu& menu, const read::Question& question,
                    const std::vector<read::Mention>& mentions);

// The reply is {"sql": "..."}, with an empty string where the lens cannot answer.
Prompt sql_prompt(const lens::Lens& lens, const Menu& menu, const read::Question& question,
                  const std::vector<read::Mention>& mentions);

}  // namespace dst::model
