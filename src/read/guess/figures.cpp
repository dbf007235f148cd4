// Idioms that stand for a figure or a deed of the lens.
#include <algorithm>

#include "language/en/traits.h"

#include "read/guess/guesser.h"
#include "text/word_list.h"
#include "text/words.h"

namespace dst::read {
namespace {

using Kind = Sense::Kind;

}  // namespace

void Guesser::guess_idioms() {
  for (std::size_t word = 0; word < typed_.size(); ++word) guess_ranking(word);
  for (const Idiom& idiom : idioms_) {
    if (!lies_in(idiom.begin, {Category::metric, Category::guard_name, Category::member,
                               Category::ranking_metric}) &&
        !(idiom.kind >= Idiom::Kind::event &&
          lies_in(idiom.begin, {Category::verb, Category::event}))) {
      keep(idiom.begin, idiom.end, names_for(idiom), true);
    }
  }
}

// "the most *profitable*"
void Guesser::guess_ranking(std::size_t word) {
  if (!text::is_one_of(word_before(sentence_, word), "most least best worst top highest lowest") ||
      !unknown_[word] || typed_[word].form.is_often(Part::noun))
    return;
  Matches matches = names_like(word, word + 1);
  for (Match& one : matches) {
    if (one.sense.kind == Kind::metric) one.sense.kind = Kind::ranking_metric;
  }
  keep(word, word + 1, std::move(matches));
}

Guesser::Matches Guesser::names_for(const Idiom& idiom) const {
  Matches matches;
  const auto names_it = [&](const PartedName::Part& part) {
    const Form& form = index_.forms[part.form];
    return text::is_one_of(form.singular, idiom.names);
  };
  const auto adds_nothing = [&](const PartedName::Part& part) {
    return part.is_light || names_it(part);
  };
  for (const PartedName& name : index_.names) {
    if (name.is_hint || name.is_whole_word || std::ranges::none_of(name.parts, names_it)) continue;
    const bool is_exact = std::ranges::all_of(name.parts, adds_nothing);
    Match match{name.sense, {is_exact ? 0 : 4, is_exact && idiom.is_sure, false}};
    Kind& kind = match.sense.kind;
    // "Sales" may be money or units, but what was made is money.
    if (kind == Kind::contested_term && idiom.names == money_in &&
        !contests_money(lens_, lens_.terms[name.sense.index]))
      continue;
    if (idiom.kind == Idiom::Kind::deed) {
      if (kind != Kind::entity || lens_.entities[name.sense.entity].role_of) continue;
      kind = Kind::linking_verb;
      match.fit.is_sure = true;
    } else if (idiom.kind == Idiom::Kind::event) {
      if (kind != Kind::event) continue;
      match.fit.is_sure = true;
      match.fit.is_of_own_rows = true;
    } else if (kind == Kind::metric && idiom.kind == Idiom::Kind::ranking) {
      kind = Kind::ranking_metric;
    } else if (kind != Kind::metric && category_of(kind) != Category::guard_name) {
      continue;
    }
    matches.push_back(std::move(match));
  }
  return matches;
}

// A word for money says whose it is and which way it goes, whatever name it is like.
void Guesser::weigh_money(std::size_t begin, std::size_t end, Matches& matches) const {
  const std::vector<Sense> takings = senses_of_takings(vocabulary_);
  const auto is_takings = [&](const Match& one) {
    return std::ranges::any_of(takings, [&](const Sense& metric) {
      return one.sense.entity == metric.entity && one.sense.index == metric.index &&
             (one.sense.kind == Kind::metric || one.sense.kind == Kind::ranking_metric);
    });
  };
  const auto is_of_people = [&](const Span& span) {
    const auto is_person = [&](lens::EntityId id) {
      const lens::Entity& entity = lens_.entities[id];
      return is_party(entity) || Form(words_of(entity.name).back()).is_person;
    };
    return (span.category == Category::entity && is_person(span.senses[0].entity)) ||
           (!span.values.empty() && is_person(span.values[0].entity));
  };
  for (const Idiom& idiom : idioms_) {
    if (idiom.begin < begin || idiom.end > end) continue;
    if (idiom.names == money_out) std::erase_if(matches, is_takings);
    if (!idiom.may_be_pay || std::ranges::none_of(lattice_, is_of_people)) continue;
    for (Match& one : matches) one.fit.is_sure = one.fit.is_sure && !is_takings(one);
  }
  const bool is_counted = word_before(sentence_, begin) == "many" ||
                          (begin > 1 && typed_[begin - 2].form.singular == "number");
  std::erase_if(matches, [&](const Match& one) {
    return is_counted && one.sense.kind == Kind::metric &&
           lens_.metric({one.sense.entity, one.sense.index}).format ==
               lens::Metric::Format::currency;
  });
}

}  // namespace dst::read
