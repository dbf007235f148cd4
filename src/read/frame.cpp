#include "read/frame.h"

#include <algorithm>
#include <utility>

#include "read/nouns.h"
#include "read/sorter.h"

namespace dst::read {
namespace {

constexpr int split_test_cost = 14;

// Whether a phrase can be, or hold, the verb that "did" calls for.
bool holds_verb(const Node& phrase) {
  switch (phrase.category) {
    case Category::thing:
    case Category::attribute:
    case Category::breakdown:
      return false;
    case Category::marker:
      return phrase.meaning >= Meaning::share && phrase.meaning <= Meaning::over_time;
    case Category::condition:
      return (phrase.meaning != Meaning::valued && phrase.meaning != Meaning::dated &&
              phrase.meaning != Meaning::keyed) ||
             phrase.part(Category::event) != nullptr;
    default:
      return true;
  }
}

}  // namespace

void Sorter::add(const Node& phrase) {
  leave_brackets(phrase);
  // "all but X" is not X.
  const bool may_follow_but =
      phrase.category == Category::link || phrase.category == Category::marker ||
      phrase.meaning == Meaning::negated || phrase.meaning == Meaning::missing ||
      (phrase.meaning == Meaning::dated && phrase.part(Category::event) != nullptr);
  if (std::exchange(after_but_, false) && !may_follow_but) throw Misread{};
  check_quantifier(phrase);
  if (binder_.sentence.words[phrase.begin].after_comma && lead_ == Lead::none &&
      phrase.meaning != Meaning::filler && phrase.meaning != Meaning::relative) {
    lead_ = Lead::conjunction;
  }
  awaits_verb_ = awaits_verb_ && !holds_verb(phrase);
  switch (phrase.category) {
    case Category::marker:
      return add_marker(phrase);
    case Category::link:
      return add_link(phrase);
    case Category::extreme:
      return add_extreme(phrase);
    case Category::condition:
      add_condition(phrase, {});
      break;
    case Category::thing:
    case Category::attribute:
      add_noun(phrase);
      break;
    case Category::figure:
      add_figure(phrase);
      break;
    case Category::threshold:
      frame_.thresholds.push_back(placed(phrase));
      start_head(phrase);
      break;
    case Category::breakdown:
      add_breakdown(phrase);
      break;
    default:
      (phrase.category == Category::key ? frame_.keys : frame_.sorts).push_back(&phrase);
      start_head(phrase);
  }
  lead_ = Lead::none;
  relative_ = false;
  possessive_ = false;
}

void Sorter::add_condition(const Node& phrase, Phrases inner) {
  // In "excluding X and Y", Y is not something to keep.
  const bool bare = phrase.meaning == Meaning::valued &&
                    !is_preposition(binder_.first_word(phrase)) &&
                    phrase.part(Category::is) == nullptr && lead_ == Lead::conjunction;
  if (bare && !frame_.conditions.empty() &&
      frame_.conditions.back().node->meaning == Meaning::negated &&
      phrase.begin <= frame_.conditions.back().node->end + 2) {
    throw Misread{"Exclude one thing at a time: \"excluding X and excluding Y\"."};
  }
  // "with a start date in May" is one test.
  const Node* before = frame_.conditions.empty() ? nullptr : frame_.conditions.back().node;
  if (before != nullptr && before->meaning == Meaning::present && before->end == phrase.begin &&
      phrase.meaning == Meaning::dated) {
    binder_.cost += split_test_cost;
  }
  // In "loans and returns in May", the second noun is a figure if it can be.
  const bool after_figure = last_head_ != nullptr && last_head_->category == Category::figure &&
                            last_head_->end + 1 == phrase.begin && lead_ == Lead::conjunction;
  if (after_figure && phrase.part(Category::attribute) != nullptr) binder_.cost += split_test_cost;
  if (lead_ == Lead::conjunction) leave_threshold();
  Placed condition = placed(phrase);
  condition.inner = std::move(inner);
  if (relative_ || binder_.first_word(phrase) == "where") condition.lead = Lead::link;
  frame_.conditions.push_back(std::move(condition));
  if (phrase.category == Category::condition) hoist_nouns(phrase);
  lead_ = Lead::none;
  relative_ = false;
}

Frame Sorter::finish() {
  // "...? List them." adds nothing.
  const bool says_them =
      possessive_ && binder_.sentence.words[frame_.markers.back()->end - 1].text == "them";
  if ((lead_ == Lead::conjunction && !says_them) || relative_) throw Misread{};
  // In "how many did Ann open", "open" is no stored value.
  if (awaits_verb_ && !frame_.conditions.empty()) throw Misread{"The lens has no verb for it."};
  // A number after a noun is its key only where nothing else is asked: "show parcel 12".
  const auto is_alone = [](const Placed& condition) { return condition.node->detail == "alone"; };
  if (last_head_ != nullptr && std::ranges::any_of(frame_.conditions, is_alone)) throw Misread{};
  // "have both X and Y" is two links, unless "both" goes with two values.
  for (const Scope& scope : frame_.scopes) {
    if (says_both(scope) && std::ranges::count(frame_.scopes, scope.link, &Scope::link) < 2)
      throw Misread{};
  }
  const bool stranded = frame_.marker(Meaning::which) != nullptr || !frame_.scopes.empty() ||
                        frame_.marker(Meaning::auxiliary) != nullptr;
  if (lead_ == Lead::preposition) binder_.cost += stranded ? 5 : dangling_cost;
  return std::move(frame_);
}

// "bought all items" and "paid every month" ask about each of them, which no Plan can.
void Sorter::check_quantifier(const Node& phrase) const {
  const std::vector<Word>& words = binder_.sentence.words;
  const auto says = [&](const char* word) {
    return words[phrase.begin].text == word ||
           (phrase.begin + 1 < phrase.end && words[phrase.begin + 1].text == word);
  };
  const bool after_link = scope_ && lead_ == Lead::link && !frame_.scopes[*scope_].negated;
  const bool is_all = phrase.category == Category::marker && words[phrase.end - 1].text != "time" &&
                      words[phrase.begin].text != "at" && says("all");
  const bool of_things = frame_.figures.empty() || counted_noun(*frame_.figures[0].node) != nullptr;
  const bool after_event = !frame_.conditions.empty() &&
                           frame_.conditions.back().node->end == phrase.begin &&
                           frame_.conditions.back().node->meaning == Meaning::happened;
  const bool is_every = phrase.category == Category::breakdown && says("every");
  if (of_things && ((after_link && is_all) || ((after_link || after_event) && is_every))) {
    throw Misread{"dst cannot yet ask that something holds for all, or for every one."};
  }
  if (phrase.meaning == Meaning::negated && words[phrase.begin].text == "but") {
    const bool after_all = last_head_ != nullptr && last_head_->end == phrase.begin &&
                           last_head_->begin > 0 && words[last_head_->begin - 1].text == "all";
    if (!after_all) throw Misread{};
  }
}

// What follows belongs to the question as a whole, not to an open link.
void Sorter::start_head(const Node& phrase) {
  // "bought X more than twice" counts the rows that the link narrows.
  const bool counts_them = scope_ && phrase.category == Category::threshold &&
                           lead_ == Lead::none && frame_.scopes[*scope_].objects.empty() &&
                           !frame_.scopes[*scope_].negated;
  if ((scope_ && lead_ == Lead::link) || counts_them) spend_scope();
  scope_.reset();
  anchor_ = nullptr;
  last_head_ = &phrase;
  hoist(phrase, nullptr);
}

// Modifiers are conditions on the thing that they stand before.
void Sorter::hoist(const Node& node, const Node* anchor) {
  if (node.category == Category::modifier) {
    const bool is_bucket = node.span == nullptr && node.meaning == Meaning::none;
    if (is_bucket) frame_.groups.push_back({.node = &node, .how = Meaning::per});
    // "annual passes" are a kind of pass, where a column of theirs says so.
    if (is_bucket && anchor != nullptr) binder_.cost += 4;
    if (!is_bucket) frame_.conditions.push_back({&node, Lead::none, scope_, anchor});
    return;
  }
  if (node.span != nullptr && node.span->category == Category::term_thing) {
    frame_.conditions.push_back({&node, Lead::none, scope_, &node});
  }
  if (node.category == Category::figure && node.meaning == Meaning::modified) {
    // "low spend" speaks of the figure, whatever column holds 'low'.
    const std::string& word = binder_.first_word(node);
    if (node.parts[0]->end == node.begin + 1 && (word == "high" || word == "low")) throw Misread{};
  }
  const bool thing = is_thing(node);
  // "sender parcels" puts whoever is named in that role.
  if (thing && node.meaning == Meaning::qualified && node.part(Category::entity) != nullptr) {
    const EntityId qualifier = entity_of(binder_, *node.parts.front());
    if (binder_.lens.entities[qualifier].role_of) binder_.roles.push_back(qualifier);
  }
  if (thing && node.span != nullptr) binder_.mentioned.push_back(entity_of(binder_, node));
  if (thing && node.category != Category::group && last_head_ != nullptr &&
      last_head_->category != Category::breakdown) {
    anchor_ = anchor_ != nullptr ? anchor_ : &node;
  }
  for (const Node* part : node.parts) hoist(*part, thing ? &node : anchor);
}

void Sorter::hoist_nouns(const Node& condition) {
  if (condition.part(Category::thing) != nullptr && condition.meaning == Meaning::negated) return;
  for (const Node* part : condition.parts) {
    if (part->category == Category::attribute) {
      // "X city is Y" would apply X to the whole question, even under a "not".
      const Node* owner = part->part(Category::thing);
      if (part->meaning == Meaning::modified || (owner != nullptr && owner->span == nullptr)) {
        throw Misread{};
      }
    } else if (part->category >= Category::test) {
      hoist_nouns(*part);
    }
  }
}

const Node* Frame::marker(Meaning meaning) const {
  const auto found = std::ranges::find(markers, meaning, &Node::meaning);
  return found == markers.end() ? nullptr : *found;
}

Frame sort_phrases(Binder& binder, const Phrases& phrases, const std::optional<Nesting>& nesting) {
  Sorter sorter(binder);
  for (std::size_t index = 0; index < phrases.size(); ++index) {
    const Node& phrase = *phrases[index];
    if (nesting && index == nesting->begin) {
      sorter.add_condition(*nesting->subject, nesting->inner);
      index = nesting->end - 1;
    } else if (phrase.meaning == Meaning::among) {
      const int depth = binder.sentence.words[phrase.end - 1].depth;
      Phrases inner;
      while (index + 1 < phrases.size() &&
             binder.sentence.words[phrases[index + 1]->begin].depth > depth) {
        inner.push_back(phrases[++index]);
      }
      if (inner.empty()) throw Misread{};
      sorter.add_condition(phrase, std::move(inner));
    } else {
      sorter.add(phrase);
    }
  }
  return sorter.finish();
}

}  // namespace dst::read
