// The meanings of small words, and lists of them.
#include "read/build/words.h"

#include <algorithm>

#include "base/parse.h"
#include "query/check.h"
#include "read/meaning/build.h"
#include "text/words.h"

namespace dst::read {
namespace {

void nothing(Build& build) { build.give(Shared{}); }

void amount(Build& build, const Said& number, const Label* unit) {
  if (unit != nullptr && (number->number.percent || !number->number.currency.empty())) return;
  build.give(Amount{number.span, unit != nullptr ? *unit : Label()});
}

void sign(Build& build, const Label& sign, const Label* names) {
  using enum Comparison;
  build.give(Bound{.op = sign == ">"    ? greater
                         : sign == ">=" ? at_least
                         : sign == "<"  ? less
                         : sign == "<=" ? at_most
                                        : equal,
                   .names = names != nullptr ? *names : Label()});
}

void or_equal(Build& build, const Bound& strict) {
  Bound bound = strict;
  bound.op = strict.op == Comparison::greater ? Comparison::at_least : Comparison::at_most;
  build.give(bound);
}

// "no more than"
void at_odds(Build& build, const Bound& strict) {
  Bound bound = strict;
  bound.op = strict.op == Comparison::greater ? Comparison::at_most : Comparison::at_least;
  build.give(bound);
}

void degree(Build& build, const Label& kind, const Label& way, const Label* names) {
  using enum Degree::Kind;
  build.give(Degree{.kind = kind == "quantity"                                  ? quantity
                            : kind == "frequency" || kind == "demand"           ? frequency
                            : kind == "time" || kind == "age" || kind == "turn" ? time
                            : kind == "merit"                                   ? merit
                            : kind == "position"                                ? position
                                                                                : size,
                    .descending = way == "down",
                    .names = names != nullptr ? *names : Label(),
                    .is_one = kind == "extreme",
                    .by_own_date = kind != "turn",
                    .by_deed = kind != "age",
                    .is_demand = kind == "demand"});
}

void top(Build& build, const Degree& degree, const Said& number) {
  Degree counted = degree;
  counted.count = count_in(*number.span);
  if (number->number.percent) counted.cut = query::Top::Cut::percent;
  if (counted.count) build.give(counted);
}

void just_one(Build& build, const Degree& degree) {
  Degree one = degree;
  one.count = 1;
  if (degree.names.empty()) build.give(one);
}

void place(Build& build, const Degree& degree, const Said& ordinal) {
  Degree placed = degree;
  placed.count = count_in(*ordinal.span);
  if (placed.count > 1) placed.cut = query::Top::Cut::place;
  if (placed.count) build.give(placed);
}

// "appears the most"
void often(Build& build, const Degree& degree) {
  Degree frequent = degree;
  frequent.kind = Degree::Kind::frequency;
  if (degree.kind == Degree::Kind::quantity || degree.kind == Degree::Kind::frequency)
    build.give(frequent);
}

void movement(Build& build, const Label& way) {
  build.give(Movement{way.starts_with("up")     ? 1
                      : way.starts_with("down") ? -1
                                                : 0,
                      way.ends_with("rate")});
}

void literal(Build& build, const Said& said) { build.give(Literals{{said.span}}); }

// "on hold" follows a noun as any such phrase does.
void led(Build& build, const Literals& values) {
  const std::string typed = text::fold(values.spans[0]->typed);
  if (typed.find(' ') != std::string::npos && is_preposition(typed.substr(0, typed.find(' '))))
    build.give(values);
}

void onwards(Build& build, const Literals& value, const Bound& way) {
  if (way.names.empty() && way.op != Comparison::equal && value.spans.size() == 1 && !value.onwards)
    build.give(Literals{.spans = value.spans, .onwards = way.op});
}

void join_literals(Build& build, const Literals& first, const Literals& rest, const Label& how) {
  const std::optional<Joined> joined = joined_by(how, rest.spans.size(), rest.joined);
  Literals all{first.spans, joined.value_or(Joined::by_or)};
  all.spans.insert(all.spans.end(), rest.spans.begin(), rest.spans.end());
  if (joined && !rest.onwards) build.give(std::move(all));
}

void lead(Build& build, const Label& word) {
  Subject led = build.subject;
  led.lead = word;
  build.give(std::move(led));
}

void own_subject(Build& build) {
  if (build.subject.entity) build.give(Rows{{build.subject.entity}});
}

// Where all the data has one source, its name narrows nothing.
void source(Build& build, const Said& name) {
  if (!name->senses.empty() && build.lens.sources.size() == 1) build.give(Scope{});
}

void about(Build& build, const Said* name) { build.give(Topic{name ? name->span : nullptr}); }

}  // namespace

const Span* on_the_same_words(const Build& build, const Span& span, Category category) {
  const auto found = std::ranges::find_if(build.context.lattice, [&](const Span& other) {
    return other.category == category && other.begin == span.begin && other.end == span.end;
  });
  return found == build.context.lattice.end() ? nullptr : &*found;
}

bool is_dated_verb(const Build& build, const Span& words) {
  return (on_the_same_words(build, words, Category::event) != nullptr ||
          on_the_same_words(build, words, Category::verb) != nullptr) &&
         std::ranges::any_of(build.context.lattice, [&](const Span& span) {
           return span.category == Category::period && span.begin >= words.end &&
                  span.begin <= words.end + 1;
         });
}

std::optional<Field> date_of_first_word(const Build& build, const Span& words, EntityId entity) {
  for (const Span& span : build.context.lattice) {
    if (span.category != Category::event || span.begin != words.begin || !words.covers(span))
      continue;
    for (const Sense& sense : span.senses) {
      const Field date{sense.entity, sense.index};
      if (sense.entity == entity && is_time(build.member(date)->type) &&
          (span.end == words.end || sense.origin == Sense::Origin::alias))
        return date;
    }
  }
  return std::nullopt;
}

std::optional<std::size_t> count_in(const Span& number) {
  const std::size_t count = parse_number<std::size_t>(number.number.value).value_or(0);
  if (count == 0 || count > query::max_count || !number.number.currency.empty())
    return std::nullopt;
  return count;
}

std::optional<Joined> joined_by(Label how, std::size_t rest, Joined of_rest) {
  if (how == "more") return rest > 1 ? of_rest : Joined::by_or;
  const Joined joined = how == "or"     ? Joined::by_or
                        : how == "and"  ? Joined::by_and
                        : how == "both" ? Joined::both
                                        : Joined::versus;
  const bool agrees =
      rest == 1 || of_rest == joined || (joined == Joined::both && of_rest == Joined::by_and);
  return agrees ? std::optional(joined) : std::nullopt;
}

Constructors word_constructors() {
  return {{"nothing", nothing},   {"amount", amount},       {"sign", sign},
          {"or_equal", or_equal}, {"at_odds", at_odds},     {"degree", degree},
          {"top", top},           {"place", place},         {"often", often},
          {"movement", movement}, {"literal", literal},     {"join", join_literals},
          {"lead", lead},         {"just_one", just_one},   {"onwards", onwards},
          {"led", led},           {"subject", own_subject}, {"source", source},
          {"about", about}};
}

}  // namespace dst::read
