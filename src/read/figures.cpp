#include "read/figures.h"

#include <algorithm>
#include <cstdlib>

#include "base/strings.h"
#include "read/nouns.h"

namespace dst::read {
namespace {

using plan::Measure;
using Aggregate = lens::Metric::Aggregate;

Measure named_metric(Binder& binder, const Span& span) {
  std::vector<Measure> measures;
  for (const Sense& sense : span.senses) {
    const Measure measure{Measure::Kind::metric, sense.entity, sense.index};
    if (std::ranges::count(measures, measure) == 0) measures.push_back(measure);
  }
  return binder.choose(&span, measures);
}

// "items" and "sold" name a metric together, however far apart they stand.
std::optional<Measure> metric_of_verb(const Binder& binder, const Node& thing, const Node& verb) {
  const Span& head = *head_of(thing);
  const std::string name = binder.sentence.typed(head.begin, head.end) + " " + binder.typed(verb);
  for (const Sense& sense : binder.vocabulary.senses(name)) {
    if (sense.kind == Sense::Kind::metric)
      return Measure{Measure::Kind::metric, sense.entity, sense.index};
  }
  return std::nullopt;
}

// What a "lender" lends is not every record that refers to one. It has a name, or the question says
// so.
bool can_be_object(Binder& binder, EntityId entity, const Near& near) {
  const lens::Entity& rows = binder.lens.entities[entity];
  const bool is_named = rows.display && rows.members[*rows.display].type == Type::text;
  return near.empty() || is_named || rows.key.size() > 1 ||
         std::ranges::count(binder.mentioned, entity) > 0 ||
         binder.paths.reaches_one(near.front(), entity);
}

// A name that means one thing is no strain, however far it lies from the rest of the question.
Field measured_field(Binder& binder, const Node& noun, const Near& near) {
  const int cost = binder.cost;
  Field field = field_of(binder, noun, near);
  if (noun.span != nullptr && noun.span->senses.size() == 1) binder.cost = cost;
  return field;
}

Measure count_of_noun(Binder& binder, const Frame& frame, const Node& noun, bool distinct,
                      const Near& near) {
  if (is_thing(noun)) {
    for (const Scope& scope : frame.scopes) {
      if (distinct || scope.verb == nullptr || scope.negated) continue;
      if (const auto metric = metric_of_verb(binder, noun, *scope.verb)) return *metric;
    }
    return count_of(binder.lens, entity_of(binder, noun));
  }
  // In "how many members mentor", the last word is a verb.
  const Node* owner = noun.part(Category::thing);
  if (owner != nullptr && owner->end == head_of(noun)->begin && is_plural(binder, *owner) &&
      !is_plural(binder, noun))
    throw Misread{};
  const Field field = measured_field(binder, noun, near);
  const lens::Member* member = binder.member(field);
  if (member == nullptr || field.bucket != plan::Bucket::none ||
      (member->type == Type::boolean && !distinct))
    throw Misread{};
  const bool is_quantity = is_numeric(member->type) && !distinct &&
                           !is_identifier(binder.lens, *field.entity, *field.member);
  if (!is_quantity) return {Measure::Kind::count_distinct, *field.entity, *field.member};
  const Measure::Kind kind =
      member->type == Type::integer && !member->dimension
          ? Measure::Kind::sum
          : binder.choose(&noun, std::vector{Measure::Kind::sum, Measure::Kind::count_distinct});
  return {kind, *field.entity, *field.member};
}

Measure aggregate_of_field(Binder& binder, const Node& aggregate, Field field, const Near& near) {
  if (!field.entity && field.bucket == plan::Bucket::none && !near.empty()) {
    field = time_of(binder, near.front()).value_or(field);
  }
  if (!field.member || field.bucket != plan::Bucket::none) throw Misread{};
  const Type type = type_of(binder, field);
  const bool extreme =
      aggregate.meaning == Meaning::minimum || aggregate.meaning == Meaning::maximum;
  const std::string& word = binder.sentence.words[aggregate.end - 1].text;
  const bool of_time = word == "first" || word == "last" || word == "latest" ||
                       word == "earliest" || word == "recent";
  if (of_time ? !is_time(type) : !is_amount(type) && !(extreme && is_time(type))) throw Misread{};
  if (!extreme && is_identifier(binder.lens, *field.entity, *field.member)) throw Misread{};

  Measure measure{Measure::Kind::percentile, *field.entity, *field.member};
  if (aggregate.meaning == Meaning::percentile) {
    measure.fraction =
        std::strtod(aggregate.parts.front()->span->number.value.c_str(), nullptr) / 100;
    if (measure.fraction <= 0 || measure.fraction >= 1) throw Misread{};
  } else if (aggregate.meaning == Meaning::median) {
    measure.fraction = 0.5;
  } else if (extreme) {
    measure.kind =
        aggregate.meaning == Meaning::minimum ? Measure::Kind::minimum : Measure::Kind::maximum;
  } else {
    measure.kind = aggregate.meaning == Meaning::sum ? Measure::Kind::sum : Measure::Kind::average;
  }
  return measure;
}

Figure aggregate_of_figure(Binder& binder, const Node& aggregate, Figure figure) {
  using Rollup = plan::Rollup::Kind;
  if (figure.rollup) throw Misread{};
  switch (aggregate.meaning) {
    case Meaning::sum:
      return figure;
    case Meaning::average: {
      // The average of a rate or of an average, with nothing to take it over, is that figure.
      const lens::Metric* metric = metric_of(binder.lens, figure.measure);
      const bool is_mean = metric != nullptr && (metric->kind == lens::Metric::Kind::ratio ||
                                                 metric->aggregate == Aggregate::avg);
      if (!is_mean) figure.rollup = Rollup::average;
      return figure;
    }
    case Meaning::median:
      figure.rollup = Rollup::median;
      return figure;
    case Meaning::minimum:
    case Meaning::maximum:
      if (aggregate.cost > 1) throw Misread{};  // "highest revenue" is a ranking.
      figure.rollup = aggregate.meaning == Meaning::minimum ? Rollup::minimum : Rollup::maximum;
      return figure;
    default:
      throw Misread{"dst takes a percentile of a field, not of a metric."};
  }
}

std::vector<Figure> aggregated(Binder& binder, const Frame& frame, const Node& figure,
                               const Near& near) {
  const Node* aggregates = figure.part(Category::aggregates);
  const Node& operand = *figure.parts.back();
  if (aggregates == nullptr) return figures_of(binder, frame, operand, near);
  std::vector<Figure> figures;
  for (const Node* aggregate : aggregates->items()) {
    if (operand.category == Category::attribute) {
      figures.push_back(
          {aggregate_of_field(binder, *aggregate, measured_field(binder, operand, near), near)});
    } else if (operand.category == Category::thing && !is_plural(binder, operand)) {
      // "the average payment" is its amount.
      const auto amount = member_called(binder, entity_of(binder, operand), "total,amount");
      if (!amount || aggregate->cost > 1) throw Misread{};
      figures.push_back({aggregate_of_field(binder, *aggregate, *amount, near)});
    } else {
      const std::vector<Figure> inner = figures_of(binder, frame, operand, near);
      if (inner.size() != 1) throw Misread{};
      figures.push_back(aggregate_of_figure(binder, *aggregate, inner.front()));
    }
  }
  return figures;
}

// "the weights of the largest and the smallest parcel"
std::vector<Figure> extremes_of(Binder& binder, const Node& figure) {
  const Near near{entity_of(binder, *figure.part(Category::thing))};
  const Field field = field_of(binder, *figure.part(Category::member), near);
  std::vector<Figure> figures;
  for (const Node* aggregate : figure.part(Category::aggregates)->items()) {
    const std::string& word = binder.first_word(*aggregate);
    if ((word != "longest" && word != "shortest") ||
        member_called(binder, near[0], "length,duration") != field) {
      throw Misread{};
    }
    figures.push_back({aggregate_of_field(binder, *aggregate, field, near)});
  }
  if (figures.size() < 2) throw Misread{};
  return figures;
}

}  // namespace

std::vector<Figure> figures_of(Binder& binder, const Frame& frame, const Node& figure,
                               const Near& near) {
  if (figure.category == Category::thing || figure.category == Category::attribute ||
      figure.category == Category::member || figure.category == Category::group) {
    return {{count_of_noun(binder, frame, figure, false, near)}};
  }
  if (figure.span != nullptr) return {{named_metric(binder, *figure.span)}};
  if (figure.meaning == Meaning::aggregated) return aggregated(binder, frame, figure, near);
  if (figure.meaning == Meaning::extremes_of) return extremes_of(binder, figure);
  if (const Node* noun = counted_noun(figure);
      noun != nullptr && figure.meaning == Meaning::counted) {
    return {
        {count_of_noun(binder, frame, *noun, figure.part(Category::distinct) != nullptr, near)}};
  }
  std::vector<Figure> figures = figures_of(binder, frame, *figure.parts.back(), near);
  const Measure& measure = figures.front().measure;
  if (figure.meaning == Meaning::qualified &&
      !binder.paths.reaches_one(measure.entity, entity_of(binder, *figure.parts.front()))) {
    throw Misread{};
  }
  if (figure.meaning == Meaning::counted) {
    const lens::Metric* metric = metric_of(binder.lens, measure);
    const bool is_money = metric != nullptr && metric->format == lens::Metric::Format::currency;
    if (figure.part(Category::count) != nullptr && is_money) {
      throw Misread{in_quotes(binder.typed(*figure.parts.back())) +
                    " is an amount of money. Name "
                    "the things to count."};
    }
    if (figure.part(Category::distinct) != nullptr && !counts_rows(binder.lens, measure))
      throw Misread{};
  }
  return figures;
}

Measure measure_of(Binder& binder, const Frame& frame, const Node& phrase, const Near& near) {
  const Node* operand = &phrase;
  if (phrase.category == Category::extreme || phrase.category == Category::threshold) {
    operand = *std::ranges::find_if(phrase.parts, [](const Node* part) {
      return is_phrase(part->category) || part->category == Category::member ||
             part->category == Category::metric;
    });
    if (operand->category != Category::figure && operand->category != Category::metric) {
      return count_of_noun(binder, frame, *operand, phrase.part(Category::distinct) != nullptr,
                           near);
    }
  }
  const std::vector<Figure> figures = figures_of(binder, frame, *operand, near);
  if (figures.size() != 1 || figures.front().rollup) throw Misread{};
  return figures.front().measure;
}

Measure count_of(const lens::Lens& lens, EntityId entity) {
  const std::vector<lens::Metric>& metrics = lens.entities[entity].metrics;
  for (lens::MetricId index = 0; index < metrics.size(); ++index) {
    const lens::Metric& metric = metrics[index];
    if (metric.selected && metric.kind == lens::Metric::Kind::simple && !metric.level &&
        metric.aggregate == Aggregate::count && !metric.value && metric.filters.empty() &&
        !metric.time && std::ranges::none_of(lens.terms, [&](const lens::Term& term) {
          return term.predicate && term.about && term.about->entity == entity &&
                 term.about->metric == index;
        })) {
      return {Measure::Kind::metric, entity, index};
    }
  }
  return {Measure::Kind::count, entity};
}

Measure times_of(Binder& binder, const Node& verb, const Node* thing) {
  const bool of_thing = thing != nullptr && is_thing(*thing);
  if (const auto metric = of_thing ? metric_of_verb(binder, *thing, verb) : std::nullopt)
    return *metric;
  EntityId entity =
      entity_linking(binder, verb, of_thing ? Near{entity_of(binder, *thing)} : Near{});
  // One who "booked" five times has five bookings, however many lines they hold.
  for (const Sense& sense : binder.vocabulary.senses(binder.typed(verb))) {
    const bool counts =
        sense.kind == Sense::Kind::entity && of_thing && sense.entity != entity_of(binder, *thing);
    if (counts && binder.paths.reaches_one(sense.entity, entity_of(binder, *thing)))
      entity = sense.entity;
  }
  std::vector<Measure> measures{count_of(binder.lens, entity)};
  // Where a row carries a quantity, "most" may mean that.
  const auto quantity = member_called(binder, entity, "quantity,qty");
  const bool says_times = std::ranges::any_of(binder.sentence.words, [](const Word& word) {
    return word.text == "times" || word.text == "often" || word.text == "frequently" ||
           word.text == "once" || word.text == "twice";
  });
  if (quantity && !says_times) measures.push_back({Measure::Kind::sum, entity, *quantity->member});
  return binder.choose(&verb, measures);
}

EntityId entity_linking(Binder& binder, const Node& verb, const Near& near) {
  std::vector<EntityId> entities;
  std::optional<query::Distance> least;
  for (const Sense& sense : verb.span->senses) {
    EntityId entity = sense.entity;
    if (sense.kind == Sense::Kind::metric) {
      // "with no sales" is "with no rows" only where every row counts.
      const lens::Metric& metric = binder.lens.entities[entity].metrics[sense.index];
      if (metric.kind != lens::Metric::Kind::simple || !metric.filters.empty() || metric.level ||
          metric.time)
        continue;
    } else if (sense.kind == Sense::Kind::verb) {
      const lens::Join& join = binder.lens.joins[sense.index];
      entity = join.left_is_one && !join.right_is_one ? join.right : join.left;
      if (sense.origin == Sense::Origin::generic && !can_be_object(binder, entity, near)) continue;
    }
    const auto distance =
        near.empty() ? query::Distance{} : binder.paths.distance(near.front(), entity);
    if (!distance || (least && *least < *distance)) continue;
    if (distance != least) entities.clear();
    least = distance;
    if (std::ranges::count(entities, entity) == 0) entities.push_back(entity);
  }
  return binder.choose(verb.span, entities);
}

const lens::Metric* metric_of(const lens::Lens& lens, const Measure& measure) {
  if (measure.kind != Measure::Kind::metric) return nullptr;
  return &lens.entities[measure.entity].metrics[measure.index];
}

bool counts_rows(const lens::Lens& lens, const Measure& measure) {
  const lens::Metric* metric = metric_of(lens, measure);
  if (metric == nullptr)
    return measure.kind == Measure::Kind::count || measure.kind == Measure::Kind::count_distinct;
  return metric->kind == lens::Metric::Kind::simple &&
         (metric->aggregate == Aggregate::count || metric->aggregate == Aggregate::count_distinct);
}

bool starts_at_zero(const lens::Lens& lens, const Measure& measure) {
  const lens::Metric* metric = metric_of(lens, measure);
  if (metric == nullptr) return measure.kind == Measure::Kind::sum || counts_rows(lens, measure);
  return counts_rows(lens, measure) ||
         (metric->kind == lens::Metric::Kind::simple && metric->aggregate == Aggregate::sum);
}

}  // namespace dst::read
