// A question's phrases sorted by the part that they play, each with what surrounds it.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "read/binder.h"
#include "read/covers.h"

namespace dst::read {

// The kind of word that leads into a phrase.
enum class Lead { start, none, question, preposition, auxiliary, copula, conjunction, link };

struct Placed {
  const Node* node = nullptr;
  Lead lead = Lead::none;
  std::optional<std::size_t> scope;  // The link that it falls under.
  const Node* anchor = nullptr;      // The thing that it follows or modifies.
  bool asked = false;                // Of a noun: the answer shows it.
  bool holder = false;               // Of a thing: the attributes before it are its own.
  Meaning how = Meaning::none;       // Of a group: by, per or within.
  Phrases inner;                     // Of a condition: the question inside it.
};

// A link and what follows it: "who never bought ...", "with ...".
struct Scope {
  const Node* link = nullptr;
  const Node* verb = nullptr;
  const Node* owner = nullptr;
  std::optional<std::size_t> parent;
  std::vector<const Node*> objects;
  bool negated = false;
  bool relative = false;      // "who", "that", "with": it narrows its owner.
  bool coordinated = false;   // "and" or "but" parts it from what went before.
  bool spent = false;         // It led into a figure or a ranking, and narrows nothing.
  int depth = 0;              // Of its brackets, where it has any.
  bool needs_object = false;  // Its verb is a link only between two things: "use", "offer".
};

struct Frame {
  [[nodiscard]] const Node* marker(Meaning meaning) const;

  std::vector<Placed> figures;
  std::vector<Placed> nouns;
  std::vector<Placed> groups;
  std::vector<Placed> conditions;
  std::vector<Placed> thresholds;
  std::vector<Placed> extremes;
  std::vector<const Node*> keys;
  std::vector<const Node*> sorts;
  std::vector<const Node*> markers;
  std::vector<Scope> scopes;
};

// A run of phrases that is a question of its own, and acts as a condition on its subject.
struct Nesting {
  std::size_t begin = 0;  // Indexes of phrases.
  std::size_t end = 0;
  const Node* subject = nullptr;
  Phrases inner;
};

Frame sort_phrases(Binder& binder, const Phrases& phrases, const std::optional<Nesting>& nesting);

// Sorts the phrases, setting apart a ranking or a threshold that only narrows the question.
Frame frame_of(Binder& binder, const Phrases& phrases);

// The noun that an extreme ranks: the one right after it, else the last one asked for before it.
const Placed* ranked_noun(const Frame& frame, const Node& extreme);

// The noun, group or counted figure that a threshold speaks of.
const Placed* threshold_owner(const Frame& frame, const Node& threshold);

// The thing or attribute in "number of ...", or null.
const Node* counted_noun(const Node& figure);

}  // namespace dst::read
