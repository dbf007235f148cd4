#include "answer/list_columns.h"

#include <algorithm>
#include <optional>

#include "language/en/prose/prose.h"
#include "language/en/traits.h"
#include "lens/links/paths.h"
#include "query/columns.h"
#include "query/fields.h"

namespace dst::answer {
namespace {

constexpr std::size_t most_columns = 7;
constexpr std::size_t most_parents = 2;

bool chose_no_columns(const lens::Lens& lens, const query::Query& query) {
  if (!query.rows || query.distinct || !lens.entities[*query.rows].list.empty()) return false;
  const std::vector<query::Field> usual = en::listed_by_default(lens, *query.rows);
  if (query.keys.size() < usual.size()) return false;
  for (std::size_t i = 0; i < query.keys.size(); ++i) {
    const query::Value& key = query.keys[i].value;
    const bool is_sorted_by = (query.top && query.top->order.by == key) ||
                              std::ranges::count(query.order, key, &query::Order::by) > 0;
    if (i < usual.size() ? key != query::Value{usual[i]} : !is_sorted_by) return false;
  }
  return true;
}

class ListColumns {
 public:
  ListColumns(const lens::Lens& lens, const query::Query& query)
      : lens_(lens), query_(query), id_(*query.rows), entity_(lens.entities[id_]) {}

  std::vector<query::Key> choose() {
    if (!en::has_names(entity_)) {
      if (entity_.time) add({query::Field{id_, entity_.time}});
      if (const auto amount = main_amount()) add({query::Field{id_, amount}});
      add_parents();
    }
    for (const query::Test& test : query_.where) add_tested(test, false);
    return added_;
  }

 private:
  // Money first, then what is named as an amount.
  [[nodiscard]] std::optional<lens::MemberId> main_amount() const {
    std::optional<lens::MemberId> named;
    for (lens::MemberId id = 0; id < entity_.members.size(); ++id) {
      const lens::Member& member = entity_.members[id];
      if (!is_numeric(member.type) || member.internal || en::is_identifier(lens_, id_, id))
        continue;
      const query::Query alone{.figures = {{query::Field{id_, id}}}};
      if (query::figure_outputs(lens_, alone)[0].format == lens::Metric::Format::currency)
        return id;
      if (!named && en::is_quantity(member)) named = id;
    }
    return named;
  }

  void add_parents() {
    std::size_t parents = 0;
    for (const lens::Join& join : lens_.joins) {
      const bool is_up =
          join.left == id_ ? join.right_is_one : join.right == id_ && join.left_is_one;
      const lens::EntityId parent = join.left == id_ ? join.right : join.left;
      const lens::Entity& named = lens_.entities[parent];
      if (is_up && parents < most_parents && !named.role_of && en::has_names(named))
        parents += add({query::Field{parent}}) ? 1 : 0;
    }
  }

  void add_tested(const query::Test& test, bool denied) {
    if (const auto* denial = test.as<query::Not>()) return add_tested(*denial->test, !denied);
    const auto* any = test.as<query::Any>();
    if (any != nullptr || test.as<query::All>() != nullptr ||
        test.as<query::Together>() != nullptr) {
      for (const query::Test& part : any != nullptr ? any->tests : query::conjuncts({test}))
        add_tested(part, denied);
      return;
    }
    // A column of nothing but NULL says nothing.
    std::optional<query::Value> subject = en::subject_of(test);
    if (!subject || (test.as<query::Missing>() != nullptr && !denied)) return;
    if (*subject == query::Value{query::Field{}}) {
      const std::vector<lens::MemberRef> times = lens::nearest_times(lens_, id_);
      if (times.size() != 1) return;
      subject = {query::Field{times[0].entity, times[0].member}};
    }
    add(*subject);
    if (const auto* compare = test.as<query::Compare>()) add(compare->right);
  }

  // It is one value of the row, which no check of a join or of stale rows stands before.
  [[nodiscard]] bool is_at_hand(const query::Field& field) const {
    if (!field.entity || !field.via.empty() || field.grain != calendar::Grain::none) return false;
    const std::optional<lens::MemberId> member =
        field.member ? field.member : lens_.entities[*field.entity].display;
    if (!member || lens_.member({*field.entity, *member}).internal) return false;
    const std::vector<lens::Path> paths = lens::nearest_paths(lens_, id_, *field.entity);
    return paths.size() == 1 && std::ranges::none_of(paths[0], [&](const lens::Step& step) {
             const lens::Join& join = lens_.joins[step.join];
             const auto& freshness = lens_.entities[step.to].freshness;
             return step.to_many || !join.blocked.empty() || is_unproven(lens_, step) ||
                    (freshness && !freshness->row_flag.empty());
           });
  }

  [[nodiscard]] std::string name_of(const query::Value& value) const {
    const auto* field = value.as<query::Field>();
    if (field == nullptr || field->member || !field->entity) return query::name_of(lens_, value);
    return query::name_of(lens_,
                          {query::Field{field->entity, lens_.entities[*field->entity].display}});
  }

  bool add(query::Value value) {
    if (const auto* field = value.as<query::Field>();
        field != nullptr && field->member &&
        field->member == lens_.entities[*field->entity].display)
      value = {query::Field{field->entity, {}, field->grain, field->via}};
    const auto* per = value.as<query::Per>();
    const std::vector<query::Field> read = per != nullptr ? per->keys : query::fields_read(value);
    const auto is_shown = [&](const std::vector<query::Key>& keys) {
      return std::ranges::count(keys, value, &query::Key::value) > 0;
    };
    if (read.empty() || query_.keys.size() + added_.size() >= most_columns ||
        is_shown(query_.keys) || is_shown(added_) ||
        !std::ranges::all_of(read, [&](const query::Field& field) { return is_at_hand(field); }))
      return false;
    // Beside a namesake, a column that was asked for would be renamed.
    const auto is_namesake = [&](const query::Key& key) {
      return name_of(key.value) == name_of(value);
    };
    if (std::ranges::any_of(query_.keys, is_namesake)) return false;
    added_.push_back({std::move(value)});
    return true;
  }

  const lens::Lens& lens_;
  const query::Query& query_;
  lens::EntityId id_;
  const lens::Entity& entity_;
  std::vector<query::Key> added_;
};

}  // namespace

std::vector<query::Key> useful_columns(const lens::Lens& lens, const query::Query& query) {
  if (!chose_no_columns(lens, query)) return {};
  return ListColumns(lens, query).choose();
}

}  // namespace dst::answer
