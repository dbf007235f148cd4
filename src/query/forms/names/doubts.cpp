#include "query/forms/names/doubts.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/strings.h"
#include "lens/names.h"
#include "text/words.h"

namespace dst::query {
namespace {

constexpr std::size_t most_unknown_names = 3;
constexpr std::size_t most_suggestions = 3;

Words in_quotes_each(Words names) {
  for (std::string& name : names) name = in_quotes(name);
  return names;
}

// In an order, a name keeps its sign.
std::string signed_like(const Json& at, const std::string& json) {
  const std::string& list = at.parent->key;
  const bool orders = list == "order_by" || list == "order" || list == "top";
  return orders && at.text.starts_with('-') ? "\"-" + json.substr(1) : json;
}

}  // namespace

void Doubts::refuse(NonAnswer refusal) {
  if (!refusal_) refusal_ = std::move(refusal);
}

void Doubts::unknown(const Json& at, const std::string& name, const std::string& kind,
                     const std::function<Words()>& known) {
  if (!unknown_) unknown_ = {.status = Status::declined, .reason = "unknown_words"};
  Words& missing = unknown_->missing_words;
  if (lens::contains(missing, name)) return;
  remoteness_ += 2;
  if (missing.size() == most_unknown_names) return;
  std::string& message = unknown_->message;
  message += std::string(missing.empty() ? "" : " ") + "The lens " + in_quotes(lens_.name) +
             " has no " + kind + " " + as_typed(name) + " (at " + at.place() + ").";
  missing.push_back(name);
  const Words names = known();
  if (const Words near = text::nearest(name, names, most_suggestions); !near.empty()) {
    message += " Did you mean " + join_list(in_quotes_each(near), "or") + "?";
    --remoteness_;
  } else if (!names.empty()) {
    const Words alike = in_quotes_each(text::most_alike(name, names, most_suggestions));
    message += " The nearest that it has: " + join_list(alike, "and") + ".";
  }
}

void Doubts::decline(const Json& at, const std::string& why) {
  if (decline_) return;
  decline_ = {Status::declined, "not_expressible", "At " + at.place() + ": " + why};
}

void Doubts::ask(const Json& at, NonAnswer question, std::vector<Meaning> meanings) {
  for (Question& asked : questions_) {
    if (asked.answer.term != question.term || asked.meanings != meanings) continue;
    asked.places.push_back(&at);
    return;
  }
  questions_.push_back({std::move(question), std::move(meanings), {&at}});
}

void Doubts::echo(const Json& at, const Json& original) {
  for (Question& asked : questions_) {
    if (lens::contains(asked.places, &original)) asked.places.push_back(&at);
  }
}

bool Doubts::any() const { return refusal_ || unknown_ || decline_ || !questions_.empty(); }

NonAnswer Doubts::with_options(const Question& question, const Json& request) {
  NonAnswer answer = question.answer;
  const std::set<const Json*> places(question.places.begin(), question.places.end());
  for (const Meaning& meaning : question.meanings) {
    const auto replace = [&](const Json& node) -> std::optional<std::string> {
      if (!places.contains(&node)) return std::nullopt;
      return signed_like(node, meaning.json);
    };
    answer.options.push_back({meaning.label, print_request(request, replace)});
  }
  return answer;
}

std::optional<NonAnswer> Doubts::verdict(const Json& request) const {
  if (refusal_) return refusal_;
  const auto contested = std::ranges::find_if(
      questions_, [](const Question& asked) { return asked.answer.reason == "ambiguous_term"; });
  if (contested != questions_.end()) return with_options(*contested, request);
  if (unknown_) return unknown_;
  if (!questions_.empty()) return with_options(questions_.front(), request);
  return decline_;
}

}  // namespace dst::query
