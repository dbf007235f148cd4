#include "read/readings.h"

#include <algorithm>

#include "read/draft.h"

namespace dst::read {
namespace {

constexpr std::size_t most_bindings = 400;
constexpr std::size_t most_choices = 24;  // Of one cover.

// A reading that works beats one that the lens cannot serve, unless it is much more strained.
constexpr int unserved_cost = 8;

bool follows_on(const Phrases& phrases) {
  const auto is_instead = [](const Node* phrase) { return phrase->meaning == Meaning::instead; };
  const auto first = std::ranges::find_if(
      phrases, [](const Node* phrase) { return phrase->meaning != Meaning::filler; });
  const auto is_said = [](const Node* phrase) { return phrase->category != Category::marker; };
  // "excluding new members" lists nobody.
  const bool excludes = first != phrases.end() && (*first)->meaning == Meaning::negated &&
                        (*first)->category == Category::condition &&
                        std::ranges::count_if(phrases, is_said) <= 2 &&
                        phrases.back()->category != Category::figure;
  return excludes || std::ranges::any_of(phrases, is_instead) ||
         (first != phrases.end() &&
          ((*first)->meaning == Meaning::follow_up || (*first)->meaning == Meaning::conjunction));
}

void keep_best(Readings& best, Readings fresh) {
  if (fresh.cost > best.cost || (fresh.plans.empty() && !fresh.stop)) return;
  if (fresh.cost < best.cost) {
    fresh.misread = std::move(best.misread);
    best = std::move(fresh);
    return;
  }
  for (Readings::One& one : fresh.plans) {
    if (std::ranges::count(best.plans, one.plan, &Readings::One::plan) == 0)
      best.plans.push_back(std::move(one));
  }
}

}  // namespace

Readings best_readings(const lens::Lens& lens, const calendar::Calendar& calendar,
                       const Vocabulary& vocabulary, const Sentence& sentence,
                       const Lattice& lattice, Covers& covers, const plan::Plan* base) {
  Readings best;
  PathCache paths(lens);
  std::size_t bindings = 0;
  while (bindings < most_bindings) {
    const std::optional<Cover> cover = covers.next();
    if (!cover || cover->cost > best.cost) break;
    // The choices within one cover are equals: the least strained of them sets the cost of all.
    Readings of_cover{.follows_on = follows_on(cover->phrases)};
    Choices choices;
    std::size_t tried = 0;
    do {
      Binder binder{lens, calendar, vocabulary, sentence, lattice, paths, choices};
      try {
        plan::Plan plan = bind_plan(binder, cover->phrases, base);
        if (of_cover.plans.empty()) of_cover.cost = cover->cost + binder.cost;
        of_cover.cost = std::min(of_cover.cost, cover->cost + binder.cost);
        if (std::ranges::count(of_cover.plans, plan, &Readings::One::plan) == 0) {
          of_cover.plans.push_back({std::move(plan), std::move(binder.findings)});
        }
      } catch (const Misread& misread) {
        if (best.misread.empty()) best.misread = misread.why;
      } catch (const NonAnswer& stop) {
        if (of_cover.plans.empty()) of_cover.cost = cover->cost + binder.cost + unserved_cost;
        of_cover.stop = stop;
      }
    } while (++tried < most_choices && choices.advance());
    bindings += tried;
    keep_best(best, std::move(of_cover));
  }
  return best;
}

}  // namespace dst::read
