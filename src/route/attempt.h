// What one lens made of a question, and how that compares with what another made of it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "lens/lens.h"
#include "read/resolver.h"
#include "route/claim.h"

namespace dst::route {

struct Attempt {
  std::shared_ptr<const lens::Lens> lens;
  read::Resolution resolution;
  std::string_view question;
  calendar::Date today;
  // Worked out on first need, which a question that only one lens could read never has.
  mutable std::optional<Claim> known_claim;

  [[nodiscard]] const Claim& claim() const;
};

// From worst to best.
enum class Standing {
  unread,      // Words are left over.
  guesses,     // It has a guess at the words that it lacks.
  declines,    // Every word is known, but the lens cannot answer.
  refuses,     // It read the whole question.
  ungoverned,  // It would answer with a metric that it left out.
  reads,       // A Plan, an answer about the lens, or a clarification.
};

Standing standing(const Attempt& attempt);

bool is_refusal(const Attempt& attempt);

// Equal for two attempts that would give the same response: the same SQL, or the same question
// back. Empty for a Plan that cannot be written as SQL.
std::string signature(const Attempt& attempt);

}  // namespace dst::route
