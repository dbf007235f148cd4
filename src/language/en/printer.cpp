#include "language/en/printer.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "base/error.h"
#include "base/strings.h"
#include "language/en/names.h"
#include "language/en/traits.h"
#include "query/measures.h"
#include "query/walk.h"

namespace dst::en {
namespace {

using query::Beside;
using query::Field;
using query::Query;
using query::Sketch;

// "top 3", "3rd highest"
std::string places(const query::Top& top) {
  const std::string count = std::to_string(top.count);
  if (top.cut != query::Top::Cut::place)
    return (top.order.descending ? "top " : "bottom ") + count +
           (top.cut == query::Top::Cut::percent ? "%" : "");
  return ordinal(count) + (top.order.descending ? " highest" : " lowest");
}

}  // namespace

std::string ordinal(const std::string& number) {
  const bool is_teen = number.size() > 1 && number[number.size() - 2] == '1' &&
                       number.find('.') == std::string::npos;
  const char last = is_teen ? '0' : number.back();
  return number + (last == '1' ? "st" : last == '2' ? "nd" : last == '3' ? "rd" : "th");
}

std::vector<std::size_t> all_keys(const Query& query) {
  std::vector<std::size_t> all(query.keys.size());
  std::iota(all.begin(), all.end(), 0);
  return all;
}

std::optional<lens::EntityId> entity_measured(const lens::Lens& lens, const query::Value& figure) {
  if (figure.as<query::Metric>() != nullptr)
    return query::central_entities(lens, {.figures = {figure}}).at(0);
  if (const auto* aggregate = figure.as<query::Aggregate>()) return aggregate->entity;
  if (const auto* summary = figure.as<query::Summary>()) return entity_measured(lens, *summary->of);
  if (figure.as<query::Per>() != nullptr) return std::nullopt;
  std::optional<lens::EntityId> first;
  const auto look = query::Overloaded{[&](const query::Value& part) {
                                        if (!first) first = entity_measured(lens, part);
                                      },
                                      [](const auto&) {}};
  query::for_each_part(figure, look);
  return first;
}

std::optional<lens::EntityId> entity_measured(const lens::Lens& lens, const Query& query) {
  if (!query.figures.empty()) return entity_measured(lens, query.figures[0]);
  for (const query::Value* hidden : query::group_values(query)) {
    if (const auto entity = entity_measured(lens, *hidden)) return entity;
  }
  return query.rows;
}

std::string Printer::say(const Query& whole, query::Standing standing) {
  check_interrupts();
  Sketch sketch = sketch_of(lens_, whole, standing);
  Query& query = sketch.query;
  const auto outer = std::exchange(row_, entity_measured(lens_, query));
  const bool is_ranking = is_plain_ranking(sketch);
  std::string text = is_ranking              ? ranking_head(query)
                     : query.rows            ? list_head(query, standing)
                     : query.figures.empty() ? "list " + keys(query, all_keys(query))
                                             : table_head(sketch);
  // A question says "having" of the rows that a count names.
  if (query.keys.empty() && !query.having.empty() && query.figures.size() == 1 &&
      text.starts_with("number of "))
    text = "(" + text + ")";
  text += conditions(query.where, !query.rows || query.keys.empty());
  text += columns_beside(sketch);
  is_having_ = true;
  if (!query.having.empty()) text += " having " + joined(query.having, " and ");
  is_having_ = false;
  if (!is_ranking) text += order(sketch);
  if (sketch.fill) {
    constexpr std::array fills{", leaving out those with none", ", including empty periods",
                               ", counting those with none"};
    text += fills.at(static_cast<std::size_t>(*sketch.fill));
  }
  for (const std::size_t key : sketch.odd_nulls)
    text += (whole.keys[key].not_null ? ", without a missing " : ", keeping a missing ") +
            part(whole.keys[key].value);
  row_ = outer;
  return text;
}

bool Printer::is_plain_ranking(const Sketch& sketch) const {
  const Query& query = sketch.query;
  const Field* key = query.keys.size() == 1 ? query.keys[0].value.as<Field>() : nullptr;
  if (key == nullptr || !query.top || query.figures.size() != 1) return false;
  const bool is_noun =
      key->entity
          ? key->grain == calendar::Grain::none &&
                (!key->member || lens_.member({*key->entity, *key->member}).type == Type::text)
          : key->grain >= calendar::Grain::day && key->grain <= calendar::Grain::fiscal_year;
  return is_noun && key->via.empty() && query.top->order.by == query.figures[0] &&
         query.top->cut == query::Top::Cut::rows && query.order.empty() && !sketch.unordered &&
         query.having.empty() && !query.limit && sketch.beside.kind == Beside::Kind::nothing &&
         (key->entity != row_ || key->member);
}

std::string Printer::ranking_head(const Query& query) {
  const std::string key = part(query.keys[0].value);
  return places(*query.top) + " " + (query.top->count == 1 ? key : text::plural(key)) + " by " +
         part(query.figures[0]);
}

// A role's name says that its rows play it, so that test is taken out.
std::string Printer::rows(lens::EntityId entity, std::vector<query::Test>* tests) {
  const std::string name = entity_words(lens_, vocabulary_, entity);
  const std::optional<query::Test> plays = query::plays_role(lens_, entity);
  if (!plays || (tests != nullptr && std::erase(*tests, *plays) > 0)) return text::plural(name);
  return text::plural(entity_words(lens_, vocabulary_, *lens_.entities[entity].role_of)) + " as " +
         name;
}

std::string Printer::list_head(Query& query, query::Standing standing) {
  std::vector<Field> usual = listed_by_default(lens_, *query.rows);
  if (standing != query::Standing::whole) usual.resize(1);
  const bool is_usual =
      !query.distinct &&
      std::ranges::equal(usual, query.keys, [](const Field& field, const query::Key& key) {
        return query::Value{field} == key.value;
      });
  std::string head = "list " + rows(*query.rows, &query.where);
  if (is_usual && !query.top) return head;
  return head + " showing " + (query.distinct ? "distinct " : "") + keys(query, all_keys(query));
}

std::string Printer::table_head(Sketch& sketch) {
  Query& query = sketch.query;
  Words figures;
  for (const query::Value& figure : query.figures) {
    const auto* count = figure.as<query::Aggregate>();
    const bool is_of_rows = count != nullptr && !count->of && query.figures.size() == 1;
    std::string text = is_of_rows ? "number of " + rows(count->entity, &query.where)
                       : query.figures.size() == 1 ? sole(figure)
                                                   : part(figure);
    // No question asks for a figure twice.
    const bool is_again = std::ranges::count(figures, text) > 0 && !text.starts_with('(');
    figures.push_back(is_again ? "(" + text + ")" : std::move(text));
  }
  const char* lead = sketch.beside.kind == Beside::Kind::share           ? "share of "
                     : sketch.beside.kind == Beside::Kind::running_total ? "running total of "
                                                                         : "";
  Words groups;
  for (const query::Key& key : query.keys) {
    // In everyday words, "by date" is by day, and rows are never counted by themselves.
    const bool is_odd = key.value == query::Value{Field{}} ||
                        (key.value == query::Value{Field{row_}} &&
                         (query.figures[0] == query::count_of(lens_, *row_) ||
                          query.figures[0] == query::Value{query::Aggregate{.entity = *row_}}));
    groups.push_back(is_odd ? "(" + part(key.value) + ")" : part(key.value));
  }
  return lead + join_list(figures, "and") +
         (groups.empty() ? "" : " by " + join_list(groups, "and"));
}

std::string Printer::keys(const Query& query, const std::vector<std::size_t>& which) {
  Words words;
  for (const std::size_t key : which) words.push_back(part(query.keys.at(key).value));
  return join_list(words, "and");
}

std::string Printer::columns_beside(const Sketch& sketch) {
  const Beside& beside = sketch.beside;
  if (!beside.part.empty()) return " for which " + joined(beside.part, " and ");
  if (beside.within) return ", within each " + keys(sketch.query, *beside.within);
  if (beside.kind == Beside::Kind::comparison) {
    return " " + period(beside.periods[0]) + " compared with the period " +
           period(beside.periods[1]) + (beside.time.entity ? " dated by " + noun(beside.time) : "");
  }
  if (beside.kind != Beside::Kind::change) return "";
  const std::string step = calendar::names_of(beside.lag).noun;
  return ", " + step + " over " + step + " change";
}

std::string Printer::order(const Sketch& sketch) {
  const Query& query = sketch.query;
  std::string text;
  if (query.top) {
    text += ", " + places(*query.top) + " by " + part(query.top->order.by);
    if (!query.top->within.empty()) text += " within each " + keys(query, query.top->within);
  }
  if (sketch.unordered) text += ", in any order";
  for (const query::Order& order : query.order)
    text += (&order == &query.order.front() ? ", sorted by " : ", then by ") + part(order.by) +
            (order.descending ? " descending" : " ascending");
  return query.limit ? text + ", first " + std::to_string(*query.limit) +
                           (query.limit == 1U ? " row" : " rows")
                     : text;
}

}  // namespace dst::en
