#include "model/grounding/context.h"

#include <algorithm>
#include <array>
#include <iterator>

#include "base/error.h"
#include "text/word_list.h"
#include "text/words.h"

namespace dst::model::grounding {
namespace {

struct DirectionWords {
  std::string_view words;
  int sign;
  bool over_time;
};

constexpr std::array direction_words = {
    DirectionWords{"rose rise rises risen rising up increase increased increases increasing grew "
                   "grow grows grown growing gain gained climbed climbing jump jumped surged "
                   "soared upward",
                   1, true},
    DirectionWords{"fell fall falls fallen falling down decrease decreased decreases decreasing "
                   "decline declined declines declining drop dropped drops dropping shrank shrunk "
                   "dip dipped slipped plunged slumped downward",
                   -1, true},
    DirectionWords{"change changed growth", 0, true},
    DirectionWords{"more higher greater larger bigger above ahead beat beats exceeded exceeds "
                   "outsold outpaced outperformed surpassed",
                   1, false},
    DirectionWords{"less fewer lower smaller below behind trailed trails trailing", -1, false},
    DirectionWords{"difference gap apart", 0, false}};

// Drops `wanted` where no row has it as well.
RowSet narrowed(const RowSet& rows, const RowSet& wanted) {
  RowSet both = intersect(rows, wanted);
  return both.empty() ? rows : both;
}

}  // namespace

RowSet intersect(const RowSet& left, const RowSet& right) {
  RowSet both;
  std::ranges::set_intersection(left, right, std::back_inserter(both));
  return both;
}

RowSet rows_of(const std::vector<const Name*>& names) {
  RowSet rows;
  for (const Name* name : names) {
    RowSet either;
    std::ranges::set_union(rows, name->rows, std::back_inserter(either));
    rows = std::move(either);
  }
  return rows;
}

std::vector<const Name*> Context::names_in(Stretch stretch) const {
  std::vector<const Name*> names;
  for (const Name& name : prose.names) {
    if (stretch.holds(name.begin)) names.push_back(&name);
  }
  return names;
}

std::vector<const Name*> Context::list_ending_in(const Name& last) const {
  std::vector<const Name*> list = {&last};
  for (const Name* name = &last; name != prose.names.data(); --name) {
    const Name& before = *(name - 1);
    std::size_t at = before.end;
    while (is_one_of(prose.word(at), ", and the")) ++at;
    if (at != name->begin || before.column != last.column) break;
    list.push_back(&before);
  }
  return list;
}

const Name* Context::respective_name(Stretch place, std::size_t column) const {
  const Stretch sentence = prose.sentence_at(place.begin);
  if (!prose.holds(sentence, "respectively")) return nullptr;
  std::vector<const Name*> names = names_in(sentence);
  std::erase_if(names, [&](const Name* name) { return name->column != column; });
  // Counted from the end, because a figure may come before the list: "the top 2 are ...".
  const auto later = static_cast<std::size_t>(std::ranges::count_if(prose.figures, [&](auto& at) {
    return Stretch{place.end, sentence.end}.holds(at.begin);
  }));
  return later < names.size() ? names[names.size() - 1 - later] : nullptr;
}

Context::Pick Context::nearest_name(Stretch place, std::size_t column) const {
  if (const Name* name = respective_name(place, column)) return {name};
  const Name* before = nullptr;
  const Name* after = nullptr;
  for (const Name& name : prose.names) {
    if (name.column != column) continue;
    if (name.begin < place.begin) before = &name;
    if (name.begin >= place.end && after == nullptr) after = &name;
  }
  const auto within = [](const Name* name, Stretch stretch) {
    return name != nullptr && stretch.holds(name->begin);
  };
  const Stretch clause = prose.clause_at(place.begin);
  const Stretch sentence = prose.sentence_at(place.begin);
  if (within(after, clause) && after->begin == place.end + 1 &&
      is_one_of(prose.word(place.end), "in for")) {
    return {after};
  }
  if (within(before, clause)) return {before};
  if (within(after, clause)) return {after};
  if (within(before, sentence)) return {before, true};
  if (within(after, sentence)) return {after, true};
  return {prose.holds(sentence, "it its they their that this") ? before : nullptr, true};
}

std::optional<RowSet> Context::subject(Stretch place) const {
  std::optional<RowSet> rows;
  for (const bool inherited : {false, true}) {
    for (std::size_t column = 0; column < table.labels.size(); ++column) {
      const Pick pick = nearest_name(place, column);
      if (pick.name == nullptr || pick.inherited != inherited) continue;
      const RowSet& named = pick.name->rows;
      rows = !rows ? named : inherited ? narrowed(*rows, named) : intersect(*rows, named);
    }
  }
  return rows;
}

std::vector<const Series*> Context::series_at(Stretch place) const {
  std::vector<const Series*> named;
  const auto add_named_by = [&](std::size_t token) {
    const std::string stem = text::stem(prose.word(token));
    for (const Series& series : table.series) {
      if (series.stems.contains(stem) && !series.label) named.push_back(&series);
    }
  };
  add_named_by(is_one_of(prose.word(place.end), "in of") ? place.end + 1 : place.end);
  if (named.empty()) {
    // Back to the comma, or to the word that belongs to the figure before.
    const Stretch sentence = prose.sentence_at(place.begin);
    for (std::size_t at = place.begin; at-- > sentence.begin;) {
      const auto claims = [&](const Figure& figure) {
        return figure.holds(at) || figure.end == at;
      };
      if (is_one_of(prose.word(at), ", ; and") || std::ranges::any_of(prose.figures, claims)) break;
      add_named_by(at);
    }
  }
  // "Revenue rose 5%" may be read from a column called only "growth".
  const bool all = named.empty();
  for (const Series& series : table.series) {
    if (all || series.change || series.fraction) named.push_back(&series);
  }
  std::ranges::sort(named);
  named.erase(std::unique(named.begin(), named.end()), named.end());
  return named;
}

std::optional<Direction> Context::direction_at(std::size_t token) const {
  const std::string& word = prose.word(token);
  if (word == "up" && (is_one_of(prose.word(token - 1), "make makes made making add adds added") ||
                       prose.word(token + 1) == "to")) {
    return std::nullopt;
  }
  if (word == "down" && is_one_of(prose.word(token - 1), "broken break breaks")) return {};
  for (const DirectionWords& entry : direction_words) {
    if (is_one_of(word, entry.words)) return Direction{token, entry.sign, entry.over_time};
  }
  return std::nullopt;
}

std::optional<Direction> Context::direction_of(const Figure& figure) const {
  // "5% growth" is a rise, though a growth may be negative.
  const auto signed_by_figure = [&](Direction direction) {
    if (prose.word(direction.token) == "growth" && figure.value > 0) direction.sign = 1;
    return direction;
  };
  if (const auto after = direction_at(figure.end)) return signed_by_figure(*after);
  if (prose.word(figure.end + 2) == "than") {
    if (const auto after = direction_at(figure.end + 1)) return after;
  }
  const Stretch sentence = prose.sentence_at(figure.begin);
  for (std::size_t at = figure.begin; at-- > sentence.begin;) {
    if (const auto before = direction_at(at)) return signed_by_figure(*before);
  }
  return std::nullopt;
}

std::vector<Context::Pair> Context::pairs_over_time(Stretch place) const {
  if (!table.time || table.size == 0) return {};
  RowSet peers = table.all_rows();
  for (std::size_t column = 0; column < table.labels.size(); ++column) {
    const Name* name = column != *table.time ? nearest_name(place, column).name : nullptr;
    if (name != nullptr) peers = narrowed(peers, name->rows);
  }
  const RowSet line = table.timeline(peers.front());
  if (line.size() < 2) return {};

  // The times named from this word to the next such word; failing that, just before it.
  const Stretch sentence = prose.sentence_at(place.begin);
  Stretch reach{place.end, place.end};
  while (reach.end < sentence.end && !direction_at(reach.end)) ++reach.end;
  std::vector<RowSet> times;
  const auto add_time = [&](const Name* name) {
    if (name == nullptr || name->column != *table.time) return;
    RowSet rows = intersect(name->rows, peers);
    if (!rows.empty() && rows.size() < peers.size()) times.push_back(std::move(rows));
  };
  for (const Name* name : names_in(reach)) add_time(name);
  const bool against = prose.holds(reach, "from since than over versus vs compared against");
  if (times.empty() || (times.size() == 1 && against)) {
    const std::vector<const Name*> earlier = names_in({sentence.begin, place.begin});
    const auto last =
        std::ranges::find(earlier.rbegin(), earlier.rend(), *table.time, &Name::column);
    if (last != earlier.rend()) add_time(*last);
  }

  if (times.empty()) {
    return {{{line.back()}, {line.front()}}, {{line.back()}, {line[line.size() - 2]}}};
  }
  if (times.size() > 1) {
    const bool in_order = table.date_of(times[0].front()) < table.date_of(times[1].front());
    return {in_order ? Pair{times[1], times[0]} : Pair{times[0], times[1]}};
  }
  const auto at = std::ranges::find(line, times[0].front());
  if (at == line.end()) return {};
  if (at == line.begin())
    return against ? std::vector{Pair{{line.back()}, {*at}}} : std::vector<Pair>{};
  return {{{*at}, {*(at - 1)}}};
}

std::vector<Context::Pair> Context::pairs_of_names(Stretch place) const {
  const Stretch sentence = prose.sentence_at(place.begin);
  const std::vector<const Name*> before = names_in({sentence.begin, place.begin});
  const std::vector<const Name*> after = names_in({place.end, sentence.end});
  std::vector<Pair> pairs;
  const auto add = [&](const Name& name, const Name& other) {
    if (name.column != other.column || name.rows == other.rows) return false;
    RowSet shared = table.all_rows();
    for (std::size_t column = 0; column < table.labels.size(); ++column) {
      const Name* both = column != name.column ? nearest_name(place, column).name : nullptr;
      if (both != nullptr) shared = narrowed(shared, both->rows);
    }
    pairs.push_back({narrowed(name.rows, shared), narrowed(other.rows, shared)});
    return true;
  };
  // The name before the word is set against the next one; failing that, against the one before it.
  for (auto name = before.rbegin(); name != before.rend(); ++name) {
    if (std::ranges::any_of(after, [&](const Name* other) { return add(**name, *other); }) ||
        std::any_of(name + 1, before.rend(), [&](auto* other) { return add(**name, *other); })) {
      return pairs;
    }
  }
  if (before.empty() && after.size() > 1) add(*after[0], *after[1]);
  return pairs;
}

std::vector<Contrast> Context::contrasts(const Direction& direction,
                                         const std::vector<const Series*>& series) const {
  check_interrupts();
  const Stretch place{direction.token, direction.token + 1};
  std::vector<Pair> pairs;
  if (!direction.over_time || !table.time) pairs = pairs_of_names(place);
  if (pairs.empty()) pairs = pairs_over_time(place);

  std::vector<Contrast> found;
  const auto add = [&](const Series& of, std::optional<Number> value, std::optional<Number> base) {
    if (value && base) found.push_back({&of, *value, *base});
  };
  const RowSet own = subject(place).value_or(table.all_rows());
  const bool has_change = std::ranges::any_of(table.series, &Series::change);
  for (const Series* of : series) {
    if (of->label || of->change) continue;
    for (const Pair& pair : pairs) add(*of, sum(*of, pair.rows), sum(*of, pair.base));
    if (!pairs.empty() || has_change) continue;
    // Two figures of one row: over time only where the columns' names give the order.
    for (const Series& other : table.series) {
      const bool dated = of->period && other.period;
      const bool ordered = dated ? other.period->from < of->period->from : !direction.over_time;
      if (&other != of && !other.label && other.currency == of->currency && ordered) {
        add(*of, sum(*of, own), sum(other, own));
      }
    }
  }
  return found;
}

}  // namespace dst::model::grounding
