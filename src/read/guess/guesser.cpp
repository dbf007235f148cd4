#include "read/guess/guesser.h"

#include <algorithm>
#include <utility>

#include "text/word_list.h"

namespace dst::read {

Guesser::Guesser(const lens::Lens& lens, const Vocabulary& vocabulary, const Sentence& sentence,
                 const Lattice& lattice, std::vector<bool> unknown)
    : lens_(lens),
      vocabulary_(vocabulary),
      index_(name_parts(lens, vocabulary)),
      sentence_(sentence),
      lattice_(lattice),
      unknown_(std::move(unknown)),
      idioms_(idioms_in(sentence)) {
  for (const Word& word : sentence.words) typed_.emplace_back(word.quoted ? "" : word.text, index_);
  guess_idioms();
  guess_names();
  guess_verbs();
}

Lattice Guesser::with_guesses(Dictionary& dictionary) {
  guess_values(dictionary);
  guess_links();
  guess_blindly();
  Lattice all = lattice_;
  // With so much in doubt, a word of the language is not also taken for a value that nothing holds.
  std::erase_if(all, [&](const Span& span) {
    return span.category == Category::unknown && typed_[span.begin].form.is_common() &&
           !text::is_one_of(word_before(sentence_, span.begin), "named called titled letter word");
  });
  all.insert(all.end(), guesses_.begin(), guesses_.end());
  return all;
}

std::string reworded(const Sentence& sentence, std::vector<Rewording> rewordings) {
  std::ranges::stable_sort(rewordings, {}, &Rewording::begin);
  std::string text;
  std::size_t copied = 0;
  for (const Rewording& one : rewordings) {
    const std::size_t from = sentence.tokens[sentence.words[one.begin].token].begin;
    if (from < copied) continue;
    text += sentence.source.substr(copied, from - copied) + one.words;
    copied = sentence.tokens[sentence.words[one.end - 1].token].end;
  }
  return text + sentence.source.substr(copied);
}

}  // namespace dst::read
