#include "language/en/term_words.h"

#include <algorithm>
#include <string>
#include <vector>

#include "base/strings.h"
#include "language/en/word_lists.h"
#include "text/word_list.h"

namespace dst::en {
namespace {

// Commas part the phrases of a list, and "|" the words that may stand in one place. Fillers may
// come between any two words.
struct CuePhrases {
  std::string_view firm;
  std::string_view loose;
};

constexpr CuePhrases label_leads{
    .firm =
        "meaning,i mean,by which i mean,in terms of,in sense of,ie,i e,that is to say,"
        "measured|counted|defined|expressed|understood|read as|in|by,"
        "as measured|counted|defined in|by",
    .loose = "as,in,as in,using,use,based on,on,that is"};

constexpr CuePhrases label_tails{.firm = "sense|meaning|definition", .loose = "basis|terms"};

constexpr CuePhrases audience_leads{
    .firm =
        "on behalf of,according to,in eyes of,from view|viewpoint|perspective|standpoint of,"
        "from point of view of,as defined|used|understood|seen|reported|counted|measured by|in,"
        "i am|'m,i am|'m in|from|with|on,we are|'re in|from|with|on,i|we work in|for|on|with,"
        "speaking|asking as|for",
    .loose = "for,as,as per,in,this|it is|'s for,to show,to send|present|report to"};

// These lead in only where a firm tail follows: "from the auditors' point of view".
constexpr std::string_view leads_to_view = "from|by|under|using|use|per|with";

constexpr std::string_view groups_of_people = "team|department|dept|people|folks|meeting";

constexpr CuePhrases audience_tails{
    .firm =
        "view|viewpoint|perspective|standpoint|definition|sense|meaning|version|terms|purposes,"
        "point of view,here,"
        "see|sees|define|defines|mean|means|count|counts|use|uses|report|reports it|them"};

constexpr std::string_view denials =
    "not|non|except|excluding,but|and not,other|rather than,instead of,as opposed to";

bool is_word(const Sentence& sentence, std::size_t at, std::string_view choices) {
  return at < sentence.words.size() && !sentence.words[at].quoted &&
         std::ranges::count(split(choices, '|'), sentence.words[at].text) > 0;
}

bool is_filler_at(const Sentence& sentence, std::size_t at) {
  return at < sentence.words.size() && !sentence.words[at].quoted &&
         is_filler(sentence.words[at].text);
}

// Where the longest of the phrases that lead to a word starts; else the word itself.
std::size_t start_of_lead(const Sentence& sentence, std::size_t word, std::string_view phrases) {
  std::size_t start = word;
  for (const std::string& phrase : split(phrases, ',')) {
    std::vector<std::string> places = split(phrase, ' ');
    std::size_t at = word;
    for (; !places.empty() && at > 0; --at) {
      if (is_word(sentence, at - 1, places.back())) {
        places.pop_back();
      } else if (!is_filler_at(sentence, at - 1)) {
        break;
      }
    }
    if (places.empty()) start = std::min(start, at);
  }
  return start;
}

// Where the longest of the phrases that start at a word ends; else the word itself.
std::size_t end_of_tail(const Sentence& sentence, std::size_t word, std::string_view phrases) {
  std::size_t end = word;
  if (word >= sentence.words.size() || sentence.words[word].after_comma) return end;
  for (const std::string& phrase : split(phrases, ',')) {
    const std::vector<std::string> places = split(phrase, ' ');
    std::size_t at = word;
    const auto is_next = [&](const std::string& place) { return is_word(sentence, at++, place); };
    if (std::ranges::all_of(places, is_next)) end = std::max(end, at);
  }
  return end;
}

// Moves one edge of a remark over the longer of a firm and a loose phrase.
template <class Reach>
void widen(Remark& remark, std::size_t Remark::*edge, const Sentence& sentence,
           const CuePhrases& phrases, Reach reach) {
  const std::size_t from = remark.*edge;
  const std::size_t firm = reach(sentence, from, phrases.firm);
  const std::size_t loose = reach(sentence, from, phrases.loose);
  if (firm == from && loose == from) return;
  remark.*edge = edge == &Remark::begin ? std::min(firm, loose) : std::max(firm, loose);
  remark.cue = std::max(remark.cue, firm != from ? Lead::firm : Lead::loose);
}

std::size_t before_fillers(const Sentence& sentence, std::size_t word) {
  while (word > 0 && is_filler_at(sentence, word - 1)) --word;
  return word;
}

Remark with_brackets_and_denial(const Sentence& sentence, Remark remark) {
  const std::size_t denial = start_of_lead(sentence, remark.begin, denials);
  remark.denied = denial != remark.begin;
  remark.begin = denial;
  for (std::size_t at = before_fillers(sentence, remark.begin); at <= remark.begin; ++at) {
    if (sentence.words[at].opens > 0 && sentence.words[remark.end - 1].closes > 0)
      remark.cue = Lead::firm;
  }
  return remark;
}

bool is_clause(const Sentence& sentence, const Remark& remark) {
  const std::size_t first = before_fillers(sentence, remark.begin);
  return (first == 0 || sentence.words[remark.begin].after_comma) &&
         (remark.end == sentence.words.size() || sentence.words[remark.end].after_comma);
}

}  // namespace

Remark remark_on_label(const Sentence& sentence, std::size_t begin, std::size_t end) {
  Remark remark{begin, end};
  // "as well as" and "the same as" bring in a second figure.
  if (start_of_lead(sentence, begin, "well|same|much|many|such as") != begin) return remark;
  widen(remark, &Remark::begin, sentence, label_leads, start_of_lead);
  widen(remark, &Remark::end, sentence, label_tails, end_of_tail);
  return with_brackets_and_denial(sentence, remark);
}

Remark remark_on_audience(const Sentence& sentence, std::size_t begin, std::size_t end) {
  Remark remark{begin, end_of_tail(sentence, end, groups_of_people)};
  remark.end = end_of_tail(sentence, remark.end, "'s");
  widen(remark, &Remark::end, sentence, audience_tails, end_of_tail);
  if (remark.cue == Lead::firm) remark.begin = start_of_lead(sentence, begin, leads_to_view);
  if (remark.begin == begin) widen(remark, &Remark::begin, sentence, audience_leads, start_of_lead);
  // An author may write the lead-in into the audience.
  if (is_preposition(sentence.words[begin].text) || is_clause(sentence, remark))
    remark.cue = std::max(remark.cue, Lead::loose);
  return with_brackets_and_denial(sentence, remark);
}

std::size_t start_of_link(const Sentence& sentence, std::size_t word, bool with_and) {
  return start_of_lead(sentence, word, with_and ? "and|or" : "or");
}

bool only_links(std::string_view word) {
  return is_filler(word) || is_preposition(word) || is_auxiliary(word) || word == "per";
}

bool pads_reply(std::string_view word) {
  return is_filler(word) ||
         text::is_one_of(word, "option number # i mean meant use yes that it 's is as lens");
}

bool stands_for_option(std::string_view word) { return word == "one"; }

}  // namespace dst::en
