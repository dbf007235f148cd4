// Every name in a lens, indexed by the base forms of its words.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "lens/lens.h"

namespace dst::en {

// One thing that a name can mean.
struct Sense {
  enum class Kind {
    entity,
    member,
    hidden_column,
    metric,
    ranking_metric,
    excluded_metric,
    not_computable,
    flag,
    opposite_flag,  // "unpaid"
    event,
    verb,
    linking_verb,  // Makes a row of an entity, whichever of its links is meant.

    value_alias,
    term,
    term_thing,
    explained_term,  // Prose with no SQL.
    contested_term,
    label,
    audience,
    source,  // A system that all of the lens's data comes from.
    grain,   // One of the calendar table's own.
  };

  // How the name came about. One that the author wrote beats one that dst derived.
  enum class Origin { name, alias, generic, last_word };

  Kind kind = Kind::entity;
  lens::EntityId entity = 0;
  std::size_t index = 0;  // Of the member, metric, join, term, grain or not_computable entry.
  Origin origin = Origin::name;
  std::string detail;  // A value alias's stored value; a label's or an audience's own words.

  std::string exact;  // The name's words, and their singulars.
  std::string singular;
  bool is_plural = false;  // Though it does not look it.
};

struct NameParts;

struct Vocabulary {
  explicit Vocabulary(const lens::Lens& lens);

  // The senses of an authored or standard name, in any inflection.
  [[nodiscard]] const std::vector<Sense>& senses(std::string_view name) const;

  std::unordered_map<std::string, std::vector<Sense>> by_base;
  std::size_t longest_name = 0;     // In words.
  std::vector<std::string> spoken;  // Names to suggest.

  mutable std::shared_ptr<const NameParts> parts;  // Kept here by guess/name_parts.h.
};

// A mapping's label as it may be typed: whole, and without its bracketed part.
std::vector<std::string> label_forms(const std::string& label);

}  // namespace dst::en
