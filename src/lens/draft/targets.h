// The columns that a key could refer to, and what speaks for each before the rows are compared.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "lens/draft/parts.h"

namespace dst::lens::draft {

// From the weakest to the strongest.
enum class Evidence {
  values,   // They are too particular to agree by chance.
  context,  // manager_id, where there is a table of staff.
  loose,    // A bare name, or part of one: team, cust_id.
  role,     // billing_address_id
  shared,   // Both columns have one name, which is not the table's.
  named,    // address_id
};

struct Target {
  std::size_t entity = 0;
  const Field* field = nullptr;
  KeyName name;
  bool is_key = false;  // The entity's own, rather than another unique column.
};

struct Candidate {
  const Target* target = nullptr;
  Evidence evidence = Evidence::values;
  std::size_t words = 0;  // How much of the column's name speaks for it.
  Naming naming = Naming::none;
};

// Against a chance, at which a draft takes a thing for granted.
inline constexpr double long_odds = 1000;

bool may_be_key(const Field& field);

// The targets are indexed, so that a column's candidates cost the same however many tables there
// are.
class Targets {
 public:
  explicit Targets(const std::vector<Entity>& entities);

  [[nodiscard]] std::vector<Candidate> by_name(std::size_t from, const Field& field) const;
  [[nodiscard]] std::vector<Candidate> by_context(std::size_t from, const Field& field) const;
  [[nodiscard]] std::vector<Candidate> by_values(std::size_t from, const Field& field) const;

 private:
  using Index = std::map<std::string, std::vector<const Target*>>;

  void index(const Target& target);
  [[nodiscard]] std::vector<const Target*> paired_by(const Entity& own) const;
  void add_for_stem(std::size_t from, const Field& field, const KeyName& name, bool is_whole_name,
                    std::vector<Candidate>& found) const;

  const std::vector<Entity>& entities_;
  std::vector<Target> targets_;
  Index by_noun_;  // Under each ending of the entity's noun, and under the column's own stem.
  Index by_initial_;
  std::vector<const Target*> people_;
  std::map<std::size_t, const Target*> keys_;
  std::unordered_map<std::int64_t, std::vector<const Target*>> by_print_;
};

}  // namespace dst::lens::draft
