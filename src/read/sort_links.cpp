// Where a link opens and closes, and whose it is.
#include <algorithm>

#include "read/nouns.h"
#include "read/sorter.h"

namespace dst::read {

bool Sorter::says_both(const Scope& scope) const {
  return binder_.sentence.words[scope.link->end - 1].text == "both";
}

void Sorter::leave_brackets(const Node& phrase) {
  const Word& word = binder_.sentence.words[phrase.begin];
  for (auto open = scope_; open; open = frame_.scopes[*open].parent) {
    const Scope& scope = frame_.scopes[*open];
    if (word.depth - word.opens < scope.depth) {
      scope_ = scope.parent;
      anchor_ = scope.owner;
    }
  }
  if (!scope_) return;
  Scope& scope = frame_.scopes[*scope_];
  const bool after_object = !scope.objects.empty() && scope.objects.back()->end == phrase.begin;
  if (word.opens > 0 && after_object) scope.depth = word.depth - word.opens + 1;
}

void Sorter::spend_scope() {
  Scope& scope = frame_.scopes[*scope_];
  if (scope.negated) throw Misread{};
  scope.spent = true;
}

// What follows is said of the thing that a threshold picks, not of what it counts.
void Sorter::leave_threshold() {
  if (last_head_ == nullptr || last_head_->category != Category::threshold || scope_) return;
  const Placed* owner = threshold_owner(frame_, *last_head_);
  const Node* noun = owner == nullptr                            ? nullptr
                     : owner->node->category == Category::figure ? counted_noun(*owner->node)
                                                                 : owner->node;
  if (noun != nullptr && is_thing(*noun)) anchor_ = noun;
}

// In "which tools does Ann use", the object has gone before.
bool Sorter::needs_object(const Node& link) const {
  const Node* have = link.part(Category::have);
  return have != nullptr && have->detail == "between two" &&
         !(frame_.marker(Meaning::auxiliary) != nullptr && lead_ == Lead::none);
}

// "the first to book" holds a verb, whatever else the word can be.
bool Sorter::is_infinitive(const Node& phrase) const {
  const Node* superlative =
      frame_.extremes.empty() ? nullptr : frame_.extremes.back().node->part(Category::superlative);
  return superlative != nullptr && is_temporal(superlative->meaning) &&
         binder_.sentence.words[phrase.begin - 1].text == "to" &&
         (phrase.category == Category::link ||
          (phrase.span != nullptr && !is_plural(binder_, phrase)));
}

void Sorter::add_link(const Node& link) {
  const bool negated = link.meaning == Meaning::unlinked;
  const Node* verb = link.part(Category::verb);
  if (verb == nullptr) verb = link.part(Category::entity);
  if (verb == nullptr) verb = link.part(Category::metric);
  // "from used cars" holds an adjective, and "cats but no dogs" needs something that has them.
  const bool goes_on = binder_.first_word(link) == "but" || binder_.first_word(link) == "and";
  if ((verb != nullptr && !negated && lead_ == Lead::preposition && !is_infinitive(link)) ||
      (goes_on && !scope_))
    throw Misread{};
  // "their own" links nothing.
  const bool is_adjective =
      binder_.first_word(link) == "own" && frame_.marker(Meaning::possessive) != nullptr;
  if (is_adjective) throw Misread{};
  if (scope_ && lead_ == Lead::link) {  // "have" + "never bought"
    Scope& open = frame_.scopes[*scope_];
    if (open.negated && negated) throw Misread{};
    open.negated = open.negated || negated;
    if (verb != nullptr) open.verb = verb;
    open.needs_object = open.needs_object || needs_object(link);
    return;
  }
  if (negated || goes_on || lead_ == Lead::conjunction) leave_threshold();
  Scope scope{.link = &link, .verb = verb, .owner = anchor_, .parent = scope_, .negated = negated};
  scope.needs_object = needs_object(link);
  const bool beside_threshold = last_head_ != nullptr &&
                                last_head_->category == Category::threshold &&
                                lead_ == Lead::conjunction;
  // "that no member has borrowed"
  const Node* subject = link.part(Category::entity);
  if (subject != nullptr && subject != verb) scope.objects = {subject};
  const std::string& word = binder_.first_word(link);
  scope.relative = relative_ || beside_threshold || word == "with" || word == "without" ||
                   word == "that" || word.ends_with("ing");
  // "a class offered by X"
  const std::vector<Word>& words = binder_.sentence.words;
  const bool is_passive =
      words[link.end - 1].text == "by" || (link.end < words.size() && words[link.end].text == "by");
  scope.relative = scope.relative || (is_passive && verb == nullptr && lead_ == Lead::none);
  scope.coordinated = lead_ == Lead::conjunction || goes_on;
  if (scope_ && scope.coordinated && frame_.scopes[*scope_].depth == 0) {
    const Scope& sibling = frame_.scopes[*scope_];
    scope.owner = sibling.owner;
    scope.parent = sibling.parent;
    scope.relative = sibling.relative;
  } else if (scope_ && !scope.relative && verb == nullptr) {
    // The main verb: "which members with a card have ...".
    while (scope.parent) {
      scope.owner = frame_.scopes[*scope.parent].owner;
      scope.parent = frame_.scopes[*scope.parent].parent;
    }
  }
  frame_.scopes.push_back(scope);
  scope_ = frame_.scopes.size() - 1;
  anchor_ = nullptr;
  lead_ = Lead::link;
  relative_ = false;
}

// "with cats and dogs" is two links.
void Sorter::repeat_link() {
  Scope sibling = frame_.scopes[*scope_];
  if (sibling.negated) throw Misread{};
  sibling.objects.clear();
  frame_.scopes.push_back(sibling);
  scope_ = frame_.scopes.size() - 1;
}

}  // namespace dst::read
