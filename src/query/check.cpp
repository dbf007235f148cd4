#include "query/check.h"

#include <algorithm>
#include <functional>

#include "base/strings.h"
#include "lens/grains.h"
#include "lens/names.h"
#include "query/columns.h"
#include "query/measures.h"
#include "query/stop.h"
#include "query/types.h"
#include "query/walk.h"

namespace dst::query {
namespace {

void require(bool holds, const char* otherwise) {
  if (!holds) throw Stop{{.message = otherwise}};
}

bool are_comparable(Type a, Type b) {
  return a != Type::json &&
         (a == b || (is_numeric(a) && is_numeric(b)) || (is_time(a) && is_time(b)));
}

bool suits(Function function, Type type) {
  if (function == Function::count) return true;
  if (function == Function::sum || function == Function::average) return is_amount(type);
  if (function == Function::percentile) return is_amount(type) || is_time(type);
  if (function == Function::minimum || function == Function::maximum) {
    return is_amount(type) || is_time(type) || type == Type::text;
  }
  return type != Type::json;
}

// Where a node stands.
struct Place {
  std::size_t depth = 0;
  const std::vector<Key>* keys = nullptr;  // Null at the row level.
  bool is_outermost = false;               // Only arithmetic and tests stand above it.
  bool takes_across = false;
  bool is_offered = true;  // An internal member can be read and aggregated, and nothing else.

  [[nodiscard]] Place row(bool offered = true) const {
    return {.depth = depth, .is_offered = offered};
  }
  [[nodiscard]] Place inner() const { return {depth, keys}; }
};

class Checker {
 public:
  explicit Checker(const lens::Lens& lens) : lens_(lens) {}

  void check(const Query& query, Place place) {
    enter(place);
    if (query.rows) check_entity(*query.rows);
    const bool is_plain_list = query.rows && !query.distinct;
    for (const Key& key : query.keys) check(key.value, place.row(!is_plain_list));
    for (const Test& test : query.where) check(test, place.row());
    const Place group{place.depth, &query.keys, true, true};
    for (const Value& figure : query.figures) check(figure, group);
    for (const Test& test : query.having) check(test, group);
    for (const Order& order : query.order) check(order, is_plain_list ? place.row() : group);
    if (query.top) check(query, *query.top, is_plain_list ? place.row() : group);
    require(query.limit.value_or(0) <= max_count, "A limit keeps at most a billion rows.");
    if (!is_plain_list) check_groups(query);
    check_shape(query);
  }

 private:
  void enter(Place& place) {
    check_interrupts();
    require(++nodes_ <= max_nodes, "The question has too many parts. Ask it in pieces.");
    require(++place.depth <= max_depth, "The question nests too deeply. Ask it in pieces.");
  }

  // `before` and `after` go around the value's name.
  void require_of(bool holds, const std::string& before, const Value& value,
                  const char* after) const {
    if (!holds) throw Stop{{.message = before + spoken(name_of(lens_, value)) + after}};
  }

  [[nodiscard]] Type type(const Value& value) const { return type_of(lens_, value).type; }

  [[nodiscard]] bool has_grain(Grain grain) const {
    if (grain < Grain::tabled && !lens_.calendar.has(grain)) {
      throw Stop{
          {.message = "The lens has no fiscal calendar. Its `calendar` key can declare one."}};
    }
    return std::ranges::count(lens::grains_of(lens_), grain) > 0;
  }

  void check_entity(EntityId id) const {
    require(id < lens_.entities.size(), "The query names an entity that the lens does not have.");
  }

  static bool has_measure(const Query& query) {
    bool found = false;
    for (const Value* figure : group_values(query)) {
      walk_values(*figure, [&](const Value& part) {
        found = found || part.as<Metric>() || part.as<Aggregate>() || part.as<Summary>();
        return !found && !part.as<Per>();
      });
    }
    return found;
  }
  static void check_shape(const Query& query) {
    require(!query.keys.empty() || !query.figures.empty(), "There is nothing to measure or list.");
    require(query.rows || !query.distinct, "Distinct values need an entity to be read from.");
    require(query.rows || has_measure(query),
            "There is nothing to measure. To list values, name the rows to read them from.");
    require(!query.rows ||
                (query.figures.empty() && query.having.empty() &&
                 (query.fill == Fill::none || (query.distinct && query.fill == Fill::members))),
            "A list of rows has no figures, no tests of groups and no empty groups.");
    const auto is_key = [&](const Order& order) {
      return std::ranges::count(query.keys, order.by, &Key::value) > 0;
    };
    require(!query.distinct || (std::ranges::all_of(query.order, is_key) &&
                                (!query.top || is_key(query.top->order))),
            "Distinct values can be sorted only by their own columns.");
  }

  void check_groups(const Query& query) const {
    for (const Key& key : query.keys) {
      const auto* field = key.value.as<Field>();
      const bool is_listed_with_its_row =
          field != nullptr &&
          std::ranges::count(query.keys, Value{Field{field->entity}}, &Key::value) > 0;
      if (!is_listed_with_its_row) check_single(key.value);
      require_of(type(key.value) != Type::json, "There is no breakdown by ", key.value,
                 ", which holds JSON.");
    }
  }

  // Whole arrays would be counted or compared, where the question means their elements.
  void check_single(const Value& value) const {
    require_of(type(value) != Type::array, "Each row holds a list in ", value,
               ", which can be shown or tested for being empty. To count or filter by its items, "
               "give the lens a view with one row for each.");
  }

  void check(const Order& order, Place place) {
    check(order.by, place);
    require(type(order.by) != Type::json, "JSON cannot be sorted.");
    require(!order.by.as<Constant>(), "A constant gives no order.");
  }

  static void check_within(const std::vector<std::size_t>& within, std::size_t keys) {
    require(std::ranges::adjacent_find(within, std::greater_equal<>()) == within.end() &&
                (within.empty() || within.back() < keys),
            "What a total or a ranking stays within must be keys of its query, in their order.");
  }

  void check(const Query& query, const Top& top, Place place) {
    check(top.order, place);
    require(top.count > 0 && top.count <= max_count, "A ranking keeps from 1 to a billion rows.");
    require(top.cut != Top::Cut::percent || top.count <= 100,
            "A ranking keeps at most 100 percent.");
    require(!query.keys.empty(), "A ranking needs something to rank.");
    check_within(top.within, query.keys.size());
  }

  void check(const Value& value, Place place) {
    enter(place);
    const bool is_key =
        place.keys != nullptr && std::ranges::count(*place.keys, value, &Key::value) > 0;
    if (is_key && place.is_outermost) return;
    const bool is_of_a_row = value.as<Field>() || value.as<Per>() || value.as<Written>();
    const bool is_of_either =
        value.as<Constant>() || value.as<Arithmetic>() || value.as<Duration>();
    require(is_of_either || is_of_a_row || place.keys != nullptr,
            "A figure cannot stand for a value of one row. Say which rows it is taken per.");
    require(!is_of_a_row || place.keys == nullptr,
            "A value of one row can stand among figures only as one of the query's keys.");
    std::visit([&](const auto& node) { this->check(node, place); }, value.node);
  }

  void check(const Field& field, Place place) {
    nodes_ += field.via.size();
    for (const EntityId id : field.via) check_entity(id);
    require(field.entity || !field.member, "The query names a field of no entity.");
    require(field.grain == Grain::none || has_grain(field.grain),
            "The query names a grain that the lens does not have.");
    if (!field.entity) return;
    check_entity(*field.entity);
    const std::vector<lens::Member>& members = lens_.entities[*field.entity].members;
    require(!field.member || *field.member < members.size(),
            "The query names a field that the lens does not have.");
    for (const EntityId holder : field.held_by) check_holder(field, holder);
    const Type stored = field.member ? members[*field.member].type : Type::other;
    require_of(field.grain == Grain::none || is_time(stored), "There is no time in ", {field},
               " to break down by.");
    require_of(!needs_time_of_day(field.grain) || stored != Type::date, "There is no hour in ",
               {field}, ", which holds dates.");
    require_of(!place.is_offered || !field.member || !members[*field.member].internal,
               "The lens does not offer ", {field}, " as a filter, breakdown or ranking.");
  }

  void check_holder(const Field& field, EntityId holder) {
    ++nodes_;
    check_entity(holder);
    const auto is_key = [&](const lens::Member& member) {
      return member.shared && !member.internal && are_comparable(member.type, type({field})) &&
             lens::same_name(member.name, lens_.member({*field.entity, *field.member}).name);
    };
    require_of(field.member && std::ranges::any_of(lens_.entities[holder].members, is_key),
               "The entities do not share ", {field}, " as a key of one type.");
  }

  void check_time(const Field& time, Place place) {
    check(time, place.row());
    require_of(time.grain == Grain::none && (time.member || !time.entity) && is_time(type({time})),
               "There is no time in ", {time}, " for a period to apply to.");
  }

  void check(const Per& per, Place place) {
    Query grouped;
    for (const Field& key : per.keys) {
      enter(place);
      --place.depth;
      check(key, place.row());
      grouped.keys.push_back({{key}});
    }
    check_groups(grouped);
    // A figure of a row's own group could be an internal member by another name.
    const std::size_t own = place.is_offered && !per.keys.empty() ? 1 : 0;
    per_rows_ += own;
    check(*per.of, {place.depth, &grouped.keys});
    per_rows_ -= own;
  }

  void check(const Written& written, Place place) {
    for (const Field& field : written.fields) check(field, place);
  }

  static void check(const Constant& constant, Place) {
    require(fits(Type::number, constant.text), "A constant that stands alone must be a number.");
  }

  void check(const Arithmetic& node, Place place) {
    for (const Value* side : {&*node.left, &*node.right}) {
      check(*side, place);
      require(is_numeric(type(*side)), "That needs a measure that is a number.");
    }
  }

  void check(const Duration& node, Place place) {
    for (const Value* end : {&*node.from, &*node.to}) {
      const auto* constant = end->as<Constant>();
      if (constant == nullptr) check(*end, place);
      require(constant != nullptr ? fits(Type::timestamp, constant->text) : is_time(type(*end)),
              "A duration runs from one time to another.");
    }
  }

  void check(const Metric& metric, Place) const {
    check_entity(metric.entity);
    require(metric.metric < lens_.entities[metric.entity].metrics.size(),
            "The query names a metric that the lens does not have.");
  }

  void check_function(Function function, double fraction, const Value* of) const {
    require(of != nullptr || function == Function::count, "Only a count needs no value.");
    require(function == Function::percentile ? fraction >= 0 && fraction <= 1 : fraction == 0,
            "A percentile lies between 0 and 100.");
    if (of == nullptr) return;
    if (function != Function::count) check_single(*of);
    if (function == Function::minimum || function == Function::maximum) check_plain_order(*of);
    require_of(suits(function, type(*of)), "The values of ", *of,
               " cannot be measured in that way.");
  }

  void check(const Aggregate& aggregate, Place place) {
    check_entity(aggregate.entity);
    if (aggregate.of) check(**aggregate.of, place.row(per_rows_ > 0));
    check_function(aggregate.function, aggregate.fraction,
                   aggregate.of ? &**aggregate.of : nullptr);
    require(aggregate.by.has_value() == (aggregate.function >= Function::first),
            "A first or last value needs something to sort by, and no other aggregate takes one.");
    if (!aggregate.by) return;
    check(Order{{*aggregate.by}}, place.row());
    check_plain_order({*aggregate.by});
  }

  void check(const Only& only, Place place) {
    check(*only.of, place.inner());
    check(*only.where, place.row());
  }

  void check(const Total& total, Place place) {
    check(*total.of, place.inner());
    check_within(total.within, place.keys->size());
  }

  void check(const Moved& moved, Place place) {
    const Move& move = moved.move;
    check(*moved.of, place.inner());
    check_time(move.time, place);
    require(move.span.count > 0 && move.span.count <= max_span,
            "A span of time is 1 to 10,000 units.");
    require(move.kind == Move::Kind::to_date ? is_days(move.grain) && has_grain(move.grain)
                                             : move.grain == Grain::none,
            "A figure to date needs a grain of whole days, and no other takes one.");
  }

  void check(const Summary& summary, Place place) {
    const std::vector<Value>& figures = summary.of->figures;
    check(*summary.of, place);
    require(summary.function < Function::first, "A breakdown has no first or last row.");
    require(!summary.figure || *summary.figure < figures.size(),
            "The breakdown has no such figure.");
    check_function(summary.function, summary.fraction,
                   summary.figure ? &figures[*summary.figure] : nullptr);
  }

  void check(const Across& across, Place place) {
    require(place.takes_across, "A figure across the groups can stand only under arithmetic.");
    place.takes_across = false;
    check(*across.of, place);
    require(across.function < Function::percentile && across.function != Function::count_distinct,
            "Across the groups there can be a count, a sum, an average, a minimum or a maximum.");
    check_function(across.function, 0, &*across.of);
    check_within(across.within, place.keys->size());
  }

  void check(const Test& test, Place place) {
    enter(place);
    require(place.keys == nullptr || test.as<Compare>() || test.as<Missing>() || test.as<All>() ||
                test.as<Any>() || test.as<Not>(),
            "A test of groups can only compare their figures and keys.");
    // The server plans a subquery under OR twice, and so all those inside it too.
    const std::size_t link = test.as<Some>() || test.as<Every>() || test.as<Among>() ? 1 : 0;
    links_ += link;
    require(links_ <= max_links, "The question goes through too many links. Ask it in pieces.");
    std::visit([&](const auto& node) { this->check(node, place); }, test.node);
    links_ -= link;
  }

  void check(const Is<All, Together, Any> auto& node, Place place) {
    for (const Test& test : node.tests) check(test, place);
  }

  static void check(const Stated&, Place) {
    require(false, "Only a metric can hold its own filter.");
  }
  void check(const Not& node, Place place) { check(*node.test, place); }
  void check(const Missing& node, Place place) { check(node.value, place); }
  void check(const During& node, Place place) { check_time(node.time, place); }

  void check_literal(const Value& value, Type as, const std::string& text) const {
    check_single(value);
    require_of(fits(as, text), in_quotes(text) + " is not a value that ", value, " can hold.");
  }

  [[nodiscard]] const lens::Member* member_of(const Value& value) const {
    const std::optional<lens::MemberRef> member = type_of(lens_, value).member;
    return member ? &lens_.member(*member) : nullptr;
  }

  void check_plain_order(const Value& value) const {
    const lens::Member* member = member_of(value);
    require_of(member == nullptr || member->order.empty(), "The values of ", value,
               " have an order of their own. Rank by them to get the lowest or the highest.");
  }

  // The alphabet would give another order than the lens's or the enum's.
  void check_rank(const Value& value, const std::string& text) const {
    const lens::Member* member = member_of(value);
    if (member == nullptr || (member->order.empty() && !member->is_enum) || rank_of(*member, text))
      return;
    throw Stop{{.message = in_quotes(text) + " has no place in the order of " +
                           spoken(member->name) + ", so nothing is above or below it."}};
  }

  [[nodiscard]] bool are_sorted_alike(const Value& one, const Value& other) const {
    const lens::Member plain;
    const lens::Member& a = member_of(one) != nullptr ? *member_of(one) : plain;
    const lens::Member& b = member_of(other) != nullptr ? *member_of(other) : plain;
    return a.order.empty() && b.order.empty() && a.is_enum == b.is_enum && a.labels == b.labels;
  }

  void check(const Compare& node, Place place) {
    const bool is_flipped = node.left.as<Constant>() != nullptr;
    const Value& value = is_flipped ? node.right : node.left;
    const Value& other = is_flipped ? node.left : node.right;
    require(!value.as<Constant>(), "A comparison needs something that is not a constant.");
    check(value, place);
    if (const auto* constant = other.as<Constant>()) {
      if (node.op != Comparison::equal) check_rank(value, constant->text);
      return check_literal(value, type(value), constant->text);
    }
    check(other, place);
    require(node.op == Comparison::equal || are_sorted_alike(value, other),
            "Values with an order of their own can be compared only with one that is named.");
    require_of(are_comparable(type(value), type(other)), "The values of ", value,
               " cannot be compared with those.");
  }

  void check(const OneOf& node, Place place) {
    check(node.field, place);
    const Value value{node.field};
    require_of(!node.values.empty() && node.values.size() <= max_values, "The filter on ", value,
               " has too few or too many values.");
    for (const std::string& text : node.values) check_literal(value, type(value), text);
  }

  void check(const Matches& node, Place place) {
    check(node.field, place);
    check_literal({node.field}, Type::text, node.text);
  }

  void check(const Term& term, Place place) {
    check(Field{.via = term.via}, place);
    require(term.index < lens_.terms.size() && lens_.terms[term.index].predicate,
            "The query filters by a term that defines no condition.");
  }

  void check(const Is<Some, Every> auto& node, Place place) {
    check(node.rows, place);
    require(node.rows.entity && !node.rows.member, "A link needs an entity to lead to.");
    if constexpr (Is<decltype(node), Every>) check(*node.among, place);
    check(*node.test, place);
  }

  [[nodiscard]] Type key_type(const Value& value) const {
    const auto* field = value.as<Field>();
    if (field == nullptr || !field->entity || field->member) return type(value);
    const lens::Entity& entity = lens_.entities[*field->entity];
    return entity.key.empty() ? type(value) : entity.members[entity.key.front()].type;
  }

  void check(const Among& among, Place place) {
    check(among.field, place);
    check(*among.rows, place);
    const Value value{among.field};
    require_of(!among.rows->keys.empty(), "There is no list for ", value, " to be among.");
    require_of(are_comparable(key_type(value), key_type(among.rows->keys.front().value)),
               "The values of ", value, " cannot be among those.");
  }

  const lens::Lens& lens_;
  std::size_t nodes_ = 0;
  std::size_t links_ = 0;
  std::size_t per_rows_ = 0;
};

}  // namespace

std::optional<std::string> find_fault(const lens::Lens& lens, const Query& query) {
  try {
    Checker(lens).check(query, {});
    return std::nullopt;
  } catch (const Stop& stop) {
    return stop.answer.message;
  }
}

}  // namespace dst::query
