#include "query/forms/doubts.h"

#include <algorithm>
#include <utility>

#include "base/strings.h"
#include "lens/names.h"
#include "text/words.h"

namespace dst::query {
namespace {

constexpr std::size_t most_unknown_names = 3;
constexpr std::size_t most_suggestions = 3;

std::string suggestion(const std::string& name, const Words& known) {
  Words near = text::nearest(name, known, most_suggestions);
  const bool alike = !near.empty();
  if (!alike) near = text::most_alike(name, known, most_suggestions);
  for (std::string& one : near) one = in_quotes(one);
  if (near.empty()) return "";
  return alike ? " Did you mean " + join_list(near, "or") + "?"
               : " The nearest that it has: " + join_list(near, "and") + ".";
}

// In an order, a name keeps its sign.
std::string signed_like(const Json& at, const std::string& json) {
  const bool orders = at.parent->key == "order_by" || at.parent->key == "order" ||
                      (at.key == "by" && at.parent->key == "top");
  if (!orders || !at.text.starts_with('-')) return json;
  return json.starts_with('"') ? "\"-" + json.substr(1) : "{\"descending\": " + json + "}";
}

}  // namespace

void Doubts::refuse(NonAnswer refusal) {
  if (!refusal_) refusal_ = std::move(refusal);
}

void Doubts::unknown(const Json& at, const std::string& name, const std::string& kind,
                     const std::function<Words()>& known) {
  if (!unknown_) unknown_ = {.status = Status::declined, .reason = "unknown_words", .term = name};
  Words& missing = unknown_->missing_words;
  if (missing.size() == most_unknown_names || lens::contains(missing, name)) return;
  unknown_->message += std::string(missing.empty() ? "" : " ") + "The lens " +
                       in_quotes(lens_.name) + " has no " + kind + " " + as_typed(name) + " (at " +
                       at.place() + ")." + suggestion(name, known());
  missing.push_back(name);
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
  for (const Meaning& meaning : question.meanings) {
    const auto replace = [&](const Json& node) -> std::optional<std::string> {
      if (!lens::contains(question.places, &node)) return std::nullopt;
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
