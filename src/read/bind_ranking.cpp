// What a ranking ranks, by what, which way and how many.
#include <algorithm>

#include "base/parse.h"
#include "base/strings.h"
#include "read/draft.h"
#include "read/figures.h"
#include "read/nouns.h"
#include "read/recency.h"

namespace dst::read {
namespace {

using plan::Measure;
using plan::Order;

constexpr std::size_t plural_count = 10;
constexpr std::size_t most_offered_metrics = 6;

class KeyFinder {
 public:
  KeyFinder(Draft& draft, const Node& extreme, Ranking& ranking)
      : draft_(draft),
        binder_(draft.binder),
        extreme_(extreme),
        ranking_(ranking),
        superlative_(*extreme.part(Category::superlative)) {
    const Placed* noun = ranking.noun;
    if (noun != nullptr && !is_thing(*noun->node) && draft.head_thing() != nullptr &&
        draft.head_thing()->holder) {
      noun = ranking.noun = draft.head_thing();
    }
    if (noun != nullptr && is_thing(*noun->node)) entity_ = entity_of(binder_, *noun->node);
    if (noun == nullptr && draft.base != nullptr) entity_ = draft.base->subject;
  }

  void find() {
    // "first time buyers" are not the first buyers.
    if (extreme_.detail == "occasion" &&
        (draft_.frame.marker(Meaning::when) == nullptr || !is_temporal(superlative_.meaning) ||
         (noun() != nullptr && noun()->begin == extreme_.end)))
      throw Misread{};
    if (use_deed()) return;
    const auto stated = std::ranges::find_if(extreme_.parts, [](const Node* part) {
      return part->category != Category::superlative && part->category != Category::number &&
             part->category != Category::ordinal;
    });
    if (stated != extreme_.parts.end()) {
      use(**stated);
      if (!draft_.frame.keys.empty()) use_again(*draft_.frame.keys.front());
    } else if (draft_.frame.keys.empty()) {
      infer();
    } else if (draft_.frame.keys.front()->meaning == Meaning::growth) {
      ranking_.measure = 0;
    } else {
      use(*draft_.frame.keys.front()->parts.front());
    }
    // Each row would count once, and all would tie.
    if (ranking_.measure && entity_ &&
        draft_.plan.measures[*ranking_.measure] == count_of(binder_.lens, *entity_))
      throw Misread{};
    const bool by_time = ranking_.field && (is_time(type_of(binder_, *ranking_.field)) ||
                                            holds_years(binder_, *ranking_.field));
    const bool positional = binder_.first_word(superlative_) == "first" && ranking_.field;
    if (is_temporal(superlative_.meaning) && !by_time && !positional) throw Misread{};
  }

 private:
  [[nodiscard]] const Node* noun() const {
    return ranking_.noun != nullptr ? ranking_.noun->node : nullptr;
  }

  bool use_deed() {
    const bool names_key =
        !draft_.frame.keys.empty() || std::ranges::any_of(extreme_.parts, [](const Node* part) {
          return is_phrase(part->category) || part->category == Category::ranking_metric;
        });
    if (!is_temporal(superlative_.meaning) || names_key) return false;
    const std::optional<Field> time = time_of_deed(draft_, extreme_, noun());
    if (!time) return false;
    if (entity_ && binder_.paths.reaches_one(*entity_, *time->entity)) {
      ranking_.field = time;
    } else {
      ranking_.measure = draft_.add_measure(extreme_time(extreme_, *time));
    }
    return true;
  }

  void use(const Node& key) {
    switch (key.category) {
      case Category::figure:
      case Category::ranking_metric:
        ranking_.measure = draft_.add_figure(key);
        return;
      case Category::verb:
        // In "lent the most books", the books are counted and not ranked.
        if (key.begin == extreme_.begin && noun() != nullptr && noun()->begin == extreme_.end)
          throw Misread{};
        ranking_.measure = draft_.add_measure(times_of(binder_, key, noun()));
        binder_.linking.push_back(entity_linking(binder_, key, draft_.near));
        return;
      case Category::event:
        throw Misread{};
      case Category::thing:
        return use_count(key);
      default:
        return extreme_.meaning == Meaning::counted ? use_count(key) : use_field(key);
    }
  }

  // "best selling by revenue": the key that is spelled out wins.
  void use_again(const Node& key) {
    if (extreme_.part(Category::ranking_metric) == nullptr || key.parts.empty()) throw Misread{};
    if (draft_.frame.figures.empty()) draft_.plan.measures.clear();
    use(*key.parts.front());
  }

  void use_count(const Node& key) {
    const bool counts =
        superlative_.meaning == Meaning::most || superlative_.meaning == Meaning::fewest;
    if ((extreme_.meaning == Meaning::counted && !counts) || !may_be_plural(binder_, key))
      throw Misread{};
    const Node& phrase = extreme_.meaning == Meaning::counted ? extreme_ : key;
    const Measure measure = measure_of(binder_, draft_.frame, phrase, draft_.near);
    if (entity_ && counts_rows(binder_.lens, measure) &&
        binder_.paths.reaches_one(*entity_, measure.entity)) {
      throw Misread{};
    }
    ranking_.measure = draft_.add_measure(measure);
  }

  void use_field(const Node& key) {
    if (noun() == nullptr && !entity_) throw Misread{};
    Field field = field_of(binder_, key, entity_ ? Near{*entity_} : draft_.near);
    if (!field.entity && field.bucket == plan::Bucket::none && entity_) {
      field = time_of(binder_, *entity_).value_or(field);
    }
    const Type type = type_of(binder_, field);
    if (!field.member || field.bucket != plan::Bucket::none) throw Misread{};
    if (type == Type::text && is_plural(binder_, key)) return use_count(key);
    if (entity_ && binder_.paths.reaches_one(*entity_, *field.entity)) {
      if (!is_amount(type) && !is_time(type)) throw Misread{};
      ranking_.field = field;
      return;
    }
    if (!is_amount(type) || is_identifier(binder_.lens, *field.entity, *field.member))
      throw Misread{};
    using Kind = Measure::Kind;
    const bool amasses =
        superlative_.meaning == Meaning::most || superlative_.meaning == Meaning::fewest;
    const Kind single = superlative_.meaning == Meaning::low ? Kind::minimum : Kind::maximum;
    const Kind kind =
        amasses ? Kind::sum : binder_.choose(&key, std::vector{Kind::sum, Kind::average, single});
    ranking_.measure = draft_.add_measure({kind, *field.entity, *field.member});
    binder_.cost += 5;
  }

  void infer() {
    const Meaning meaning = superlative_.meaning;
    const bool precedes_noun = noun() != nullptr && noun()->begin == extreme_.end;
    // In "the most visits" and "the highest price", the noun is what the ranking goes by.
    if (precedes_noun && (meaning == Meaning::most || meaning == Meaning::fewest)) throw Misread{};
    if (precedes_noun && !entity_ && meaning != Meaning::commonest && meaning != Meaning::rarest &&
        extreme_.part(Category::number) == nullptr &&
        is_numeric(type_of(binder_, field_of(binder_, *noun(), draft_.near)))) {
      throw Misread{};
    }
    const bool names_field = !superlative_.detail.empty() && !picks_one(extreme_);
    if (entity_ && names_field) {
      ranking_.field = member_called(binder_, *entity_, superlative_.detail);
      if (ranking_.field) return;
    }
    const bool of_size = superlative_.detail.starts_with("size");
    if (is_temporal(meaning)) {
      if (!entity_ || binder_.first_word(superlative_) == "youngest") throw Misread{};
      ranking_.field = time_or_year_of(binder_, *entity_);
      if (!ranking_.field)
        throw Misread{"The lens gives " + binder_.spoken(*entity_) + " no date."};
    } else if (names_field && !of_size) {
      throw Misread{"Say which field " + in_quotes(binder_.typed(superlative_)) + " is about."};
    } else if (const Node* verb = leading_verb(); verb != nullptr && draft_.plan.measures.empty()) {
      ranking_.measure = draft_.add_measure(times_of(binder_, *verb, noun()));
    } else if (meaning == Meaning::commonest || meaning == Meaning::rarest) {
      ranking_.measure = draft_.add_measure(count_of(binder_.lens, rows_counted()));
    } else if (!draft_.plan.measures.empty()) {
      ranking_.measure = 0;
    } else if (draft_.outer_measure != nullptr) {
      ranking_.measure = draft_.add_measure(*draft_.outer_measure);
    } else if (draft_.base != nullptr && !draft_.base->order.empty()) {
      ranking_.field = draft_.base->groups[draft_.base->order.front().index];
    } else {
      ask_by_what();
    }
  }

  [[nodiscard]] const Node* leading_verb() const {
    for (const Scope& scope : draft_.frame.scopes) {
      if (scope.verb != nullptr && !scope.negated) return scope.verb;
    }
    return nullptr;
  }

  // What makes a thing common: the rows that the question names, else those that refer to it.
  EntityId rows_counted() {
    if (noun() == nullptr) throw Misread{};
    const Field field = field_of(binder_, *noun(), draft_.near);
    for (const EntityId entity : draft_.near) {
      if (entity != entity_) return entity;
    }
    if (!field.entity) throw Misread{"Say what to count."};
    if (field.member) return *field.entity;
    Near children;
    for (const lens::Join& join : binder_.lens.joins) {
      if (join.right == entity_ && !join.left_is_one) children.push_back(join.left);
    }
    return binder_.choose(noun(), children);
  }

  // "top members" says nothing of what by: each metric that they have is a reading.
  void ask_by_what() {
    if (noun() == nullptr) throw Misread{};
    if (!entity_) {
      const Field field = field_of(binder_, *noun(), draft_.near);
      if (is_numeric(type_of(binder_, field))) throw Misread{};
    }
    std::vector<Measure> measures;
    for (EntityId entity = 0; entity < binder_.lens.entities.size(); ++entity) {
      if (entity_ && (entity == *entity_ || !binder_.paths.reaches_one(entity, *entity_))) continue;
      const std::vector<lens::Metric>& metrics = binder_.lens.entities[entity].metrics;
      for (lens::MetricId metric = 0; metric < metrics.size(); ++metric) {
        if (metrics[metric].selected) measures.push_back({Measure::Kind::metric, entity, metric});
      }
    }
    if (measures.empty()) throw Misread{"Say what to rank them by."};
    std::stable_partition(measures.begin(), measures.end(), [&](const Measure& measure) {
      return metric_of(binder_.lens, measure)->better != lens::Metric::Better::unknown;
    });
    const auto judged = std::ranges::count_if(measures, [&](const Measure& measure) {
      return metric_of(binder_.lens, measure)->better != lens::Metric::Better::unknown;
    });
    // Only a metric with a `better` can say what "best" is.
    const bool by_merit =
        superlative_.meaning == Meaning::best || superlative_.meaning == Meaning::worst;
    if (by_merit && judged > 0) measures.resize(static_cast<std::size_t>(judged));
    measures.resize(std::min(measures.size(), most_offered_metrics));
    ranking_.measure = draft_.add_measure(binder_.choose(&extreme_, measures));
    binder_.cost += 20;
  }

  Draft& draft_;
  Binder& binder_;
  const Node& extreme_;
  Ranking& ranking_;
  const Node& superlative_;
  std::optional<EntityId> entity_;  // Of the ranked rows, where they are an entity's.
};

bool is_descending(Draft& draft, const Node& extreme, const Ranking& ranking) {
  const Meaning meaning = extreme.part(Category::superlative)->meaning;
  if (meaning != Meaning::best && meaning != Meaning::worst) {
    return meaning == Meaning::high || meaning == Meaning::most || meaning == Meaning::commonest ||
           meaning == Meaning::latest;
  }
  using Better = lens::Metric::Better;
  const lens::Metric* metric =
      ranking.measure ? metric_of(draft.binder.lens, draft.plan.measures[*ranking.measure])
                      : nullptr;
  Better better = metric != nullptr ? metric->better : Better::unknown;
  // A figure less some deduction is judged as the figure is.
  if (better == Better::unknown && metric != nullptr &&
      metric->kind == lens::Metric::Kind::derived && metric->formula.front().empty()) {
    better = draft.binder.lens.metric(metric->operands.front()).better;
  }
  if (extreme.part(Category::ranking_metric) != nullptr) better = Better::higher;
  if (better == Better::unknown) {
    better = draft.binder.choose(extreme.part(Category::superlative),
                                 std::vector{Better::higher, Better::lower});
  }
  return (meaning == Meaning::best) == (better == Better::higher);
}

}  // namespace

bool picks_one(const Node& extreme) {
  const Node* superlative = extreme.part(Category::superlative);
  return superlative != nullptr && superlative->detail == "of two";
}

std::optional<std::size_t> stated_count(const Node& extreme) {
  const Node* number = extreme.part(Category::number);
  if (number == nullptr) number = extreme.part(Category::ordinal);
  if (number == nullptr) return std::nullopt;
  const text::NumberSpan& span = number->span->number;
  const std::size_t count = parse_number<std::size_t>(span.value).value_or(0);
  if (count == 0 || count > 1'000'000'000 || span.percent || !span.currency.empty()) {
    throw Misread{};
  }
  return count;
}

void choose_ranking(Draft& draft) {
  const Frame& frame = draft.frame;
  const Node* extreme = nullptr;
  const Node* some = nullptr;
  for (const Placed& placed : frame.extremes) {
    // "the top 3 cities with the most visits"
    const bool only_counts = frame.extremes.size() == 2 && &placed == &frame.extremes[0] &&
                             placed.node->parts.size() == 2 &&
                             placed.node->part(Category::number) != nullptr &&
                             draft.binder.first_word(*placed.node) == "top";
    const Node*& slot = placed.node->meaning == Meaning::some || only_counts ? some : extreme;
    if (slot != nullptr) throw Misread{"Ask for one ranking at a time."};
    slot = placed.node;
  }
  if (frame.keys.size() > 1) throw Misread{};
  if (extreme != nullptr) {
    Ranking ranking{.noun = ranked_noun(frame, *extreme)};
    if (ranking.noun != nullptr && !ranking.noun->asked && !ranking.noun->holder) throw Misread{};
    KeyFinder(draft, *extreme, ranking).find();
    ranking.descending = is_descending(draft, *extreme, ranking);
    std::optional<std::size_t> count = stated_count(*extreme);
    if (some != nullptr) {
      if (count || ranking.noun == nullptr || ranking.noun->node->begin != some->end)
        throw Misread{};
      count = stated_count(*some);
    }
    ranking.only_last = extreme->part(Category::ordinal) != nullptr && count > 1;
    const bool plural = ranking.noun != nullptr && is_plural(draft.binder, *ranking.noun->node);
    if (count > 1 && ranking.noun != nullptr && !ranking.only_last &&
        !may_be_plural(draft.binder, *ranking.noun->node) &&
        ranking.noun->node->end <= extreme->begin)
      throw Misread{};
    // However many rows have "the maximum", it is one figure.
    const std::string& word = draft.binder.first_word(*extreme);
    const bool one_figure =
        word.starts_with("max") || word.starts_with("min") || picks_one(*extreme);
    // "Of all members, who has the most?"
    const bool asks_for_one =
        plural && std::ranges::any_of(frame.markers, [&](const Node* marker) {
          return (marker->meaning == Meaning::who || marker->meaning == Meaning::which) &&
                 marker->begin >= ranking.noun->node->end && marker->end <= extreme->begin;
        });
    ranking.count = count.value_or(plural && !one_figure && !asks_for_one ? plural_count : 1);
    const Meaning meaning = extreme->part(Category::superlative)->meaning;
    draft.says_fewest = meaning == Meaning::fewest;
    // "when did we last lend X" asks for the time itself.
    draft.ranking_spent = frame.marker(Meaning::when) != nullptr && ranking.measure &&
                          is_temporal(meaning) && ranking.noun == nullptr && !count;
    if (!draft.ranking_spent) draft.ranking = ranking;
  } else if (!frame.keys.empty()) {
    // "members by visits" with no ranking is a breakdown; "members by spend" is in its order.
    const Node* figure = frame.keys.front()->part(Category::figure);
    if (figure == nullptr || (!frame.figures.empty() && frame.sorts.empty())) throw Misread{};
    const std::size_t measure = draft.add_figure(*figure);
    if (!frame.sorts.empty() || some != nullptr)
      draft.plan.order = {{Order::On::measure, measure, true}};
  }
}

}  // namespace dst::read
