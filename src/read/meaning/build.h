// Constructors: what the rules call to make a phrase's meaning from those of its parts.
//
// One applies only where its arguments have its types, and gives no meaning where the phrase makes
// no sense in the lens. It gives several where the phrase has several.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/outcome.h"
#include "query/paths.h"
#include "read/meaning/defaults.h"
#include "read/meaning/meaning.h"
#include "read/parse/chart.h"

namespace dst::read {

// What a reading must disclose.
struct Remark {
  std::optional<Default> assumed;  // With none, `text` is a note.
  std::string text;
  const Span* guess = nullptr;  // Or the reading rests on this.
  bool operator==(const Remark&) const = default;
};

struct Candidate {
  Shared meaning;
  Cost cost;
  std::vector<Remark> remarks;
};

// For each entity, how many joins lie between it and what the question's words can mean.
struct Nearness {
  std::vector<std::size_t> to_all;                // Added up over the words.
  std::vector<std::vector<std::size_t>> to_each;  // Of the words that few entities have.
};

// All that one question is read against.
struct Context {
  const lens::Lens& lens;
  const calendar::Calendar& calendar;
  const Vocabulary& vocabulary;
  const Lattice& lattice;
  calendar::Date today;
  std::chrono::seconds time_of_day;
  Shared earlier;  // The Ask that a follow-up changes.

  // Why a phrase made no sense, for the decline. The first is kept.
  std::optional<NonAnswer> obstacle;
  std::map<std::pair<EntityId, EntityId>, std::vector<query::Path>> known_paths;
  std::optional<Nearness> nearness;  // Set once some namesakes have been left out: namesakes.h.
  // A sample is enough for readings that are only offered.
  enum class Namesakes { as_needed, sample, all } namesakes = Namesakes::as_needed;

  const std::vector<query::Path>& paths(EntityId from, EntityId to);
};

// One call of a constructor.
class Build {
 public:
  Build(Context& context, const Subject& subject, std::vector<Candidate>& results)
      : context(context), lens(context.lens), subject(subject), results_(results) {}

  template <class Kind>
  void give(Kind meaning, int strain = 0) {
    give(share(std::move(meaning)), strain);
  }
  void give(Shared meaning, int strain = 0) {
    results_.push_back(
        {std::move(meaning), {.strain = strain + extra_strain, .is_sampled = is_sample}, remarks_});
  }

  // These hold for each meaning that is given afterwards.
  void note(std::string text) { remarks_.push_back({std::nullopt, std::move(text)}); }
  void assume(Default rule, std::string of = {}) { remarks_.push_back({rule, std::move(of)}); }

  // Says why there is no meaning.
  std::nullopt_t refuse(std::string why);

  [[nodiscard]] const lens::Member* member(const Field& field) const {
    return field.member ? &lens.entities[*field.entity].members[*field.member] : nullptr;
  }

  Context& context;
  const lens::Lens& lens;
  const Subject& subject;
  int extra_strain = 0;
  bool is_sample = false;

 private:
  std::vector<Candidate>& results_;
  std::vector<Remark> remarks_;
};

struct Constructor {
  using Arguments = std::span<const Shared>;

  // A parameter that is a pointer takes a part that may be absent, and a Shared takes any.
  template <class... Parameters>
  Constructor(std::string_view name, void (*function)(Build&, Parameters...))
      : name(name), apply([function](Build& build, Arguments arguments) {
          call(function, build, arguments, std::index_sequence_for<Parameters...>());
        }) {}

  std::string_view name;
  std::function<void(Build&, Arguments)> apply;

 private:
  template <class Parameter>
  using Plain = std::remove_cv_t<std::remove_pointer_t<std::remove_cvref_t<Parameter>>>;

  template <class Parameter>
  static bool fits(const Shared& argument) {
    if constexpr (std::is_same_v<Plain<Parameter>, Shared>) {
      return true;
    } else {
      return argument.as<Plain<Parameter>>() || (std::is_pointer_v<Parameter> && !argument.held);
    }
  }

  template <class Parameter>
  static decltype(auto) pass(const Shared& argument) {
    if constexpr (std::is_same_v<Plain<Parameter>, Shared>) {
      return argument;
    } else if constexpr (std::is_pointer_v<Parameter>) {
      return argument.as<Plain<Parameter>>();
    } else {
      return *argument.as<Plain<Parameter>>();
    }
  }

  template <class... Parameters, std::size_t... index>
  static void call(void (*function)(Build&, Parameters...), Build& build, Arguments arguments,
                   std::index_sequence<index...>) {
    static const Shared absent;
    [[maybe_unused]] const auto at = [&](std::size_t place) -> const Shared& {
      return place < arguments.size() ? arguments[place] : absent;
    };
    if (arguments.size() <= sizeof...(index) && (fits<Parameters>(at(index)) && ...))
      function(build, pass<Parameters>(at(index))...);
  }
};

using Constructors = std::vector<Constructor>;

// By topic. Several may share a name, and differ in their types.
Constructors word_constructors();
Constructors period_constructors();
Constructors name_constructors();
Constructors noun_constructors();
Constructors group_constructors();
Constructors value_constructors();
Constructors comparison_constructors();
Constructors clause_constructors();
Constructors junction_constructors();
Constructors deed_constructors();
Constructors ranking_constructors();
Constructors sort_constructors();
Constructors figure_constructors();
Constructors count_constructors();
Constructors duration_constructors();
Constructors gauge_constructors();
Constructors change_constructors();
Constructors item_constructors();
Constructors ask_constructors();
Constructors follow_up_constructors();
Constructors exact_constructors();
Constructors verbatim_query_constructors();
Constructors verbatim_value_constructors();
Constructors verbatim_test_constructors();

}  // namespace dst::read
