#include "route/router.h"

#include <algorithm>
#include <utility>
#include <variant>

#include "base/error.h"
#include "base/strings.h"
#include "route/attempt.h"
#include "route/search.h"
#include "route/services.h"
#include "route/similarity.h"

namespace dst::route {
namespace {

// A lens that could serve, and what it would say.
struct Offer {
  std::shared_ptr<const lens::Lens> lens;
  std::string signature;
  certified::Found certified;
  Attempt* attempt = nullptr;
};

// Offers that agree are one, and the first by name serves.
Decision settle(std::vector<Offer> offers, const Question& question, Decision decision) {
  std::ranges::sort(offers, {}, [](const Offer& offer) { return offer.lens->name; });
  Offer& first = offers.front();
  decision.score = 1;
  if (std::ranges::any_of(offers, [&](const Offer& o) { return o.signature != first.signature; })) {
    std::vector<std::shared_ptr<const lens::Lens>> lenses;
    for (const Offer& offer : offers) lenses.push_back(offer.lens);
    decision.stop = ask_which_lens(lenses, question.text);
    decision.reason = decision.stop->message;
    return decision;
  }
  decision.lens = first.lens;
  decision.certified = std::move(first.certified);
  if (first.attempt != nullptr) decision.resolution = std::move(first.attempt->resolution);
  for (std::size_t i = 1; i < offers.size(); ++i) decision.agreeing.push_back(offers[i].lens);
  return decision;
}

std::vector<Offer> certified_offers(const Question& question, const Services& services) {
  std::vector<certified::Answer> answers =
      services.certified.find(certified::lookup_keys(question.text, question.follows), "");
  std::vector<Offer> offers;
  for (auto first = answers.begin(), last = first; first != answers.end(); first = last) {
    check_interrupts();
    last = std::find_if(first, answers.end(), [&](const auto& a) { return a.lens != first->lens; });
    if (!services.directory.may_use(first->lens)) continue;
    const auto lens = services.directory.lens(first->lens);
    certified::Found found =
        certified::match({first, last}, *lens, in_lens(question, *lens), services.certified);
    if (!found) continue;
    const auto* match = std::get_if<certified::Match>(&*found);
    // The same text can name other tables under another search path.
    std::string signature = match == nullptr ? "" : lens->search_path + "\n" + match->sql;
    offers.push_back({lens, std::move(signature), std::move(found)});
  }
  return offers;
}

// The attempts of this standing, less those that cannot be written as SQL or have a weaker claim.
// With one attempt, as is usual, nothing is compared.
std::vector<Offer> reader_offers(Search& search, Standing wanted) {
  std::vector<Offer> offers;
  for (Attempt& attempt : search.attempts()) {
    if (standing(attempt) == wanted) offers.push_back({attempt.lens, "", {}, &attempt});
  }
  if (offers.size() < 2) return offers;
  for (Offer& offer : offers) offer.signature = signature(*offer.attempt);
  const auto is_unwritable = [](const Offer& offer) { return offer.signature.empty(); };
  if (!std::ranges::all_of(offers, is_unwritable)) std::erase_if(offers, is_unwritable);
  const std::string common = offers.front().signature;
  if (std::ranges::all_of(offers, [&](const Offer& o) { return o.signature == common; })) {
    return offers;
  }
  // The search tried the lens with most of the question's words first, so one pass finds the best.
  const Attempt* best = offers.front().attempt;
  for (const Offer& offer : offers) {
    check_interrupts();
    if (is_stronger(offer.attempt->claim(), best->claim())) best = offer.attempt;
  }
  std::erase_if(offers, [&](const Offer& offer) {
    return is_stronger(best->claim(), offer.attempt->claim());
  });
  return offers;
}

// Of the attempts that pass, the one that left fewest words over.
template <class Passes>
Attempt* fullest(Search& search, Passes passes) {
  Attempt* best = nullptr;
  for (Attempt& attempt : search.attempts()) {
    if (passes(attempt) && (best == nullptr || attempt.resolution.unknown_words.size() <
                                                   best->resolution.unknown_words.size())) {
      best = &attempt;
    }
  }
  return best;
}

bool has_what_is_refused(const Attempt& other, const Attempt& refusal) {
  if (const auto& excluded = refusal.resolution.excluded_metric) {
    const std::string& name =
        refusal.lens->entities[excluded->entity].metrics[excluded->metric.value()].name;
    const auto is_it = [&](const lens::Metric& own) { return own.selected && own.name == name; };
    if (std::ranges::any_of(other.lens->entities, [&](const lens::Entity& entity) {
          return std::ranges::any_of(entity.metrics, is_it);
        }))
      return true;
  }
  const Stems refused = content_stems(std::get<NonAnswer>(refusal.resolution.result).term);
  return !refused.empty() && std::ranges::includes(other.claim().named, refused);
}

// It may still have failed to put them together.
bool knows_every_word(const Attempt& attempt) {
  const auto* stop = std::get_if<NonAnswer>(&attempt.resolution.result);
  return stop != nullptr && stop->status == Status::declined && stop->missing_words.empty();
}

// A refusal does not speak for a lens that has the thing refused, unless that lens lacks a word of
// a question which the refusing one read whole.
bool overrules(const Attempt& other, const Attempt& refusal) {
  return !is_refusal(other) &&
         (standing(refusal) != Standing::refuses || knows_every_word(other)) &&
         has_what_is_refused(other, refusal);
}

bool refusal_stands(const Attempt& refusal, Search& search) {
  return std::ranges::none_of(search.attempts(),
                              [&](const Attempt& other) { return overrules(other, refusal); });
}

Decision hand_to(Attempt& attempt, Decision decision) {
  decision.lens = attempt.lens;
  decision.resolution = std::move(attempt.resolution);
  return decision;
}

std::string lacks(std::vector<std::string> words) {
  for (std::string& word : words) word = in_quotes(word);
  return "It does not know " + join_list(std::move(words), "or") + ".";
}

Decision decline(Search& search, const Likeness& likeness, Decision decision) {
  NonAnswer stop{Status::declined, "no_lens", "No lens covers this question."};
  const Attempt& nearest = search.attempt(likeness.ranked.front().lens);
  const auto* reply = std::get_if<NonAnswer>(&nearest.resolution.result);
  stop.missing_words = nearest.resolution.unknown_words;
  if (decision.nearest_miss && reply != nullptr) {
    stop.message +=
        " The nearest is " + in_quotes(nearest.lens->name) + ". " +
        (reply->status == Status::clarification ? lacks(stop.missing_words) : reply->message);
  } else {
    stop.message += " Ask \"what can I ask?\" to see what is covered.";
  }
  if (!likeness.outage.empty()) stop.message += " " + likeness.outage;
  decision.stop = std::move(stop);
  return decision;
}

Decision by_likeness(const Question& question, Search& search, const Services& services) {
  const Likeness likeness = judge_likeness(question, search, services);
  Decision decision{.method = likeness.method, .reason = likeness.reason};
  if (!likeness.outage.empty()) decision.reason += " " + likeness.outage;
  const Miss& best = likeness.ranked.front();
  decision.score = likeness.chosen.value_or(best).score;
  if (likeness.chosen) {
    Attempt& chosen = search.attempt(likeness.chosen->lens);
    if (!likeness.outage.empty()) chosen.resolution.findings.notes.push_back(likeness.outage);
    return hand_to(chosen, std::move(decision));
  }
  const bool alone = search.permitted_count() == 1;
  if (best.score > 0 || alone) decision.nearest_miss = best;
  // The lens's own decline teaches more. With a provider it would be a way round its verdict.
  if (alone && services.chooser == nullptr && services.scorer == nullptr &&
      search.attempt(best.lens).claim().declared) {
    decision.method = "only_lens";
    return hand_to(search.attempt(best.lens), std::move(decision));
  }
  return decline(search, likeness, std::move(decision));
}

}  // namespace

NonAnswer ask_which_lens(const std::vector<std::shared_ptr<const lens::Lens>>& lenses,
                         const std::string& question) {
  NonAnswer which{Status::clarification, "ambiguous_lens", "", "lens"};
  std::vector<std::string> described;
  for (const auto& offered : lenses) {
    if (which.options.size() == max_options) break;
    const lens::Lens& lens = *offered;
    which.options.push_back({lens.name, question, lens.name});
    std::string purpose = lens.description.substr(0, lens.description.find('\n'));
    if (purpose.ends_with('.')) purpose.pop_back();
    described.push_back(in_quotes(lens.name) + (purpose.empty() ? "" : " (" + purpose + ")"));
  }
  which.message = "Each of several lenses answers this in its own way. Which do you mean: " +
                  join_list(described, "or") + "?";
  return which;
}

NonAnswer without_any_lens() {
  return {
      Status::declined, "no_lens",
      "There is no lens that you may use. Apply a project with dst_apply, or ask a lens's owner to "
      "add your role to its access list."};
}

std::optional<lens::Reference> Decision::excluded_metric() const {
  if (resolution) return resolution->excluded_metric;
  if (!interpretation || !interpretation->excluded) return std::nullopt;
  return {{.entity = interpretation->excluded->entity, .metric = interpretation->excluded->metric}};
}

Decision route(const Question& question, const Services& services) {
  if (std::vector<Offer> offers = certified_offers(question, services); !offers.empty()) {
    return settle(std::move(offers), question,
                  {.method = "certified", .reason = "The question is certified in this lens."});
  }
  Search search(question, services);
  search.run();
  for (const Standing wanted : {Standing::reads, Standing::ungoverned}) {
    if (std::vector<Offer> offers = reader_offers(search, wanted); !offers.empty()) {
      return settle(std::move(offers), question,
                    {.method = "resolver", .reason = "The lens reads the whole question."});
    }
  }
  const auto refuses = [&](const Attempt& a) { return is_refusal(a) && refusal_stands(a, search); };
  if (Attempt* refusal = fullest(search, refuses)) {
    return hand_to(*refusal, {.method = "refusal",
                              .score = 1,
                              .reason = "Only this lens's exclusions know what is asked for."});
  }
  const auto knows_all = [&](const Attempt& a) {
    if (standing(a) == Standing::declines && a.claim().declared) return true;
    return knows_every_word(a) && std::ranges::any_of(search.attempts(), [&](const Attempt& other) {
             return is_refusal(other) && overrules(a, other);
           });
  };
  if (Attempt* knower = fullest(search, knows_all)) {
    return hand_to(
        *knower,
        {.method = "resolver", .score = 1, .reason = "The lens knows every word of the question."});
  }
  // A provider's verdict on which lens is meant is not to be got round by a guess.
  std::vector<Offer> guesses = reader_offers(search, Standing::guesses);
  if (!guesses.empty() && services.chooser == nullptr && services.scorer == nullptr) {
    return settle(
        std::move(guesses), question,
        {.method = "resolver", .reason = "The lens has a guess at each word that it lacks."});
  }
  if (search.permitted_count() > 0) return by_likeness(question, search, services);
  return {.stop = without_any_lens(), .reason = without_any_lens().message};
}

}  // namespace dst::route
