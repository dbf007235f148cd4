#include "model/fidelity/fidelity.h"

#include <algorithm>

#include "base/strings.h"
#include "model/fidelity/additions.h"
#include "model/fidelity/kept.h"
#include "text/words.h"

namespace dst::model {
namespace {

using fidelity::Asked;
using fidelity::Part;
using fidelity::Phrase;

void disclose_reading(const Asked& asked, const std::vector<Part>& additions, Findings& findings) {
  std::vector<std::string> phrases;
  for (const Phrase& phrase : asked.phrases) phrases.push_back(in_quotes(phrase.words));
  std::vector<std::string> meanings;
  for (const Part& part : additions) meanings.push_back(part.words);
  if (phrases.empty()) {
    findings.notes.emplace_back("A model read this question.");
  } else if (meanings.empty()) {
    findings.notes.push_back("A model read " + join_list(phrases, "and") + " as changing nothing.");
  } else {
    findings.notes.push_back("A model read " + join_list(phrases, "and") +
                             " as: " + join(meanings, "; ") + ".");
  }
}

// A synonym gets past the term guard, and so the choice that it hides is spelled out.
void disclose_contested(const lens::Lens& lens, const std::vector<Part>& additions,
                        Findings& findings) {
  for (const lens::Term& term : lens.terms) {
    std::vector<std::string> picked;
    std::vector<std::string> others;
    for (const lens::Mapping& mapping : term.mappings) {
      const auto is_target = [&](const Part& part) {
        return fidelity::overlap(part.on, {*mapping.target});
      };
      const bool used = mapping.target && std::ranges::any_of(additions, is_target);
      (used ? picked : others).push_back(in_quotes(mapping.label));
    }
    if (!term.ambiguous || picked.empty() || others.empty()) continue;
    findings.notes.push_back(in_quotes(text::name_words(term.name)) +
                             " has several meanings here: the model picked " +
                             join_list(picked, "and") + ", not " + join_list(others, "or") + ".");
    findings.citations.push_back({"term", term.name});
  }
}

}  // namespace

std::optional<std::string> check_fidelity(const lens::Lens& lens, const std::string& question,
                                          const read::Resolution& recognised,
                                          const fidelity::Effect& effect, Findings& findings) {
  const Asked asked(lens, question, recognised);
  if (auto loss = find_loss(lens, asked, effect)) return loss;
  const fidelity::Additions added = additions_of(lens, asked, effect);
  if (auto fault = find_imbalance(asked, effect, added)) return fault;
  disclose_reading(asked, added.everything(), findings);
  disclose_contested(lens, added.everything(), findings);
  return std::nullopt;
}

}  // namespace dst::model
