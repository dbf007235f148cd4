// What each small word does to the phrases around it.
#include <algorithm>

#include "read/nouns.h"
#include "read/sorter.h"

namespace dst::read {

void Sorter::add_marker(const Node& marker) {
  frame_.markers.push_back(&marker);
  switch (marker.meaning) {
    case Meaning::command:
      if (last_head_ != nullptr && lead_ != Lead::conjunction) throw Misread{};
      if (lead_ == Lead::preposition) throw Misread{};
      if (last_head_ != nullptr) start_columns();
      return;
    case Meaning::the_figure:
      if (lead_ == Lead::conjunction) lead_ = Lead::none;
      return;
    case Meaning::contrast:
      after_but_ = last_head_ != nullptr || marker.begin > 0;
      lead_ = Lead::conjunction;
      return;
    case Meaning::closing:
    case Meaning::on_average:
    case Meaning::apiece:
    case Meaning::filler:
    case Meaning::distinct:
    case Meaning::follow_up:
      return;
    case Meaning::preposition:
      if (lead_ == Lead::preposition) binder_.cost += dangling_cost;
      if (lead_ != Lead::link && lead_ != Lead::question) lead_ = Lead::preposition;
      return;
    case Meaning::auxiliary:
      if (lead_ != Lead::conjunction) lead_ = Lead::auxiliary;
      awaits_verb_ = !awaits_verb_;
      return;
    case Meaning::copula:
      // After "bought", "produce" is what was bought.
      if (lead_ == Lead::link && scope_ && frame_.scopes[*scope_].verb != nullptr &&
          marker.cost > 0)
        throw Misread{};
      awaits_verb_ = false;
      if (lead_ == Lead::none) lead_ = Lead::copula;
      if (lead_ == Lead::question && frame_.marker(Meaning::how_many) != nullptr)
        lead_ = Lead::auxiliary;
      return;
    case Meaning::relative:
      if (last_head_ == nullptr) throw Misread{};
      relative_ = true;
      if (binder_.first_word(marker).starts_with("who") && marker.end == marker.begin + 1 &&
          binder_.first_word(marker) != "whose")
        return_to_person();
      return;
    case Meaning::possessive:
      if (lead_ == Lead::preposition) return;  // "the age of its members"
      [[fallthrough]];
    case Meaning::showing:
      possessive_ = true;
      [[fallthrough]];
    case Meaning::conjunction:
    case Meaning::versus:
      if (scope_ && lead_ == Lead::link) spend_scope();
      lead_ = Lead::conjunction;
      return;
    default:
      add_question_marker(marker);
  }
}

// In "members with over 3 loans who ...", it is not the loans who do.
void Sorter::return_to_person() {
  const auto is_person = [&](const Node* noun) {
    return noun != nullptr && is_thing(*noun) &&
           is_party(binder_.lens.entities[entity_of(binder_, *noun)]);
  };
  if (anchor_ == nullptr || is_person(anchor_)) return;
  for (auto noun = frame_.nouns.rbegin(); noun != frame_.nouns.rend(); ++noun) {
    if (!is_person(noun->node)) continue;
    anchor_ = noun->node;
    scope_ = noun->scope;
    return;
  }
  const Node* counted =
      frame_.figures.empty() ? nullptr : counted_noun(*frame_.figures.front().node);
  if (is_person(counted)) {
    anchor_ = counted;
    scope_.reset();
  } else {
    leave_threshold();
  }
}

// "...? Give their names."
void Sorter::start_columns() {
  scope_.reset();
  possessive_ = true;
  lead_ = Lead::conjunction;
}

void Sorter::add_question_marker(const Node& marker) {
  const Meaning meaning = marker.meaning;
  if (meaning == Meaning::show && last_head_ != nullptr && lead_ == Lead::conjunction)
    return start_columns();
  if (meaning == Meaning::share && frame_.marker(Meaning::copula) != nullptr)
    narrow_by_opening_noun();
  const bool asks = meaning == Meaning::which || meaning == Meaning::who ||
                    meaning == Meaning::when || meaning == Meaning::show;
  // After a noun, "who" and "which" open a relative clause.
  if (asks && lead_ == Lead::none && last_head_ != nullptr &&
      (last_head_->category == Category::thing || last_head_->category == Category::figure ||
       last_head_->category == Category::threshold || last_head_->meaning == Meaning::qualified) &&
      meaning != Meaning::show) {
    throw Misread{};
  }
  const bool leads = asks || meaning == Meaning::share || meaning == Meaning::compare ||
                     meaning == Meaning::cumulative || meaning == Meaning::details ||
                     meaning == Meaning::how_many || last_head_ == nullptr;
  if (scope_ && lead_ == Lead::link) spend_scope();
  const bool starts_anew =
      meaning == Meaning::part_follows || meaning == Meaning::change_over ||
      (binder_.sentence.words[marker.begin].after_comma && (asks || meaning == Meaning::how_many));
  if (starts_anew) scope_.reset();
  if (meaning == Meaning::how_much) {
    lead_ = Lead::auxiliary;
  } else {
    lead_ = leads ? Lead::question : Lead::none;
  }
}

}  // namespace dst::read
