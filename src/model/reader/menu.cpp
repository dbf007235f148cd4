#include "model/reader/menu.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "base/error.h"
#include "base/lists.h"
#include "base/strings.h"
#include "language/en/cues.h"
#include "language/en/word_lists.h"
#include "lens/grains.h"
#include "query/forms/names/notation.h"
#include "query/population.h"
#include "text/tokens.h"
#include "text/words.h"

namespace dst::model {
namespace {

constexpr std::size_t max_entities = 12;
constexpr std::size_t max_members = 30;  // For each entity; so too the next.
constexpr std::size_t max_metrics = 30;
constexpr std::size_t max_terms = 20;
constexpr int named = 1000;

// How much a part of the lens has to do with the question.
class Relevance {
 public:
  Relevance(const std::string& question, const std::vector<read::Mention>& mentions)
      : mentions_(mentions) {
    for (const text::Token& token : text::tokenize(question)) {
      if (!en::is_function_word(token.text)) stems_.insert(text::stem(token.text));
    }
  }

  [[nodiscard]] int of_words(const std::string& words) const {
    check_interrupts();
    std::set<std::string> shared;
    for (const text::Token& token : text::tokenize(words)) {
      if (std::string stem = text::stem(token.text); stems_.contains(stem)) shared.insert(stem);
    }
    return static_cast<int>(shared.size());
  }

  template <class Part>
  [[nodiscard]] int of(const Part& part, const lens::Reference& reference) const {
    const auto is_part = [&](const lens::Reference& at) {
      const bool whole = !reference.member && !reference.metric;
      return at.entity == reference.entity &&
             (whole || (at.member == reference.member && at.metric == reference.metric));
    };
    const bool is_named = std::ranges::any_of(
        mentions_, [&](const auto& at) { return std::ranges::any_of(at.references, is_part); });
    return (is_named ? named : 0) +
           of_words(part.name + " " + join(part.aliases, " ") + " " + part.description);
  }

  [[nodiscard]] int of(const lens::Term& term, std::size_t id) const {
    const bool is_named = std::ranges::any_of(mentions_, [&](const read::Mention& at) {
      return at.kind == read::Mention::Kind::term && at.term == id;
    });
    return (is_named ? named : 0) + of_words(term.name + " " + term.summary + " " + term.body);
  }

 private:
  const std::vector<read::Mention>& mentions_;
  std::set<std::string> stems_;
};

// The indexes of the `most` highest scores, in their own order. A negative score is never kept.
std::vector<std::size_t> best(const std::vector<int>& scores, std::size_t most) {
  std::vector<std::size_t> kept(scores.size());
  std::iota(kept.begin(), kept.end(), 0);
  std::erase_if(kept, [&](std::size_t at) { return scores[at] < 0; });
  std::ranges::stable_sort(kept, std::greater(), [&](std::size_t at) { return scores[at]; });
  kept.resize(std::min(kept.size(), most));
  std::ranges::sort(kept);
  return kept;
}

std::vector<lens::EntityId> pick_entities(const lens::Lens& lens, const Relevance& relevance) {
  std::vector<int> own;
  for (lens::EntityId id = 0; id < lens.entities.size(); ++id) {
    const lens::Entity& entity = lens.entities[id];
    int score = relevance.of(entity, {id}) + (entity.metrics.empty() ? 0 : 1);
    for (const lens::Metric& metric : entity.metrics) {
      if (metric.selected) score += relevance.of_words(metric.name + " " + metric.description);
    }
    own.push_back(score);
  }
  std::vector<int> scores = own;
  for (const lens::Join& join : lens.joins) {
    scores[join.left] = std::max(scores[join.left], own[join.right] / 2);
    scores[join.right] = std::max(scores[join.right], own[join.left] / 2);
  }
  return best(scores, max_entities);
}

bool is_identifier(const lens::Entity& entity, lens::MemberId id) {
  return en::is_key_name(entity.members[id].name) || std::ranges::count(entity.key, id) > 0;
}

void add_entity(const lens::Lens& lens, lens::EntityId id, const Relevance& relevance, Menu& menu) {
  const lens::Entity& entity = lens.entities[id];
  std::vector<int> scores;
  for (const lens::Metric& metric : entity.metrics) {
    scores.push_back(metric.selected ? relevance.of(metric, {id, {}, scores.size()}) : -1);
  }
  for (const lens::MetricId metric : best(scores, max_metrics)) {
    menu.metrics.push_back({id, {}, metric});
  }

  scores.clear();
  for (const lens::Member& member : entity.members) {
    const lens::MemberId at = scores.size();
    const int score = relevance.of(member, {id, at}) + (member.dimension ? 1 : 0);
    const bool is_plumbing = is_identifier(entity, at) && !member.dimension && score < named;
    scores.push_back(member.internal || is_plumbing ? -1 : score);
  }
  for (const lens::MemberId member : best(scores, max_members))
    menu.members.push_back({id, member});
}

}  // namespace

std::string menu_name(const lens::Lens& lens, const lens::Reference& reference) {
  if (reference.metric) return query::spell_metric(lens, {reference.entity, *reference.metric});
  return query::spell_field(lens, {reference.entity, reference.member});
}

Menu make_menu(const lens::Lens& lens, const std::string& question,
               const std::vector<read::Mention>& mentions) {
  const Relevance relevance(question, mentions);
  Menu menu{.entities = pick_entities(lens, relevance)};
  // SQL must join these to keep to their populations.
  for (std::size_t i = 0; i < menu.entities.size(); ++i) {  // NOLINT(modernize-loop-convert)
    for (const query::Step& step : query::cascading_parents(lens, menu.entities[i])) {
      add_once(menu.entities, step.to);
    }
  }
  for (const lens::EntityId id : menu.entities) add_entity(lens, id, relevance, menu);

  if (std::ranges::any_of(lens.entities, [](const auto& at) { return at.time.has_value(); })) {
    for (const calendar::Grain grain : lens::grains_of(lens)) {
      const bool is_common = calendar::is_days(grain) || grain == calendar::Grain::day_of_week ||
                             grain == calendar::Grain::hour_of_day;
      if (is_common && lens.calendar.has(grain))
        menu.times.push_back(query::spell_field(lens, {.grain = grain}));
    }
  }

  std::vector<int> scores;
  for (const lens::Term& term : lens.terms) {
    const int score = relevance.of(term, scores.size());
    const bool is_about_excluded =
        term.about && term.about->metric &&
        !lens.entities[term.about->entity].metrics[*term.about->metric].selected;
    const bool bears = score >= named || (!term.ambiguous && (term.predicate || score > 0));
    scores.push_back(bears && !is_about_excluded ? score : -1);
  }
  menu.terms = best(scores, max_terms);
  return menu;
}

}  // namespace dst::model
