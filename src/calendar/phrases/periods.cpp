// Periods made of others: parts ("the first week of March"), bounds ("since March") and ranges.
#include "calendar/phrases/periods.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "calendar/phrases/period_grammar.h"
#include "calendar/phrases/period_phrase.h"
#include "text/word_list.h"

namespace dst::calendar {
namespace {

using Days = std::chrono::days;
using Result = std::optional<Period>;

Result shaped(Shape shape, const Result& period, const DateParts& parts, const Setting& setting) {
  if (!period || !period->from || !period->until) return std::nullopt;
  return shape(*period->from, *period->until, parts, setting);
}

// An open period, closed at the ends of the year in which `anchor` lies.
Meaning within_year_of(Phrase anchor, Meaning open) {
  return [anchor = std::move(anchor), open = std::move(open)](Setting setting) -> Result {
    const Result dated = anchor.meaning(setting);
    if (!dated || !dated->from) return std::nullopt;
    const bool is_fiscal = anchor.is_fiscal(setting);
    if (is_fiscal) {
      setting.fiscal_year = setting.calendar->fiscal_year_name(*dated->from);
    } else {
      setting.year = year_of(*dated->from);
    }
    const Result year =
        setting.calendar->find(is_fiscal ? Grain::fiscal_year : Grain::year, *dated->from);
    const Result period = open(setting);
    if (!year || !period) return std::nullopt;
    return Period{period->from ? period->from : year->from,
                  period->until ? period->until : year->until};
  };
}

// A phrase, with the words before it that say which of its ends counts.
struct End {
  Phrase phrase;
  Shape shape;
};

Result range(const End& lower, const End& upper, const Setting& setting) {
  const auto [first, last] = ends_of_range(lower.phrase, upper.phrase, setting);
  const Result start = shaped(lower.shape, first, {}, setting);
  const Result stop = shaped(upper.shape, last, {}, setting);
  return start && stop ? Result({start->from, stop->until}) : std::nullopt;
}

bool is_sound(const Period& period) {
  const auto printable = [](Date day) { return year_of(day) >= 1 && year_of(day) <= 9999; };
  return (!period.from || printable(*period.from)) &&
         (!period.until || printable(*period.until - Days(period.from ? 1 : 0))) &&
         (!period.from || !period.until || *period.from < *period.until);
}

class Finder {
 public:
  Finder(std::span<const text::Token> tokens, Date today, const Calendar& calendar)
      : text_(tokens, today, calendar),
        setting_{today, &calendar},
        phrases_(find_simple_phrases(text_, setting_)) {}

  std::vector<PeriodSpan> run() && {
    for (std::size_t at = 0; at < text_.size(); ++at) add_until_now(at);
    if (std::ranges::all_of(phrases_, &std::vector<Phrase>::empty)) return std::move(found_);
    for (std::size_t at = 0; at < text_.size(); ++at) add_parts(at);
    const PhrasesByBegin listed = in_context(text_, phrases_, setting_);
    for (std::size_t at = 0; at < text_.size(); ++at) {
      check_interrupts();
      for (const Phrase& phrase : listed[at]) {
        if (!phrase.fragment) emit(phrase);
      }
      add_to_date(at);
      add_bounds(at);
      add_ranges(at);
    }
    return std::move(found_);
  }

 private:
  [[nodiscard]] std::vector<Period> readings(const Phrase& phrase) const {
    std::vector<Period> periods;
    const auto read = [&](const Setting& setting) {
      const Result period = phrase.meaning(setting);
      if (period && is_sound(*period) && std::ranges::find(periods, *period) == periods.end()) {
        periods.push_back(*period);
      }
    };
    for (const bool other_sense : {false, true}) {
      for (const bool month_first : {false, true}) {
        read({setting_.today, setting_.calendar, month_first, other_sense});
      }
    }
    if (phrase.short_year)
      read({.today = setting_.today, .calendar = setting_.calendar, .short_year = true});
    return periods;
  }

  // The first phrase to cover the tokens counts: "Mar-15-2024" is a day, not a range.
  void emit(const Phrase& phrase) {
    for (auto span = found_.rbegin(); span != found_.rend() && span->begin == phrase.begin;
         ++span) {
      if (span->end == phrase.end) return;
    }
    found_.push_back({phrase.begin, phrase.end, readings(phrase), phrase.to_date, phrase.yearless,
                      phrase.fiscal, phrase.through_today});
  }

  // These are no phrases, since a bound or a range would take them for whole days.
  void add_until_now(std::size_t at) {
    for (const auto& [pattern, unit] : grammar_.until_now) {
      for (const DateText::Match& match : text_.matches(pattern, at)) {
        const bool is_part = text_.word(match.end) == "of" && !phrases_[match.end + 1].empty();
        if (is_part || match.parts.count == 0) continue;
        found_.push_back({.begin = at,
                          .end = match.end,
                          .readings = {unit_around(Unit::day, setting_.today)},
                          .until_now = unit * match.parts.count.value_or(1)});
      }
    }
  }

  // "by week starting Sunday" and "by year ending March" say how time is cut, and not when.
  [[nodiscard]] bool cuts_buckets(std::size_t verb, const Phrase& edge) const {
    if (!text::is_one_of(text_.word(verb), "starting beginning ending")) return false;
    const std::string_view bucket = text_.word(verb - 1);
    return (text::is_one_of(bucket, "week weeks") && edge.fragment && edge.unit == Unit::day) ||
           (text::is_one_of(bucket, "year years") && edge.yearless && edge.unit == Unit::month);
  }

  // Each phrase that follows one of the wordings, and the shape that the wording gives it.
  [[nodiscard]] std::vector<End> ends_after(const Wordings& wordings, std::size_t at) const {
    std::vector<End> ends;
    for (const Wording& wording : wordings) {
      for (const DateText::Match& match : text_.matches(wording.pattern, at)) {
        for (const Phrase& phrase : phrases_[match.end]) ends.push_back({phrase, wording.shape});
      }
    }
    return ends;
  }

  static Phrase reshaped(Phrase phrase, std::size_t begin, std::size_t end, Shape shape,
                         const DateParts& parts = {}) {
    phrase.begin = begin;
    phrase.end = end;
    phrase.meaning = [inner = std::move(phrase.meaning), shape, parts](const Setting& setting) {
      return shaped(shape, inner(setting), parts, setting);
    };
    phrase.fragment = false;
    phrase.year.reset();
    phrase.through_today.reset();
    phrase.to_date = runs_to_date(shape);
    return phrase;
  }

  [[nodiscard]] bool is_tabled() const {
    return setting_.calendar->is_tabled(Grain::fiscal_year) ||
           setting_.calendar->is_tabled(Grain::fiscal_quarter);
  }

  void add_parts(std::size_t at) {
    for (const Wording& wording : grammar_.parts) {
      for (const DateText::Match& match : text_.matches(wording.pattern, at)) {
        for (const Phrase& whole : phrases_[match.end]) {
          const bool is_bucket = text::is_one_of(text_.word(at - 1), "by per each every");
          if (whole.monthless || (is_bucket && cuts_buckets(at + 1, whole))) continue;
          DateParts parts = match.parts;
          // A tabled period is not made of the calendar's months, quarters or years.
          if (whole.fiscal && is_tabled() && parts.unit() > Unit::week) parts.basis = Basis::fiscal;
          phrases_[at].push_back(reshaped(whole, at, whole.end, wording.shape, parts));
          phrases_[at].back().short_year = false;
          if (parts.basis == Basis::fiscal) phrases_[at].back().fiscal = true;
        }
      }
    }
  }

  void add_prefixed(const Wordings& prefixes, std::size_t at) {
    for (const End& end : ends_after(prefixes, at)) {
      if (end.phrase.monthless || cuts_buckets(at, end.phrase)) continue;
      Phrase bound = reshaped(end.phrase, at, end.phrase.end, end.shape);
      if (bound.in_its_year) bound.meaning = within_year_of(end.phrase, bound.meaning);
      emit(bound);
    }
  }

  // "in 2024 since March"
  void add_bounded_year(const Phrase& year) {
    if (year.unit != Unit::year || year.fragment) return;
    for (const End& end : ends_after(grammar_.lower_bounds, year.end)) {
      if (!end.phrase.yearless || end.phrase.monthless) continue;
      Phrase bound = reshaped(end.phrase, year.begin, end.phrase.end, end.shape);
      bound.meaning = within_year_of(year, bound.meaning);
      bound.fiscal = bound.fiscal || year.fiscal;
      bound.yearless = bound.short_year = false;
      emit(bound);
    }
  }

  void add_suffixed(const Wordings& suffixes, const Phrase& phrase, std::size_t begin) {
    if (phrase.fragment) return;
    for (const Wording& suffix : suffixes) {
      for (const DateText::Match& match : text_.matches(suffix.pattern, phrase.end)) {
        emit(reshaped(phrase, begin, match.end, suffix.shape));
      }
    }
  }

  void add_to_date(std::size_t at) {
    add_prefixed(grammar_.to_date_prefixes, at);
    for (const Phrase& phrase : phrases_[at]) add_suffixed(grammar_.to_date_suffixes, phrase, at);
  }

  void add_bounds(std::size_t at) {
    add_prefixed(grammar_.lower_bounds, at);
    add_prefixed(grammar_.upper_bounds, at);
    for (const Phrase& phrase : phrases_[at]) {
      add_suffixed(grammar_.suffixes, phrase, at);
      add_bounded_year(phrase);
    }
    for (const auto& [phrase, shape] : ends_after(grammar_.from, at)) {
      for (const Wordings* suffixes :
           {&grammar_.suffixes, &grammar_.from_on, &grammar_.to_date_suffixes}) {
        add_suffixed(*suffixes, phrase, at);
      }
      // "Orders from last month" are never all since then.
      if (!phrase.fragment && !phrase.relative) emit(reshaped(phrase, at, phrase.end, shape));
    }
  }

  void add_ranges(std::size_t at) {
    for (const Wordings* openers : {&grammar_.range_openers, &grammar_.lower_bounds}) {
      for (const End& lower : ends_after(*openers, at)) {
        for (const End& upper : ends_after(grammar_.range_links, lower.phrase.end)) {
          const bool is_list = text_.word(lower.phrase.end) == "and" && text_.word(at) != "between";
          if (!is_list) add_range(at, lower, upper);
        }
        for (const auto& link : text_.matches(grammar_.between_bounds, lower.phrase.end)) {
          // "2023 and before March" is no range, but "2023 until March" is.
          if (lower.phrase.begin == at && link.end != lower.phrase.end) continue;
          for (const End& upper : ends_after(grammar_.upper_bounds, link.end)) {
            add_range(at, lower, upper);
          }
        }
      }
    }
  }

  [[nodiscard]] bool can_pair(const Phrase& first, const Phrase& last, bool opened) const {
    if (first.monthless || last.monthless) {
      const Phrase& other = first.monthless ? last : first;
      return !other.monthless && !other.relative && other.unit == Unit::day &&
             (!first.monthless || first.yearless);
    }
    if (opened) return true;
    return !first.fragment && (text_.word(first.end) != "-" || first.unit == last.unit);
  }

  void add_range(std::size_t at, const End& lower, const End& upper) {
    const bool opened = lower.phrase.begin != at;
    if (!can_pair(lower.phrase, upper.phrase, opened)) return;
    Phrase whole{at, upper.phrase.end,
                 [&](const Setting& setting) { return range(lower, upper, setting); }};
    whole.yearless = lower.phrase.yearless && upper.phrase.yearless;
    whole.short_year = lower.phrase.short_year && upper.phrase.short_year;
    whole.fiscal = lower.phrase.fiscal || upper.phrase.fiscal;
    // "Compare 2024 to 2023" is not a backward range.
    if (!opened && text_.word(lower.phrase.end) == "to" && readings(whole).empty()) return;
    emit(whole);
    for (const DateText::Match& match : text_.matches(grammar_.inclusive, upper.phrase.end)) {
      whole.end = match.end;
      if (includes_both(lower.shape, upper.shape)) emit(whole);
    }
  }

  const PeriodGrammar& grammar_ = period_grammar();
  DateText text_;
  Setting setting_;
  PhrasesByBegin phrases_;
  std::vector<PeriodSpan> found_;
};

}  // namespace

std::vector<PeriodSpan> find_periods(std::span<const text::Token> tokens, Date today,
                                     const Calendar& calendar) {
  return Finder(tokens, today, calendar).run();
}

std::string describe(const Period& period) {
  if (!period.from) return period.until ? "before " + iso_date(*period.until) : "";
  if (!period.until) return "since " + iso_date(*period.from);
  const Date last = *period.until - std::chrono::days(1);
  if (last == *period.from) return "on " + iso_date(last);
  return "from " + iso_date(*period.from) + " to " + iso_date(last);
}

}  // namespace dst::calendar
