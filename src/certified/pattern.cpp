#include "certified/pattern.h"

#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include "base/error.h"
#include "language/en/set_phrases.h"
#include "text/word_list.h"

namespace dst::certified {
namespace {

constexpr std::size_t max_slot_words = 16;
constexpr std::size_t key_words = 3;

bool is_period(const lens::Slot& slot) {
  return slot.kind == lens::Slot::Kind::date_range || slot.kind == lens::Slot::Kind::date;
}

bool leads_to_period(std::string_view word) {
  return is_time_preposition(word) || text::is_one_of(word, en::phrases::other_time_prepositions);
}

class Fitter {
 public:
  Fitter(const lens::CertifiedAnswer& entry, std::string_view question, const SlotContext& context)
      : entry_(entry),
        context_(context),
        source_(without_quotes(question)),
        words_(normal_form(question)) {}

  [[nodiscard]] const Words& words() const { return words_; }

  // Whether the words from `word` on are the pattern; if so, `fillings` gains its slots.
  bool fits(std::span<const Part> pattern, std::size_t word, Fillings& fillings) {
    check_interrupts();
    for (; !pattern.empty() && !pattern.front().slot; pattern = pattern.subspan(1), ++word) {
      if (word == words_.size() || words_[word].text != pattern.front().text) return false;
    }
    if (pattern.empty()) return word == words_.size();
    if (!tried_.emplace(pattern.size(), word).second) return false;
    const std::string& name = pattern.front().text;
    for (std::size_t end = std::min(words_.size(), word + max_slot_words); end > word; --end) {
      if (!may_go_on(pattern.subspan(1), end)) continue;
      std::optional<Filling> filling = read(name, word, end);
      if (!filling || !fits(pattern.subspan(1), end, fillings)) continue;
      const auto [place, is_new] = fillings.emplace(name, *filling);
      return is_new || place->second.values == filling->values;
    }
    return false;
  }

  std::optional<Filling> read(const std::string& name, std::size_t first, std::size_t end) {
    const lens::Slot& slot = entry_.slots.at(name);
    std::optional<Filling> filling = read_exactly(name, slot, first, end);
    if (!filling && is_period(slot) && end - first > 1 && leads_to_period(words_[first].text)) {
      return read_exactly(name, slot, first + 1, end);
    }
    return filling;
  }

 private:
  [[nodiscard]] bool may_go_on(std::span<const Part> rest, std::size_t word) const {
    if (rest.empty() || word == words_.size()) return rest.empty() && word == words_.size();
    return rest.front().slot || rest.front().text == words_[word].text;
  }

  std::optional<Filling> read_exactly(const std::string& name, const lens::Slot& slot,
                                      std::size_t first, std::size_t end) {
    const std::size_t begin = words_[first].begin;
    Filling filling{source_.substr(begin, words_[end - 1].end - begin)};
    filling.values = read_slot(name, slot, filling.words, context_);
    if (filling.values.empty() && is_period(slot)) {  // The normal form has dropped any "the".
      filling.values =
          read_slot(name, slot, std::string(en::phrases::article) + " " + filling.words, context_);
    }
    return filling.values.empty() ? std::nullopt : std::optional(std::move(filling));
  }

  const lens::CertifiedAnswer& entry_;
  const SlotContext& context_;
  std::string source_;
  Words words_;
  std::set<std::pair<std::size_t, std::size_t>> tried_;  // Keeps the search polynomial.
};

std::string joined_parts(std::span<const Part> parts) {
  std::string key;
  for (const Part& part : parts) key += (key.empty() ? "" : " ") + part.text;
  return key;
}

}  // namespace

Pattern pattern_of(const lens::CertifiedAnswer& entry) {
  // Each placeholder becomes one word of its own length, which is then known by its offset.
  std::string masked = entry.question;
  std::map<std::size_t, std::string> slot_at;
  for (const auto& [name, slot] : entry.slots) {
    const std::string placeholder = "{" + name + "}";
    for (std::size_t at = masked.find(placeholder); at != std::string::npos;
         at = masked.find(placeholder, at)) {
      masked.replace(at, placeholder.size(), placeholder.size(), 'x');
      slot_at[at] = name;
    }
  }
  Pattern pattern;
  for (Word& word : normal_form(masked)) {
    const auto slot = slot_at.find(word.begin);
    if (slot == slot_at.end() || word.text.size() != slot->second.size() + 2) {
      pattern.push_back({std::move(word.text)});
      continue;
    }
    if (is_period(entry.slots.at(slot->second)) && !pattern.empty() && !pattern.back().slot &&
        is_time_preposition(pattern.back().text)) {
      pattern.pop_back();
    }
    pattern.push_back({slot->second, true});
  }
  return pattern;
}

std::optional<Fillings> fit(const lens::CertifiedAnswer& entry, std::string_view question,
                            const SlotContext& context) {
  Fillings fillings;
  const bool fits = Fitter(entry, question, context).fits(pattern_of(entry), 0, fillings);
  if (!fits || fillings.size() != entry.slots.size()) return std::nullopt;
  return fillings;
}

std::optional<Fillings> fit_follow_up(const lens::CertifiedAnswer& entry,
                                      std::string_view follow_up, const SlotContext& context) {
  Fitter fitter(entry, follow_up, context);
  const std::span<const Word> words = fitter.words();
  std::size_t first = 0;
  while (const std::size_t length =
             leading_phrase(words.subspan(first), en::phrases::follow_up_openers)) {
    first += length;
  }
  const std::size_t end =
      words.size() - (!words.empty() && words.back().text == en::phrases::follow_up_closer ? 1 : 0);
  if (first + 1 < end && is_time_preposition(words[first].text)) ++first;
  if (first >= end || end - first > max_slot_words) return std::nullopt;
  Fillings fillings;
  for (const auto& [name, slot] : entry.slots) {
    if (std::optional<Filling> filling = fitter.read(name, first, end)) fillings[name] = *filling;
  }
  if (fillings.size() != 1) return std::nullopt;
  return fillings;
}

std::string filing_key(const lens::CertifiedAnswer& entry) {
  if (entry.slots.empty()) return exact_key(normal_form(entry.question));
  const Pattern pattern = pattern_of(entry);
  const auto is_slot = [](const Part& part) { return part.slot; };
  const auto words_before_slot = [&](auto first, auto last) {
    return std::min(key_words,
                    static_cast<std::size_t>(std::find_if(first, last, is_slot) - first));
  };
  const std::size_t leading = words_before_slot(pattern.begin(), pattern.end());
  const std::size_t trailing = words_before_slot(pattern.rbegin(), pattern.rend());
  return leading >= trailing ? "<" + joined_parts(std::span(pattern).first(leading))
                             : ">" + joined_parts(std::span(pattern).last(trailing));
}

std::string exact_key(const Words& question) { return "=" + joined(question); }

void add_template_keys(const Words& question, std::vector<std::string>& keys) {
  for (std::size_t count = 0; count <= key_words && count < question.size(); ++count) {
    keys.push_back("<" + joined(std::span(question).first(count)));
    if (count > 0) keys.push_back(">" + joined(std::span(question).last(count)));
  }
}

std::string identity(const lens::CertifiedAnswer& entry) {
  Pattern pattern = pattern_of(entry);
  for (Part& part : pattern) {
    if (!part.slot) continue;
    const lens::Slot& slot = entry.slots.at(part.text);
    // Two enumerations under different names are different questions.
    const bool named = slot.kind == lens::Slot::Kind::enumeration;
    part.text = "{" + (named ? part.text : std::to_string(static_cast<int>(slot.kind))) + "}";
  }
  return joined_parts(pattern);
}

}  // namespace dst::certified
