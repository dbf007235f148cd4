// The router's last resort: how much a question is like each lens's anchors.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lens/lens.h"
#include "route/index.h"
#include "route/router.h"
#include "route/search.h"
#include "route/services.h"

namespace dst::route {

// How many lenses are scored, those with most of the question's words first. An embedding can find
// a lens that shares no word with the question, so it is given more.
inline constexpr std::size_t max_scored_by_words = 20;
inline constexpr std::size_t max_scored_by_embedding = 200;

// From 0 to 1. Only a question with the very words of one anchor scores enough to route outright.
// `known` are words that the lens read as names or stored values.
double word_overlap(const Stems& subject, const lens::Lens& lens, const Stems& known);

struct Likeness {
  std::vector<Miss> ranked;  // Best first.
  std::optional<Miss> chosen;
  std::string method;
  std::string reason;  // A sentence.
  std::string outage;  // A sentence, if a provider failed and the stricter rule decided.
};

Likeness judge_likeness(const Question& question, Search& search, const Services& services);

}  // namespace dst::route
