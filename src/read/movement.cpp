#include "read/movement.h"

#include <algorithm>

#include "read/comparisons.h"
#include "read/nouns.h"
#include "read/resolver.h"
#include "language/en/units.h"

namespace dst::read {
namespace {

using plan::Comparison;
using plan::Order;
using plan::Threshold;

// A movement's detail holds any of: up, down, rate, and loose for a word with other common senses.
bool is(const Node& movement, std::string_view trait) {
  return movement.detail.find(trait) != std::string_view::npos;
}

bool has_way(const Node& movement) { return is(movement, "up") || is(movement, "down"); }

bool says(const Draft& draft, const Node& phrase, std::initializer_list<std::string_view> words) {
  const auto first = draft.binder.sentence.words.begin();
  return std::any_of(first + static_cast<long>(phrase.begin), first + static_cast<long>(phrase.end),
                     [&](const Word& word) { return is_any(word.text, words); });
}

std::optional<std::size_t> place_of_than(const Draft& draft) {
  for (const Placed& condition : draft.frame.conditions) {
    if (draft.binder.first_word(*condition.node) == "than") return condition.node->begin;
  }
  for (const Node* marker : draft.frame.markers) {
    if (draft.binder.first_word(*marker) == "than") return marker->begin;
  }
  return std::nullopt;
}

bool compares_periods(const plan::Plan& plan) {
  return plan.derived.kind == plan::Derived::Kind::comparison ||
         plan.derived.kind == plan::Derived::Kind::change;
}

bool tests_movement(const plan::Plan& plan) {
  return std::ranges::any_of(plan.thresholds, [](const Threshold& one) {
    return one.on == Threshold::On::difference || one.on == Threshold::On::growth;
  });
}

void keep_those_that(bool rose, plan::Plan& plan) {
  if (tests_movement(plan)) return;
  plan.thresholds.push_back({0, rose ? Comparison::greater : Comparison::less, std::to_string(0),
                             Threshold::On::difference});
}

bool asks_for_noun(const Draft& draft) {
  return std::ranges::any_of(draft.frame.nouns, [&](const Placed& noun) {
    return noun.asked && std::ranges::count(draft.counted, noun.node) == 0;
  });
}

// "Which brands grew" picks some; "brands and their growth" and "what is the growth" do not.
bool picks_some(const Draft& draft, const Node& movement) {
  const Frame& frame = draft.frame;
  if (frame.marker(Meaning::possessive) != nullptr || frame.marker(Meaning::showing) != nullptr ||
      frame.marker(Meaning::conjunction) != nullptr)
    return false;
  if (says(draft, movement, {"growth"})) {
    return std::ranges::any_of(frame.scopes, [](const Scope& scope) { return !scope.relative; });
  }
  const Node* which = frame.marker(Meaning::which);
  const Node* copula = frame.marker(Meaning::copula);
  return which == nullptr || copula == nullptr || copula->begin != which->end;
}

// "Payments declined in May" and "sales in fall" tell of no movement.
void check_loose_word(const Draft& draft, const Node& movement) {
  const Frame& frame = draft.frame;
  const std::vector<Word>& words = draft.binder.sentence.words;
  const std::string before = word_before(draft.binder.sentence, movement.begin);
  const bool is_particle = says(draft, movement, {"up", "down"});
  const bool is_noun = !is_particle && !words[movement.end - 1].text.ends_with("ed");
  const bool leads_to_figure =
      is_noun && movement.end + 1 < words.size() && words[movement.end].text == "in" &&
      std::ranges::any_of(frame.figures,
                          [&](const Placed& figure) { return figure.node->begin > movement.end; });
  if (leads_to_figure) return;
  const bool counts = std::ranges::any_of(frame.figures, [&](const Placed& figure) {
    return draft.binder.first_word(*figure.node) == "how";
  });
  const bool names_figure = !frame.figures.empty() || (is_noun && draft.ranking);
  const std::string& opening = std::ranges::find_if_not(words, is_filler, &Word::text)->text;
  const bool picks = asks_for_noun(draft) && (frame.marker(Meaning::which) != nullptr ||
                                              frame.marker(Meaning::relative) != nullptr);
  const bool has_subject = is_particle ? is_any(opening, {"is", "are", "was", "were"})
                                       : draft.ranking || (picks && frame.scopes.empty()) ||
                                             is_any(opening, {"did", "has", "have", "how"});
  if (counts || !names_figure || !has_subject || is_preposition(before) || is_auxiliary(before))
    throw Misread{};
}

// "Which brands sold more in 2023 than in 2024" is of those that fell.
void keep_by_comparative(Draft& draft, std::size_t than) {
  plan::Plan& plan = draft.plan;
  if (!draft.ranking || draft.ranking->measure != 0 || draft.frame.extremes.size() > 1 ||
      !picks_one(*draft.frame.extremes.front().node))
    throw Misread{};
  if (!asks_for_noun(draft) && draft.frame.marker(Meaning::who) == nullptr) return;
  if (!compares_periods(plan)) throw Misread{"dst works out differences between periods only."};
  const auto names_later = [&](const Span& span) {
    return span.category == Category::period && span.begin > than &&
           std::ranges::count(span.period.readings, plan.derived.periods.front()) > 0;
  };
  const bool reversed =
      !plan.derived.periods.empty() && std::ranges::any_of(draft.binder.lattice, names_later);
  keep_those_that(draft.ranking->descending != reversed, plan);
}

}  // namespace

bool says_than(const Draft& draft) { return place_of_than(draft).has_value(); }

bool add_movement_threshold(Draft& draft, const Node& threshold) {
  const Node* movement = draft.frame.marker(Meaning::growth);
  if (movement == nullptr || threshold.begin < movement->end) return false;
  const Node* figure = threshold.part(Category::figure);
  const bool is_bare = std::ranges::none_of(
      threshold.parts, [](const Node* part) { return is_phrase(part->category); });
  const std::string before = word_before(draft.binder.sentence, threshold.begin);
  const bool adjoins = threshold.begin == movement->end ||
                       (threshold.begin == movement->end + 1 && is_any(before, {"by", "of", "in"}));
  if (!is_bare && !adjoins) return false;
  const std::vector<const Node*> amounts = amounts_of(threshold);
  if (amounts.size() != 1 || amounts[0]->part(Category::unit) != nullptr ||
      (!is_bare && figure == nullptr))
    throw Misread{};
  if (figure != nullptr) draft.add_figure(*figure);
  const text::NumberSpan& number = number_of(*amounts[0]);
  // "A growth rate over 10" may mean ten times or ten in a hundred.
  if (draft.plan.measures.empty() ||
      (!number.percent && says(draft, *movement, {"rate", "percent", "percentage", "%"})))
    throw Misread{};
  const bool fell = is(*movement, "down");
  Comparison op = comparison_of(threshold);
  // "Fell by under 5" leaves out what rose.
  const bool is_ceiling = op == Comparison::less || op == Comparison::at_most;
  if (is_ceiling && has_way(*movement) && !says(draft, *movement, {"growth"}))
    keep_those_that(!fell, draft.plan);
  if (!has_way(*movement) && !says(draft, *movement, {"difference"}))
    throw Misread{"Say whether you mean an increase or a decrease."};
  if (fell && op != Comparison::equal) {
    const bool strict = op == Comparison::less || op == Comparison::greater;
    op = is_ceiling ? (strict ? Comparison::greater : Comparison::at_least)
                    : (strict ? Comparison::less : Comparison::at_most);
  }
  const double scale = (number.percent ? 0.01 : 1) * (fell && number.value != "0" ? -1 : 1);
  draft.plan.thresholds.push_back(
      {0, op, scale == 1 ? number.value : scaled(number.value, scale),
       number.percent ? Threshold::On::growth : Threshold::On::difference});
  return true;
}

Order::On named_movement(const Draft& draft, const Node& key) {
  return says(draft, key, {"difference"}) ? Order::On::difference : Order::On::derived;
}

void rank_by_movement(Draft& draft, Order& order) {
  const Frame& frame = draft.frame;
  if (!frame.keys.empty() && frame.keys.front()->meaning == Meaning::growth) {
    order.on = named_movement(draft, *frame.keys.front());
    return;
  }
  order.on = Order::On::derived;
  const Node* movement = frame.marker(Meaning::growth);
  if (movement == nullptr) return;
  const Node& extreme = *frame.extremes.back().node;
  const bool by_size =
      says(draft, extreme,
           {"biggest", "largest", "greatest", "most", "smallest", "least", "fastest", "slowest"});
  if (by_size && !has_way(*movement))
    throw Misread{"Say whether you mean an increase or a decrease."};
  const bool by_rate = is(*movement, "rate") || says(draft, extreme, {"fastest", "slowest"}) ||
                       frame.marker(Meaning::share) != nullptr;
  if (!by_rate) order.on = Order::On::difference;
  const bool fell = is(*movement, "down");
  // "The worst drop" is the biggest.
  if (fell && says(draft, extreme, {"worst"})) order.descending = true;
  if (fell || (by_size && !order.descending && !is(*movement, "rate")))
    keep_those_that(!fell, draft.plan);
  if (fell) order.descending = !order.descending;
}

void keep_movers(Draft& draft) {
  if (const auto than = place_of_than(draft)) return keep_by_comparative(draft, *than);
  const Node* movement = draft.frame.marker(Meaning::growth);
  if (movement == nullptr) return;
  if (tests_movement(draft.plan) && (!compares_periods(draft.plan) || draft.plan.groups.empty()))
    throw Misread{};
  if (is(*movement, "loose")) check_loose_word(draft, *movement);
  if (!has_way(*movement) || draft.ranking || !compares_periods(draft.plan)) return;
  if (asks_for_noun(draft) || draft.frame.marker(Meaning::who) != nullptr) {
    if (picks_some(draft, *movement)) keep_those_that(is(*movement, "up"), draft.plan);
  } else if (const Node* clause = draft.frame.marker(Meaning::relative);
             clause != nullptr && clause->begin < movement->begin) {
    throw Misread{"Ask which of them rose or fell, as a question of its own."};
  }
}

}  // namespace dst::read
