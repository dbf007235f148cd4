// A request's names, looked up in a lens. Where one gives nothing, the Doubts say why.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/outcome.h"
#include "lens/lens.h"
#include "query/forms/names/document.h"
#include "query/forms/names/doubts.h"
#include "query/forms/names/field_search.h"
#include "query/forms/names/present.h"
#include "query/query.h"

namespace dst::query {

class Lookup {
 public:
  // Readers hold one for each node that they are in. It throws an Error past the limits of a Query.
  class Part {
   public:
    Part(Lookup& lookup, const Json& at);
    Part(const Part&) = delete;
    Part& operator=(const Part&) = delete;
    ~Part() { --lookup_.depth_; }

   private:
    Lookup& lookup_;
  };

  Lookup(const lens::Lens& lens, std::optional<Present> present, bool is_full_form)
      : lens(lens), doubts(lens), present_(present), is_full_form_(is_full_form) {}

  void count_node();

  std::optional<Metric> metric(const Json& at, const std::string& name);
  std::optional<Metric> metric_of(const Json& at, std::optional<EntityId> entity);
  std::optional<EntityId> entity(const Json& at);
  std::optional<lens::MemberId> member_of(const Json& at, std::optional<EntityId> entity);
  Grain grain(const Json& at);
  Test term(const Json& at, const Origins& origins);
  calendar::Period period(const Json& at, bool may_be_empty);

  // With its grain. `prefers_entity` passes over a member that has an entity's name.
  std::optional<Field> field(const Json& at, const std::string& name, const Origins& origins,
                             bool prefers_entity = false);

  // These raise no doubt. A name means a metric even if only to be refused or asked about.
  [[nodiscard]] bool means_metric(const std::string& name) const;
  bool means_field(const std::string& name) { return !senses(name).empty(); }
  std::vector<Sense> senses(const std::string& name);

  // What the name means if each of its steps is taken as it is named. Only for entities that have
  // `known_as` or a shared key, and so go by such paths.
  [[nodiscard]] std::vector<Field> stepwise(const std::string& name, const Origins& origins) const;

  const lens::Lens& lens;
  Doubts doubts;
  Findings findings;
  std::optional<Metric> excluded;
  Words names;

 private:
  // In lookup.cpp.
  std::optional<Metric> admit(Metric metric);
  [[nodiscard]] std::vector<Metric> metrics_named(const std::string& name) const;
  void ask_between(const Json& at, const std::string& name, const Words& spellings);
  void explain_unknown_field(const Json& at, const std::string& name);
  const std::vector<Sense>& bare_senses(const std::string& name);

  // In lookup_periods.cpp.
  std::vector<calendar::Period> periods_in_words(const Json& at);

  // In lookup_terms.cpp.
  enum class Use { metric, field, condition };
  std::optional<lens::Reference> settle(const Json& at, const lens::Term& term, Use use,
                                        const Origins& origins = {});
  [[nodiscard]] std::string condition_for(const lens::Reference& meant,
                                          const Origins& origins) const;
  void refuse_if_not_for(const std::string& name);
  bool refuses_measure(const std::string& name);

  std::optional<Present> present_;
  std::optional<Outcome<calendar::Calendar>> tabled_calendar_;  // Read at most once.
  bool is_full_form_;
  std::map<std::string, std::vector<Sense>> senses_;
  NameKeys name_keys_;
  std::size_t nodes_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace dst::query
