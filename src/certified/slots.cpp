#include "certified/slots.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "base/error.h"
#include "base/quote.h"
#include "calendar/phrases/periods.h"
#include "calendar/zone.h"
#include "certified/normal_form.h"
#include "language/en/set_phrases.h"
#include "lens/files/specs.h"
#include "text/countries.h"
#include "text/numbers.h"
#include "text/tokens.h"
#include "text/word_list.h"
#include "text/words.h"

namespace dst::certified {
namespace {

using Kind = lens::Slot::Kind;
using std::chrono::days;

// Where midnight comes twice, the server would read the bare day as the second.
std::string day_start(calendar::Date day, const std::string& zone) {
  const auto turns = calendar::irregular_day_start(day, zone, "UTC");
  if (turns.empty()) return calendar::iso_date(day);
  const std::chrono::seconds offset = calendar::utc_offset(zone, turns.front());
  const std::string size = calendar::clock_text(day + std::chrono::abs(offset));
  return calendar::clock_text(turns.front() + offset) + (offset.count() < 0 ? '-' : '+') +
         size.substr(size.find(' ') + 1);
}

SlotValue range_value(const calendar::Period& period, const std::string& zone) {
  const std::string start = period.from ? day_start(*period.from, zone) : "-infinity";
  const std::string end = period.until ? day_start(*period.until, zone) : "infinity";
  return {calendar::describe(period),
          {{".start", quote_literal(start)}, {".end", quote_literal(end)}}};
}

SlotValue text_value(const std::string& value) { return {value, {{"", quote_literal(value)}}}; }

// The brackets keep "1-{n}" from becoming a comment.
SlotValue number_value(const std::string& number) {
  return {number, {{"", number.starts_with('-') ? "(" + number + ")" : number}}};
}

// The span may leave out a leading "the".
template <class Span>
bool covers(const Span& span, const std::vector<text::Token>& tokens) {
  return span.end == tokens.size() &&
         (span.begin == 0 || (span.begin == 1 && tokens[0].text == en::phrases::article));
}

std::vector<SlotValue> read_period(Kind kind, std::string_view words, const SlotContext& context) {
  const std::vector<text::Token> tokens = text::tokenize(words);
  std::vector<SlotValue> values;
  for (const calendar::PeriodSpan& span :
       calendar::find_periods(tokens, context.today, context.calendar)) {
    if (!covers(span, tokens) || span.until_now.count() != 0) continue;
    for (const calendar::Period& period : span.readings) {
      if (kind == Kind::date_range) {
        values.push_back(range_value(period, context.lens.timezone));
      } else if (period.from && period.until == *period.from + days(1)) {
        values.push_back(text_value(calendar::iso_date(*period.from)));
      }
    }
  }
  return values;
}

// "$50" is 50 only where the lens counts in no other currency.
bool fits_currency(const lens::Lens& lens, const std::string& currency) {
  return currency.empty() || std::ranges::all_of(lens.entities, [&](const lens::Entity& entity) {
           return std::ranges::all_of(entity.metrics, [&](const lens::Metric& metric) {
             return metric.currency.empty() || metric.currency == currency;
           });
         });
}

std::vector<SlotValue> read_number(std::string_view words, const lens::Lens& lens) {
  const std::vector<text::Token> tokens = text::tokenize(words);
  std::vector<SlotValue> values;
  for (const text::NumberSpan& span : text::find_numbers(tokens)) {
    if (covers(span, tokens) && !span.percent && !span.ordinal &&
        fits_currency(lens, span.currency)) {
      values.push_back(number_value(span.value));
    }
  }
  return values;
}

std::string key_of(std::string_view value) { return joined(value_form(value)); }

bool is_alias_for(const lens::Lens& lens, const std::string& key, const std::string& value) {
  for (const lens::Entity& entity : lens.entities) {
    for (const lens::Member& member : entity.members) {
      for (const auto& [spoken, stored] : member.value_aliases) {
        if (stored == value && (key_of(spoken) == key || text::plural(key_of(spoken)) == key)) {
          return true;
        }
      }
    }
  }
  return false;
}

bool is_country_name_for(std::string_view words, const std::string& value) {
  const std::vector<std::string> keys = text::country_keys(text::country_code(value));
  return std::ranges::find(keys, text::value_key(words)) != keys.end();
}

// A value's own spelling comes first, then its plural or an alias, then a country's other names.
std::vector<SlotValue> read_choice(const std::string& name, const lens::Slot& slot,
                                   std::string_view words, const lens::Lens& lens) {
  const std::string key = key_of(words);
  std::vector<SlotValue> values;
  const auto collect = [&](const auto& is_meant) {
    for (const std::string& value : slot.values) {
      check_interrupts();
      if (is_meant(value)) values.push_back(text_value(value));
    }
    return !values.empty();
  };
  const bool found = collect([&](const std::string& value) { return key_of(value) == key; }) ||
                     collect([&](const std::string& value) {
                       return text::plural(key_of(value)) == key || is_alias_for(lens, key, value);
                     });
  if (!found && text::holds_countries({name}, slot.values)) {
    collect([&](const std::string& value) { return is_country_name_for(words, value); });
  }
  return values;
}

std::optional<SlotValue> sample_value(const lens::Slot& slot, const std::string& written) {
  if (slot.kind == Kind::enumeration) {
    const auto found = std::ranges::find(slot.values, text::fold(written), text::fold);
    return found == slot.values.end() ? std::nullopt : std::optional(text_value(*found));
  }
  if (slot.kind == Kind::number) {
    const std::vector<SlotValue> values = read_number(written, {});
    return values.empty() ? std::nullopt : std::optional(values.front());
  }
  if (slot.kind == Kind::date) {
    return calendar::read_day(written) ? std::optional(text_value(written)) : std::nullopt;
  }
  const std::optional<calendar::Period> range = lens::read_date_range(written);
  return range ? std::optional(range_value(*range, "UTC")) : std::nullopt;
}

// Calls `write(out, value, part)` for each {name} or {name.part} of a bound slot. What it writes is
// not scanned again, so a value that looks like a placeholder stays text.
template <class Write>
std::string replace_placeholders(std::string_view source, const Bindings& bindings, Write write) {
  std::string out;
  for (std::size_t open = source.find('{'); open != std::string_view::npos;
       open = source.find('{')) {
    out += source.substr(0, open);
    source.remove_prefix(open + 1);
    const std::size_t close = source.find_first_of("{}");
    const std::string_view inner = source.substr(0, close);
    const auto bound = bindings.find(std::string(inner.substr(0, inner.find('.'))));
    if (close != std::string_view::npos && source[close] == '}' && bound != bindings.end() &&
        write(out, bound->second, std::string(inner.substr(bound->first.size())))) {
      source.remove_prefix(close + 1);
    } else {
      out += '{';
    }
  }
  return out.append(source);
}

// Appends a described period, which begins with a preposition of its own.
void append_period(std::string& out, const std::string& described) {
  const std::vector<text::Token> tokens = text::tokenize(out);
  std::size_t kept = tokens.size();
  if (kept > 0 && tokens[kept - 1].text == en::phrases::article) --kept;
  if (kept > 0 && is_time_preposition(tokens[kept - 1].text)) --kept;
  if (kept < tokens.size()) out.resize(tokens[kept].begin);
  out += described;
}

}  // namespace

std::vector<SlotValue> read_slot(const std::string& name, const lens::Slot& slot,
                                 std::string_view words, const SlotContext& context) {
  std::vector<SlotValue> values =
      slot.kind == Kind::enumeration ? read_choice(name, slot, words, context.lens)
      : slot.kind == Kind::number    ? read_number(words, context.lens)
                                     : read_period(slot.kind, words, context);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

std::optional<Bindings> sample_bindings(const lens::CertifiedAnswer& entry) {
  Bindings bindings;
  for (const auto& [name, slot] : entry.slots) {
    if (entry.sample_bindings.empty() || !entry.sample_bindings[0].contains(name)) return {};
    std::optional<SlotValue> value = sample_value(slot, entry.sample_bindings[0].at(name));
    if (!value) return std::nullopt;
    bindings.emplace(name, std::move(*value));
  }
  return bindings;
}

std::string fill_sql(std::string_view sql, const Bindings& bindings) {
  if (bindings.empty()) return std::string(sql);
  const auto write = [](std::string& out, const SlotValue& value, const std::string& part) {
    const auto literal = value.literals.find(part);
    if (literal != value.literals.end()) out += literal->second;
    return literal != value.literals.end();
  };
  // Braces in a string, such as an array constant, or in a comment are not placeholders.
  std::string filled;
  while (!sql.empty()) {
    const std::size_t start = std::min({sql.find('\''), sql.find("--"), sql.size()});
    filled += replace_placeholders(sql.substr(0, start), bindings, write);
    sql.remove_prefix(start);
    const std::size_t last = sql.find(sql.starts_with('-') ? '\n' : '\'', 1);
    const std::size_t length = last == std::string_view::npos ? sql.size() : last + 1;
    filled += sql.substr(0, length);
    sql.remove_prefix(length);
  }
  return filled;
}

std::string fill_question(std::string_view question, const Bindings& bindings) {
  return replace_placeholders(question, bindings,
                              [](std::string& out, const SlotValue& value, const std::string&) {
                                if (value.literals.contains(".start")) {
                                  append_period(out, value.words);
                                } else {
                                  out += value.words;
                                }
                                return true;
                              });
}

std::string with_exact_dates(std::string_view question, calendar::Date today,
                             const calendar::Calendar& calendar) {
  const std::vector<text::Token> tokens = text::tokenize(question);
  std::vector<calendar::PeriodSpan> spans = calendar::find_periods(tokens, today, calendar);
  const std::vector<calendar::PeriodSpan> later =
      calendar::find_periods(tokens, today + days(400), calendar);
  std::ranges::sort(spans, [](const calendar::PeriodSpan& a, const calendar::PeriodSpan& b) {
    return std::pair(a.begin, b.end) < std::pair(b.begin, a.end);
  });
  std::string exact;
  std::size_t copied = 0;
  std::size_t next_token = 0;
  for (const calendar::PeriodSpan& span : spans) {
    if (span.begin < next_token || span.readings.size() != 1 || span.until_now.count() != 0)
      continue;
    next_token = span.end;
    const bool fixed = std::ranges::any_of(later, [&](const calendar::PeriodSpan& other) {
      return other.begin == span.begin && other.end == span.end && other.readings == span.readings;
    });
    if (fixed) continue;
    exact += question.substr(copied, tokens[span.begin].begin - copied);
    append_period(exact, calendar::describe(span.readings.front()));
    copied = tokens[span.end - 1].end;
  }
  return exact.append(question.substr(copied));
}

bool is_time_preposition(std::string_view word) {
  return text::is_one_of(word, en::phrases::time_prepositions);
}

}  // namespace dst::certified
