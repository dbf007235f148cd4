// Tries a question on the lenses that could read it, and on as few others as it can.
#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "route/attempt.h"
#include "route/router.h"
#include "route/services.h"

namespace dst::route {

// The search gives up once this many lenses have failed to read the question.
inline constexpr std::size_t max_misses = 16;
// A clarification offers at most this many lenses.
inline constexpr std::size_t max_options = 25;

read::Question in_lens(const Question& question, const lens::Lens& lens);

class Search {
 public:
  Search(const Question& question, const Services& services);

  // Tries the lenses with most of the question's words first. Once one has read the question, only
  // those that have all the names it found are still tried.
  void run();

  [[nodiscard]] std::deque<Attempt>& attempts() { return attempts_; }

  // Tries the lens, unless that was done.
  Attempt& attempt(const std::string& lens);

  // Up to `most` lenses that may serve the question, those with more of its words first.
  std::vector<std::string> closest(std::size_t most);

  // How many lenses may serve the question.
  std::size_t permitted_count() { return permitted().size(); }

 private:
  struct Candidate {
    const Family* family = nullptr;
    std::size_t content_words = 0;
    std::size_t words = 0;
  };

  void find_sources();
  [[nodiscard]] bool is_permitted(const std::string& lens) const;
  const std::vector<std::string>& permitted();
  [[nodiscard]] std::vector<Candidate> candidates() const;
  [[nodiscard]] bool holds(const Family& family, const std::string& stem) const;
  [[nodiscard]] Stems required_of_rivals(const Attempt& reader, const Family& family) const;
  [[nodiscard]] Attempt try_in(const std::shared_ptr<const lens::Lens>& lens) const;
  void try_candidates(const std::vector<Candidate>& ranked);
  bool reads(const std::string& lens);
  [[nodiscard]] bool readers_differ() const;

  const Question& question_;
  Directory& directory_;
  bool with_model_;
  bool puts_off_guesses_ = false;
  Stems content_;  // Of the question and of what it follows.
  std::map<std::string, std::shared_ptr<const Holders>> holders_;
  // If the question names a source system, the lenses that declare it.
  std::optional<std::set<std::string>> sourced_;
  std::optional<std::vector<std::string>> permitted_;
  std::deque<Attempt> attempts_;
  std::map<std::string, Attempt*> by_lens_;
  std::size_t misses_ = 0;
};

}  // namespace dst::route
