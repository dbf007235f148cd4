#include "route/gaps.h"

#include <algorithm>
#include <chrono>
#include <variant>

#include "base/error.h"
#include "base/strings.h"
#include "language/en/gap_words.h"
#include "route/index.h"
#include "route/search.h"
#include "sql/statement.h"
#include "text/tokens.h"
#include "text/unicode.h"
#include "text/words.h"

namespace dst::route {
namespace {

using text::Token;

struct Run {
  Gap nouns;  // In the question's order.
  Gap others;
};

// The "s" of a word as short as "nps" is no plural.
GapWord gap_word(const std::string& word) {
  return {word.size() > 3 ? text::singular(word) : word, text::stem(word)};
}

std::vector<Run> runs_of(const std::vector<Token>& tokens, const Stems& wanted) {
  std::vector<Run> runs(1);
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (token.text == "-" || token.text == "_") continue;
    const GapWord word = gap_word(token.text);
    if (token.kind != Token::Kind::word || !wanted.contains(word.stem)) {
      runs.emplace_back();
    } else if (!en::names_no_subject(word.word) && !text::is_digit(word.word.front())) {
      const bool is_verb = en::looks_like_verb(token.text, i > 0 ? tokens[i - 1].text : "");
      (is_verb ? runs.back().others : runs.back().nouns).push_back(word);
    }
  }
  std::erase_if(runs, [](const Run& run) { return run.nouns.empty() && run.others.empty(); });
  return runs;
}

// An asker was offered a meaning for these, so each is a gap however little it says.
std::vector<Gap> guessed_gaps(const std::vector<std::string>& missing_words, calendar::Date today) {
  std::vector<Gap> gaps;
  for (const std::string& words : missing_words) {
    const Stems subject = subject_stems(words, today);
    Gap& gap = gaps.emplace_back();
    for (const Token& token : text::tokenize(words)) {
      if (subject.contains(text::stem(token.text))) gap.insert(gap.begin(), gap_word(token.text));
    }
  }
  std::erase(gaps, Gap());
  return gaps;
}

// Of a word that was read alone. It may have been out of place in its question, but an alias would
// not help. A word that the reader can only guess at is still missing.
bool is_known(const read::Resolution& alone) {
  const auto* stop = std::get_if<NonAnswer>(&alone.result);
  if (stop == nullptr || alone.is_guessed) return !alone.is_guessed;
  return alone.unknown_words.empty() && stop->reason != "unknown_word" &&
         (stop->status != Status::declined || !alone.mentions.empty());
}

Decision ask_in_lens(const Question& question, const std::string& lens, Directory& directory,
                     certified::Store& certified) {
  Decision decision{.lens = directory.lens(lens)};
  const read::Question asked = in_lens(question, *decision.lens);
  decision.certified = certified::find(certified, *decision.lens, asked);
  if (!decision.certified) decision.resolution = directory.resolve(decision.lens, asked);
  return decision;
}

std::optional<NonAnswer> stop_of(const Question& question, const Decision& decision) {
  if (!decision.resolution) return decision.stop;
  const auto& result = decision.resolution->result;
  if (const auto* stop = std::get_if<NonAnswer>(&result)) return *stop;
  if (const auto* asked = std::get_if<query::Query>(&result)) {
    const auto written =
        sql::write_sql(*decision.lens, *asked, {in_lens(question, *decision.lens).today});
    if (const auto* stop = std::get_if<NonAnswer>(&written)) return *stop;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Gap> find_gaps(std::string_view question, const std::vector<std::string>& unknown_words,
                           calendar::Date today) {
  const std::vector<Token> tokens = text::tokenize(question);
  const Stems subject = subject_stems(question, today);
  Stems unknown = all_stems(join(unknown_words, " "));
  std::erase_if(unknown, [&](const std::string& stem) { return !subject.contains(stem); });

  std::vector<Run> runs = runs_of(tokens, unknown);
  const bool has_noun = std::ranges::any_of(runs, [](const Run& r) { return !r.nouns.empty(); });
  std::vector<Gap> gaps;
  for (const Run& run : runs) {
    if (has_noun && run.nouns.empty()) continue;
    Gap gap(run.nouns.rbegin(), run.nouns.rend());  // English puts the head of a compound last.
    gap.insert(gap.end(), run.others.begin(), run.others.end());
    gaps.push_back(std::move(gap));
  }
  return gaps;
}

Shortfall find_shortfall(const Question& question, const std::string& lens, Directory& directory,
                         certified::Store& certified) {
  if (!lens.empty() && !directory.may_use(lens)) return {};
  Decision decision;
  try {
    decision = lens.empty() ? route(question, {directory, certified})
                            : ask_in_lens(question, lens, directory, certified);
  } catch (const Error& error) {
    // A caller with no lens can leave a question that is too long for anyone else's to read.
    if (error.code != sqlstate::limit_exceeded) throw;
  }
  const std::optional<NonAnswer> stop = stop_of(question, decision);
  const std::string nearest =
      decision.lens ? decision.lens->name : decision.nearest_miss.value_or(Miss()).lens;
  const bool is_asked_about = stop && stop->reason == "unknown_word";
  if (!is_asked_about && (!stop || stop->status != Status::declined)) return {};
  const calendar::Date today = std::chrono::floor<std::chrono::days>(question.now);
  const bool has_unknown = decision.resolution && !decision.resolution->unknown_words.empty();
  std::vector<Gap> gaps =
      is_asked_about
          ? guessed_gaps(stop->missing_words, today)
          : find_gaps(question.text,
                      has_unknown ? decision.resolution->unknown_words : stop->missing_words,
                      today);
  if (!nearest.empty()) {
    const auto its_lens = directory.lens(nearest);
    for (Gap& gap : gaps) {
      std::erase_if(gap, [&](const GapWord& word) {
        return is_known(
            directory.resolve(its_lens, in_lens({word.word, "", question.now}, *its_lens)));
      });
    }
    std::erase(gaps, Gap());
  }
  return {std::move(gaps), nearest};
}

}  // namespace dst::route
