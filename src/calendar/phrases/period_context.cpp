// What a period takes from its neighbour in a range, a list or a comparison.
#include <algorithm>
#include <utility>

#include "calendar/phrases/period_phrase.h"
#include "text/word_list.h"
#include "text/words.h"

namespace dst::calendar {
namespace {

using Result = std::optional<Period>;

bool borrows(const Phrase& phrase) { return phrase.yearless || phrase.monthless; }

bool is_part_of_year(const Phrase& phrase) {
  return phrase.unit == Unit::quarter || phrase.unit == Unit::half;
}

bool lends_fiscal_year(const Phrase& lender, const Phrase& borrower, const Setting& setting) {
  const Basis basis =
      borrower.basis == Basis::bare && is_part_of_year(borrower) ? setting.basis : borrower.basis;
  if (basis != Basis::bare) return basis == Basis::fiscal;
  return lender.is_fiscal(setting) || (borrower.fiscal && !is_part_of_year(lender));
}

// A year that the calendar table lacks is lent as 0, which names no days.
Setting lent(Setting setting, Date day, bool is_fiscal, int years_later = 0) {
  if (is_fiscal) {
    setting.fiscal_year = setting.calendar->fiscal_year_name(day).value_or(0) + years_later;
  } else {
    setting.year = year_of(day) + years_later;
  }
  setting.month = month_of(day);
  return setting;
}

// "November to February 2024" crosses a new year; "20 March to 10 March 2024" is a mistake.
Result beside(const Phrase& borrower, const Phrase& lender, const Result& other,
              const Setting& setting) {
  if (!other || !other->from || !other->until) return std::nullopt;
  const Date anchor = *other->from;
  const bool is_fiscal = lends_fiscal_year(lender, borrower, setting);
  const Result period = borrower.meaning(lent(setting, anchor, is_fiscal));
  if (!period || !period->from || month_of(*period->from) == month_of(anchor)) return period;
  const bool comes_first = borrower.begin < lender.begin;
  const bool backward = comes_first ? period->from >= other->until : period->until <= other->from;
  if (!backward) return period;
  return borrower.meaning(lent(setting, anchor, is_fiscal, comes_first ? -1 : 1));
}

// In "fiscal Q1 and Q2", both are.
bool shares_basis(const Phrase& first, const Phrase& second) {
  return first.basis != Basis::bare && second.basis == Basis::bare && is_part_of_year(first) &&
         is_part_of_year(second) && !second.relative && (first.yearless || second.yearless);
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

void borrow_basis(Phrase& borrower, const Phrase& lender) {
  if (!shares_basis(lender, borrower)) return;
  borrower.meaning = [own = borrower.meaning, basis = lender.basis](Setting setting) {
    setting.basis = basis;
    return own(setting);
  };
  borrower.basis = lender.basis;
  borrower.fiscal = lender.basis == Basis::fiscal;
  borrower.or_calendar = false;
}

void borrow_year(Phrase& borrower, const Phrase& lender, const Setting& plain) {
  if (!borrower.yearless || lender.yearless || lender.relative || lender.fragment) return;
  Setting other = plain;
  other.other_sense = lender.fiscal && lender.or_calendar;
  const Result dated = lender.meaning(plain);
  const Result other_dated = other.other_sense ? lender.meaning(other) : dated;
  if (!dated || !dated->from || !other_dated || !other_dated->from) return;
  const Setting first = lent(plain, *dated->from, lends_fiscal_year(lender, borrower, plain));
  other = lent(other, *other_dated->from, lends_fiscal_year(lender, borrower, other));
  if (borrower.meaning(first) == dated) return;
  borrower.meaning = [own = borrower.meaning, first, other](const Setting& setting) {
    Setting with_year = setting.other_sense ? other : first;
    with_year.month_first = setting.month_first;
    with_year.other_sense = setting.other_sense;
    return own(with_year);
  };
  borrower.yearless = borrower.short_year = false;
  borrower.fiscal = first.fiscal_year.has_value();
  borrower.or_calendar = !other.fiscal_year;
}

// The year that a list goes on with, after a part of another year, stands for that part of it.
void lend_part_of_year(const DateText& text, PhrasesByBegin& phrases, const Phrase& part) {
  static const DatePattern links[] = {",? and|or|&", ","};
  if (!part.year || part.unit == Unit::year || part.relative || part.fragment) return;
  for (const DatePattern& link : links) {
    for (const DateText::Match& match : text.matches(link, part.end)) {
      for (Phrase& year : phrases[match.end]) {
        if (!year.year || year.unit != Unit::year || year.end != year.begin + 1) continue;
        Phrase same_part = part;
        same_part.begin = year.begin;
        same_part.end = year.end;
        same_part.meaning = [own = part.meaning, number = year.year](Setting setting) {
          if (!setting.other_year) setting.other_year = number;
          return own(setting);
        };
        year = std::move(same_part);
      }
    }
  }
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
                             const Setting& plain) {
  const std::size_t adjective = phrase.begin + (text.word(phrase.begin) == "the" ? 1 : 0);
  const bool ends_in_unit =
      text::is_one_of(text::singular(text.word(phrase.end - 1)), "day week month quarter year");
  if (!text::is_one_of(text.word(adjective), "previous prior preceding") || !ends_in_unit) return;
  const std::size_t link = adjective - (text.word(adjective - 1) == "the" ? 2 : 1);
  if (!text::is_one_of(text.word(link), "vs . versus against to with and than over on from"))
    return;
  const Phrase* earlier = last_before(phrases, phrase.begin);
  if (earlier == nullptr || earlier->unit != phrase.unit || earlier->to_date) return;
  if (phrase.basis != Basis::bare && phrase.fiscal != earlier->fiscal) return;
  const auto before = [&](const Setting& setting) -> Result {
    const Result dated = earlier->meaning(setting);
    if (!dated || !dated->from) return std::nullopt;
    const Grain grain = fiscal_grain(phrase.unit);
    if (earlier->is_fiscal(setting) && setting.calendar->is_tabled(grain)) {
      return setting.calendar->find_all(grain, *dated->from, -phrase.count, -1);
    }
    return Period{shifted(*dated->from, phrase.unit, -phrase.count), dated->from};
  };
  Setting other = plain;
  other.other_sense = earlier->fiscal && earlier->or_calendar;
  const Result first = before(plain);
  if (!first && !earlier->fiscal) return;
  phrase.meaning = [first, second = before(other)](const Setting& setting) {
    return setting.other_sense ? second : first;
  };
  phrase.fiscal = earlier->fiscal;
  phrase.or_calendar = earlier->or_calendar;
}

}  // namespace

std::pair<Result, Result> ends_of_range(const Phrase& lower, const Phrase& upper, Setting setting) {
  if (shares_basis(lower, upper)) setting.basis = lower.basis;
  const Result first = lower.meaning(setting);
  if (upper.monthless && !upper.yearless && first && first->from) {
    setting.month = month_of(*first->from);  // "March 1-15, 2024"
  }
  const Result last = upper.meaning(setting);
  // Where neither end has a year, either may be the one that is the latest begun.
  const bool last_leads = last && (!upper.yearless || !first || setting.other_sense);
  if (borrows(lower) && last_leads) return {beside(lower, upper, last, setting), last};
  if (upper.yearless) return {first, beside(upper, lower, first, setting)};
  return {first, last};
}

PhrasesByBegin in_context(const DateText& text, PhrasesByBegin phrases, const Setting& setting) {
  for (const std::vector<Phrase>& here : phrases) {
    for (const Phrase& phrase : here) {
      if (phrase.basis == Basis::bare) continue;
      if (Phrase* next = next_in_list(text, phrases, phrase)) borrow_basis(*next, phrase);
    }
  }
  for (auto here = phrases.rbegin(); here != phrases.rend(); ++here) {
    for (Phrase& phrase : *here) {
      if (const Phrase* next = next_in_list(text, phrases, phrase))
        borrow_year(phrase, *next, setting);
    }
  }
  for (const std::vector<Phrase>& here : phrases) {
    for (const Phrase& phrase : here) {
      if (Phrase* next = next_in_list(text, phrases, phrase)) borrow_year(*next, phrase, setting);
    }
  }
  for (const std::vector<Phrase>& here : phrases) {
    for (const Phrase& phrase : here) lend_part_of_year(text, phrases, phrase);
  }
  for (std::vector<Phrase>& here : phrases) {
    for (Phrase& phrase : here) count_back_from_earlier(text, phrases, phrase, setting);
  }
  return phrases;
}

}  // namespace dst::calendar
