#include "route/similarity.h"

#include <algorithm>
#include <chrono>
#include <variant>

#include "base/error.h"
#include "base/strings.h"
#include "text/format.h"

namespace dst::route {
namespace {

// A lens that has all of a question's words, but in no one anchor, must still beat the runner-up.
constexpr double vocabulary_weight = 0.9;
// Vectors are single precision, so a score that is on a threshold may be computed just under it.
constexpr double slack = 1e-6;

std::size_t count_shared(const Stems& a, const Stems& b) {
  return static_cast<std::size_t>(
      std::ranges::count_if(a, [&](const std::string& stem) { return b.contains(stem); }));
}

double ratio(std::size_t part, std::size_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

bool reaches(double value, double threshold) { return value + slack >= threshold; }

std::string shown(double score) { return text::format_fixed(std::to_string(score), 2); }

std::vector<Candidate> candidates_of(const std::vector<std::string>& lenses, Directory& directory) {
  std::vector<Candidate> candidates;
  candidates.reserve(lenses.size());
  for (const std::string& lens : lenses) {
    candidates.push_back({lens, anchors(*directory.lens(lens))});
  }
  return candidates;
}

void score_by_embedding(const Question& question, Search& search, const Services& services,
                        Likeness& likeness) {
  const std::vector<std::string> lenses = search.closest(max_scored_by_embedding);
  const auto scores =
      services.scorer->score(question.text, candidates_of(lenses, services.directory));
  if (const auto* failure = std::get_if<Outage>(&scores)) {
    likeness.outage =
        "The embedding provider is down (" + failure->cause + "), so the lens was sought by words.";
    return;
  }
  likeness.method = "embedding";
  for (std::size_t i = 0; i < lenses.size(); ++i) {
    likeness.ranked.push_back({lenses[i], std::get<0>(scores)[i]});
  }
}

void score_by_words(const Question& question, Search& search, Directory& directory,
                    Likeness& likeness) {
  likeness.method = "word_overlap";
  const Stems subject = subject_stems(question.text + "\n" + question.follows,
                                      std::chrono::floor<std::chrono::days>(question.now));
  for (const std::string& lens : search.closest(max_scored_by_words)) {
    check_interrupts();
    Stems known;
    for (const Attempt& attempt : search.attempts()) {
      if (attempt.lens->name != lens) continue;
      known = attempt.claim().named;
      known.insert(attempt.claim().valued.begin(), attempt.claim().valued.end());
    }
    likeness.ranked.push_back({lens, word_overlap(subject, *directory.lens(lens), known)});
  }
}

// False if the model failed.
bool let_model_decide(const Question& question, const Services& services, Likeness& likeness) {
  std::vector<std::string> lenses;
  for (const Miss& scored : likeness.ranked) {
    if (lenses.size() < Chooser::max_shown) lenses.push_back(scored.lens);
  }
  const auto choice =
      services.chooser->choose(question.text, candidates_of(lenses, services.directory));
  if (const auto* failure = std::get_if<Outage>(&choice)) {
    likeness.outage += (likeness.outage.empty() ? "The" : " The") +
                       (" model is down (" + failure->cause + "), so the scores alone decided.");
    return false;
  }
  const std::optional<std::size_t> index = std::get<0>(choice);
  if (index) likeness.chosen = likeness.ranked.at(*index);
  likeness.method = "model";
  likeness.reason = index ? "The model chose the lens." : "The model found that no lens fits.";
  return true;
}

void let_scores_decide(Likeness& likeness) {
  const Miss& best = likeness.ranked.front();
  const double runner_up = likeness.ranked.size() > 1 ? likeness.ranked[1].score : 0;
  if (!reaches(best.score, least_score)) {
    likeness.reason = "No lens scores " + shown(least_score) + " or more.";
  } else if (!reaches(best.score - runner_up, least_margin)) {
    likeness.reason = "Lenses " + in_quotes(best.lens) + " and " +
                      in_quotes(likeness.ranked[1].lens) + " score too close to tell apart.";
  } else {
    likeness.chosen = best;
    likeness.reason = "The question is more like this lens than any other.";
  }
}

}  // namespace

double word_overlap(const Stems& subject, const lens::Lens& lens, const Stems& known) {
  if (subject.empty()) return 0;
  Stems vocabulary = known;
  double best = 0;
  for (const std::string& anchor : anchors(lens)) {
    Stems stems = content_stems(anchor);
    if (count_shared(subject, stems) == 0) continue;
    stems = subject_stems(anchor, {});
    best =
        std::max(best, ratio(count_shared(subject, stems), std::max(subject.size(), stems.size())));
    vocabulary.merge(stems);
  }
  return std::max(best,
                  vocabulary_weight * ratio(count_shared(subject, vocabulary), subject.size()));
}

Likeness judge_likeness(const Question& question, Search& search, const Services& services) {
  Likeness likeness;
  if (services.scorer != nullptr) score_by_embedding(question, search, services, likeness);
  if (likeness.ranked.empty()) score_by_words(question, search, services.directory, likeness);
  std::ranges::stable_sort(likeness.ranked,
                           [](const Miss& a, const Miss& b) { return a.score > b.score; });
  const Miss& best = likeness.ranked.front();
  const bool tied = likeness.ranked.size() > 1 && reaches(likeness.ranked[1].score, best.score);
  if (reaches(best.score, outright_score) && !tied) {
    likeness.chosen = best;
    likeness.reason = "The question is all but the same as one of the lens's anchors.";
  } else if (services.chooser == nullptr || !let_model_decide(question, services, likeness)) {
    let_scores_decide(likeness);
  }
  return likeness;
}

}  // namespace dst::route
