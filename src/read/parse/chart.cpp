#include "read/parse/chart.h"

#include <algorithm>

#include "base/error.h"
#include "language/en/word_lists.h"

namespace dst::read {
namespace {

// A word that the lens gives a meaning is seldom mere grammar.
constexpr int name_as_grammar_cost = 2;

bool is_bracket(std::string_view text) { return text == "(" || text == ")"; }

bool is_name(const Span& span) {
  return span.category != Category::any_word && span.category != Category::unknown &&
         span.category != Category::number && span.category != Category::ordinal &&
         span.category != Category::verb && span.category != Category::event &&
         span.category != Category::plain_value && span.category < Category::link_word &&
         span.cost < 2;
}

}  // namespace

Chart::Chart(const Grammar& grammar, const Sentence& sentence, const Lattice& lattice)
    : grammar_(grammar), sentence_(sentence) {
  lay_out(lattice);
  firsts_.resize((cells_.size() + 1) * grammar.symbol_count());
  std::vector<std::vector<const Span*>> spans(cells_.size());
  for (const Span& span : lattice) spans[cell_of_word_[span.begin]].push_back(&span);
  // From the right, so that whatever follows a phrase's first item is already in the chart.
  for (begin_ = cells_.size(); begin_-- > 0 && !overflowed();) fill(spans[begin_]);
}

void Chart::lay_out(const Lattice& lattice) {
  for (std::size_t index = 0; index < sentence_.words.size(); ++index) {
    const Word& word = sentence_.words[index];
    const std::size_t first = cells_.size();
    cells_.insert(cells_.end(), static_cast<std::size_t>(word.opens), {"(", index});
    cell_of_word_.push_back(cells_.size());
    cells_.push_back({word.quoted ? std::string_view() : word.text, index});
    if (!word.quoted && is_filler(word.text)) cells_.back().skips_to = cells_.size();
    cells_[first].after_comma = word.after_comma;
    cells_.insert(cells_.end(), static_cast<std::size_t>(word.closes), {")", index});
  }
  for (const Span& span : lattice) {
    auto [begin, end] = cells_of(span);
    cells_[begin].is_name = cells_[begin].is_name || is_name(span);
    // The "a" of "class A in Oslo" has no noun, so it is the stored value.
    if (!span.values.empty() && span.size() == 1 && cells_[begin].text == "a" &&
        end < cells_.size() && (is_preposition(cells_[end].text) || cells_[end].text == "or"))
      cells_[begin].skips_to = 0;
    if (span.category == Category::spare || span.category == Category::courtesy)
      cells_[begin].leaps.push_back(
          {end, span.category == Category::spare
                    ? Cost{Cost::of_sparing, 0, static_cast<int>(end - begin), 1}
                    : Cost{2, 0, static_cast<int>(end - begin)}});
    if (span.category != Category::aside || span.cost > 0) continue;
    if (begin > 0 && end < cells_.size() && cells_[begin - 1].text == "(" &&
        cells_[end].text == ")")
      cells_[begin - 1].skips_to = end + 1;
    cells_[begin].skips_to = std::max(cells_[begin].skips_to, end);
  }
}

// A name such as "Dune (1984)" takes in the brackets that it opened.
std::pair<std::size_t, std::size_t> Chart::cells_of(const Span& span) const {
  const std::size_t begin = cell_of_word_[span.begin];
  std::size_t end = cell_of_word_[span.end - 1] + 1;
  int open = 0;
  for (std::size_t at = begin; at < end; ++at)
    open += (cells_[at].text == "(" ? 1 : 0) - (cells_[at].text == ")" ? 1 : 0);
  for (; open > 0 && end < cells_.size() && cells_[end].text == ")"; --open) ++end;
  return {begin, end};
}

void Chart::fill(const std::vector<const Span*>& spans) {
  check_interrupts();
  std::size_t next = nodes_.size();
  for (const Span* span : spans) {
    // A guess gains nothing by its length.
    add(static_cast<Symbol>(span->category), cells_of(*span).second,
        {.span = span,
         .cost = {span->cost, 0,
                  span->trust == Trust::known ? 1 : static_cast<int>(span->size())}});
  }
  const Cell& cell = cells_[begin_];
  for (const Opening& opening : grammar_.opened_by(cell.text))
    open(opening, nullptr, begin_ + 1, {cell.is_name ? name_as_grammar_cost : 0, 0, 1});
  for (; next < nodes_.size() && !overflowed(); ++next) {
    const Node& node = nodes_[next];
    for (const Opening& opening : grammar_.opened_by(node.symbol))
      open(opening, &node, node.end, {});
  }
}

void Chart::open(const Opening& opening, const Node* first, std::size_t end, Cost cost) {
  pattern_ = opening.pattern;
  for (std::size_t item = 0; item < opening.item; ++item) {
    const Item& passed = pattern_->items[item];
    if (!passed.optional && !has_mark(passed, begin_)) return;
  }
  matched_.assign(pattern_->items.size(), nullptr);
  matched_[opening.item] = first;
  extend(opening.item + 1, end, cost, false);
}

void Chart::extend(std::size_t item, std::size_t at, Cost cost, bool may_pause) {
  if (++steps_ > most_steps) return;
  if (item == pattern_->items.size()) {
    cost = cost + Cost{pattern_->rule->cost};
    add(pattern_->rule->symbol, at, {pattern_, nullptr, parts_.size(), cost});
    parts_.insert(parts_.end(), matched_.begin(), matched_.end());
    return;
  }
  const Item& wanted = pattern_->items[item];
  if (wanted.kind != Item::Kind::phrase) {
    if (wanted.kind == Item::Kind::attachment) cost.reach += static_cast<int>(at - begin_);
    if (wanted.optional || has_mark(wanted, at))
      extend(item + 1, at, cost, may_pause || wanted.kind == Item::Kind::comma);
    return;
  }
  if (wanted.optional) extend(item + 1, at, cost, may_pause);
  match(item, at, cost, may_pause);
}

void Chart::match(std::size_t item, std::size_t at, Cost cost, bool may_pause) {
  const Item& wanted = pattern_->items[item];
  for (; at < cells_.size(); ++cost.parts) {
    const Cell& cell = cells_[at];
    const bool is_blocked = cell.after_comma && !may_pause;
    if ((!is_blocked || is_conjunction(cell.text)) &&
        std::ranges::find(wanted.words, cell.text) != wanted.words.end()) {
      extend(item + 1, at + 1, cost + Cost{cell.is_name ? name_as_grammar_cost : 0, 0, 1}, false);
    }
    for (const Symbol symbol : wanted.symbols) {
      for (const Node* node = is_blocked ? nullptr : first_at(at, symbol); node != nullptr;
           node = node->next) {
        matched_[item] = node;
        extend(item + 1, node->end, cost, false);
      }
    }
    matched_[item] = nullptr;
    for (const auto& [end, more] : cell.leaps) match(item, end, cost + more, may_pause);
    if (cell.skips_to == 0) break;
    at = cell.skips_to;
  }
}

std::vector<std::pair<std::size_t, Cost>> Chart::places_past(std::size_t at) const {
  std::vector<std::pair<std::size_t, Cost>> places{{at, {}}};
  for (std::size_t index = 0; index < places.size(); ++index) {
    const auto [from, cost] = places[index];
    const auto reach = [&](std::size_t end, Cost more) {
      if (std::ranges::count(places, end, &std::pair<std::size_t, Cost>::first) == 0)
        places.emplace_back(end, more);
    };
    if (from == cells_.size()) continue;
    if (cells_[from].skips_to > 0) reach(cells_[from].skips_to, cost + Cost{0, 0, 1});
    for (const auto& [end, more] : cells_[from].leaps) reach(end, cost + more);
  }
  return places;
}

bool Chart::has_mark(const Item& mark, std::size_t at) const {
  const Cell* before = at > 0 ? &cells_[at - 1] : nullptr;
  const Word* word = before != nullptr ? &sentence_.words[before->word] : nullptr;
  const bool is_listed = before != nullptr && std::ranges::count(mark.words, before->text) > 0;
  switch (mark.kind) {
    case Item::Kind::comma:
      while (at < cells_.size() && !cells_[at].after_comma && cells_[at].skips_to > 0)
        at = cells_[at].skips_to;
      return at < cells_.size() && cells_[at].after_comma;
    case Item::Kind::after_singular:
      return word != nullptr && word->text == word->singular;
    case Item::Kind::after_plural:
      return word != nullptr && word->text != word->singular;
    case Item::Kind::after:
      return is_listed;
    case Item::Kind::not_after:
      return !is_listed;
    case Item::Kind::not_a_name:
      return before == nullptr || !before->is_name ||
             (at < cells_.size() && is_determiner(cells_[at].text));
    case Item::Kind::before_participle:
      while (at < cells_.size() && cells_[at].skips_to > 0) at = cells_[at].skips_to;
      return at < cells_.size() && may_start_description(sentence_.words[cells_[at].word]);
    default:
      return true;
  }
}

void Chart::add(Symbol symbol, std::size_t end, Derivation derivation) {
  Node*& first = firsts_[begin_ * grammar_.symbol_count() + symbol];
  Node* node = first;
  while (node != nullptr && node->end != end) node = node->next;
  if (node == nullptr)
    first = node = &nodes_.emplace_back(Node{symbol, begin_, end, nodes_.size(), nullptr, first});
  derivation.next = node->derivations;
  node->derivations = &derivations_.emplace_back(derivation);
}

std::vector<std::pair<const Node*, Cost>> Chart::whole(Symbol symbol) const {
  std::vector<std::pair<const Node*, Cost>> found;
  for (const auto& [begin, lead] : places_past(0)) {
    for (const Node* node = first_at(begin, symbol); node != nullptr; node = node->next) {
      for (const auto& [end, tail] : places_past(node->end)) {
        if (end == cells_.size()) found.emplace_back(node, lead + tail);
      }
    }
  }
  return found;
}

std::vector<bool> Chart::words_of_rules() const {
  std::vector<bool> used(sentence_.words.size());
  for (const Node& node : nodes_) {
    check_interrupts();
    for (const Derivation* one = node.derivations; one != nullptr; one = one->next) {
      if (one->pattern == nullptr) continue;
      std::size_t at = node.begin;
      const auto mark_up_to = [&](std::size_t end) {
        for (; at < end; ++at)
          used[cells_[at].word] = used[cells_[at].word] || !is_bracket(cells_[at].text);
      };
      for (const Node* part : parts_of(*one)) {
        if (part == nullptr) continue;
        mark_up_to(part->begin);
        at = part->end;
      }
      mark_up_to(node.end);
    }
  }
  return used;
}

std::size_t Chart::read_up_to(Symbol symbol) const {
  std::size_t end = 0;
  for (std::size_t begin = 0; begin < cells_.size(); begin = cells_[begin].skips_to) {
    for (const Node* node = first_at(begin, symbol); node != nullptr; node = node->next)
      end = std::max(end, cells_[node->end - 1].word + 1);
    if (cells_[begin].skips_to == 0) break;
  }
  return end;
}

}  // namespace dst::read
