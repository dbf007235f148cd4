#include "read/recency.h"

#include <algorithm>

#include "read/figures.h"
#include "read/grammar.h"
#include "read/nouns.h"
#include "read/tests.h"

namespace dst::read {
namespace {

// Something that happened: a link to some rows, or an event with a time of its own.
struct Deed {
  const Node* phrase = nullptr;
  const Node* verb = nullptr;
  const Node* event = nullptr;
  const Node* object = nullptr;
};

std::vector<Deed> deeds_in(const Frame& frame) {
  std::vector<Deed> deeds;
  for (const Scope& scope : frame.scopes) {
    const Node* object = scope.objects.empty() ? nullptr : scope.objects.front();
    if (!scope.negated && !scope.parent && (scope.verb != nullptr || object != nullptr))
      deeds.push_back({.phrase = scope.link, .verb = scope.verb, .object = object});
  }
  for (const Placed& condition : frame.conditions) {
    const Node* test = condition.node;
    if (test->meaning == Meaning::missing || test->category == Category::modifier) continue;
    if (const Node* event = test->part(Category::event))
      deeds.push_back({.phrase = test, .event = event});
  }
  std::ranges::sort(deeds, {}, [](const Deed& deed) { return deed.phrase->begin; });
  return deeds;
}

// The deed that the extreme holds or stands right before, else the last before it, else the next.
std::optional<Deed> nearest_deed(const Frame& frame, const Node& extreme) {
  const Deed own{&extreme, extreme.part(Category::verb), extreme.part(Category::event)};
  if (own.verb != nullptr || own.event != nullptr) return own;
  std::optional<Deed> nearest;
  for (const Deed& deed : deeds_in(frame)) {
    if (!nearest || deed.phrase->begin <= extreme.end + 1) nearest = deed;
  }
  return nearest;
}

EntityId rows_of(Binder& binder, const Deed& deed, const Near& near) {
  if (deed.event != nullptr) return *event_time(binder, *deed.event, near).entity;
  return deed.verb != nullptr ? entity_linking(binder, *deed.verb, near)
                              : entity_of(binder, *deed.object);
}

Field time_it_happened(Binder& binder, const Deed& deed, const Near& near) {
  if (deed.event != nullptr) return event_time(binder, *deed.event, near);
  const EntityId rows = rows_of(binder, deed, near);
  const std::optional<Field> time = time_or_year_of(binder, rows);
  // When a member joined is not when they did anything else.
  if (!time || is_party(binder.lens.entities[*time->entity]))
    throw Misread{"The lens does not say when that happened."};
  binder.linking.push_back(rows);
  return *time;
}

// "members who first borrowed X", and "... in May", speak of each one's first, and rank no one.
void check_ranks(const Draft& draft, const Node& extreme, const Node* noun, bool is_own_row) {
  const Binder& binder = draft.binder;
  const Node& superlative = *extreme.part(Category::superlative);
  const bool of_several = noun != nullptr && is_plural(binder, *noun) &&
                          binder.sentence.words[superlative.end - 1].text != "recently" &&
                          std::ranges::none_of(draft.frame.extremes, [](const Placed& other) {
                            return stated_count(*other.node).has_value();
                          });
  const bool is_dated = std::ranges::any_of(draft.frame.conditions, [&](const Placed& condition) {
    return condition.node->meaning == Meaning::dated && condition.node->begin >= extreme.end;
  });
  if (is_own_row ? of_several && is_dated : of_several || is_dated)
    throw Misread{"dst can ask when each one's first or last was, but no more about it."};
}

// "the last borrowed book" is a book, but "who last borrowed books" and "borrowed the last book"
// are not.
void check_adjective(const Binder& binder, const Node& extreme) {
  if (extreme.parts.back()->category == Category::superlative) throw Misread{};
  if (extreme.begin == 0) return;
  const std::string& before = binder.sentence.words[extreme.begin - 1].text;
  const auto is_subject = [&](const Span& span) {
    return span.end == extreme.begin &&
           (span.category == Category::entity || span.category == Category::value);
  };
  if (is_any(before, {"who", "that", "which"}) || is_auxiliary(before) ||
      std::ranges::any_of(binder.lattice, is_subject))
    throw Misread{};
}

// "the first member who borrowed X" is by the loan, and "the latest" may be by either date.
bool adjective_means_deed(Binder& binder, const Node& extreme, const Deed& deed,
                          std::optional<EntityId> ranked, bool is_own_row) {
  if (word_before(binder.sentence, deed.phrase->begin) == "to") return true;
  if (is_own_row || (deed.event == nullptr && deed.verb == nullptr)) return false;
  const std::string& word = binder.first_word(*extreme.part(Category::superlative));
  return is_any(word, {"first", "last"}) || !ranked || !time_or_year_of(binder, *ranked) ||
         binder.choose(&extreme, std::vector{0, 1}) == 1;
}

// The time is taken over the rows that the link narrows, so there must be one such set of rows.
void check_single(const Draft& draft) {
  const auto has_verb = [](const Scope& scope) { return scope.verb != nullptr && !scope.negated; };
  const auto says_both = [](const Placed& condition) { return asks_for_both(*condition.node); };
  if (!draft.plan.measures.empty() || std::ranges::count_if(draft.frame.scopes, has_verb) > 1 ||
      std::ranges::any_of(draft.frame.conditions, says_both))
    throw Misread{};
}

}  // namespace

std::optional<Field> time_of_deed(Draft& draft, const Node& extreme, const Node* noun) {
  Binder& binder = draft.binder;
  const std::optional<Deed> deed = nearest_deed(draft.frame, extreme);
  const bool holds_deed = deed && deed->phrase == &extreme;
  const std::string& word = binder.first_word(*extreme.part(Category::superlative));
  if (!holds_deed && is_any(word, {"newest", "oldest", "youngest"})) return std::nullopt;
  const bool asks_when = draft.frame.marker(Meaning::when) != nullptr;
  const bool precedes_noun = noun != nullptr && noun->begin == extreme.end;
  const bool is_adjective =
      precedes_noun ||
      (!asks_when && !(deed && deed->phrase->begin == extreme.end) &&
       is_any(word_before(binder.sentence, extreme.begin), {"is", "are", "was", "were"}));
  if (!deed) {
    // What did not happen has no time.
    if (!is_adjective && std::ranges::any_of(draft.frame.scopes, &Scope::negated)) throw Misread{};
    return std::nullopt;
  }

  std::optional<EntityId> ranked;
  if (noun != nullptr && is_thing(*noun)) ranked = entity_of(binder, *noun);
  const Near near = ranked ? Near{*ranked} : draft.near;
  const bool is_own_row = ranked && binder.paths.reaches_one(*ranked, rows_of(binder, *deed, near));
  if (holds_deed && precedes_noun) check_adjective(binder, extreme);
  if (!holds_deed && is_adjective &&
      !adjective_means_deed(binder, extreme, *deed, ranked, is_own_row))
    return std::nullopt;
  if (!is_adjective && !asks_when) check_ranks(draft, extreme, noun, is_own_row);

  const Field time = time_it_happened(binder, *deed, near);
  if (!ranked || !binder.paths.reaches_one(*ranked, *time.entity)) {
    check_single(draft);
    binder.timed_link = deed->phrase;
  }
  return time;
}

plan::Measure extreme_time(const Node& extreme, const Field& time) {
  using Kind = plan::Measure::Kind;
  const bool latest = extreme.part(Category::superlative)->meaning == Meaning::latest;
  return {latest ? Kind::maximum : Kind::minimum, *time.entity, *time.member};
}

}  // namespace dst::read
