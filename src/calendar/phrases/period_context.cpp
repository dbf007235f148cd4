// What a period takes from its neighbour in a range, a list or a comparison.
#include <algorithm>

#include "calendar/phrases/period_phrase.h"
#include "text/word_list.h"
#include "text/words.h"

namespace dst::calendar {
namespace {

using Result = std::optional<Period>;

Setting lent(Setting setting, Date day, int years_later = 0) {
  setting.year = year_of(day) + years_later;
  setting.month = month_of(day);
  return setting;
}

bool borrows(const Phrase& phrase) { return phrase.yearless || phrase.monthless; }

// "November to February 2024" crosses a new year; "20 March to 10 March 2024" is a mistake.
Result beside(const Phrase& borrower, const Result& other, bool comes_first,
              const Setting& setting) {
  if (!other || !other->from || !other->until) return std::nullopt;
  const Date anchor = *other->from;
  const Result period = borrower.meaning(lent(setting, anchor));
  if (!period || !period->from || month_of(*period->from) == month_of(anchor)) return period;
  const bool backward = comes_first ? period->from >= other->until : period->until <= other->from;
  return backward ? borrower.meaning(lent(setting, anchor, comes_first ? -1 : 1)) : period;
}

// The longest phrase of the same unit that a list goes on with.
Phrase* next_in_list(const DateText& text, PhrasesByBegin& phrases, const Phrase& phrase) {
  static const DatePattern links[] = {",? and|or|&|vs|versus|against .?", ",", "compared? to|with"};
  Phrase* next = nullptr;
  for (const DatePattern& link : links) {
    for (const DateText::Match& match : text.matches(link, phrase.end)) {
      for (Phrase& other : phrases[match.end]) {
        if (other.unit != phrase.unit || other.monthless) continue;
        if (next == nullptr || other.end > next->end) next = &other;
      }
    }
  }
  return next;
}

void borrow_year(Phrase& borrower, const Phrase& lender, Date today) {
  if (!borrower.yearless || lender.yearless || lender.relative || lender.fragment) return;
  const Result dated = lender.meaning({today});
  if (!dated || !dated->from) return;
  const Date day = *dated->from;
  if (borrower.meaning(lent({today}, day)) == dated) return;
  borrower.meaning = [own = borrower.meaning, day](const Setting& setting) {
    return own(lent(setting, day));
  };
  borrower.yearless = false;
}

// The longest of the periods that end nearest before `at`.
const Phrase* last_before(const PhrasesByBegin& phrases, std::size_t at) {
  constexpr std::size_t farthest = 24;
  const Phrase* last = nullptr;
  for (std::size_t begin = at - std::min(at, farthest); begin < at; ++begin) {
    for (const Phrase& phrase : phrases[begin]) {
      if (phrase.fragment || phrase.end > at) continue;
      if (last == nullptr || phrase.end > last->end) last = &phrase;
    }
  }
  return last;
}

void count_back_from_earlier(const DateText& text, const PhrasesByBegin& phrases, Phrase& phrase,
                             Date today) {
  const std::size_t adjective = phrase.begin + (text.word(phrase.begin) == "the" ? 1 : 0);
  const bool ends_in_unit =
      text::is_one_of(text::singular(text.word(phrase.end - 1)), "day week month quarter year");
  if (!text::is_one_of(text.word(adjective), "previous prior preceding") || !ends_in_unit) return;
  const std::size_t link = adjective - (text.word(adjective - 1) == "the" ? 2 : 1);
  if (!text::is_one_of(text.word(link), "vs . versus against to with and than over on from"))
    return;
  const Phrase* earlier = last_before(phrases, phrase.begin);
  if (earlier == nullptr || earlier->unit != phrase.unit || earlier->to_date) return;
  const Result dated = earlier->meaning({today});
  if (!dated || !dated->from) return;
  const Period before{shifted(*dated->from, phrase.unit, -phrase.count), dated->from};
  phrase.meaning = [before](const Setting&) { return before; };
}

}  // namespace

std::pair<Result, Result> ends_of_range(const Phrase& lower, const Phrase& upper, Setting setting) {
  const Result first = lower.meaning(setting);
  if (upper.monthless && !upper.yearless && first && first->from) {
    setting.month = month_of(*first->from);  // "March 1-15, 2024"
  }
  const Result last = upper.meaning(setting);
  // Where neither end has a year, either may be the one that is the latest begun.
  const bool last_leads = last && (!upper.yearless || !first || setting.other_sense);
  if (borrows(lower) && last_leads) return {beside(lower, last, true, setting), last};
  if (upper.yearless) return {first, beside(upper, first, false, setting)};
  return {first, last};
}

PhrasesByBegin in_context(const DateText& text, PhrasesByBegin phrases, Date today) {
  for (auto here = phrases.rbegin(); here != phrases.rend(); ++here) {
    for (Phrase& phrase : *here) {
      if (const Phrase* next = next_in_list(text, phrases, phrase))
        borrow_year(phrase, *next, today);
    }
  }
  for (const std::vector<Phrase>& here : phrases) {
    for (const Phrase& phrase : here) {
      if (Phrase* next = next_in_list(text, phrases, phrase)) borrow_year(*next, phrase, today);
    }
  }
  for (std::vector<Phrase>& here : phrases) {
    for (Phrase& phrase : here) count_back_from_earlier(text, phrases, phrase, today);
  }
  return phrases;
}

}  // namespace dst::calendar
