// Step three: the state of one attempt to turn phrases into a Plan.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "base/outcome.h"
#include "plan/plan.h"
#include "query/paths.h"
#include "read/chart.h"
#include "language/en/traits.h"

namespace dst::read {

using lens::EntityId;
using plan::Field;
using plan::Filter;

// Entities that a name is sought near, the likeliest first.
using Near = std::vector<EntityId>;

// Thrown where the phrases make no sense in this lens; another parse may.
struct Misread {
  std::string why;  // For the asker, should no parse do better. May be empty.
};

// Where a question could mean several things, binding runs once for each combination.
class Choices {
 public:
  std::size_t choose(std::size_t count);

  // Moves to the next combination; false after the last.
  bool advance();

 private:
  struct Choice {
    std::size_t taken;
    std::size_t count;
  };
  std::vector<Choice> made_;
  std::size_t cursor_ = 0;
};

class PathCache {
 public:
  explicit PathCache(const lens::Lens& lens) : lens_(lens) {}

  const std::vector<query::Path>& between(EntityId from, EntityId to,
                                          const std::vector<EntityId>& via = {});
  std::optional<query::Distance> distance(EntityId from, EntityId to);
  bool reaches_one(EntityId from, EntityId to);

 private:
  const lens::Lens& lens_;
  std::map<std::tuple<EntityId, EntityId, std::vector<EntityId>>, std::vector<query::Path>> paths_;
};

struct Binder {
  // One of the options; always the same one for the same `subject`.
  template <class Value>
  Value choose(const void* subject, const std::vector<Value>& options) {
    if (options.empty()) throw Misread{};
    if (options.size() == 1) return options.front();
    const auto [entry, added] = chosen.try_emplace({subject, options.size()}, 0);
    if (added) entry->second = choices.choose(options.size());
    return options[entry->second];
  }

  [[nodiscard]] std::string typed(const Node& node) const {
    return sentence.typed(node.begin, node.end);
  }
  [[nodiscard]] const std::string& first_word(const Node& node) const {
    return sentence.words[node.begin].text;
  }

  // An entity's name in words, for a message.
  [[nodiscard]] std::string spoken(EntityId entity) const;

  // Null for an entity itself, or for the time of whatever is measured.
  [[nodiscard]] const lens::Member* member(const Field& field) const;

  void note(const std::string& sentence);
  void cite(const std::string& type, const std::string& ref);

  const lens::Lens& lens;
  const calendar::Calendar& calendar;  // With its table's periods, if the question needs them.
  const Vocabulary& vocabulary;
  const Sentence& sentence;
  const Lattice& lattice;
  PathCache& paths;
  Choices& choices;

  int cost = 0;  // Added to the parse's, where a reading is possible but strained.
  Findings findings;
  std::vector<EntityId> mentioned;       // A join path through these wins a tie.
  std::vector<EntityId> linking;         // The question's verbs go through these.
  std::vector<EntityId> roles;           // The roles that the question's verbs lead to.
  std::map<const Span*, EntityId> cast;  // Nouns that a verb puts in a role.
  const Node* timed_link = nullptr;      // A ranking goes by the time of this link's rows.
  bool by_year = false;                  // So "March" is of every year, not the latest.
  std::map<std::pair<const void*, std::size_t>, std::size_t> chosen;
};

// Thrown where the question was understood and the lens cannot serve it.
[[noreturn]] void cannot_express(const std::string& why);

}  // namespace dst::read
