#include "read/guess/meant.h"

#include <algorithm>

#include "base/lists.h"
#include "base/strings.h"
#include "query/columns.h"
#include "query/measures.h"
#include "query/sketch.h"
#include "query/stop.h"
#include "query/walk.h"
#include "text/words.h"

namespace dst::read {
namespace {

using Kind = Sense::Kind;

std::vector<query::Field> fields_in(const query::Query& query) {
  std::vector<query::Field> fields;
  query::walk(query, query::Overloaded{[&](const query::Field& field) {
                                         fields.push_back({field.entity, field.member});
                                         return false;
                                       },
                                       [](const auto&) { return true; }});
  return fields;
}

Meant link_of(const lens::Lens& lens, const lens::Join& join, const std::string& typed) {
  const std::string& left = lens.entities[join.left].name;
  const std::string& right = lens.entities[join.right].name;
  return {"the link between " + query::spoken(left) + " and " + query::spoken(right), "",
          Guess{typed, Guess::Kind::link, left, right}};
}

using Entities = std::vector<lens::EntityId>;

Entities entities_in(const lens::Lens& lens, const query::Query& query) {
  Entities entities = query.rows ? Entities{*query.rows} : query::central_entities(lens, query);
  query::walk(query, query::Overloaded{[&](const query::Field& field) {
                                         if (field.entity) add_once(entities, *field.entity);
                                         for (const lens::EntityId stop : field.via)
                                           add_once(entities, stop);
                                         return false;
                                       },
                                       [&](const query::Value& value) {
                                         if (const auto* of = value.as<query::Aggregate>())
                                           add_once(entities, of->entity);
                                         if (const auto* at = value.as<query::Metric>())
                                           add_once(entities, at->entity);
                                         return true;
                                       },
                                       [](const auto&) { return true; }});
  return entities;
}

// An entity is used if the Query names it, or passes through it from one that it names to another.
bool uses(const lens::Lens& lens, const Entities& named, lens::EntityId entity) {
  const auto leads_on = [&](const lens::Join& join) {
    return join.left == entity && std::ranges::count(named, join.right) > 0;
  };
  return std::ranges::count(named, entity) > 0 || std::ranges::count_if(lens.joins, leads_on) > 1;
}

bool uses(const lens::Lens& lens, const Entities& named, const lens::Join& join) {
  return uses(lens, named, join.left) && uses(lens, named, join.right);
}

// A verb is sure only where the Query takes the link that suggested it.
Meant meant_by_verb(const lens::Lens& lens, const Span& span, const query::Query& query) {
  const std::string typed = text::fold(span.typed);
  const Entities named = entities_in(lens, query);
  const auto is_used = [&](const lens::Join& join) { return uses(lens, named, join); };
  Meant meant{"a link"};
  if (std::ranges::count_if(lens.joins, is_used) == 1)
    meant = link_of(lens, *std::ranges::find_if(lens.joins, is_used), typed);
  for (const Sense& sense : span.senses) {
    if (sense.kind == Kind::verb ? !is_used(lens.joins[sense.index])
                                 : !uses(lens, named, sense.entity))
      continue;
    if (sense.kind == Kind::verb) meant = link_of(lens, lens.joins[sense.index], typed);
    if (sense.kind != Kind::verb)
      meant.words = "what " + query::spoken(lens.entities[sense.entity].name) + " records";
    meant.is_sure = span.trust == Trust::sure;
    break;
  }
  return meant;
}

Meant meant_by_name(const lens::Lens& lens, const Span& span, const query::Query& query) {
  const std::string typed = text::fold(span.typed);

  std::vector<Sense> senses = span.senses;
  const std::vector<query::Field> fields = fields_in(query);
  prefer(senses, [&](const Sense& one) {
    return std::ranges::count(fields, query::Field{one.entity, one.index}) > 0;
  });
  const Sense& sense = senses.front();
  const lens::Entity& entity = lens.entities[sense.entity];
  const auto named = [&](Guess::Kind kind, const std::string& owner, const std::string& name) {
    return Meant{query::spoken(name.empty() ? owner : name), sense.exact,
                 Guess{typed, kind, owner, name}};
  };
  switch (sense.kind) {
    case Kind::entity:
      return named(Guess::Kind::entity, entity.name, "");
    case Kind::metric:
    case Kind::ranking_metric:
      return named(Guess::Kind::metric, entity.name, entity.metrics[sense.index].name);
    case Kind::term:
    case Kind::term_thing:
      return named(Guess::Kind::term, "", lens.terms[sense.index].name);
    case Kind::event:
      return {"what " + query::spoken(entity.members[sense.index].name) + " records", sense.exact};
    case Kind::value_alias:
      return {in_quotes(sense.detail), sense.exact,
              Guess{typed, Guess::Kind::value, entity.name, entity.members[sense.index].name,
                    sense.detail}};
    default:
      return named(Guess::Kind::member, entity.name, entity.members[sense.index].name);
  }
}

}  // namespace

Meant meant_by(const lens::Lens& lens, const Span& span, const query::Query& query) {
  if (span.category == Category::verb || span.category == Category::link_word)
    return meant_by_verb(lens, span, query);
  if (span.category == Category::superlative) return {"a ranking"};
  Meant meant = meant_by_name(lens, span, query);
  const auto is_counted = [&](const query::Value& figure) { return query::is_count(lens, figure); };
  const Entities named = entities_in(lens, query);
  const bool is_of_own_rows = !named.empty() && named.front() == span.senses[0].entity &&
                              std::ranges::all_of(query.figures, is_counted);
  meant.is_sure =
      span.trust == Trust::sure || (span.trust == Trust::sure_of_own_rows && is_of_own_rows);
  return meant;
}

}  // namespace dst::read
