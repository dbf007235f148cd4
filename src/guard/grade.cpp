#include "guard/grade.h"

namespace dst::guard {

Confidence grade(const std::vector<Check>& checks) {
  Confidence confidence = Confidence::verified;
  for (const Check& check : checks) {
    if (check.passed) continue;
    if (check.name == "numeric_grounding" || check.name == "governed_shape") {
      return Confidence::unverified;
    }
    confidence = Confidence::partial;
  }
  return confidence;
}

std::string_view name(Confidence confidence) {
  switch (confidence) {
    case Confidence::verified:
      return "verified";
    case Confidence::partial:
      return "partial";
    case Confidence::unverified:
      break;
  }
  return "unverified";
}

}  // namespace dst::guard
