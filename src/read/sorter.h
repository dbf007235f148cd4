// Takes a cover's phrases from left to right, and puts each in its place in a Frame.
#pragma once

#include <optional>

#include "read/frame.h"

namespace dst::read {

// More than reading an ordinary word as a stored value costs: "members in state IN".
constexpr int dangling_cost = 150;

class Sorter {
 public:
  explicit Sorter(Binder& binder) : binder_(binder) {}
  void add(const Node& phrase);
  void add_condition(const Node& phrase, Phrases inner);
  Frame finish();

 private:
  // frame.cpp
  [[nodiscard]] Placed placed(const Node& node) const { return {&node, lead_, scope_, anchor_}; }
  void check_quantifier(const Node& phrase) const;
  void start_head(const Node& phrase);
  void hoist(const Node& node, const Node* anchor);
  void hoist_nouns(const Node& condition);

  // sort_markers.cpp
  void add_marker(const Node& marker);
  void return_to_person();
  void start_columns();
  void add_question_marker(const Node& marker);

  // sort_links.cpp
  [[nodiscard]] bool says_both(const Scope& scope) const;
  void leave_brackets(const Node& phrase);
  void spend_scope();
  void leave_threshold();
  [[nodiscard]] bool needs_object(const Node& link) const;
  [[nodiscard]] bool is_infinitive(const Node& phrase) const;
  void add_link(const Node& link);
  void repeat_link();

  // sort_nouns.cpp
  void narrow_by_opening_noun();
  void add_extreme(const Node& extreme);
  [[nodiscard]] bool is_asked(const Node& noun) const;
  [[nodiscard]] bool is_ranked(const Node& noun, const Node& next) const;
  void add_noun(const Node& noun);
  [[nodiscard]] bool anchor_conditions_allow(const Node& noun) const;
  void add_figure(const Node& figure);
  [[nodiscard]] bool names_doers(const Node& breakdown, const Node& group) const;
  void add_breakdown(const Node& breakdown);

  Binder& binder_;
  Frame frame_;
  Lead lead_ = Lead::start;
  bool relative_ = false;
  bool possessive_ = false;
  bool after_but_ = false;
  bool awaits_verb_ = false;
  std::optional<std::size_t> scope_;
  const Node* anchor_ = nullptr;
  const Node* last_head_ = nullptr;
};

}  // namespace dst::read
