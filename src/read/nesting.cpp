// Finds the question inside a question: "sales to members with more than 5 visits".
#include <algorithm>

#include "read/frame.h"
#include "read/nouns.h"

namespace dst::read {
namespace {

std::size_t index_of(const Phrases& phrases, const Node* node) {
  return static_cast<std::size_t>(std::ranges::find(phrases, node) - phrases.begin());
}

bool is_head(const Placed& noun) { return noun.asked || noun.holder; }

// Whether something else is asked for, before or after the words from `begin` up to `end`.
bool has_other_head(const Frame& frame, std::size_t begin, std::size_t end) {
  const auto outside = [&](const Placed& other) {
    return other.node->end <= begin || other.node->begin >= end;
  };
  return std::ranges::any_of(frame.figures, outside) ||
         std::ranges::any_of(frame.nouns,
                             [&](const Placed& noun) { return is_head(noun) && outside(noun); });
}

// The inner question runs on until something that can only belong to the outer one.
std::size_t end_of_inner(const Binder& binder, const Phrases& phrases, std::size_t from,
                         bool takes_periods) {
  std::size_t end = from + 1;
  for (std::size_t next = end; next < phrases.size(); ++next) {
    const Node& phrase = *phrases[next];
    const bool outer = phrase.category == Category::breakdown ||
                       phrase.category == Category::figure || phrase.category == Category::sort ||
                       phrase.category == Category::attribute ||
                       phrase.meaning == Meaning::contrasted ||
                       (phrase.meaning == Meaning::dated && !takes_periods) ||
                       binder.sentence.words[phrase.begin].after_comma;
    if (outer) break;
    if (phrase.category != Category::marker && phrase.category != Category::link) end = next + 1;
  }
  return end;
}

std::optional<Nesting> nested(const Phrases& phrases, const Frame& frame, const Node& subject,
                              std::size_t begin, std::size_t end) {
  if (!has_other_head(frame, phrases[begin]->begin, phrases[end - 1]->end)) return std::nullopt;
  const auto first = phrases.begin();
  return Nesting{begin, end, &subject,
                 Phrases(first + static_cast<long>(begin), first + static_cast<long>(end))};
}

std::optional<Nesting> nested_ranking(const Binder& binder, const Phrases& phrases,
                                      const Frame& frame) {
  for (const Placed& extreme : frame.extremes) {
    const Placed* noun = ranked_noun(frame, *extreme.node);
    if (noun == nullptr || is_head(*noun)) continue;
    // "their best book" is one for each of them.
    const std::string lead = word_before(binder.sentence, extreme.node->begin);
    if (is_any(lead, {"whose", "their", "its", "his", "her"}) &&
        noun->node->begin >= extreme.node->end)
      throw Misread{};
    // A bare number picks no rows: "with 4 wheels".
    const bool is_sorted = !frame.sorts.empty() || frame.extremes.size() > 1;
    if (extreme.node->meaning == Meaning::some && !is_sorted) throw Misread{};
    const std::size_t at = index_of(phrases, extreme.node);
    const std::size_t subject = index_of(phrases, noun->node);
    std::size_t begin = std::min(at, subject);
    if (begin > 0 && phrases[begin - 1]->meaning == Meaning::some) --begin;
    const bool keyed_later = subject < at;
    const std::size_t end = end_of_inner(binder, phrases, std::max(at, subject), keyed_later);
    if (auto found = nested(phrases, frame, *noun->node, begin, end)) return found;
  }
  return std::nullopt;
}

std::optional<Nesting> nested_threshold(const Binder& binder, const Phrases& phrases,
                                        const Frame& frame) {
  for (const Placed& threshold : frame.thresholds) {
    const Placed* owner = threshold_owner(frame, *threshold.node);
    if (owner == nullptr) continue;
    const std::size_t subject = index_of(phrases, owner->node);
    const std::size_t end = end_of_inner(binder, phrases, index_of(phrases, threshold.node), true);
    if (subject == phrases.size() || owner->node->category == Category::figure) continue;
    if (!is_head(*owner)) {
      if (auto found = nested(phrases, frame, *owner->node, subject, end)) return found;
    } else if (frame.figures.empty() && frame.marker(Meaning::share) != nullptr &&
               frame.marker(Meaning::share)->end <= owner->node->begin) {
      // "share of members who spent over 5": the noun is both counted and narrowed.
      const auto first = phrases.begin();
      return Nesting{subject + 1, end, owner->node,
                     Phrases(first + static_cast<long>(subject), first + static_cast<long>(end))};
    }
  }
  return std::nullopt;
}

const Placed* last_before(const std::vector<Placed>& entries, std::size_t word,
                          const Placed* best) {
  for (const Placed& entry : entries) {
    const bool later = best == nullptr || entry.node->begin > best->node->begin;
    if (entry.node->end <= word && later) best = &entry;
  }
  return best;
}

}  // namespace

const Node* counted_noun(const Node& figure) {
  if (figure.meaning == Meaning::modified && figure.category == Category::figure) {
    return counted_noun(*figure.parts.back());
  }
  if (figure.meaning != Meaning::counted) return nullptr;
  const Node* thing = figure.part(Category::thing);
  return thing != nullptr ? thing : figure.part(Category::attribute);
}

const Placed* ranked_noun(const Frame& frame, const Node& extreme) {
  const auto next = std::ranges::find_if(
      frame.nouns, [&](const Placed& noun) { return noun.node->begin == extreme.end; });
  if (next != frame.nouns.end()) return &*next;
  const Placed* before = last_before(frame.nouns, extreme.begin, nullptr);
  if (before == nullptr) return nullptr;
  // "which clerk in the shops has the most ...": the main verb goes back to what is asked.
  const Scope* link = nullptr;
  for (const Scope& scope : frame.scopes) {
    if (scope.link->begin >= before->node->end && scope.link->end <= extreme.begin) link = &scope;
  }
  const bool has_clause = std::ranges::any_of(frame.markers, [&](const Node* marker) {
    return marker->meaning == Meaning::relative && marker->begin == before->node->end;
  });
  const bool narrows_last =
      link != nullptr ? link->relative : has_clause && is_thing(*before->node);
  for (const Placed& noun : frame.nouns) {
    if (!narrows_last && noun.holder && noun.node->begin < extreme.begin) return &noun;
  }
  const auto asked = std::ranges::find_if(frame.nouns, is_head);
  if (narrows_last || asked == frame.nouns.end() || asked->node->begin > extreme.begin) {
    return narrows_last || is_head(*before) ? before : nullptr;
  }
  return &*asked;
}

const Placed* threshold_owner(const Frame& frame, const Node& threshold) {
  const Placed* owner = last_before(frame.nouns, threshold.begin, nullptr);
  // "members who borrowed books of over 3 different kinds": no one book is of several.
  const auto placed = std::ranges::find(frame.thresholds, &threshold, &Placed::node);
  if (owner != nullptr && owner->scope && placed != frame.thresholds.end() &&
      placed->lead == Lead::preposition && threshold.part(Category::distinct) != nullptr) {
    const Node* subject = frame.scopes[*owner->scope].owner;
    const auto noun = std::ranges::find(frame.nouns, subject, &Placed::node);
    owner = noun != frame.nouns.end() ? &*noun : nullptr;
  }
  owner = last_before(frame.groups, threshold.begin, owner);
  for (const Placed& figure : frame.figures) {
    const bool later = owner == nullptr || figure.node->begin > owner->node->begin;
    if (figure.node->end <= threshold.begin && later && counted_noun(*figure.node) != nullptr) {
      owner = &figure;
    }
  }
  return owner;
}

Frame frame_of(Binder& binder, const Phrases& phrases) {
  const int cost = binder.cost;
  Frame flat = sort_phrases(binder, phrases, std::nullopt);
  std::optional<Nesting> nesting = nested_ranking(binder, phrases, flat);
  if (!nesting) nesting = nested_threshold(binder, phrases, flat);
  if (!nesting) return flat;
  binder.cost = cost;
  return sort_phrases(binder, phrases, nesting);
}

}  // namespace dst::read
