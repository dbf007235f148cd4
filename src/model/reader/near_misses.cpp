#include "model/reader/near_misses.h"

#include <algorithm>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/lists.h"
#include "model/fidelity/asked.h"
#include "text/words.h"

namespace dst::model {
namespace {

using Strings = std::vector<std::string>;

constexpr std::size_t longest_slip = 5;  // In words.
constexpr long most_stray_letters = 2;

struct Names {
  Strings guarded;
  Strings all;  // The guarded ones first, so that they win a tie.
};

void add_spoken(const std::string& name, const Strings& aliases, Strings& names) {
  if (!name.empty()) add_once(names, text::name_words(name));
  for (const std::string& alias : aliases) add_once(names, text::name_words(alias));
}

Names names_in(const lens::Lens& lens) {
  Names names;
  Strings served;
  for (const lens::Term& term : lens.terms) {
    add_spoken(term.name, term.aliases, term.ambiguous ? names.guarded : served);
  }
  for (const lens::NotComputable& entry : lens.not_computable) {
    add_spoken(entry.measure, entry.aliases, names.guarded);
  }
  for (const lens::NotFor& entry : lens.not_for) add_spoken(entry.ask, {}, names.guarded);
  for (const lens::Entity& entity : lens.entities) {
    add_spoken(entity.name, entity.aliases, served);
    for (const lens::Metric& metric : entity.metrics) {
      Strings& list = metric.selected ? served : names.guarded;
      add_spoken(metric.name, metric.aliases, list);
      add_spoken(metric.label, {}, list);
    }
  }
  names.all = names.guarded;
  names.all.insert(names.all.end(), served.begin(), served.end());
  return names;
}

// A misspelling or the start of it. A longer word that starts with the name is another word.
bool is_slip_for(const std::string& typed, const std::string& name) {
  if (name.size() < 2 || typed.size() < 2) return false;
  // A slip in the first letter comes alone: "bargain" is not "margin".
  if (typed[0] != name[0]) {
    const std::string_view rest = std::string_view(name).substr(1);
    const std::string swapped = std::string{typed[1], typed[0]} + typed.substr(2);
    return typed == rest || typed.substr(1) == rest || typed.substr(1) == name || swapped == name;
  }
  const bool is_cut_short = name.starts_with(typed) && name.find(' ', typed.size()) == name.npos;
  if (!is_cut_short && std::labs(std::ssize(typed) - std::ssize(name)) > most_stray_letters) {
    return false;
  }
  return !text::nearest(typed, {name}, 1).empty() ||
         !text::nearest(text::singular(typed), {text::singular(name)}, 1).empty();
}

std::optional<std::string> guarded_name_like(const std::string& words, const Names& names) {
  const std::string typed = text::name_words(words);
  const auto is_meant = [&](const std::string& name) { return is_slip_for(typed, name); };
  if (std::ranges::none_of(names.guarded, is_meant)) return std::nullopt;
  Strings candidates;
  std::ranges::copy_if(names.all, std::back_inserter(candidates), is_meant);
  std::string nearest = text::most_alike(typed, candidates, 1).front();
  if (std::ranges::count(names.guarded, nearest) == 0) return std::nullopt;
  return nearest;
}

// The question with each near miss put right.
std::string respelt(const fidelity::Asked& asked, const Names& names) {
  const en::Sentence& sentence = asked.sentence;
  std::string text;
  std::size_t copied = 0;
  for (std::size_t begin = 0; begin < sentence.words.size(); ++begin) {
    const std::size_t last = std::min(begin + longest_slip, sentence.words.size());
    for (std::size_t end = begin + 1; end <= last; ++end) {
      const auto overlaps = [&](const auto& run) { return run.begin < end && begin < run.end; };
      if (std::ranges::none_of(asked.phrases, overlaps)) continue;
      const auto name = guarded_name_like(sentence.typed(begin, end), names);
      if (!name) continue;
      const std::size_t from = std::max(copied, sentence.tokens[sentence.words[begin].token].begin);
      text += sentence.source.substr(copied, from - copied) + *name;
      copied = sentence.tokens[sentence.words[end - 1].token].end;
      begin = end - 1;
      break;
    }
  }
  return text + sentence.source.substr(copied);
}

}  // namespace

std::optional<NonAnswer> stop_at_near_miss(const read::Resolver& resolver,
                                           read::Dictionary& dictionary,
                                           const read::Question& question,
                                           const read::Resolution& declined) {
  const lens::Lens& lens = resolver.lens();
  read::Question meant = question;
  meant.follows.clear();
  meant.text = respelt(fidelity::Asked(lens, question.text, declined), names_in(lens));
  if (meant.text == question.text) return std::nullopt;
  const auto& decline = std::get<NonAnswer>(declined.result);

  // The guards themselves say whether the name stands alone, or is part of one that is served.
  read::Resolution resolution;
  try {
    resolution = resolver.resolve(meant, dictionary);
  } catch (const Error& error) {
    if (error.code != sqlstate::limit_exceeded) throw;
    return decline;  // It has grown too long to read.
  }
  const auto* stop = std::get_if<NonAnswer>(&resolution.result);
  if (stop != nullptr && stop->reason == "ambiguous_term") return *stop;
  const bool is_settled = std::ranges::any_of(lens.terms, [&](const lens::Term& term) {
    const Citation used{"term", term.name};
    return term.ambiguous && std::ranges::count(resolution.findings.citations, used) >
                                 std::ranges::count(declined.findings.citations, used);
  });
  const bool is_refused = (stop != nullptr && stop->status == Status::refused) ||
                          (resolution.excluded_metric && !declined.excluded_metric);
  return is_settled || is_refused ? std::optional(decline) : std::nullopt;
}

}  // namespace dst::model
