// A question with figures: their keys, their own tests, and the columns that go beside them.
#include <algorithm>

#include "base/lists.h"
#include "language/en/traits.h"
#include "query/fields.h"
#include "query/walk.h"
#include "read/build/asks.h"
#include "read/build/changes.h"
#include "read/build/figures.h"
#include "read/build/finish.h"
#include "read/build/rankings.h"
#include "read/meaning/links.h"
#include "read/meaning/period_shifts.h"
#include "read/meaning/scopes.h"
#include "text/words.h"

namespace dst::read {
namespace {

using query::Beside;

// One way to read an Ask, worked out step by step. Each step is false where there is none.
class Table {
 public:
  Table(Build& build, Ask ask)
      : build_(build), ask_(std::move(ask)), sketch_(ask_.sketch), query_(sketch_.query) {}

  // Where a key can be reached in several ways, `choice` picks one, and `choices` is how many.
  std::optional<query::Sketch> make(std::size_t choice, std::size_t& choices) && {
    choice_ = choice;
    take_lone_change();
    const bool is_made = take_ranking() && add_keys() && share_scope() && compare() &&
                         add_figures() && add_part() && add_ranking() && add_order();
    choices = choices_;
    return is_made ? std::optional(std::move(sketch_)) : std::nullopt;
  }

 private:
  using Quantity = Rows::Quantity;

  // The figure's place among those shown, which it joins if it is new.
  std::size_t place_of(const Figure& figure) {
    const auto same = std::ranges::find_if(figures_, [&](const Figure& other) {
      return other.value == figure.value &&
             (other.scope == figure.scope || (is_empty(figure.scope) && ranks_topic_));
    });
    if (same != figures_.end()) return static_cast<std::size_t>(same - figures_.begin());
    figures_.push_back(figure);
    return figures_.size() - 1;
  }

  // "month over month in June" is June against May.
  void take_lone_change() {
    if (sketch_.beside.kind != Beside::Kind::change || ask_.figures.size() != 1) return;
    Figure& figure = ask_.figures[0];
    const auto is_time = [](const Rows& group) {
      return !group.field.entity || group.field.grain != Grain::none;
    };
    const std::vector<Days>& days = figure.scope.days.empty() ? ask_.scope.days : figure.scope.days;
    if (days.size() != 1 || days[0].stretches.size() != 1 || days[0].excluded || figure.baseline ||
        std::ranges::any_of(figure.scope.groups, is_time) ||
        std::ranges::count_if(ask_.scope.groups, is_time) != 1 ||
        !is_bounded(days[0].stretches[0].period))
      return;
    const calendar::Period& period = days[0].stretches[0].period;
    if (calendar::overlaps(period,
                           one_earlier(period, sketch_.beside.lag, build_.context.calendar)))
      return;
    figure.baseline = {.baseline = Days::Baseline::previous, .step = sketch_.beside.lag};
    std::erase_if(ask_.scope.groups, is_time);
    sketch_.beside = {};
  }

  bool take_ranking() {
    shared_ = ask_.scope;
    std::vector<Ranking> ranking = std::exchange(shared_.ranking, {});
    if (!ask_.topic.empty() && !ask_.topic[0].scope.ranking.empty()) {
      const Ranking& own = ask_.topic[0].scope.ranking[0];
      // "the revenue of the 3 newest shops": they are picked first, and then measured.
      const bool is_of_key = ask_.topic[0].field.member && !ask_.columns.empty();
      if (own.by || !ranking.empty() || is_of_key) {
        std::vector<Rows> among = without_ranking(build_, ask_.topic[0]);
        if (among.size() != 1) return false;
        ask_.topic = std::move(among);
      } else {
        ranking = std::exchange(ask_.topic[0].scope.ranking, {});
        figures_ = ranking[0].figure;
        ranks_topic_ = true;
      }
    }
    for (const Figure& figure : ask_.figures) place_of(figure);
    for (const std::vector<Ranking>* keys : {&ranking, &ask_.order}) {
      for (const Ranking& key : *keys) {
        if (!key.figure.empty() && figures_.empty()) figures_ = key.figure;
      }
    }
    if (!ranking.empty()) ranking_ = ranking[0];
    return !figures_.empty();
  }

  std::optional<std::size_t> add_key(const Rows& group) {
    const std::vector<Grouping> ways = as_group(build_, group, figures_[0]);
    if (ways.empty()) return std::nullopt;
    const Grouping& way = ways[choices_ == 1 ? choice_ % ways.size() : 0];
    if (ways.size() > 1 && choices_ > 1) return std::nullopt;
    choices_ = std::max(choices_, ways.size());
    // Each row would count once, and all would tie.
    if (figures_[0].counted == way.key && (way.key.member || way.key.entity == figures_[0].entity))
      return std::nullopt;
    for (const Figure& figure : figures_) {
      if (way.key.entity && !link_strain(build_, figure.entity, *way.key.entity))
        return std::nullopt;
    }
    // An amount is not that of a row with which it only shares a parent.
    if (way.key.entity && !way.key.member && !figures_[0].counted && group.field.via.empty() &&
        !is_bridge(build_.lens, *way.key.entity) &&
        has_turn(build_, figures_[0].entity, *way.key.entity))
      return std::nullopt;
    if (!group.is_anyone && (!group.field.member || !ask_.topic.empty() || !ask_.columns.empty()))
      build_.extra_strain += way.strain;
    Scope said = way.scope;
    for (Rows& more : std::exchange(said.groups, {})) groups_.push_back(std::move(more));
    return merge(build_, shared_, said) ? std::optional(key_place({way.key})) : std::nullopt;
  }

  std::size_t key_place(const Value& value) {
    const auto found = std::ranges::find(query_.keys, value, &query::Key::value);
    if (found != query_.keys.end()) return static_cast<std::size_t>(found - query_.keys.begin());
    query_.keys.push_back({value});
    return query_.keys.size() - 1;
  }

  bool add_topic() {
    if (ask_.topic.empty()) return true;
    const Rows& topic = ask_.topic[0];
    // "the kinds of pets and the number of pets" is by kind alone.
    if (topic.field == Field{figures_[0].entity} && !ask_.columns.empty() && !ranks_topic_ &&
        topic.quantity != Quantity::each) {
      Scope said = topic.scope;
      groups_ = std::exchange(said.groups, {});
      return merge(build_, shared_, said);
    }
    // Where only categories are named, their rows are not asked for.
    const auto is_category = [&](const Value& column) {
      const auto* field = column.as<Field>();
      return field != nullptr && field->member && build_.member(*field)->dimension &&
             !is_display(build_, *field);
    };
    if (ask_.is_of_values && !topic.field.member && !ask_.columns.empty() && !ranks_topic_ &&
        !ask_.shows_rows && std::ranges::all_of(ask_.columns, is_category))
      return false;
    // An amount beside a figure is a second figure.
    if (is_measure(build_, topic.field) && !ranks_topic_ && topic.quantity != Quantity::each)
      build_.extra_strain += 12;
    return add_key(topic).has_value();
  }

  bool add_keys() {
    if (!add_topic()) return false;
    const bool is_of_rows = !query_.keys.empty() &&
                            query::identifies_row(build_.lens, *query_.keys[0].value.as<Field>());
    for (Scope* scope : {&shared_, &figures_[0].scope}) {
      std::vector<Rows> groups = std::exchange(scope->groups, {});
      groups_.insert(scope == &shared_ ? groups_.end() : groups_.begin(), groups.begin(),
                     groups.end());
    }
    for (Figure& figure : figures_) {
      for (Rows& group : std::exchange(figure.scope.groups, {}))
        groups_.push_back(std::move(group));
    }
    for (const Value& column : ask_.columns) {
      const auto* field = column.as<Field>();
      const bool is_of_group = (is_of_rows && std::ranges::none_of(groups_, &Rows::is_by)) ||
                               std::ranges::any_of(groups_, [&](const Rows& group) {
                                 return field != nullptr && group.field == Field{field->entity};
                               });
      if (field != nullptr && is_measure(build_, *field) && !is_of_group) build_.extra_strain += 12;
      if (field == nullptr || is_of_rows)
        key_place(column);
      else if (!add_key({*field}))
        return false;
    }
    const std::size_t own_keys = query_.keys.size();
    take_ratio();
    // "the median size per file" is the median size.
    const auto* own = figures_[0].value.as<query::Aggregate>();
    const auto idle = std::ranges::find_if(groups_, [&](const Rows& group) {
      return own != nullptr && own->of && own->function != query::Function::sum &&
             group.quantity == Quantity::per && group.field == Field{own->entity} &&
             group.scope.groups.empty() && group.scope.ranking.empty();
    });
    if (idle != groups_.end() && !merge(build_, shared_, idle->scope)) return false;
    if (idle != groups_.end()) groups_.erase(idle);
    for (const bool is_weak : {false, true}) {
      for (std::size_t index = 0; index < groups_.size(); ++index) {
        const Rows group = groups_[index];
        if ((group.quantity >= Quantity::if_broken_down) != is_weak ||
            (is_weak && !is_needed(group)))
          continue;
        const std::optional<std::size_t> key =
            group.worked ? key_place(*group.worked) : add_key(group);
        if (!key) return false;
        if (group.quantity == Quantity::within || (ranks_topic_ && *key >= own_keys && !is_weak))
          add_once(within_, *key);
      }
    }
    std::ranges::sort(within_);
    return !ask_.shows_details || add_details();
  }

  bool add_details() {
    const std::optional<EntityId> entity =
        ask_.topic.empty() ? std::nullopt : ask_.topic[0].field.entity;
    for (lens::MemberId id = 0; entity && id < build_.lens.entities[*entity].members.size(); ++id) {
      const lens::Member& member = build_.lens.entities[*entity].members[id];
      if (!member.internal && member.type != Type::json) key_place({Field{entity, id}});
    }
    return entity.has_value();
  }

  [[nodiscard]] bool is_needed(const Rows& group) const {
    if (group.quantity == Quantity::if_broken_down) return !query_.keys.empty();
    return !query::time_key(build_.lens, query_.keys);
  }

  // Beside another breakdown, "per client" is a ratio.
  void take_ratio() {
    const auto per = std::ranges::find_if(groups_, [](const Rows& group) {
      return group.quantity == Quantity::per && group.field.entity && !group.field.member;
    });
    const auto is_other = [](const Rows& group) {
      return group.quantity == Quantity::each && group.is_by;
    };
    if (per == groups_.end() || std::ranges::none_of(groups_, is_other) || figures_.size() != 1 ||
        !is_empty(per->scope) || !query::adds_up(build_.lens, figures_[0].value) || ranks_topic_)
      return;
    const EntityId each = *per->field.entity;
    const Field key = per->field;
    groups_.erase(per);
    Figure& figure = figures_[0];
    const bool is_of_all =
        is_empty(figure.scope) && is_empty(shared_) &&
        std::ranges::all_of(groups_, [&](const Rows& group) {
          return group.field.entity && reaches_one(build_, each, *group.field.entity);
        });
    if (!is_of_all)
      build_.assume(Default::those_with_rows,
                    text::plural(text::name_words(build_.lens.entities[each].name)));
    figure.value = is_of_all
                       ? Value{query::Arithmetic{query::Arithmetic::Operator::divide, figure.value,
                                                 query::count_of(build_.lens, each)}}
                       : summary_of(build_, query::Function::average, figure.value, {key});
  }

  // Periods joined by "and" give a figure each, unless a breakdown by time parts them already.
  bool share_scope() {
    std::vector<Figure> all;
    for (Figure figure : figures_) {
      if (!merge(build_, figure.scope, shared_)) return false;
      std::vector<Figure> each = one_for_each(figure);
      all.insert(all.end(), each.begin(), each.end());
    }
    figures_ = std::move(all);
    return !figures_.empty();
  }

  std::vector<Figure> one_for_each(Figure figure) {
    std::vector<Figure> each;
    Scope& scope = figure.scope;
    const auto is_denied = [](const Scope& one) { return one.denied; };
    const bool is_count_of_rows = figure.counted.has_value() && scope.cases.size() == 2 &&
                                  scope.cases[0].days.empty() && !scope.cases[0].tests.empty() &&
                                  scope.cases[0].tests[0].as<query::Some>();
    if (scope.joined == Joined::both && !scope.cases.empty() &&
        std::ranges::none_of(scope.cases, is_denied) && (scope.is_versus || !is_count_of_rows)) {
      // A count of different things may be of those that pass both.
      if (const auto* metric = figure.value.as<query::Metric>();
          metric != nullptr &&
          build_.lens.metric(*metric).aggregate == lens::Metric::Aggregate::count_distinct)
        build_.extra_strain += 22;
      for (const Scope& one : std::exchange(scope.cases, {})) {
        if (!merge(build_, each.emplace_back(figure).scope, one)) return {};
      }
      return each;
    }
    for (Days& days : scope.days) {
      if (days.joined == Joined::by_or ||
          (days.joined == Joined::versus && days.stretches.size() == 2))
        continue;
      days.joined = Joined::by_or;
      if (query::time_key(build_.lens, query_.keys) || figure.movement) break;
      for (const Stretch& stretch : std::exchange(days.stretches, {})) {
        days.stretches = {stretch};
        each.push_back(figure);
      }
      return each;
    }
    return {figure};
  }

  bool compare() {
    Beside& beside = sketch_.beside;
    const auto is_versus = [](const Days& days) { return days.joined == Joined::versus; };
    const Figure first = figures_[0];
    if (!first.movement && !first.baseline && std::ranges::none_of(first.scope.days, is_versus))
      return std::ranges::none_of(figures_,
                                  [](const Figure& one) { return one.movement || one.baseline; });
    movement_ = first.movement;
    const bool is_relative = !first.baseline || first.baseline->stretches.empty();
    const bool is_along_time = query::time_key(build_.lens, query_.keys) && is_relative &&
                               std::ranges::none_of(first.scope.days, is_versus);
    if (beside.kind == Beside::Kind::nothing && is_along_time) {
      const bool is_a_year =
          first.baseline && first.baseline->baseline == Days::Baseline::same_stretch;
      beside = {.kind = Beside::Kind::change,
                .lag = is_a_year        ? Grain::year
                       : first.baseline ? first.baseline->step
                                        : Grain::none};
    } else if (beside.kind == Beside::Kind::nothing) {
      for (Figure& figure : figures_) {
        const std::optional<Beside> own = take_comparison(build_, figure);
        if (!own || (beside.kind != Beside::Kind::nothing && own != beside)) return false;
        beside = *own;
      }
      // Two periods would be cut apart.
      if (query::time_key(build_.lens, query_.keys)) return false;
    } else if (beside.kind != Beside::Kind::change || first.baseline) {
      return false;
    }
    return true;
  }

  [[nodiscard]] Dated dated(const Figure& figure) const {
    const bool by_year = std::ranges::any_of(query_.keys, [](const query::Key& key) {
      const auto* field = key.value.as<Field>();
      return field != nullptr &&
             (field->grain == Grain::year || field->grain == Grain::fiscal_year);
    });
    return {figure.entity, &figure.value, false, by_year};
  }

  // "how many clients bought X by channel": the key is of the very rows that the verb speaks of.
  void join_link_to_keys(const Figure& figure, Tests& tests) {
    for (Test& test : tests) {
      const auto* some = test.as<query::Some>();
      const auto paths = some != nullptr ? paths_to(build_, figure.entity, some->rows)
                                         : std::vector<query::Path>();
      if (paths.size() != 1 || !query::distance(paths[0]).to_many) continue;
      const bool is_shared = std::ranges::any_of(query_.keys, [&](const query::Key& key) {
        const auto* field = key.value.as<Field>();
        const auto ways = field != nullptr && field->entity
                              ? paths_to(build_, figure.entity, *field)
                              : std::vector<query::Path>();
        return ways.size() == 1 && !ways[0].empty() && ways[0][0] == paths[0][0] &&
               reaches_one(build_, *some->rows.entity, *field->entity);
      });
      if (!is_shared) continue;
      if (const auto plain =
              rebased(build_, *some->test, *some->rows.entity, figure.entity, paths[0])) {
        const Tests parts = query::conjuncts({*plain});
        test = parts.size() < 2 ? query::all_of(parts) : Test{query::Together{parts}};
      }
    }
    std::erase(tests, Test{});
  }

  std::optional<Tests> tests_of(const Figure& figure) {
    std::optional<Tests> tests = settled(build_, figure.scope, dated(figure));
    if (!tests) return tests;
    if (!ask_.is_exact) join_link_to_keys(figure, *tests);
    // Every row of a group has that group.
    for (const query::Key& key : query_.keys) {
      const auto* field = key.value.as<Field>();
      if (field != nullptr && field->entity && !field->member && !ask_.is_exact)
        std::erase(*tests, Test{query::Some{*field, Test{}}});
    }
    return tests;
  }

  // What holds of every figure is said once.
  bool add_figures() {
    std::vector<Tests> own;
    for (const Figure& figure : figures_) {
      std::optional<Tests> tests = tests_of(figure);
      if (!tests) return false;
      own.push_back(std::move(*tests));
    }
    for (const Test& test : Tests(own[0])) {
      if (!std::ranges::all_of(
              own, [&](const Tests& tests) { return std::ranges::count(tests, test) > 0; }))
        continue;
      add_once(query_.where, test);
      for (Tests& tests : own) std::erase(tests, test);
    }
    for (std::size_t index = 0; index < figures_.size(); ++index) {
      Tests all = query_.where;
      all.insert(all.end(), own[index].begin(), own[index].end());
      const Value& bare = figures_[index].value;
      const Value figure =
          own[index].empty() ? bare : Value{query::Only{bare, in_order(own[index])}};
      if (contradict(all) || (std::ranges::count(query_.figures, figure) > 0 && !ask_.is_exact))
        return false;
      query_.figures.push_back(figure);
    }
    return true;
  }

  bool add_part() {
    if (sketch_.beside.kind != Beside::Kind::share) return true;
    if (!within_.empty() && !ranking_) sketch_.beside.within = within_;
    if (is_empty(ask_.part)) return true;
    const std::optional<Tests> part = settled(build_, ask_.part, dated(figures_[0]));
    if (!part || part->empty()) return false;
    Tests all = query_.where;
    all.insert(all.end(), part->begin(), part->end());
    sketch_.beside.part = *part;
    return !contradict(all);
  }

  std::optional<Value> value_ranked(const Ranking& key) {
    if (key.by) {
      const auto* field = key.by->as<Field>();
      const auto same = std::ranges::find_if(query_.keys, [&](const query::Key& one) {
        const auto* other = one.value.as<Field>();
        return field != nullptr && other != nullptr && !field->entity &&
               (other->grain == field->grain ||
                (field->grain == Grain::none && calendar::is_days(other->grain)));
      });
      if (same != query_.keys.end()) return same->value;
      // What belongs to a row that is shown may be shown with it.
      const auto* row = query_.keys.empty() ? nullptr : query_.keys[0].value.as<Field>();
      if (field != nullptr && field->entity && row != nullptr && row->entity &&
          query::identifies_row(build_.lens, *row) &&
          reaches_one(build_, *row->entity, *field->entity))
        key_place(*key.by);
      return key.by;
    }
    if (key.figure.empty()) {
      if (key.degree.kind == Degree::Kind::position)
        return query_.keys.empty()
                   ? std::nullopt
                   : std::optional(query_
                                       .keys[ask_.columns.empty() || ask_.topic.empty() ||
                                                     query_.keys.size() < 2
                                                 ? 0
                                                 : 1]
                                       .value);
      return movement_ ? moved_column() : query_.figures[0];
    }
    if (key.figure[0].movement) return moved_column();
    for (std::size_t index = 0; index < figures_.size(); ++index) {
      const Scope& said = key.figure[0].scope;
      const bool is_it = std::ranges::all_of(said.tests, [&](const Test& test) {
        return std::ranges::count(figures_[index].scope.tests, test) > 0;
      });
      if (figures_[index].value == key.figure[0].value && is_it &&
          (said.days.empty() || figures_[index].scope.days == said.days ||
           (ranks_topic_ && index == 0)))
        return query_.figures[index];
    }
    return value_of(build_, key.figure[0]);
  }

  [[nodiscard]] Value moved_column() const {
    return movement_ && movement_->is_rate ? query::its_growth() : query::its_difference();
  }

  bool add_ranking() {
    if (!ranking_) return true;
    const std::optional<Value> by = value_ranked(*ranking_);
    if (!by || query_.keys.empty()) return false;
    Degree degree = ranking_->degree;
    // "clients who last bought X" may be those whose last purchase it was.
    if (degree.kind == Degree::Kind::time && !degree.by_own_date && !degree.count && ranks_topic_ &&
        ask_.topic[0].plural)
      return false;
    if (movement_ && (by == query::its_difference() || by == query::its_growth()) &&
        !ranking_->by) {
      // The biggest drop is the lowest difference among those that fell.
      if (movement_->sign == 0) return false;
      if (movement_->sign < 0 || !degree.descending)
        query_.having.push_back(
            {query::Compare{query::its_difference(),
                            movement_->sign < 0 ? Comparison::less : Comparison::greater,
                            {query::Constant{"0"}}}});
      degree.descending = degree.descending == (movement_->sign > 0);
    }
    set_top(build_, query_, degree, *by, ranks_topic_ && ask_.topic[0].plural);
    query_.top->within = within_;
    if (within_.size() == query_.keys.size()) return false;
    // "Fewest" counts those with none.
    const auto* key = query_.keys[0].value.as<Field>();
    if (!degree.descending && !sketch_.fill && key != nullptr && !movement_) {
      if (degree.kind == Degree::Kind::frequency) sketch_.fill = query::Fill::none;
      if (degree.kind == Degree::Kind::quantity && query::adds_up(build_.lens, *by) &&
          (key->entity != figures_[0].entity || key->grain != Grain::none || !query_.where.empty()))
        sketch_.fill = query::Fill::members;
    }
    return true;
  }

  bool add_order() {
    for (const Ranking& key : ask_.order) {
      const std::optional<Value> by = value_ranked(key);
      if (!by) return false;
      query_.order.push_back({*by, key.degree.descending});
    }
    return true;
  }

  Build& build_;
  Ask ask_;
  query::Sketch sketch_;
  Query& query_;
  std::vector<Figure> figures_;
  Scope shared_;
  std::vector<Rows> groups_;
  std::optional<Ranking> ranking_;
  bool ranks_topic_ = false;
  std::vector<std::size_t> within_;
  std::optional<Movement> movement_;
  std::size_t choice_ = 0;
  std::size_t choices_ = 1;
};

}  // namespace

std::vector<query::Sketch> as_table(Build& build, const Ask& ask) {
  std::vector<query::Sketch> sketches;
  const int strain = build.extra_strain;
  for (std::size_t choice = 0, choices = 1; choice < choices; ++choice) {
    build.extra_strain = strain;
    if (auto sketch = Table(build, ask).make(choice, choices))
      sketches.push_back(std::move(*sketch));
  }
  return sketches;
}

}  // namespace dst::read
