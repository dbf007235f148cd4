// Words that are like nothing in the lens, but whose place says what kind of thing they are. Each
// thing of that kind is a guess, and none is sure.
#include <algorithm>

#include "language/en/units.h"
#include "query/sketch.h"
#include "read/guess/guesser.h"
#include "text/word_list.h"
#include "text/words.h"

namespace dst::read {
namespace {

using Kind = Sense::Kind;

constexpr int blind_cost = 8;
constexpr std::size_t longest_state = 4;  // In words.

bool is_plain_metric(const PartedName& name) {
  return name.sense.kind == Kind::metric && name.sense.origin == Sense::Origin::name &&
         !name.is_hint;
}

bool is_superlative(const Form& form) {
  const auto is_graded = [&](const Lexeme& one) {
    return one.part == Part::adjective && one.lemma != form.text;
  };
  return form.text.ends_with("est") && std::ranges::any_of(form.lexemes, is_graded);
}

}  // namespace

void Guesser::guess_blindly() {
  for (std::size_t word = 0; word < typed_.size(); ++word) {
    const Form& form = typed_[word].form;
    const std::string before = word > 0 ? typed_[word - 1].form.text : "";
    if (is_form_of_be(before) || text::is_one_of(before, "got been still")) guess_state(word);
    if (unknown_[word] && form.may_be(Part::adjective) && text::is_one_of(before, "most least"))
      guess_merit(word);
    if (unknown_[word] && is_superlative(form)) {
      guesses_.push_back({.category = Category::superlative,
                          .begin = word,
                          .end = word + 1,
                          .cost = blind_cost,
                          .trust = Trust::unsure});
    }
    const bool is_gauge =
        text::is_one_of(form.text, "long quickly fast soon") ||
        (unknown_[word] && (form.is_often(Part::adjective) || form.is_often(Part::adverb)));
    if (before == "how" && is_gauge) guess_gauge(word - 1);
  }
}

// "were *held up*", "are *on the road*"
void Guesser::guess_state(std::size_t word) {
  for (std::size_t end = word + 1; end <= std::min(typed_.size(), word + longest_state); ++end) {
    const std::string& last = typed_[end - 1].form.text;
    if (is_denial(last) || is_superlative(typed_[end - 1].form) ||
        (!unknown_[end - 1] && !is_preposition(last) && !is_filler(last)))
      return;
    if (!unknown_[end - 1] || !typed_[end - 1].form.is_english()) continue;
    for (const PartedName& name : index_.names) {
      if ((name.sense.kind == Kind::term || name.sense.kind == Kind::flag) &&
          name.sense.origin == Sense::Origin::name)
        add_span(word, end, {name.sense, {blind_cost, false, false}});
    }
  }
}

// "the most *dependable*"
void Guesser::guess_merit(std::size_t word) {
  for (const PartedName& name : index_.names) {
    if (!is_plain_metric(name)) continue;
    const query::Metric at{name.sense.entity, name.sense.index};
    if (lens_.metric(at).better != lens::Metric::Better::higher) continue;
    Match match{name.sense, {blind_cost + (query::adds_up(lens_, {at}) ? 1 : 0), false, false}};
    match.sense.kind = Kind::ranking_metric;
    add_span(word, word + 1, match);
  }
}

// "*How long do guests stay*": a figure says all of it, up to the first word that picks out rows.
void Guesser::guess_gauge(std::size_t how) {
  const bool asks_time =
      text::is_one_of(typed_[how + 1].form.text, "long quickly fast soon early late");
  std::size_t last = how + 2;
  while (last < typed_.size() && !is_denial(typed_[last].form.text) &&
         !lies_in(last, {Category::value, Category::quoted, Category::period, Category::number}))
    ++last;
  for (const PartedName& name : index_.names) {
    if (!is_plain_metric(name)) continue;
    const query::Metric at{name.sense.entity, name.sense.index};
    const lens::Metric& metric = lens_.metric(at);
    const auto is_of_time = [&](const PartedName::Part& part) {
      const std::string& word = index_.forms[part.form].singular;
      return seconds_in(word) || text::is_one_of(word, "time duration length downtime wait");
    };
    const bool is_time =
        seconds_in(text::singular(metric.unit)) || std::ranges::any_of(name.parts, is_of_time);
    const bool adds_up = query::adds_up(lens_, {at});
    if (metric.format == lens::Metric::Format::currency ||
        (asks_time ? !is_time || metric.format != lens::Metric::Format::number : adds_up))
      continue;
    const auto is_about_it = [&](const Typed& word) {
      return !is_function_word(word.form.text) &&
             std::ranges::any_of(word.names, [&](std::size_t other) {
               return index_.names[other].sense.entity == at.entity;
             });
    };
    const int cost =
        blind_cost - (adds_up ? 1 : 2) - (std::ranges::any_of(typed_, is_about_it) ? 3 : 0);
    for (std::size_t end = std::max(how + 2, last - 2); end <= last; ++end)
      add_span(how, end, {name.sense, {cost, false, false}});
  }
}

}  // namespace dst::read
