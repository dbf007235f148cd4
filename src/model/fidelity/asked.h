// A question that code could not read, laid out for the fidelity guard.
#pragma once

#include <string>
#include <vector>

#include "language/en/outline.h"
#include "lens/lens.h"
#include "read/resolver.h"

namespace dst::model::fidelity {

using en::Cue;

struct Placed {
  const read::Mention& mention;
  const en::Outline::Known& at;
};

struct Phrase : en::Outline::Unknown {
  bool defined = false;  // It holds a term that is defined only in prose.
};

class Asked : public en::Outline {
 public:
  Asked(const lens::Lens& lens, const std::string& question, const read::Resolution& recognised);
  Asked(const Asked&) = delete;
  Asked& operator=(const Asked&) = delete;

  [[nodiscard]] bool names(read::Mention::Kind kind) const;
  [[nodiscard]] bool ranks() const { return says(Cue::high, Cue::low, Cue::merit); }

  std::vector<Placed> mentions;
  std::vector<Phrase> phrases;
  std::vector<lens::Reference> named;   // By the question's names and terms.
  std::vector<lens::Reference> valued;  // The columns of its values.
};

// With a mention for each verb that names the date of a period: "shipped last year".
read::Resolution with_dating_verbs(const lens::Lens& lens, const std::string& question,
                                   read::Resolution recognised);

}  // namespace dst::model::fidelity
