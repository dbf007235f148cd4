// The closed lists of small words. A word that can change a result is never a filler.
#include <string_view>
#include <unordered_set>

#include "read/grammar.h"
#include "read/resolver.h"

namespace dst::read {
namespace {

using WordSet = std::unordered_set<std::string_view>;

// Words with a meaning of their own that a rule uses only in one set phrase.
const WordSet& content_words() {
  static const WordSet words{
      "live",     "lives",   "part",    "word",      "letter",    "letters", "text",   "string",
      "running",  "rate",    "work",    "works",     "working",   "offer",   "offers", "offered",
      "offering", "use",     "uses",    "used",      "house",     "houses",  "served", "paid",
      "earning",  "team",    "good",    "morning",   "afternoon", "evening", "quick",  "question",
      "chance",   "moment",  "view",    "overview",  "summary",   "north",   "back",   "age",
      "stand",    "stands",  "filter",  "switch",    "narrow",    "spread",  "mind",   "produce",
      "handle",   "handles", "process", "processed", "cover",     "covers",  "carry",  "play",
      "plays",    "rise",    "rose",    "rising",    "gain",      "gains",   "jump",   "drop",
      "drops",    "dropped", "decline", "declines",  "declined",  "fall",    "fallen", "dip",
      "growing"};
  return words;
}

WordSet collect_function_words() {
  // No rule reads these, but a stored value of the same spelling must not swallow them.
  WordSet words{"new", "old", "net", "gross", "why", "if", "it", "us", "me", "up", "down", "now"};
  for (const Wording& wording : grammar().wordings) {
    for (const Item& item : wording.items) {
      for (const std::string_view word : item.words) {
        if (!content_words().contains(word)) words.insert(word);
      }
    }
  }
  return words;
}

}  // namespace

bool is_filler(std::string_view word) {
  static const WordSet fillers{"the",      "a",      "an",         "our",    "my",
                               "we",       "please", "thanks",     "kindly", "also",
                               "there",    "hey",    "hello",      "hi",     "exactly",
                               "actually", "ever",   "altogether", "pls",    "thx"};
  return fillers.contains(word);
}

bool is_auxiliary(std::string_view word) {
  static const WordSet auxiliaries{"did",  "do",  "does", "is",  "are",  "was",
                                   "were", "has", "have", "had", "been", "we"};
  return auxiliaries.contains(word);
}

bool is_preposition(std::string_view word) {
  static const WordSet prepositions{"in", "for", "of", "from", "on", "at", "by", "to", "with"};
  return prepositions.contains(word);
}

bool is_in_set_phrase(std::string_view word) { return content_words().contains(word); }

bool is_function_word(std::string_view word) {
  static const WordSet words = collect_function_words();
  return is_filler(word) || words.contains(word);
}

}  // namespace dst::read
