#include "read/lookup/term_guards.h"

#include <algorithm>

#include "base/strings.h"
#include "language/en/term_words.h"
#include "lens/refusal.h"
#include "text/words.h"

namespace dst::read {
namespace {

bool is_hidden(const Span& span) {
  return span.category == Category::member &&
         std::ranges::all_of(span.senses, [](const Sense& sense) {
           return sense.kind == Sense::Kind::hidden_column;
         });
}

// A name that the lens serves, or a stored value.
bool is_served(const Span& span) {
  switch (span.category) {
    case Category::entity:
    case Category::metric:
    case Category::term:
    case Category::flag:
    case Category::value:
    case Category::ranking_metric:
      return true;
    case Category::member:
      return !is_hidden(span) && std::ranges::any_of(span.senses, [](const Sense& sense) {
        return sense.origin != Sense::Origin::last_word;
      });
    default:
      return false;
  }
}

const Span* find_use(const Lattice& lattice, Sense::Kind kind) {
  const auto found = std::ranges::find_if(lattice, [&](const Span& span) {
    const bool of_kind = kind == Sense::Kind::hidden_column
                             ? is_hidden(span)
                             : span.category == Category::guard_name && span.senses[0].kind == kind;
    return of_kind && stands_alone(span, lattice);
  });
  return found == lattice.end() ? nullptr : &*found;
}

std::vector<std::size_t> content_places(const Sentence& sentence) {
  std::vector<std::size_t> content;
  for (std::size_t index = 0; index < sentence.words.size(); ++index) {
    if (!en::only_links(sentence.words[index].text)) content.push_back(index);
  }
  return content;
}

bool asks(const Sentence& sentence, const Lattice& lattice, const std::string& ask) {
  const Sentence wanted(text::name_words(ask));
  const std::vector<std::size_t> theirs = content_places(wanted);
  const std::vector<std::size_t> ours = content_places(sentence);
  const auto same = [&](std::size_t our, std::size_t their) {
    return !sentence.words[our].quoted && sentence.words[our].base == wanted.words[their].base;
  };
  for (auto at = ours.begin(); !theirs.empty(); ++at) {
    at = std::search(at, ours.end(), theirs.begin(), theirs.end(), same);
    if (at == ours.end()) break;
    const Span run{Category::guard_name, *at, *(at + static_cast<long>(theirs.size()) - 1) + 1};
    const auto hides_it = [&](const Span& span) {
      return is_served(span) && span.covers(run) && span.size() > run.size();
    };
    if (std::ranges::none_of(lattice, hides_it)) return true;
  }
  return false;
}

std::optional<NonAnswer> refuse_not_for(const lens::Lens& lens, const Sentence& sentence,
                                        const Lattice& lattice) {
  const lens::NotFor* longest = nullptr;
  for (const lens::NotFor& entry : lens.not_for) {
    const bool longer = longest == nullptr || entry.ask.size() > longest->ask.size();
    if (longer && asks(sentence, lattice, entry.ask)) longest = &entry;
  }
  if (longest == nullptr) return std::nullopt;
  return lens::refuse_not_for(lens, *longest);
}

}  // namespace

bool stands_alone(const Span& span, const Lattice& lattice) {
  const Sense& sense = span.senses[0];
  const bool contested = sense.kind == Sense::Kind::contested_term;
  const bool settles = sense.kind == Sense::Kind::label || sense.kind == Sense::Kind::audience;
  return std::ranges::none_of(lattice, [&](const Span& other) {
    if (&other == &span || !other.covers(span)) return false;
    const bool follows_column =
        other.category == Category::plain_value &&
        std::ranges::any_of(lattice, [&](const Span& column) {
          return column.end == other.begin &&
                 std::ranges::any_of(column.senses, [&](const Sense& named) {
                   return std::ranges::any_of(other.values, [&](const StoredValue& value) {
                     return named.entity == value.entity &&
                            (named.kind == Sense::Kind::entity
                                 ? !column.plural && other.size() > span.size()
                                 : named.kind == Sense::Kind::member &&
                                       named.index == value.member);
                   });
                 });
        });
    if (follows_column) return true;
    if (other.size() > span.size()) {
      const bool is_longer_name = other.category == Category::guard_name &&
                                  other.senses[0].kind != Sense::Kind::explained_term &&
                                  !(settles && other.senses[0].kind == Sense::Kind::contested_term);
      return is_served(other) || is_longer_name;
    }
    if (settles || !is_served(other) || other.category == Category::value) return false;
    const bool is_itself =
        other.category == Category::metric && sense.kind == Sense::Kind::excluded_metric &&
        other.senses[0].entity == sense.entity && other.senses[0].index == sense.index;
    // A selected name wins a tie with a dropped one, but not with a contested or uncomputable one.
    const bool yields = !contested && sense.kind != Sense::Kind::not_computable &&
                        other.category != Category::member;
    return !is_itself && (other.cost + 1 < span.cost || (yields && other.cost <= span.cost));
  });
}

NonAnswer refuse_hidden(const lens::Lens& lens, const std::string& words) {
  return {.status = Status::refused,
          .reason = "out_of_scope",
          .message = "The lens " + in_quotes(lens.name) + " hides " + in_quotes(words) +
                     ". Ask its owner if you need it.",
          .term = words};
}

TermRuling refuse_by_name(const lens::Lens& lens, const Sentence& sentence,
                          const Lattice& lattice) {
  TermRuling ruling;
  if (const Span* span = find_use(lattice, Sense::Kind::excluded_metric)) {
    const Sense& sense = span->senses[0];
    const lens::Metric& metric = lens.entities[sense.entity].metrics[sense.index];
    ruling.excluded_metric = {.entity = sense.entity, .metric = sense.index};
    if (!lens.serve_ungoverned_shapes) {
      ruling.stop = refuse_excluded(lens, metric, lens::Door::name);
      return ruling;
    }
    ruling.findings.checks.push_back(
        {"governed_shape", false, "the lens leaves out the metric " + metric.name});
  }
  if (const Span* span = find_use(lattice, Sense::Kind::not_computable)) {
    ruling.stop = refuse_not_computable(lens, lens.not_computable[span->senses[0].index]);
  } else if (auto refusal = refuse_not_for(lens, sentence, lattice)) {
    ruling.stop = std::move(refusal);
  } else if (const Span* hidden = find_use(lattice, Sense::Kind::hidden_column)) {
    ruling.stop = refuse_hidden(lens, sentence.typed(hidden->begin, hidden->end));
  }
  return ruling;
}

}  // namespace dst::read
