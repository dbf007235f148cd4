// Whole Queries: lists, tables and rankings.
#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/lists.h"
#include "base/strings.h"
#include "language/en/printer.h"
#include "language/en/prose/labels.h"
#include "language/en/prose/prose.h"
#include "language/en/traits.h"
#include "lens/metric_text.h"
#include "query/types.h"
#include "query/walk.h"

namespace dst::en {
namespace {

using query::Beside;
using query::Field;
using query::Query;
using query::Sketch;
using query::Top;
using query::Value;
using Indexes = std::vector<std::size_t>;

constexpr std::string_view number_of = "number of ";

// Those that a ranking does not start again in.
Indexes ranked_keys(const Query& query) {
  Indexes keys = all_keys(query);
  if (query.top)
    std::erase_if(keys,
                  [&](std::size_t key) { return std::ranges::count(query.top->within, key); });
  return keys;
}

// A list's columns, less those that go without saying.
Indexes columns_asked(const lens::Lens& lens, const Query& query) {
  const std::vector<Field> usual = listed_by_default(lens, *query.rows);
  const auto is_usual = [&](const query::Key& key) {
    const auto* field = key.value.as<Field>();
    return (field != nullptr && std::ranges::count(usual, *field) > 0) ||
           (query.top && query.top->order.by == key.value) ||
           std::ranges::count(query.order, key.value, &query::Order::by) > 0;
  };
  const bool shows_rows = !query.keys.empty() && query.keys[0].value == Value{Field{query.rows}};
  if (!shows_rows || query.distinct) return all_keys(query);
  Indexes asked = ranked_keys(query);
  std::erase_if(asked, [&](std::size_t key) { return is_usual(query.keys[key]); });
  return asked;
}

// One that the groups are not picked by. It still says which groups there are.
bool has_idle_figure(const Query& query) {
  if (!query.top && query.having.empty()) return query.figures.size() > 1;
  std::vector<Value> idle = query.figures;
  const auto use = [&](const Value& value) { return std::erase(idle, value) == 0; };
  if (query.top) use(query.top->order.by);
  for (const query::Test& test : query.having) query::walk_values(test, use);
  return !idle.empty();
}

// Those that the whole of a share keeps. A time bucket is one, unless no other key is left.
Indexes keys_of_whole(const Sketch& sketch) {
  const Beside& beside = sketch.beside;
  if (beside.kind != Beside::Kind::share || !beside.part.empty()) return {};
  const Indexes named = beside.within.value_or(Indexes());
  Indexes keys = all_keys(sketch.query);
  std::erase_if(keys, [&](std::size_t key) {
    const auto* field = sketch.query.keys[key].value.as<Field>();
    return std::ranges::count(named, key) == 0 && (field == nullptr || !is_days(field->grain));
  });
  return keys.size() == sketch.query.keys.size() ? named : keys;
}

}  // namespace

Phrase& Phrase::add(const Phrase& more) {
  if (more.text.empty()) return *this;
  if (!text.empty()) text += is_open ? ", " : " ";
  text += more.text;
  is_open = more.is_open;
  return *this;
}

std::string Prose::say(const Query& whole, const std::vector<lens::MemberRef>& times) {
  const Sketch sketch = sketch_of(lens_, whole);
  const Query& query = sketch.query;
  const Visit visit(
      *this, query.figures.empty() ? query.rows : entity_measured(lens_, query.figures[0]), false);
  place_.query = &query;
  place_.has_period = std::ranges::any_of(
      query.where, [](const query::Test& test) { return test.as<query::During>() != nullptr; });
  said_times_.clear();
  const std::string text = (query.rows ? list(sketch) : table(sketch)).text;
  const std::string rest = afterthoughts(sketch, whole);
  std::vector<std::string> unsaid;
  for (const lens::MemberRef time : times) {
    if (std::ranges::count(said_times_, time) == 0) add_once(unsaid, owned_label(lens_, time));
  }
  return text + rest + (unsaid.empty() ? "" : " (by " + join_list(unsaid, "and") + ')');
}

Phrase Prose::list(const Sketch& sketch) {
  const Query& query = sketch.query;
  const lens::EntityId entity = *query.rows;
  const Visit visit(*this, entity, true);
  const Indexes asked = columns_asked(lens_, query);
  const bool shows_rows = !query.distinct && query.keys.at(0).value == Value{Field{entity}};
  Phrase phrase = rows(entity, query.where, Number::several);
  if (query.top && !query.distinct) {
    const std::string noun = rows(entity, {}, Number::one, true).text;
    const bool is_of_all = phrase.text == plural_label(noun);
    Phrase ranking = ranked(query, noun, value(query.top->order.by));
    if (phrase.text.starts_with(plural_label(noun) + ' '))
      phrase.text.replace(0, plural_label(noun).size(), "those");
    if (!is_of_all) ranking.add({"among " + phrase.text, phrase.is_open});
    phrase = {"the " + ranking.text, true};
  }
  if (asked.empty()) return phrase;
  if (shows_rows) return {phrase.text + ", with " + keys(query, asked).text, true};
  Phrase columns = keys(query, asked);
  if (query.distinct && asked.size() == 1 && !columns.is_open)
    columns.text = plural_label(columns.text);
  columns.add({"of " + phrase.text, phrase.is_open});
  if (query.top && query.distinct)
    columns.text += ", for the " + ranked(query, "one", value(query.top->order.by)).text;
  return {(query.distinct ? "different " : "") + columns.text, columns.is_open};
}

Phrase Prose::table(const Sketch& sketch) {
  const Query& query = sketch.query;
  const Beside& beside = sketch.beside;
  const Indexes ranking = ranked_keys(query);
  if (query.top && ranking.size() == 1 && query.figures == std::vector{query.top->order.by} &&
      beside.kind == Beside::Kind::nothing && query.having.empty())
    return ranked(query, keys(query, ranking).text, scoped(query.figures[0], query.where));

  Phrase by;
  {
    const Visit visit(*this, place_.row, query.figures.size() == 1 && counted(query.figures[0]));
    by = keys(query, all_keys(query));
  }
  if (!query.figures.empty() && !by.text.empty()) by.text = "by " + by.text;
  Phrase phrase = beside.part.empty() ? figures(sketch, by) : share_of_part(sketch).add(by);
  if (beside.kind == Beside::Kind::share && beside.part.empty())
    phrase.text = "share of " + phrase.text;
  if (beside.kind == Beside::Kind::running_total) phrase.text += ", with its running total";
  if (const Indexes wholes = keys_of_whole(sketch); !wholes.empty())
    phrase.text += ", within each " + keys(query, wholes).text;
  if (beside.kind == Beside::Kind::change)
    phrase.text +=
        ", with the change from " + with_article(calendar::names_of(beside.lag).noun) + " earlier";
  if (!query.having.empty()) {
    const auto* limit = query.having.size() == 1 ? query.having[0].as<query::Compare>() : nullptr;
    const bool is_of_it = limit != nullptr && query.figures == std::vector{limit->left} &&
                          beside.kind == Beside::Kind::nothing;
    phrase.text += ", only where " + (is_of_it ? (takes_plural(limit->left) ? "they " : "it ") +
                                                     predicate(query.having[0], false).value().text
                                               : statements(flattened(query.having), "and").text);
    phrase.is_open = true;
  }
  if (query.top) {
    const std::string noun = ranking.size() == 1 ? keys(query, ranking).text : "group";
    phrase = {phrase.text + ", for the " + ranked(query, noun, value(query.top->order.by)).text,
              true};
  }
  return phrase;
}

// The whole comes first, so that its tests are not taken for the part's.
Phrase Prose::share_of_part(const Sketch& sketch) {
  const Query& query = sketch.query;
  const std::optional<Counted> count =
      query.figures.size() == 1 ? counted(query.figures[0]) : std::nullopt;
  Tests tests = query.where;
  if (count) tests.insert(tests.begin(), count->tests.begin(), count->tests.end());
  const Phrase whole = count ? rows(count->entity, tests, Number::several) : figures(sketch, {});
  const Visit visit(*this, place_.row, count.has_value());
  ++place_.depth;
  const Phrase part =
      count ? modifiers(sketch.beside.part, Number::several) : scope(sketch.beside.part);
  const bool is_plain = tests.empty() && !whole.is_open;
  return {
      (is_plain ? "share of " + whole.text + ' ' : "of " + whole.text + ", the share ") + part.text,
      true};
}

// With their breakdown, the periods compared and the tests that hold for all of them.
Phrase Prose::figures(const Sketch& sketch, const Phrase& by) {
  const Query& query = sketch.query;
  const Phrase periods = comparison(sketch.beside);
  if (query.figures.size() == 1) {
    Phrase phrase = scoped(query.figures[0], query.where);
    if (!phrase.is_open || counted(query.figures[0])) return phrase.add(by).add(periods);
  }
  Phrase phrase;
  bool has_clauses = false;
  for (const Value& figure : query.figures) {
    const Phrase one = value(figure);
    if (!phrase.text.empty())
      phrase.text += &figure != &query.figures.back() ? ", " : has_clauses ? ", and " : " and ";
    phrase.text += one.text;
    phrase.is_open = one.is_open;
    has_clauses = has_clauses || one.is_open || figure.as<query::Only>() != nullptr;
  }
  Phrase rest = by;
  rest.add(periods).add(scope(query.where));
  if (rest.text.empty() || !has_clauses || query.figures.size() < 2) return phrase.add(rest);
  return {phrase.text + ", each " + rest.text, rest.is_open};
}

Phrase Prose::comparison(const Beside& beside) {
  if (beside.kind != Beside::Kind::comparison) return {};
  const std::string second = period_label(lens_, beside.periods.at(1));
  return {period_words(lens_, beside.periods.at(0)) + " compared with " + second +
              (beside.time.entity ? ", by " + noun(beside.time) : ""),
          true};
}

// The rows of an inner Query: "customers with more than 1 order".
Phrase Prose::groups(const Query& whole, query::Standing standing) {
  check_interrupts();
  const Sketch sketch = sketch_of(lens_, whole, standing);
  const Query& query = sketch.query;
  const Visit visit(
      *this, query.figures.empty() ? query.rows : entity_measured(lens_, query.figures[0]), false);
  place_.query = &query;
  place_.has_period = false;
  const auto finished = [&](const Phrase& phrase) {
    const std::string rest = afterthoughts(sketch, whole);
    return Phrase{phrase.text + rest, phrase.is_open || !rest.empty()};
  };
  if (query.rows) return finished(list(sketch));
  if (query.keys.size() != 1 || sketch.beside.kind != Beside::Kind::nothing ||
      has_idle_figure(query) || (query.top && !query.having.empty()))
    return finished({"groups of " + table(sketch).text, true});

  const std::string noun = keys(query, {0}).text;
  if (query.top) return finished(ranked(query, noun, scoped(query.top->order.by, query.where)));
  const auto* compare = query.having.size() == 1 ? query.having[0].as<query::Compare>() : nullptr;
  if (compare != nullptr && counted(compare->left)) {
    const Value rows = query.where.empty()
                           ? compare->left
                           : Value{query::Only{compare->left, query::all_of(query.where)}};
    if (const std::optional<Phrase> count = count_compared(rows, *compare))
      return finished({plural_label(noun) + " with " + count->text, true});
  }
  Phrase phrase{plural_label(noun)};
  if (query.having.empty() && !query.figures.empty() && whole.fill != query::Fill::members) {
    const std::string text = scoped(query.figures[0], query.where).text;
    const std::string some =
        counted(query.figures[0]) ? text.substr(number_of.size()) : "rows for " + text;
    return finished(phrase.add({"with " + some, true}));
  }
  if (!query.having.empty())
    phrase.add({"where " + statements(flattened(query.having), "and").text, true});
  if (!query.where.empty()) phrase.add({"counting only rows " + scope(query.where).text, true});
  return finished(phrase);
}

// "top 5 customers by revenue", "supplier with the fewest orders"
Phrase Prose::ranked(const Query& query, const std::string& noun, const Phrase& by) {
  const Top& top = *query.top;
  const bool is_percent = top.cut == Top::Cut::percent;
  const bool is_one = top.cut == Top::Cut::place || (top.count == 1 && !is_percent);
  std::string head =
      is_one ? noun : std::to_string(top.count) + (is_percent ? "% of " : " ") + plural_label(noun);
  const std::string tail = top.within.empty() ? "" : ", for each " + keys(query, top.within).text;
  const bool is_date = is_time(query::type_of(lens_, top.order.by).type);
  const bool descending = top.order.descending;
  if (!is_one && !is_date)
    return {(descending ? "top " : "bottom ") + head + " by " + by.text + tail, true};

  head +=
      " with the " + (top.cut == Top::Cut::place ? ordinal(std::to_string(top.count)) + ' ' : "");
  if (by.text.starts_with(number_of))
    return {head + (descending ? "most " : "fewest ") + by.text.substr(number_of.size()) + tail,
            true};
  const std::string end =
      is_date ? (descending ? "latest " : "earliest ") : (descending ? "highest " : "lowest ");
  return {head + (by.text.starts_with(end) ? "" : end) + by.text + tail, true};
}

Phrase Prose::keys(const Query& query, const Indexes& which) {
  std::vector<std::string> words;
  bool is_open = false;
  for (const std::size_t key : which) {
    const Phrase one = value(query.keys.at(key).value);
    is_open = one.is_open;
    words.push_back(is_open && key != which.back() ? '(' + one.text + ')' : one.text);
  }
  return {join_list(words, "and"), is_open};
}

// The order, the cut, and the groups that are kept or dropped against the custom.
std::string Prose::afterthoughts(const Sketch& sketch, const Query& whole) {
  const Query& query = sketch.query;
  const Visit visit(*this, place_.row, query.rows.has_value());
  std::string text;
  for (const query::Order& order : query.order) {
    if (query.top && order == query.top->order && query.order.size() == 1) break;
    const Type type = query::type_of(lens_, order.by).type;
    const char* way = is_time(type)     ? (order.descending ? ", latest first" : ", earliest first")
                      : is_amount(type) ? (order.descending ? ", highest first" : ", lowest first")
                                        : (order.descending ? ", in reverse" : "");
    text += (text.empty() ? ", sorted by " : ", then by ") + value(order.by).text + way;
  }
  if (query.limit)
    text += query.limit == 1U ? ", first row" : ", first " + std::to_string(*query.limit) + " rows";
  const auto follows_spine = [&](const query::Value& figure) {
    const auto* metric = figure.as<query::Metric>();
    return metric != nullptr &&
           lens::any_part(lens_, lens_.metric(*metric), [](const lens::Metric& part) {
             return part.joins_spine || part.along_spine;
           });
  };
  if (sketch.fill &&
      (sketch.fill != query::Fill::none || std::ranges::none_of(whole.figures, follows_spine))) {
    constexpr std::array fills{", leaving out those with none", ", including empty periods",
                               ", including those with none"};
    text += fills.at(static_cast<std::size_t>(*sketch.fill));
  }
  for (const std::size_t key : sketch.odd_nulls) {
    text += (whole.keys[key].not_null ? ", leaving out" : ", including") +
            (" those with no " + value(whole.keys[key].value).text);
  }
  return text;
}

}  // namespace dst::en
