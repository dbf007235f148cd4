#include "read/chart.h"

#include <algorithm>
#include <tuple>

#include "base/error.h"
#include "read/resolver.h"

namespace dst::read {
namespace {

// How many ways to read the same words as the same category are kept.
constexpr std::size_t most_rivals = 5;

constexpr std::size_t longest_short_phrase = 14;

// Shorter and cheaper first, so that rivals arrive in order of merit.
bool comes_later(const Node& left, const Node& right) {
  return std::tie(left.end, left.cost) > std::tie(right.end, right.cost);
}

bool same_phrase(const Node& left, const Node& right) {
  return left.meaning == right.meaning && left.span == right.span && left.detail == right.detail &&
         left.parts == right.parts;
}

// Nodes arrive in order of their ends, so a node's rivals are the last in the list.
bool is_outdone(const Node& node, const std::vector<const Node*>& earlier) {
  std::size_t rivals = 0;
  for (auto other = earlier.rbegin(); other != earlier.rend() && (*other)->end == node.end;
       ++other) {
    if ((*other)->category == node.category) rivals += same_phrase(**other, node) ? most_rivals : 1;
  }
  return rivals >= most_rivals;
}

}  // namespace

const Node* Node::part(Category wanted) const {
  const auto found = std::ranges::find(parts, wanted, &Node::category);
  return found == parts.end() ? nullptr : *found;
}

std::vector<const Node*> Node::all_parts(Category wanted) const {
  std::vector<const Node*> found;
  for (const Node* candidate : parts) {
    if (candidate->category == wanted) found.push_back(candidate);
  }
  return found;
}

std::vector<const Node*> Node::items() const {
  std::vector<const Node*> found;
  for (const Node* rest = this; rest != nullptr; rest = rest->part(category)) {
    for (const Node* member : rest->parts) {
      if (member->category != category) found.push_back(member);
    }
  }
  return found;
}

Chart::Chart(const Sentence& sentence, const Lattice& lattice)
    : sentence_(sentence), starts_(sentence.words.size() + 1) {
  // From the right, so that whatever follows a phrase's first item is already in the chart.
  for (std::size_t word = sentence.words.size(); word-- > 0 && !overflowed();) fill(word, lattice);
}

void Chart::fill(std::size_t begin, const Lattice& lattice) {
  check_interrupts();
  const Grammar& rules = grammar();
  const Word& word = sentence_.words[begin];
  for (const Span& span : lattice) {
    if (span.begin == begin)
      add({span.category, Meaning::none, begin, span.end, span.cost, {}, &span});
  }
  const auto opened = rules.opened_by_word.find(word.text);
  if (!word.quoted && opened != rules.opened_by_word.end()) {
    for (const Opening& opening : opened->second) {
      Node partial{.begin = begin, .end = begin + 1};
      extend(*opening.wording, opening.item + 1, partial);
    }
  }

  while (!agenda_.empty() && !overflowed()) {
    std::ranges::pop_heap(agenda_, comes_later);
    Node next = std::move(agenda_.back());
    agenda_.pop_back();
    if (is_outdone(next, starts_[begin])) continue;

    const Node* node = starts_[begin].emplace_back(&nodes_.emplace_back(std::move(next)));
    Node partial{.begin = begin, .end = node->end, .cost = node->cost, .parts = {node}};
    for (const Opening& opening :
         rules.opened_by_category[static_cast<std::size_t>(node->category)]) {
      extend(*opening.wording, opening.item + 1, partial);
    }
    if (word.opens == 0) continue;
    for (const Opening& opening : rules.opened_by_bracket) {
      const Item& first = opening.wording->items[opening.item + 1];
      const bool fits = std::ranges::count(first.categories, node->category) > 0;
      if (fits && node->parts.size() > 1) extend(*opening.wording, opening.item + 2, partial);
    }
  }
  std::ranges::stable_sort(starts_[begin], {}, &Node::category);
}

void Chart::extend(const Wording& wording, std::size_t item, Node& partial) {
  if (++steps_ > most_steps) return;
  if (item == wording.items.size()) {
    finish(wording, partial);
    return;
  }
  const Item& wanted = wording.items[item];
  if (wanted.mark != 0) {
    const bool is_short = partial.end - partial.begin <= longest_short_phrase &&
                          !partial.parts.empty() &&
                          partial.parts.back()->meaning != wording.rule->meaning;
    if (wanted.mark == '^' ? is_short : has_mark(wanted.mark, partial.end))
      extend(wording, item + 1, partial);
    return;
  }
  if (wanted.optional) extend(wording, item + 1, partial);

  const std::size_t end = partial.end;
  const int cost = partial.cost;
  const bool joins =
      wording.items[item - 1].mark == ',' ||
      std::ranges::count(wanted.words, "and") + std::ranges::count(wanted.words, "or") > 0;
  for (; partial.end < sentence_.words.size(); ++partial.end, ++partial.cost) {
    const Word& word = sentence_.words[partial.end];
    if (word.after_comma && !joins) break;
    match_item(wording, item, partial);
    if (word.quoted || !is_filler(word.text)) break;
  }
  partial.end = end;
  partial.cost = cost;
}

void Chart::match_item(const Wording& wording, std::size_t item, Node& partial) {
  const Item& wanted = wording.items[item];
  const std::size_t at = partial.end;
  const Word& word = sentence_.words[at];
  if (!word.quoted && std::ranges::find(wanted.words, word.text) != wanted.words.end()) {
    partial.end = at + 1;
    extend(wording, item + 1, partial);
  }
  for (const Category category : wanted.categories) {
    const auto before = [&](const Node* node) { return node->category < category; };
    for (auto next = std::ranges::partition_point(starts_[at], before);
         next != starts_[at].end() && (*next)->category == category; ++next) {
      const Node* node = *next;
      partial.end = node->end;
      partial.cost += node->cost;
      partial.parts.push_back(node);
      extend(wording, item + 1, partial);
      partial.parts.pop_back();
      partial.cost -= node->cost;
    }
  }
  partial.end = at;
}

void Chart::finish(const Wording& wording, const Node& partial) {
  const Rule& rule = *wording.rule;
  Node node = rule.meaning == Meaning::same ? *partial.parts.back() : partial;
  if (rule.meaning != Meaning::same) {
    node.meaning = rule.meaning;
    node.detail = rule.detail;
  }
  node.category = rule.category;
  node.begin = partial.begin;
  node.end = partial.end;
  // Putting phrases together costs a little, so that one long name beats two short ones.
  node.cost = partial.cost + rule.cost + (partial.parts.size() > 1 ? 1 : 0);
  if (!straddles_brackets(node)) add(std::move(node));
}

void Chart::add(Node node) {
  agenda_.push_back(std::move(node));
  std::ranges::push_heap(agenda_, comes_later);
}

bool Chart::has_mark(char mark, std::size_t word) const {
  const Word& before = sentence_.words[word - 1];
  if (mark == '~') return before.text == before.singular;
  if (mark == '"') return word > 2 && before.text == sentence_.words[word - 3].text;
  if (mark == ')') return before.closes > 0;
  return word < sentence_.words.size() && sentence_.words[word].after_comma;
}

bool Chart::straddles_brackets(const Node& node) const {
  if (node.parts.size() < 2) return false;
  int open = 0;
  int own = sentence_.words[node.begin].opens;  // These may be the phrase's own, or its parent's.
  for (std::size_t word = node.begin + 1; word < node.end; ++word) {
    open -= sentence_.words[word - 1].closes;
    if (open < 0) {
      own += open;
      open = 0;
    }
    open += sentence_.words[word].opens;
  }
  return own < 0 || open > sentence_.words[node.end - 1].closes;
}

}  // namespace dst::read
