// Links that no foreign key declares. Names propose them and the rows decide: small serial numbers
// lie within each other by chance, so the less a name says, the more the rows must.
#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "base/error.h"
#include "base/strings.h"
#include "lens/draft/parts.h"
#include "lens/draft/targets.h"
#include "lens/names.h"

namespace dst::lens::draft {
namespace {

constexpr std::size_t most_tried = 8;        // Candidates for one column.
constexpr std::int64_t largest_grade = 100;  // Of a rating, a level or a percentage.

// The share of a column's values that its target must hold. Real keys have some orphans.
double share_needed(Evidence evidence) {
  return evidence == Evidence::named ? 0.6 : evidence >= Evidence::role ? 0.9 : 1;
}

// Ratings of 1 to 5 lie within a thousand ids, but a key to those would not keep to the first five.
bool spreads_like_key(const Profile& column, const Profile& key) {
  if (!column.range || !key.range) return true;
  const double part = static_cast<double>(column.range->most - key.range->least + 1) /
                      static_cast<double>(key.range->most - key.range->least + 1);
  return part >= 0.5 || std::pow(part, column.distinct) * long_odds >= 1;
}

bool has_name_column(const Entity& entity) {
  return std::ranges::any_of(entity.fields, [](const Field& field) {
    return !field.words.empty() &&
           (field.words.back().ends_with("name") || field.words.back() == "title");
  });
}

class LinkFinder {
 public:
  explicit LinkFinder(Draft& draft)
      : draft_(draft), entities_(draft.entities), targets_(draft.entities) {
    for (const Link& link : draft.links) note(link);
    for (std::size_t i = 0; i < entities_.size(); ++i) {
      if (entities_[i].key.size() > 1) composite_keys_[lower(entities_[i].key.back())].push_back(i);
    }
  }

  void run() {
    // First the keys that only repeat another table's, so that the rest go to that table.
    for (std::size_t from = 0; from < entities_.size(); ++from) {
      const Entity& entity = entities_[from];
      if (entity.key.size() == 1) link_column(from, *entity.field(entity.key.front()));
    }
    for (std::size_t from = 0; from < entities_.size(); ++from) {
      const Entity& entity = entities_[from];
      draft_.show_progress("looking for the keys of", entity);
      // A column that is marked as a key goes before one that only repeats what it refers to.
      for (const bool is_marked : {true, false}) {
        for (const Field& field : entity.fields) {
          if (!is_own_key(from, field) && key_name(field.words).mark.empty() != is_marked)
            link_column(from, field);
        }
      }
    }
    for (std::size_t from = 0; from < entities_.size(); ++from) {
      link_composites(from);
      note_unlinked(from);
    }
  }

 private:
  [[nodiscard]] bool is_own_key(std::size_t from, const Field& field) const {
    return entities_[from].key == std::vector{field.column->name};
  }

  [[nodiscard]] bool is_linked(std::size_t from, const Field& field) const {
    return linked_columns_.contains({from, field.column->name});
  }

  void note_unlinked(std::size_t from) {
    const Entity& entity = entities_[from];
    for (const Field& field : entity.fields) {
      const KeyName name = key_name(field.words);
      if (name.mark == "id" && !name.stem.empty() && may_be_key(field) &&
          !is_own_key(from, field) && naming(name.stem, entity.noun) < Naming::abbreviation &&
          !is_linked(from, field)) {
        draft_.unlinked.push_back(entity.name + "." + field.column->name);
      }
    }
  }

  void note(const Link& link) {
    for (const std::string& column : link.key.columns) linked_columns_.emplace(link.left, column);
    linked_pairs_.emplace(link.left, link.right);
  }

  [[nodiscard]] ForeignKey key_to(std::size_t to, Words columns, Words target_columns) const {
    const Table& table = *entities_[to].table;
    return {std::move(columns), table.schema, table.name, std::move(target_columns)};
  }

  [[nodiscard]] ForeignKey key_to(const Field& field, const Target& target) const {
    return key_to(target.entity, {field.column->name}, {target.field->column->name});
  }

  void add(std::size_t from, std::size_t to, ForeignKey key) {
    draft_.links.push_back({from, to, std::move(key), true});
    note(draft_.links.back());
  }

  // Of two tables with one key, the one that it is named for, or that has the names, is the parent.
  [[nodiscard]] bool may_extend(std::size_t from, const Field& field, const Candidate& one) const {
    const Entity& own = entities_[from];
    const Entity& target = entities_[one.target->entity];
    const bool has_the_names = has_name_column(target) && !has_name_column(own);
    if (one.evidence == Evidence::values) {
      return has_the_names || field.profile.distinct < one.target->field->profile.distinct;
    }
    const Naming own_naming = naming(key_name(field.words).stem, own.noun);
    if (own_naming >= Naming::abbreviation) return false;
    if (one.evidence < Evidence::role) return one.naming == Naming::whole;
    return one.naming >= Naming::abbreviation ||
           (own_naming == Naming::none && one.evidence == Evidence::shared && has_the_names);
  }

  [[nodiscard]] bool is_plausible(std::size_t from, const Field& field,
                                  const Candidate& one) const {
    const Target& target = *one.target;
    const Entity& own = entities_[from];
    // Whoever declared this table's other keys left this column out.
    if (!own.table->foreign_keys.empty() && one.evidence < Evidence::role) return false;
    // With so little to go by, another schema is another subject.
    if (one.evidence < Evidence::loose &&
        entities_[target.entity].table->schema != own.table->schema)
      return false;
    // The customer_id of a table of customers is its own, even beside a surrogate key.
    if (one.evidence != Evidence::values &&
        naming(key_name(field.words).stem, own.noun) == Naming::whole)
      return false;
    // A copy of the parent's name or code, beside the key to it.
    if (!target.is_key && linked_pairs_.contains({from, target.entity})) return false;
    if (is_own_key(from, field) &&
        (target.entity == from || linked_pairs_.contains({target.entity, from}) ||
         !may_extend(from, field, one))) {
      return false;
    }
    if (one.evidence >= Evidence::role || one.evidence == Evidence::values || target.entity == from)
      return true;
    const bool is_large = field.profile.range && field.profile.range->most > largest_grade;
    return (is_large && one.evidence == Evidence::loose) ||
           spreads_like_key(field.profile, target.field->profile);
  }

  // Larger is likelier.
  [[nodiscard]] auto rank(std::size_t from, const Candidate& one) const {
    const Entity& own = entities_[from];
    const Entity& entity = entities_[one.target->entity];
    const auto layer = [](const Entity& of) {
      return of.table->name.substr(0, of.table->name.find('_'));
    };
    return std::tuple(one.evidence >= Evidence::role, one.words, one.evidence, one.naming,
                      entity.table->schema == own.table->schema,
                      !is_linked(one.target->entity, *one.target->field), one.target->is_key,
                      !entity.key_is_inferred,
                      one.evidence >= Evidence::loose && layer(entity) == layer(own),
                      entity.words == entity.noun);
  }

  [[nodiscard]] bool rows_agree(std::size_t from, const Field& field, const Candidate& one) const {
    const Entity& target = entities_[one.target->entity];
    const Field& key = *one.target->field;
    const bool is_name_enough = one.evidence >= Evidence::role && one.target->is_key &&
                                one.naming >= Naming::abbreviation &&
                                field.column->type == key.column->type;
    if (field.profile.filled == 0 && (entities_[from].is_sampled_whole || !field.profile.is_known))
      return is_name_enough;
    if (!target.is_sampled) return one.evidence == Evidence::named && one.target->is_key;
    TableData& data = *draft_.context.data;
    const std::optional<Overlap> overlap =
        data.overlap(*entities_[from].table, key_to(field, *one.target), *target.table);
    if (!overlap) return false;
    if (overlap->values == 0) return is_name_enough;
    if (overlap->is_partial && one.evidence == Evidence::named && overlap->found > 0) return true;
    return static_cast<double>(overlap->found) >=
               share_needed(one.evidence) * static_cast<double>(overlap->values) &&
           (overlap->values > 1 || one.evidence >= Evidence::role ||
            field.column->type == Type::text) &&
           (one.target->is_key || target.is_sampled_whole ||
            target.table->is_unique({key.column->name}) ||
            data.is_unique(*target.table, {key.column->name}));
  }

  // Values that all lie among ten rows were hardly drawn from a thousand. Null if that leaves
  // doubt.
  [[nodiscard]] static const Target* tightest(const Field& field,
                                              std::vector<const Target*> fitting) {
    const auto size = [](const Target* one) {
      return static_cast<double>(one->field->profile.distinct);
    };
    std::ranges::sort(fitting, {}, size);
    const bool is_clear = fitting.size() == 1 ||
                          (size(fitting[0]) > 0 && std::pow(size(fitting[1]) / size(fitting[0]),
                                                            field.profile.distinct) >= long_odds);
    return is_clear ? fitting.front() : nullptr;
  }

  // Whether that settles the column, with a link or with none.
  bool try_candidates(std::size_t from, const Field& field, std::vector<Candidate> candidates) {
    const bool is_named = std::ranges::count(candidates, Evidence::named, &Candidate::evidence) > 0;
    std::erase_if(candidates, [&](const Candidate& one) {
      return (is_named && one.evidence < Evidence::shared) || !is_plausible(from, field, one);
    });
    const auto rank_of = [&](const Candidate& one) { return rank(from, one); };
    std::ranges::stable_sort(candidates, std::greater(), rank_of);
    for (auto tier = candidates.begin(); tier != candidates.end();) {
      const auto end = std::find_if(tier, candidates.end(), [&](const Candidate& one) {
        return rank_of(one) != rank_of(*tier);
      });
      if (static_cast<std::size_t>(end - candidates.begin()) > most_tried) return true;
      std::vector<const Target*> fitting;
      for (; tier != end; ++tier) {
        if (rows_agree(from, field, *tier)) add_once(fitting, tier->target);
      }
      if (fitting.empty()) continue;
      if (const Target* target = tightest(field, fitting))
        add(from, target->entity, key_to(field, *target));
      return true;
    }
    return is_named;
  }

  void link_column(std::size_t from, const Field& field) {
    check_interrupts();
    if (!may_be_key(field) || field.words.empty() || is_linked(from, field)) return;
    if (try_candidates(from, field, targets_.by_name(from, field))) return;
    if (try_candidates(from, field, targets_.by_values(from, field))) return;
    try_candidates(from, field, targets_.by_context(from, field));
  }

  // The column of `own` for each part of the target's key: its namesake, or order_id for id.
  static Words columns_for_key(const Entity& own, const Entity& target) {
    Words columns;
    for (const std::string& part : target.key) {
      const KeyName wanted = key_name(target.field(part)->words);
      const auto found = std::ranges::find_if(own.fields, [&](const Field& field) {
        if (!wanted.stem.empty()) return same_name(field.column->name, part);
        const KeyName name = key_name(field.words);
        return name.mark == wanted.mark && naming(name.stem, target.noun) == Naming::whole;
      });
      if (found == own.fields.end()) return {};
      columns.push_back(found->column->name);
    }
    return columns;
  }

  // Tables whose keys are only other tables' keys and periods are siblings, and none is the parent.
  [[nodiscard]] bool numbers_own_rows(std::size_t id) const {
    return std::ranges::any_of(entities_[id].key, [&](const std::string& part) {
      const Field& field = *entities_[id].field(part);
      const bool is_marked = !key_name(field.words).mark.empty();
      return is_marked && !is_linked(id, field) &&
             !has_any(field.words, "year,quarter,month,week,day,date,period");
    });
  }

  void link_composites(std::size_t from) {
    const Entity& own = entities_[from];
    if (!own.is_sampled) return;
    std::set<std::size_t> candidates;
    for (const Field& field : own.fields) {
      for (const std::string& name : {lower(field.column->name), key_name(field.words).mark}) {
        if (const auto found = composite_keys_.find(name); found != composite_keys_.end()) {
          candidates.insert(found->second.begin(), found->second.end());
        }
      }
    }
    std::size_t tried = 0;
    for (const std::size_t to : candidates) {
      const Entity& target = entities_[to];
      if (to == from || linked_pairs_.contains({from, to}) || !numbers_own_rows(to)) continue;
      const Words columns = columns_for_key(own, target);
      const auto is_among = [&](const std::string& part) { return contains(columns, part); };
      if (columns.empty() || (!own.key.empty() && std::ranges::all_of(own.key, is_among))) continue;
      if (++tried > most_tried) return;
      const ForeignKey key = key_to(to, columns, target.key);
      const std::optional<Overlap> overlap =
          draft_.context.data->overlap(*own.table, key, *target.table);
      if (overlap && overlap->values > 1 && overlap->found == overlap->values) add(from, to, key);
    }
  }

  Draft& draft_;
  const std::vector<Entity>& entities_;
  Targets targets_;
  std::map<std::string, std::vector<std::size_t>> composite_keys_;  // By their last column.
  std::set<std::pair<std::size_t, std::string>> linked_columns_;
  std::set<std::pair<std::size_t, std::size_t>> linked_pairs_;
};

}  // namespace

void infer_links(Draft& draft) { LinkFinder(draft).run(); }

}  // namespace dst::lens::draft
