#include "route/search.h"

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "base/error.h"
#include "calendar/zone.h"

namespace dst::route {
namespace {

bool asks_for_overview(const Attempt& attempt) {
  const auto* about = std::get_if<read::AboutLens>(&attempt.resolution.result);
  return about != nullptr && about->words.empty();
}

}  // namespace

read::Question in_lens(const Question& question, const lens::Lens& lens) {
  return {.text = question.text,
          .follows = question.follows,
          .today = calendar::local_date(question.now, lens.timezone),
          .time_of_day = calendar::local_time_of_day(question.now, lens.timezone)};
}

Search::Search(const Question& question, const Services& services)
    : question_(question),
      directory_(services.directory),
      with_model_(services.chooser != nullptr) {
  const std::string words = question.text + "\n" + question.follows;
  content_ = content_stems(words);
  const Stems stems = all_stems(words);
  const auto holders = directory_.holders({stems.begin(), stems.end()});
  auto found = holders.begin();
  for (const std::string& stem : stems) holders_.emplace(stem, *found++);
  find_sources();
}

void Search::find_sources() {
  for (const auto& [stem, holders] : holders_) {
    for (const std::string& lens : holders->sources) {
      if (!directory_.may_use(lens) || !names_a_source(question_.text, *directory_.lens(lens))) {
        continue;
      }
      if (!sourced_) sourced_.emplace();
      sourced_->insert(lens);
    }
  }
}

bool Search::is_permitted(const std::string& lens) const {
  return sourced_ ? sourced_->contains(lens) : directory_.may_use(lens);
}

const std::vector<std::string>& Search::permitted() {
  if (!permitted_) {
    permitted_ = sourced_ ? std::vector<std::string>(sourced_->begin(), sourced_->end())
                          : directory_.usable_lenses();
  }
  return *permitted_;
}

std::vector<Search::Candidate> Search::candidates() const {
  std::unordered_map<std::int64_t, Candidate> by_family;
  for (const auto& [stem, holders] : holders_) {
    const bool is_content = content_.contains(stem);
    for (const Family& family : holders->names) {
      Candidate& candidate = by_family[family.id];
      candidate.family = &family;
      candidate.content_words += is_content ? 1 : 0;
      ++candidate.words;
    }
  }
  std::vector<Candidate> ranked;
  ranked.reserve(by_family.size());
  for (const auto& [id, candidate] : by_family) ranked.push_back(candidate);
  std::ranges::sort(ranked, [](const Candidate& a, const Candidate& b) {
    return std::tie(b.content_words, b.words, a.family->lenses.front()) <
           std::tie(a.content_words, a.words, b.family->lenses.front());
  });
  return ranked;
}

bool Search::holds(const Family& family, const std::string& stem) const {
  const auto found = holders_.find(stem);
  return found != holders_.end() &&
         std::ranges::binary_search(found->second->names, family.id, {}, &Family::id);
}

// A rival must have the names that the reader found, and as much of the conversation so far.
Stems Search::required_of_rivals(const Attempt& reader, const Family& family) const {
  Stems required = reader.claim().named;
  required.merge(content_stems(question_.follows));
  std::erase_if(required, [&](const std::string& stem) { return !holds(family, stem); });
  return required;
}

Attempt Search::try_in(const std::shared_ptr<const lens::Lens>& lens) const {
  check_interrupts();
  read::Question asked = in_lens(question_, *lens);
  asked.with_model = with_model_;
  asked.puts_off_guesses = puts_off_guesses_;
  return {lens, directory_.resolve(lens, asked), question_.text, asked.today};
}

Attempt& Search::attempt(const std::string& lens) {
  if (const auto made = by_lens_.find(lens); made != by_lens_.end()) return *made->second;
  attempts_.push_back(try_in(directory_.lens(lens)));
  return *(by_lens_[lens] = &attempts_.back());
}

bool Search::reads(const std::string& lens) {
  const std::size_t made = attempts_.size();
  const bool read = standing(attempt(lens)) == Standing::reads;
  if (!read && attempts_.size() > made) ++misses_;
  return read;
}

// If so the question is ambiguous, whatever the lenses not yet tried would say.
bool Search::readers_differ() const {
  std::set<std::string> signatures;
  const Attempt* first = nullptr;
  for (const Attempt& made : attempts_) {
    if (standing(made) != Standing::reads) continue;
    if (first == nullptr) first = &made;
    if (!is_stronger(first->claim(), made.claim())) signatures.insert(signature(made));
  }
  signatures.erase("");
  return signatures.size() > 1;
}

// A guess is dear, and counts for nothing once some lens reads the question in its own words.
void Search::run() {
  const std::vector<Candidate> ranked = candidates();
  puts_off_guesses_ = ranked.size() > 1;
  try_candidates(ranked);
  puts_off_guesses_ = false;
  if (std::ranges::count(attempts_, Standing::reads, standing) > 0) return;
  for (Attempt& made : attempts_) {
    if (made.resolution.has_put_off_guesses) made = try_in(made.lens);
  }
}

void Search::try_candidates(const std::vector<Candidate>& ranked) {
  const auto is_open = [this](const std::string& lens) { return is_permitted(lens); };
  const Attempt* reader = nullptr;
  std::size_t readers = 0;
  Stems required;
  for (const Candidate& candidate : ranked) {
    const Family& family = *candidate.family;
    const auto is_held = [&](const std::string& stem) { return holds(family, stem); };
    // A rival is never passed over, however many have missed: it would make the question ambiguous.
    if (reader != nullptr ? !std::ranges::all_of(required, is_held) : misses_ >= max_misses)
      continue;
    const auto first = std::ranges::find_if(family.lenses, is_open);
    if (first == family.lenses.end() || !reads(*first)) continue;
    if (++readers == max_options && readers_differ()) return;
    if (reader != nullptr) continue;
    reader = &attempt(*first);
    if (&candidate != &ranked.back()) required = required_of_rivals(*reader, family);
  }
  if (reader != nullptr && !asks_for_overview(*reader)) return;
  // The question may use no name, or one of a family may have stored values that the first lacks.
  for (const std::string& lens : closest(max_options)) {
    if (misses_ < max_misses) reads(lens);
  }
}

std::vector<std::string> Search::closest(std::size_t most) {
  std::unordered_map<std::string_view, std::size_t> shared;
  for (const std::string& stem : content_) {
    check_interrupts();
    const Holders& holders = *holders_.at(stem);
    for (const Family& family : holders.names) {
      for (const std::string& lens : family.lenses) ++shared[lens];
    }
    for (const std::string& lens : holders.anchors) ++shared[lens];
  }
  std::vector<std::pair<std::size_t, const std::string*>> ranked;
  for (const std::string& lens : permitted()) ranked.emplace_back(shared[lens], &lens);
  std::ranges::stable_sort(ranked, [](const auto& a, const auto& b) { return a.first > b.first; });
  std::vector<std::string> lenses;
  for (std::size_t i = 0; i < std::min(most, ranked.size()); ++i)
    lenses.push_back(*ranked[i].second);
  return lenses;
}

}  // namespace dst::route
