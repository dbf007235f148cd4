#include "language/en/prose/labels.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <string_view>
#include <utility>
#include <vector>

#include "base/strings.h"
#include "calendar/phrases/periods.h"
#include "language/en/units.h"
#include "lens/grains.h"
#include "text/format.h"
#include "text/word_list.h"
#include "text/words.h"

namespace dst::en {
namespace {

using Names = std::vector<std::string>;

bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }

std::string in_capitals(std::string word) {
  for (char& letter : word) {
    if (letter >= 'a' && letter <= 'z') letter -= 'a' - 'A';
  }
  return word;
}

// Accents stay, which folding would drop.
Names parted(std::string name) {
  if (std::ranges::any_of(name, is_capital)) return split(text::name_words(name), ' ');
  std::ranges::replace(name, '_', ' ');
  return split(name, ' ');
}

// "PO" is in "open POs", and not in "PORT".
bool has_word(const std::string& words, const std::string& word) {
  const std::size_t at = words.find(word);
  if (at == std::string::npos || (at > 0 && words[at - 1] != ' ')) return false;
  const std::string_view rest = std::string_view(words).substr(at + word.size());
  return rest.empty() || rest == "s" || rest.starts_with(' ') || rest.starts_with("s ");
}

// A word is in capitals where the author wrote it so nearby.
std::string cased(Names words, const Names& aliases, const lens::Entity& entity) {
  constexpr std::size_t longest_acronym = 5;
  for (std::string& word : words) {
    if (word.size() < 2 || word.size() > longest_acronym) continue;
    const std::string capitals = in_capitals(word);
    const auto has_it = [&](const std::string& name) { return has_word(name, capitals); };
    const auto labels_it = [&](const lens::Metric& metric) { return has_it(metric.label); };
    if (text::is_one_of(word, "id url sku vat ip usd eur gbp") ||
        std::ranges::any_of(aliases, has_it) || std::ranges::any_of(entity.aliases, has_it) ||
        std::ranges::any_of(entity.metrics, labels_it))
      word = capitals;
  }
  return join(words, " ");
}

constexpr auto event_nouns = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"admitted", "admission"},
    {"applied", "application"},
    {"approved", "approval"},
    {"arrived", "arrival"},
    {"booked", "booking"},
    {"born", "birth"},
    {"canceled", "cancellation"},
    {"cancelled", "cancellation"},
    {"closed", "closing"},
    {"completed", "completion"},
    {"created", "creation"},
    {"deleted", "deletion"},
    {"delivered", "delivery"},
    {"departed", "departure"},
    {"ended", "end"},
    {"ends", "end"},
    {"enrolled", "enrollment"},
    {"expired", "expiry"},
    {"expires", "expiry"},
    {"filed", "filing"},
    {"finished", "finish"},
    {"hired", "hire"},
    {"issued", "issue"},
    {"joined", "joining"},
    {"left", "leaving"},
    {"opened", "opening"},
    {"ordered", "order"},
    {"paid", "payment"},
    {"picked up", "pickup"},
    {"placed", "placement"},
    {"posted", "posting"},
    {"published", "publication"},
    {"purchased", "purchase"},
    {"received", "receipt"},
    {"registered", "registration"},
    {"released", "release"},
    {"renewed", "renewal"},
    {"reported", "report"},
    {"resolved", "resolution"},
    {"returned", "return"},
    {"reviewed", "review"},
    {"settled", "settlement"},
    {"shipped", "shipping"},
    {"signed", "signing"},
    {"signed up", "sign-up"},
    {"sold", "sale"},
    {"started", "start"},
    {"starts", "start"},
    {"submitted", "submission"},
    {"updated", "update"},
    {"visited", "visit"},
    {"worked", "work"},
});

// "picked up" of `picked_up_at`; empty where the name does not end as such a one does.
std::string event_of(const lens::Member& member) {
  if (!is_time(member.type)) return "";
  Names words = parted(member.name);
  if (words.size() < 2 || !text::is_one_of(words.back(), "at on dt ts")) return "";
  words.pop_back();
  return join(words, " ");
}

std::string noun_of_event(const std::string& event) {
  const auto* found =
      std::ranges::find_if(event_nouns, [&](const auto& entry) { return entry.first == event; });
  return found == event_nouns.end() ? event : std::string(found->second);
}

// Whether the rows are named for it, as inspections are for being inspected.
bool is_own_act(const std::string& event, const std::string& noun) {
  const std::string head = noun.substr(noun.rfind(' ') + 1);
  return head == noun_of_event(event) || (event.size() > 5 && event.ends_with("ed") &&
                                          head.starts_with(event.substr(0, event.size() - 2)));
}

// "2024", "Q1 2024", "March 2024"; empty for any other days.
std::string calendar_name(const lens::Lens& lens, const calendar::Period& period) {
  using calendar::Unit;
  if (!period.from || !period.until || calendar::year_of(*period.from) < 1000) return "";
  const auto is_one = [&](Unit unit) {
    return calendar::unit_around(unit, *period.from) == period;
  };
  std::string year = std::to_string(calendar::year_of(*period.from));
  const int month = calendar::month_of(*period.from) - 1;
  if (is_one(Unit::year)) return year;
  if (is_one(Unit::month)) return month_names.at(month) + (' ' + year);
  // Beside a fiscal year, "Q1" could be either.
  const auto is_fiscal = [](const lens::CalendarTable::Column& column) {
    return column.name.starts_with("fiscal");
  };
  const bool has_two_kinds =
      lens.calendar.fiscal_year_starts != 1 ||
      (lens.calendar_table && std::ranges::any_of(lens.calendar_table->grains, is_fiscal));
  return is_one(Unit::quarter) && !has_two_kinds ? 'Q' + std::to_string(month / 3 + 1) + ' ' + year
                                                 : "";
}

}  // namespace

std::string entity_label(const lens::Lens& lens, lens::EntityId id) {
  const lens::Entity& entity = lens.entities[id];
  // An entity that has a model's name, or a key's, is called by the thing that its rows are.
  const bool has_better_name =
      !entity.known_as.empty() && !entity.aliases.empty() &&
      (entity.aliases.front() == entity.known_as.front() || entity.name.ends_with("_id"));
  Names words = parted(entity.role_of    ? entity.role
                       : has_better_name ? entity.aliases.front()
                                         : entity.name);
  if (words.empty()) return entity.name;
  words.back() = text::singular(words.back());
  std::string label = cased(std::move(words), {}, entity);
  if (!entity.role_of) return label;
  // A manager is one, but a "return" may be a place.
  const std::string kind = ' ' + entity_label(lens, *entity.role_of);
  const auto ends_so = [&](std::string_view ending) { return (' ' + label).ends_with(ending); };
  const bool stands_alone =
      ends_so(kind) ||
      std::ranges::any_of(std::array{"er", "or", "ee", "ant", "ist", " boss", " lead", " rep",
                                     " head", " agent", " coach", " chair"},
                          ends_so);
  return stands_alone ? label : label + kind;
}

namespace {

// It may be another member's too.
std::string natural_label(const lens::Lens& lens, lens::MemberRef at) {
  const lens::Member& member = lens.member(at);
  const std::string event = event_of(member);
  const lens::Entity& entity = lens.entities[at.entity];
  if (!event.empty()) {
    const std::string noun = noun_of_event(event);
    const std::string own = entity_label(lens, entity.role_of.value_or(at.entity));
    return (noun.ends_with("ed") && is_own_act(event, own)
                ? own
                : cased(split(noun, ' '), member.aliases, entity)) +
           " date";
  }
  Names words = parted(member.name);
  if (words.empty()) return member.name;
  if (is_time(member.type)) {
    const auto says_when = [](const std::string& word) {
      return word.ends_with("date") ||
             text::is_one_of(word,
                             "time timestamp datetime day birthday week month quarter year period "
                             "deadline since until from to");
    };
    if (text::is_one_of(words.back(), "ts dt"))
      words.back() = words.back() == "ts" ? "time" : "date";
    if (std::ranges::none_of(words, says_when)) words.emplace_back("date");
  }
  return cased(std::move(words), member.aliases, entity);
}

}  // namespace

std::string member_label(const lens::Lens& lens, lens::MemberRef at) {
  std::string label = natural_label(lens, at);
  const std::vector<lens::Member>& members = lens.entities[at.entity].members;
  for (lens::MemberId id = 0; is_time(members[at.member].type) && id < members.size(); ++id) {
    if (id != at.member && is_time(members[id].type) &&
        natural_label(lens, {at.entity, id}) == label)
      return join(parted(members[at.member].name), " ");
  }
  return label;
}

std::string owned_label(const lens::Lens& lens, lens::MemberRef member) {
  const std::string owner = entity_label(lens, member.entity);
  const std::string label = member_label(lens, member);
  const std::string head = owner.substr(owner.rfind(' ') + 1);
  // "purchase order" and "order date" share a word.
  const bool overlaps = label.starts_with(head + ' ') || label == head;
  return label.starts_with(owner + ' ') ? label
         : overlaps                     ? owner + label.substr(head.size())
                                        : owner + ' ' + label;
}

bool has_namesake(const lens::Lens& lens, lens::MemberRef at) {
  const std::string& name = lens.member(at).name;
  if (lens.entities[at.entity].role_of ||
      text::is_one_of(name, "name title id code number date total amount value"))
    return true;
  const auto is_it = [&](const std::string& other) {
    return std::ranges::equal(
        name, other, [](char a, char b) { return (a == '_' ? ' ' : a) == (b == '_' ? ' ' : b); });
  };
  for (lens::EntityId id = 0; id < lens.entities.size(); ++id) {
    if (id == at.entity || lens.entities[id].role_of) continue;  // A role always has its name.
    for (const lens::Member& other : lens.entities[id].members) {
      if (is_it(other.name) || std::ranges::any_of(other.aliases, is_it)) return true;
    }
  }
  return false;
}

std::string metric_label(const lens::Lens& lens, lens::MetricRef at) {
  const lens::Metric& metric = lens.metric(at);
  if (!metric.label.empty()) return metric.label;
  const auto is_consonant = [](char letter) {
    return std::string_view("bcdfghjklmnpqrstvwxz").find(letter) != std::string_view::npos;
  };
  if (std::ranges::all_of(metric.name, is_consonant) && !text::is_one_of(metric.name, "cnt pct"))
    return in_capitals(metric.name);
  const std::string label = cased(parted(metric.name), metric.aliases, lens.entities[at.entity]);
  return label.empty() ? metric.name : label;
}

std::string term_label(const lens::Term& term) {
  std::string label = term.name;
  std::ranges::replace(label, '_', ' ');
  return label;
}

std::string grain_label(const lens::Lens& lens, calendar::Grain grain) {
  using enum calendar::Grain;
  if (grain == day_of_week) return "day of the week";
  if (grain == day_of_month) return "day of the month";
  if (grain == day_of_year) return "day of the year";
  if (grain == hour_of_day) return "hour of the day";
  if (grain == month_of_year) return "month of the year";
  if (grain == quarter_of_year) return "quarter of the year";
  if (grain == year_number) return "year";
  const bool has_two_kinds = lens.calendar.bare_is_fiscal && (grain == quarter || grain == year);
  return (has_two_kinds ? "calendar " : "") + join(parted(lens::grain_name(lens, grain)), " ");
}

std::optional<std::string> event_label(const lens::Lens& lens, lens::MemberRef time) {
  std::string event = event_of(lens.member(time));
  const std::string verb = event.substr(0, event.find(' '));
  if (!verb.ends_with("ed") && !text::is_one_of(verb, "paid sold left born sent made due won lost"))
    return std::nullopt;
  if (is_own_act(event, entity_label(lens, time.entity))) return "";
  const bool is_own_doing =
      text::is_one_of(verb,
                      "joined left started ended expired arrived departed churned occurred "
                      "happened applied enrolled graduated moved visited failed") ||
      text::is_one_of(event.substr(verb.size() + (event == verb ? 0 : 1)), "in out") ||
      event == "signed up";
  return is_own_doing ? "that " + event : event;
}

std::string plural_label(const std::string& label) {
  // "days of the week"
  const std::size_t of = std::min(label.find(" of "), label.find(" via "));
  if (of != std::string::npos) return plural_label(label.substr(0, of)) + label.substr(of);
  return !label.empty() && is_capital(label.back()) ? label + 's' : text::plural(label);
}

bool is_plural(const std::string& label) {
  const Names words = split(label, ' ');
  if (words.empty()) return false;
  // "units sold", "days to pay"
  const bool leads =
      words.size() > 1 && (words[1].ends_with("ed") ||
                           text::is_one_of(words[1], "sold driven late to of per from in on"));
  const std::string& head = leads ? words.front() : words.back();
  return head.ends_with('s') && text::singular(head) != head;
}

std::string with_article(const std::string& label) {
  const auto starts = [&](std::string_view start) { return label.starts_with(start); };
  const auto starts_with_any = [&](std::string_view letters) {
    return !label.empty() && letters.find(label[0]) != std::string_view::npos;
  };
  const bool is_spelled = label.size() > 1 && is_capital(label[1]);
  const bool has_vowel =
      is_spelled
          ? starts_with_any("AEFHILMNORSX")
          : starts("hour") ||
                (starts_with_any("aeiouAEIOU") &&
                 std::ranges::none_of(std::array{"uni", "use", "usa", "uti", "eu", "one"}, starts));
  return (has_vowel ? "an " : "a ") + label;
}

std::string period_label(const lens::Lens& lens, const calendar::Period& period) {
  std::string words = period_words(lens, period);
  for (const std::string_view lead : {"in ", "on ", "from "}) {
    if (words.starts_with(lead)) return words.substr(lead.size());
  }
  return words;
}

std::string period_words(const lens::Lens& lens, const calendar::Period& period) {
  if (!period.from && !period.until) return "at any time";
  if (period.from && period.until && *period.from >= *period.until) return "on no day";
  const std::string name = calendar_name(lens, period);
  return name.empty() ? calendar::describe(period) : "in " + name;
}

std::string exact_amount(const std::string& number, const query::Output& look, bool currency_sign) {
  using Format = lens::Metric::Format;
  if (number.empty() || number.find_first_not_of("-.0123456789") != std::string::npos)
    return number;
  if (look.format == Format::percent) return scaled(number, 100) + '%';
  const std::size_t point = number.find('.');
  const int decimals = point == std::string::npos ? 0 : static_cast<int>(number.size() - point - 1);
  std::string digits = text::format_fixed(number, decimals);
  if (!look.unit.empty())
    return digits + ' ' + (digits == "1" ? text::singular(look.unit) : look.unit);
  if (look.format != Format::currency || look.currency.empty()) return digits;
  const std::string one = currency_sign ? text::format_money("1", look.currency) : "";
  const std::string sign = currency_sign ? one.substr(0, one.find('1')) : look.currency + ' ';
  return digits.insert(digits.starts_with('-') && currency_sign ? 1 : 0, sign);
}

}  // namespace dst::en
