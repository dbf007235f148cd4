#include "read/covers.h"

#include <algorithm>

#include "base/error.h"
#include "read/resolver.h"

namespace dst::read {
namespace {

constexpr int phrase_cost = 10;
constexpr int filler_cost = 1;
constexpr int left_over_cost = 100'000;
constexpr std::size_t most_steps = 6'000;

bool is_clause(const Node& node) {
  return is_phrase(node.category) && node.category != Category::about;
}

}  // namespace

Covers::Covers(const Sentence& sentence, const Chart& chart)
    : sentence_(sentence), chart_(chart), rest_(sentence.words.size() + 1) {
  for (std::size_t word = sentence.words.size(); word-- > 0;) {
    rest_[word] = cost_to_skip(word) + rest_[word + 1];
    for (const Node* node : chart.starting_at(word)) {
      if (!is_clause(*node)) continue;
      rest_[word] = std::min(rest_[word], phrase_cost + node->cost + rest_[node->end]);
    }
  }
  push({});
}

int Covers::cost_to_skip(std::size_t word) const {
  const Word& skipped = sentence_.words[word];
  return !skipped.quoted && is_filler(skipped.text) ? filler_cost : left_over_cost;
}

void Covers::push(Partial partial) {
  partial.estimate = partial.cover.cost + rest_[partial.at];
  if (partial.estimate < left_over_cost) queue_.push(std::move(partial));
}

std::optional<Cover> Covers::next() {
  check_interrupts();
  while (!queue_.empty() && ++steps_ < most_steps) {
    Partial partial = queue_.top();
    queue_.pop();
    if (partial.at == sentence_.words.size()) return std::move(partial.cover);
    for (const Node* node : chart_.starting_at(partial.at)) {
      if (!is_clause(*node) || rest_[node->end] >= left_over_cost) continue;
      Partial longer{partial.cover, node->end};
      longer.cover.phrases.push_back(node);
      longer.cover.cost += phrase_cost + node->cost;
      push(std::move(longer));
    }
    partial.cover.cost += cost_to_skip(partial.at++);
    push(std::move(partial));
  }
  return std::nullopt;
}

std::vector<std::size_t> Covers::left_over() const {
  std::vector<std::size_t> words;
  for (std::size_t word = 0; word < sentence_.words.size();) {
    const std::vector<const Node*>& nodes = chart_.starting_at(word);
    const auto best = std::ranges::find_if(nodes, [&](const Node* node) {
      return is_clause(*node) && phrase_cost + node->cost + rest_[node->end] == rest_[word];
    });
    if (best != nodes.end()) {
      word = (*best)->end;
      continue;
    }
    if (cost_to_skip(word) == left_over_cost) words.push_back(word);
    ++word;
  }
  return words;
}

}  // namespace dst::read
