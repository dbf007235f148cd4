// The nearest question that can be read, where the one that was asked cannot.
#include <algorithm>
#include <functional>
#include <span>
#include <utility>

#include "base/error.h"
#include "base/strings.h"
#include "language/en/guess/likeness.h"
#include "read/choice.h"
#include "read/decline.h"
#include "read/reader.h"
#include "text/word_list.h"

namespace dst::read {
namespace {

constexpr std::size_t most_words_to_cut = 45;
constexpr std::size_t longest_cut = 5;
constexpr std::size_t most_tries = 120;
constexpr int loss_margin = 3;  // Once a cut has a reading, those this much worse are still tried.
constexpr int most_loss_to_ask = 8;

struct Cut {
  std::size_t begin = 0;
  std::size_t end = 0;
  int loss = 0;
};

struct Found {
  int cost = 0;
  Cut cut;
  Option option;
  query::Query query;
};

// How much of the question goes with the word.
int loss_of(const Sentence& sentence, const Lattice& lattice, std::size_t word) {
  const std::string& text = sentence.words[word].text;
  int loss = is_denial(text) ? 30 : is_filler(text) ? 0 : is_connective(text) ? 1 : 2;
  if (text::is_one_of(sentence.words[word].singular,
                      "fiscal quarter month week since until before after"))
    loss = 9;
  for (const Span& span : lattice) {
    if (span.begin > word || span.end <= word || span.trust != Trust::known) continue;
    const Category kind = span.category;
    if (kind == Category::value || kind == Category::quoted || kind == Category::period ||
        kind == Category::number || kind == Category::term || kind == Category::flag)
      loss = std::max(loss, 12);
    if (kind == Category::entity || kind == Category::member) loss = std::max(loss, 4);
    if (kind == Category::metric) loss = std::max(loss, 8);
  }
  return loss;
}

// Each run of a few known words, and each whole sentence or clause, the slightest first.
std::vector<Cut> cuts_of(const Attempt& failed) {
  const std::vector<Word>& words = failed.sentence->words;
  std::vector<int> losses;
  for (std::size_t word = 0; word < words.size(); ++word)
    losses.push_back(failed.unknown[word] ? 0 : loss_of(*failed.sentence, *failed.lattice, word));
  std::vector<Cut> cuts{{}};
  for (std::size_t begin = 0; begin < words.size(); ++begin) {
    int loss = 0;
    for (std::size_t end = begin + 1; end <= words.size() && end - begin < words.size(); ++end) {
      loss += losses[end - 1];
      const bool is_clause = (begin == 0 || words[begin].after_comma) &&
                             (end == words.size() || words[end].after_comma);
      const bool is_tight = losses[begin] > 0 && losses[end - 1] > 0;
      const auto is_split = [&](const Span& span) {
        const bool is_inside = begin <= span.begin && span.end <= end;
        return (span.category == Category::period || span.category == Category::value) &&
               span.trust == Trust::known && span.begin < end && begin < span.end && !is_inside;
      };
      // Without its noun, a number would be read as a bound on something else.
      const auto is_orphaned = [&](const Span& span) {
        return span.category == Category::number && span.end <= begin && end < words.size() &&
               std::ranges::all_of(std::span(losses).subspan(span.end, begin - span.end),
                                   std::logical_not());
      };
      if (is_clause || (is_tight && end - begin <= longest_cut &&
                        std::ranges::none_of(*failed.lattice, is_split) &&
                        std::ranges::none_of(*failed.lattice, is_orphaned)))
        cuts.push_back({begin, end, is_clause ? (loss + 1) / 2 : loss});
    }
  }
  std::ranges::stable_sort(cuts, {}, &Cut::loss);
  cuts.resize(std::min(cuts.size(), most_tries));
  return cuts;
}

// Without a word that says which rows, or what of them, the rest is another question.
bool is_what_is_asked(const Attempt& failed, std::size_t word) {
  const Word& typed = failed.sentence->words[word];
  const Form form(typed.text);
  const auto is_beside = [&](const Span& span) {
    if (span.trust != Trust::known) return false;
    if (span.category == Category::metric) return span.begin == word + 1 || span.end == word;
    if (span.category == Category::entity && span.end == word)
      return !span.plural && form.is_often(Part::noun) && !typed.after_comma;
    return span.category == Category::entity && span.begin == word + 1 &&
           (!form.is_often(Part::noun) || is_participle(typed));
  };
  const auto is_guessed = [&](const Span& span) {
    return span.trust == Trust::sure && span.begin <= word && word < span.end;
  };
  return std::ranges::none_of(*failed.lattice, is_guessed) &&
         (std::ranges::any_of(*failed.lattice, is_beside) || !form.is_common() ||
          (word > 0 &&
           text::is_one_of(failed.sentence->words[word - 1].text, "in for from at of")) ||
          text::is_one_of(word_before(*failed.sentence, word), "by per and many"));
}

bool is_near(const Attempt& failed, const Cut& cut) {
  for (std::size_t word = 0; word < failed.unknown.size(); ++word) {
    if (failed.unknown[word] && is_what_is_asked(failed, word)) return false;
  }
  return cut.loss <= most_loss_to_ask && !failed.has_obstacle;
}

// The plainest question about each metric and entity that is named.
std::vector<std::string> plain_questions(const Lattice& lattice) {
  std::vector<std::string> questions;
  for (const Category kind : {Category::metric, Category::entity}) {
    for (const Span& span : lattice) {
      if (span.category == kind && span.trust == Trust::known && questions.size() < most_options)
        questions.push_back((kind == Category::entity ? "number of " : "") + span.senses[0].exact);
    }
  }
  return questions;
}

}  // namespace

void Reader::offer_nearby(const Attempt& failed, Resolution& resolution) {
  if (!failed.invites_guess || failed.cost || failed.sentence->words.size() > most_words_to_cut)
    return;
  const Sentence& sentence = *failed.sentence;
  Lattice base = *failed.lattice;
  std::erase_if(base, [](const Span& span) { return span.category == Category::unknown; });
  for (std::size_t word = 0; word < sentence.words.size(); ++word) {
    if (failed.unknown[word]) base.push_back({Category::spare, word, word + 1});
  }
  std::vector<Found> found;
  for (const Cut& cut : cuts_of(failed)) {
    check_interrupts();
    if (!found.empty() && cut.loss > found.front().cut.loss + loss_margin) break;
    Lattice lattice = base;
    if (cut.end > cut.begin) lattice.push_back({Category::spare, cut.begin, cut.end});
    const Chart chart(english(), sentence, lattice);
    if (chart.overflowed()) break;
    Context context = context_of(lattice, {});
    context.namesakes = Context::Namesakes::sample;
    Interpreter interpreter(chart, context);
    Candidates readings = interpreter.whole(
        "QUESTION", [&](const Candidate& one) { return is_unfit(sentence, one); });
    if (interpreter.is_cut_short()) break;
    readings.resize(std::min(readings.size(), most_options));
    for (const Candidate& one : readings) {
      found.push_back(
          {9 * cut.loss + one.cost.total() - readings[0].cost.total() + 3 * readings[0].cost.strain,
           cut, option_for(lens_, vocabulary_, one), one.meaning.as<Reading>()->query});
    }
  }
  std::ranges::stable_sort(found, {}, &Found::cost);
  for (const std::string& text :
       found.empty() ? plain_questions(base) : std::vector<std::string>()) {
    Resolution plain = read(text).resolution;
    if (auto* query = std::get_if<query::Query>(&plain.result))
      found.push_back(
          {0, {.loss = most_loss_to_ask + 1}, {plain.reading, plain.reading}, std::move(*query)});
  }
  if (found.empty()) return;

  auto& answer = std::get<NonAnswer>(resolution.result);
  resolution.decline = answer;
  const Cut cut = found.front().cut;
  if (!answer.missing_words.empty() || failed.has_obstacle || cut.end == cut.begin) {
    resolution.obstacle = obstacle_in(answer.message);
  } else {
    resolution.obstacle = "It is not clear how " + in_quotes(sentence.typed(cut.begin, cut.end)) +
                          " fits the rest of the question.";
  }
  for (Found& one : found) {
    if (answer.options.size() == most_options) break;
    if (std::ranges::count(answer.options, one.option.label, &Option::label) > 0) continue;
    answer.options.push_back(std::move(one.option));
    resolution.offered.push_back(std::move(one.query));
  }
  if (is_near(failed, cut)) {
    answer.status = Status::clarification;
    answer.reason = answer.missing_words.empty() ? "ambiguous_reading" : "unknown_word";
    if (!answer.missing_words.empty()) answer.term = answer.missing_words.front();
  }
  answer.message = with_offer(resolution.obstacle, answer);
}

}  // namespace dst::read
