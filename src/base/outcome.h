// What every stage of the pipeline can say: carry on, or stop with a non-answer.
#pragma once

#include <string>
#include <variant>
#include <vector>

namespace dst {

enum class Status { answered, clarification, refused, declined, data_blind, error };

// What words that a lens lacks are taken to mean.
struct Guess {
  enum class Kind { entity, member, metric, term, value, link };

  std::string words;  // As typed, in lower case.
  Kind kind = Kind::entity;
  std::string entity;  // Empty for a term.
  std::string name;    // The member, metric or term; for a link, the entity at its other end.
  std::string value;   // A stored value of that member.
  bool operator==(const Guess&) const = default;
};

// One way to reply to a clarification.
struct Option {
  std::string label;
  std::string question;                // Stands alone, and picks this option when asked.
  std::string lens;                    // Set only where the choice is between lenses.
  std::vector<std::string> audiences;  // Of a term's meaning: a reply that names one picks it.
  std::vector<Guess> guesses;          // What picking it says of the words that the lens lacks.
};

struct NonAnswer {
  Status status = Status::declined;
  std::string reason;   // The response's `reason`, or the clarification's `kind`.
  std::string message;  // Why, and what to do next.
  std::string term;     // What a clarification or a refusal is about.
  std::vector<Option> options;
  std::vector<std::string> missing_words;  // What the lens lacks, for dst.surface.
};

template <class Value>
using Outcome = std::variant<Value, NonAnswer>;

struct Check {
  std::string name;
  bool passed = true;
  std::string reason;
};

struct Citation {
  std::string type;
  std::string ref;
  bool operator==(const Citation&) const = default;
};

// What the stages learn on the way, for the response to disclose.
struct Findings {
  std::vector<Check> checks;
  std::vector<std::string> notes;  // Whole sentences that any wording of the answer must keep.
  std::vector<Citation> citations;
  std::vector<std::string> assumptions;  // Each default that the reading rests on.
};

}  // namespace dst
