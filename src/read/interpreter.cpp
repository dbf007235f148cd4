#include "read/interpreter.h"

#include <algorithm>

#include "base/error.h"
#include "base/lists.h"
#include "language/en/rules/rules.h"
#include "query/stop.h"
#include "read/choice.h"

namespace dst::read {
namespace {

constexpr std::size_t most_calls = 60'000;
constexpr std::size_t most_depth = 160;    // Of phrases inside one another.
constexpr std::size_t most_meanings = 24;  // Of one phrase, unless they tie for best.
constexpr std::size_t most_ties = 500;

// A meaning that costs this much more than the phrase's best is not one that anybody meant.
constexpr int far_fetched = 75;

struct Library {
  std::vector<std::string_view> names;  // Sorted.
  std::vector<Constructors> by_name;
};

const Library& library() {
  static const Library all = [] {
    std::map<std::string_view, Constructors> named;
    for (const auto topic : {word_constructors,
                             period_constructors,
                             name_constructors,
                             noun_constructors,
                             group_constructors,
                             junction_constructors,
                             sort_constructors,
                             count_constructors,
                             duration_constructors,
                             gauge_constructors,
                             item_constructors,
                             value_constructors,
                             comparison_constructors,
                             clause_constructors,
                             deed_constructors,
                             ranking_constructors,
                             figure_constructors,
                             change_constructors,
                             ask_constructors,
                             follow_up_constructors,
                             exact_constructors,
                             verbatim_query_constructors,
                             verbatim_value_constructors,
                             verbatim_test_constructors}) {
      for (Constructor& one : topic()) named[one.name].push_back(std::move(one));
    }
    Library made;
    for (auto& [name, constructors] : named) {
      made.names.push_back(name);
      made.by_name.push_back(std::move(constructors));
    }
    return made;
  }();
  return all;
}

void charge(Candidate& candidate, Cost cost, const std::vector<Remark>& remarks) {
  candidate.cost = candidate.cost + cost;
  for (const Remark& remark : remarks) add_once(candidate.remarks, remark);
}

// Whether the namesakes that were left out could not have changed what is done with the question:
// its best readings do not rest on a sample, or are already too many to choose from.
bool is_settled(const Candidates& readings) {
  const auto is_best = [&](const Candidate& one) {
    return one.cost.total() == readings.front().cost.total();
  };
  const auto is_sampled = [&](const Candidate& one) { return is_best(one) && one.cost.is_sampled; };
  return !readings.empty() &&
         (std::ranges::none_of(readings, is_sampled) ||
          static_cast<std::size_t>(std::ranges::count_if(readings, is_best)) > most_options);
}

}  // namespace

const Grammar& english() {
  // Never destroyed, which would only slow each backend's exit.
  static const auto* const grammar = new Grammar(
      en::rules(), category_names, static_cast<std::size_t>(Category::link_word), library().names);
  return *grammar;
}

Candidates Interpreter::whole(std::string_view symbol,
                              const std::function<bool(const Candidate&)>& is_unfit) {
  Candidates readings = fit_meanings(symbol, is_unfit);
  if (!context_.nearness || context_.namesakes != Context::Namesakes::as_needed || is_cut_short_ ||
      is_settled(readings))
    return readings;
  context_.namesakes = Context::Namesakes::all;
  context_.nearness.reset();
  context_.obstacle.reset();
  for (std::forward_list<Known>& known : known_) known.clear();
  calls_ = 0;
  return fit_meanings(symbol, is_unfit);
}

Candidates Interpreter::fit_meanings(std::string_view symbol,
                                     const std::function<bool(const Candidate&)>& is_unfit) {
  Candidates all;
  for (const auto& [node, fillers] : chart_.whole(english().symbol(symbol))) {
    for (const Candidate& one : meanings(*node, {})) charge(all.emplace_back(one), fillers, {});
  }
  keep_best(all);
  if (is_unfit && !is_cut_short_) std::erase_if(all, is_unfit);
  return all;
}

const Candidates& Interpreter::meanings(const Node& node, const Subject& subject) {
  std::forward_list<Known>& known = known_[node.id];
  for (const Known& one : known) {
    if (one.subject == subject) return one.candidates;
  }
  Candidates& kept = known.emplace_front(Known{subject}).candidates;
  is_cut_short_ = is_cut_short_ || ++depth_ > most_depth;
  Candidates found;
  for (const Derivation* one = node.derivations; one != nullptr && !is_cut_short_; one = one->next)
    derive(*one, subject, found);
  --depth_;
  keep_best(found);
  return kept = std::move(found);
}

void Interpreter::derive(const Derivation& derivation, const Subject& subject,
                         Candidates& results) {
  if (derivation.span != nullptr) {
    results.push_back({share(Said{derivation.span}), derivation.cost});
    if (derivation.span->trust != Trust::known)
      results.back().remarks = {{.guess = derivation.span}};
    return;
  }
  Candidate own{.cost = derivation.cost};
  const auto parts = chart_.parts_of(derivation);
  for (std::size_t item = 0; item < parts.size(); ++item) {
    if (parts[item] == nullptr || std::ranges::count(derivation.pattern->places, item) > 0)
      continue;
    const Candidates& small_words = meanings(*parts[item], {});
    if (small_words.empty()) return;
    charge(own, small_words.front().cost, small_words.front().remarks);
  }
  const std::size_t first = results.size();
  evaluate(derivation.pattern->rule->meaning, derivation, subject, results);
  for (std::size_t index = first; index < results.size(); ++index)
    charge(results[index], own.cost, own.remarks);
}

void Interpreter::evaluate(const Expression& expression, const Derivation& derivation,
                           const Subject& subject, Candidates& results) {
  if (expression.kind == Expression::Kind::call) {
    std::vector<Shared> arguments;
    return call(expression, derivation, subject, arguments, {}, results);
  }
  const std::size_t place = expression.kind == Expression::Kind::part
                                ? derivation.pattern->places[expression.index]
                                : Pattern::absent;
  if (const Node* part = place == Pattern::absent ? nullptr : chart_.parts_of(derivation)[place]) {
    const Candidates& found =
        meanings(*part, expression.about == Expression::About::none ? Subject{} : subject);
    results.insert(results.end(), found.begin(), found.end());
  } else {
    results.push_back(
        {expression.kind == Expression::Kind::label ? share(expression.text) : Shared{}});
  }
}

void Interpreter::call(const Expression& expression, const Derivation& derivation,
                       const Subject& subject, std::vector<Shared>& arguments,
                       const Candidate& so_far, Candidates& results) {
  if (arguments.size() < expression.arguments.size()) {
    const Expression& next = expression.arguments[arguments.size()];
    Candidates choices;
    evaluate(next, derivation,
             next.about == Expression::About::same    ? subject
             : next.about == Expression::About::first ? subject_of(context_.lens, arguments.front())
                                                      : Subject{},
             choices);
    for (Candidate& choice : choices) {
      arguments.push_back(std::move(choice.meaning));
      charge(choice, so_far.cost, so_far.remarks);
      call(expression, derivation, subject, arguments, choice, results);
      arguments.pop_back();
    }
    return;
  }
  check_interrupts();
  is_cut_short_ = is_cut_short_ || ++calls_ > most_calls;
  if (is_cut_short_) return;
  const std::size_t first = results.size();
  for (const Constructor& constructor : library().by_name[expression.index]) {
    Build build(context_, subject, results);
    try {
      constructor.apply(build, arguments);
    } catch (query::Stop& stop) {
      if (!context_.obstacle) context_.obstacle = std::move(stop.answer);
    }
  }
  for (std::size_t index = first; index < results.size(); ++index)
    charge(results[index], so_far.cost, so_far.remarks);
}

void Interpreter::keep_best(Candidates& candidates) {
  if (candidates.size() < 2) return;
  std::ranges::stable_sort(candidates, {}, [](const Candidate& one) { return one.cost.total(); });
  const int best = candidates.front().cost.total();
  Candidates kept;
  for (Candidate& one : candidates) {
    if (kept.size() > most_meanings) check_interrupts();
    if (one.cost.total() > best + far_fetched) break;
    if (std::ranges::find(kept, one.meaning, &Candidate::meaning) != kept.end()) continue;
    if (kept.size() >= most_meanings && one.cost.total() > best) break;
    is_cut_short_ = is_cut_short_ || kept.size() == most_ties;
    if (is_cut_short_) break;
    kept.push_back(std::move(one));
  }
  candidates = std::move(kept);
}

}  // namespace dst::read
