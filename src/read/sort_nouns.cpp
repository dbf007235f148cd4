// Whether a noun is asked for, counted, ranked, broken down by or only mentioned.
#include <algorithm>

#include "read/nouns.h"
#include "read/resolver.h"
#include "read/sorter.h"

namespace dst::read {
namespace {

// Enough for the same words to be read as a filter, though that takes two phrases more.
constexpr int doers_cost = 35;

}  // namespace

// "Loyal members' share", "loyal members revenue": they narrow the figure, and are not listed.
void Sorter::narrow_by_opening_noun() {
  if (frame_.nouns.size() != 1 || frame_.nouns[0].lead != Lead::start || !frame_.figures.empty())
    return;
  const Node* noun = frame_.nouns[0].node;
  const bool described = std::ranges::count(frame_.conditions, noun, &Placed::anchor) > 0;
  if (described && frame_.extremes.empty() && frame_.thresholds.empty())
    frame_.nouns[0].asked = false;
}

// The noun after an extreme is led by whatever led the extreme.
void Sorter::add_extreme(const Node& extreme) {
  if (extreme.begin > 0 && binder_.sentence.words[extreme.begin - 1].text == "at") throw Misread{};
  const Node* superlative = extreme.part(Category::superlative);
  if (superlative != nullptr && is_temporal(superlative->meaning) &&
      word_before(binder_.sentence, extreme.begin) == "whose") {
    throw Misread{"dst can ask when each one's first or last was, but no more about it."};
  }
  // "their first visit" is one for each of them.
  if (possessive_ && !frame_.figures.empty())
    throw Misread{"dst cannot yet count by each one's first or last."};
  if (const Node* movement =
          superlative != nullptr ? superlative->part(Category::movement) : nullptr)
    frame_.markers.push_back(movement);
  frame_.extremes.push_back(placed(extreme));
  const Lead lead = lead_;
  const Node* head = last_head_;
  start_head(extreme);
  last_head_ = head;
  lead_ = lead == Lead::link ? Lead::preposition : lead;
  if (extreme.parts.size() > 1 && head != nullptr && lead != Lead::preposition) lead_ = Lead::none;
  if (lead_ == Lead::conjunction) lead_ = Lead::none;
  relative_ = false;
}

bool Sorter::is_asked(const Node& noun) const {
  if (possessive_) return true;
  if (lead_ == Lead::question) return true;
  const bool first = frame_.figures.empty() && std::ranges::none_of(frame_.nouns, &Placed::asked);
  if (first && !scope_) return lead_ != Lead::preposition && lead_ != Lead::auxiliary;
  const Placed* before = frame_.nouns.empty() ? nullptr : &frame_.nouns.back();
  // "the name of each club and its city"
  const bool past_breakdown = last_head_ != nullptr &&
                              last_head_->category == Category::breakdown &&
                              frame_.figures.empty() && !is_thing(noun);
  const bool in_list =
      before != nullptr && (before->node == last_head_ || past_breakdown) && before->asked;
  if (lead_ == Lead::conjunction && (in_list || (first && !is_thing(noun))))
    return !scope_ || in_list;
  // "members with city and phone"
  return lead_ == Lead::link && !is_thing(noun) && frame_.figures.empty() &&
         binder_.first_word(*frame_.scopes[*scope_].link) == "with";
}

// "the commonest tier among members", "the tier that is commonest among members"
bool Sorter::is_ranked(const Node& noun, const Node& next) const {
  return std::ranges::any_of(frame_.extremes, [&](const Placed& extreme) {
    const bool between = extreme.node->begin >= noun.end && extreme.node->end < next.begin;
    return extreme.node->end == noun.begin || (between && extreme.lead != Lead::preposition);
  });
}

void Sorter::add_noun(const Node& noun) {
  const bool after_figure = last_head_ != nullptr && last_head_->category == Category::figure;
  // "a rise in visits" is in their number.
  const Node* movement = frame_.marker(Meaning::growth);
  const bool moves = movement != nullptr && movement->end + 1 == noun.begin && is_thing(noun) &&
                     binder_.sentence.words[movement->end].text == "in";
  if (moves || (after_figure && lead_ == Lead::conjunction && !possessive_ &&
                anchor_conditions_allow(noun))) {
    add_figure(noun);
    return;
  }
  // No noun follows a bare amount, and "were hired" asks for no column.
  const bool after_amount = !frame_.thresholds.empty() &&
                            frame_.thresholds.back().node->end == noun.begin && lead_ == Lead::none;
  const bool is_verb = !is_thing(noun) && noun.end == noun.begin + 1 &&
                       binder_.first_word(noun).ends_with("ed") && noun.begin > 0 &&
                       is_auxiliary(binder_.sentence.words[noun.begin - 1].text);
  // "which club's members" asks for the club.
  const bool asks_whose = is_thing(noun) && noun.meaning == Meaning::qualified &&
                          noun.part(Category::entity) == nullptr && !frame_.markers.empty() &&
                          frame_.markers.back()->meaning == Meaning::which &&
                          frame_.markers.back()->end == noun.begin;
  const bool after_each =
      !frame_.markers.empty() && frame_.markers.back()->meaning == Meaning::apiece &&
      frame_.markers.back()->end == noun.begin && !binder_.sentence.words[noun.begin].after_comma;
  if (after_amount || is_verb || asks_whose || after_each || is_infinitive(noun)) throw Misread{};
  // "for all cities" narrows nothing.
  const bool all_values =
      !is_thing(noun) && noun.span != nullptr && noun.span->plural && lead_ == Lead::preposition &&
      binder_.sentence.words[noun.begin - 1].text == "all" && !frame_.figures.empty();
  if (all_values) return;
  Placed entry = placed(noun);
  entry.asked = is_asked(noun);
  const Placed* before = frame_.nouns.empty() ? nullptr : &frame_.nouns.back();
  entry.holder =
      is_thing(noun) && !entry.asked && !scope_ && before != nullptr && before->asked &&
      frame_.figures.empty() && !relative_ && binder_.sentence.words[noun.begin - 1].text != "'s" &&
      !is_ranked(*before->node, noun) &&
      std::ranges::none_of(frame_.nouns, [](const Placed& other) { return is_thing(*other.node); });
  if (entry.asked && scope_ && lead_ == Lead::link) spend_scope();
  if (entry.asked) scope_.reset();
  const bool ranked =
      !frame_.extremes.empty() && frame_.extremes.back().node->end <= noun.begin &&
      (before == nullptr || before->node->end <= frame_.extremes.back().node->begin);
  // "how many names the members have"
  const bool opens_clause = after_figure && binder_.sentence.words[noun.begin - 1].text == "the";
  if (!entry.asked && lead_ == Lead::none && !relative_ && !ranked && !opens_clause &&
      last_head_ != nullptr) {
    throw Misread{};
  }
  if (scope_ && is_thing(noun) && lead_ == Lead::conjunction &&
      !frame_.scopes[*scope_].objects.empty()) {
    // "red hats and blue hats" is any of them.
    const Scope& open = frame_.scopes[*scope_];
    if (says_both(open) || entity_of(binder_, noun) != entity_of(binder_, *open.objects.back()))
      repeat_link();
  }
  // "where Ann is the sender"
  if (lead_ == Lead::copula && !entry.asked && is_thing(noun) &&
      binder_.lens.entities[entity_of(binder_, noun)].role_of)
    binder_.roles.push_back(entity_of(binder_, noun));
  entry.scope = scope_;
  frame_.nouns.push_back(entry);
  last_head_ = &noun;
  if (is_thing(noun)) {
    if (scope_) frame_.scopes[*scope_].objects.push_back(&noun);
    anchor_ = &noun;
  }
  hoist(noun, nullptr);
}

// "revenue and members" counts them, but not after "revenue from X".
bool Sorter::anchor_conditions_allow(const Node& noun) const {
  return frame_.conditions.empty() || frame_.conditions.back().node->begin < last_head_->end ||
         noun.span != nullptr;
}

void Sorter::add_figure(const Node& figure) {
  if (lead_ == Lead::none && !relative_) narrow_by_opening_noun();
  Placed entry = placed(figure);
  if (possessive_ || binder_.sentence.words[figure.begin].after_comma)
    entry.lead = Lead::conjunction;
  frame_.figures.push_back(entry);
  const Node* head = figure.category == Category::figure ? &figure : last_head_;
  start_head(figure);
  last_head_ = head;
}

// "Loans by senior members" are theirs, all together. A breakdown says "by member".
bool Sorter::names_doers(const Node& breakdown, const Node& group) const {
  const std::vector<Word>& words = binder_.sentence.words;
  if (frame_.figures.empty() && last_head_ == nullptr) return false;
  if (words[breakdown.begin].text != "by" || group.end != breakdown.end || !is_thing(group) ||
      !is_plural(binder_, group))
    return false;
  const auto is_value_after = [&](const Span& span) {
    return span.category == Category::value && span.begin > group.end &&
           span.begin <= group.end + 2 && is_any(words[group.end].text, {"in", "from"});
  };
  const bool described = group.meaning == Meaning::modified ||
                         head_of(group)->category == Category::term_thing ||
                         std::ranges::any_of(binder_.lattice, is_value_after);
  const lens::Entity& entity = binder_.lens.entities[entity_of(binder_, group)];
  const bool after_things =
      last_head_ != nullptr && last_head_->category == Category::thing && !frame_.figures.empty();
  return described && (is_party(entity) || after_things);
}

void Sorter::add_breakdown(const Node& breakdown) {
  const Node* each = breakdown.part(Category::each);
  const Node* groups = breakdown.part(Category::groups);
  Placed entry = placed(breakdown);
  entry.how = each != nullptr     ? each->meaning
              : groups != nullptr ? breakdown.meaning
                                  : Meaning::per;
  for (const Node* group : groups != nullptr ? groups->items() : Phrases{&breakdown}) {
    // "for each club, the member who ..."
    const Word& lead = binder_.sentence.words[group->begin > 0 ? group->begin - 1 : 0];
    if (group->begin > breakdown.begin && lead.after_comma && lead.text == "the") throw Misread{};
    entry.node = group;
    frame_.groups.push_back(entry);
    // "placed by members in Rome" narrows more often than it breaks down.
    const auto follows_head = [&](const Node* marker) {
      return marker->meaning == Meaning::copula && !frame_.figures.empty() &&
             marker->begin >= frame_.figures.front().node->end;
    };
    const bool after_participle = breakdown.begin > 0 && !frame_.figures.empty() &&
                                  frame_.marker(Meaning::how_much) != nullptr &&
                                  is_participle(binder_.sentence.words[breakdown.begin - 1]);
    const bool passive = lead_ == Lead::link || lead_ == Lead::copula || after_participle ||
                         std::ranges::any_of(frame_.markers, follows_head) ||
                         std::ranges::any_of(frame_.scopes, [](const Scope& scope) {
                           return scope.verb != nullptr;
                         });
    const bool described = group->end < binder_.sentence.words.size() && groups != nullptr &&
                           groups->end == group->end &&
                           !is_filler(binder_.sentence.words[group->end].text);
    // "by the Acme brand" is one brand.
    if (group->meaning == Meaning::modified && !may_be_plural(binder_, *group)) binder_.cost += 3;
    const bool has_clause = described && is_any(binder_.sentence.words[group->end].text,
                                                {"who", "whose", "that", "which"});
    if (entry.how == Meaning::by && (passive || has_clause) && is_thing(*group) &&
        is_plural(binder_, *group)) {
      binder_.cost += described ? 27 : lead_ == Lead::link ? 6 : 0;
    }
    if (groups != nullptr && groups->items().size() == 1 && names_doers(breakdown, *group))
      binder_.cost += doers_cost;
    // "came by email" is a way of coming before it is a breakdown by address.
    const auto is_detail = [&](const Sense& sense) {
      const lens::Member& member = binder_.lens.entities[sense.entity].members[sense.index];
      return member.type == Type::text && !member.dimension;
    };
    if (entry.how == Meaning::by && (lead_ == Lead::copula || after_participle) &&
        group->span != nullptr && !is_thing(*group) &&
        std::ranges::all_of(group->span->senses, is_detail))
      binder_.cost += dangling_cost;
  }
  const bool keeps_link = scope_ && frame_.scopes[*scope_].negated && lead_ == Lead::link;
  if (keeps_link) lead_ = Lead::none;
  start_head(breakdown);
}

}  // namespace dst::read
