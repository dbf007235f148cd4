#include "model/fidelity/effect.h"

#include <algorithm>

#include "base/strings.h"
#include "text/words.h"

namespace dst::model::fidelity {

std::vector<std::size_t> terms_in_force(const lens::Lens& lens,
                                        const std::vector<read::Mention>& mentions,
                                        const std::vector<Quantity>& measures) {
  std::vector<std::size_t> terms;
  for (std::size_t id = 0; id < lens.terms.size(); ++id) {
    const lens::Term& term = lens.terms[id];
    const auto names = [&](const read::Mention& at) {
      return at.kind == read::Mention::Kind::term && at.term == id;
    };
    const auto is_about = [&](const Quantity& measure) {
      return term.about && term.about->metric && overlap(measure.on, {*term.about});
    };
    if (term.predicate &&
        (std::ranges::any_of(mentions, names) || std::ranges::any_of(measures, is_about)))
      terms.push_back(id);
  }
  return terms;
}

bool is_same(const lens::Reference& left, const lens::Reference& right) {
  return left.entity == right.entity && left.member == right.member && left.metric == right.metric;
}

bool overlap(const std::vector<lens::Reference>& left, const std::vector<lens::Reference>& right) {
  return std::ranges::find_first_of(left, right, is_same) != left.end();
}

std::string words_for(const lens::Lens& lens, const lens::Reference& reference) {
  const lens::Entity& entity = lens.entities.at(reference.entity);
  if (reference.metric) return text::name_words(entity.metrics.at(*reference.metric).name);
  std::string owner = text::name_words(entity.name);
  if (!reference.member) return owner;
  const std::string member = text::name_words(entity.members.at(*reference.member).name);
  return member.starts_with(text::singular(owner)) ? member : owner + " " + member;
}

std::string words_for(const std::string& subject, const Condition& condition) {
  using Test = Condition::Test;
  const std::string values = join_list(condition.values, "or");
  const std::string is = subject + (condition.negated ? " is not " : " is ");
  switch (condition.test) {
    case Test::equal:
      return is + values;
    case Test::text:
      return is + "like " + values;
    case Test::above:
      return is + (condition.inclusive ? "at least " : "over ") + values;
    case Test::below:
      return is + (condition.inclusive ? "at most " : "under ") + values;
    case Test::from:
      return is + "on or after " + values;
    case Test::until:
      return is + "before " + values;
    case Test::missing:
      return is + "missing";
    case Test::term:
      return (condition.negated ? "not " : "") + subject;
    case Test::linked:
      return (condition.negated ? "with no " : "with some ") + subject;
    case Test::other:
      break;
  }
  return "a condition on " + subject;
}

}  // namespace dst::model::fidelity
