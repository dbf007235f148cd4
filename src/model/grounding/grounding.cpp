#include "model/grounding/grounding.h"

#include "base/error.h"
#include "base/strings.h"
#include "model/grounding/context.h"

namespace dst::model {
namespace {

using namespace grounding;

constexpr std::size_t max_prose_bytes = 1500;

std::optional<std::string> find_fault(std::string_view sentence, const Evidence& evidence) {
  if (sentence.size() > max_prose_bytes) return "the text is too long";
  const Table table(evidence);
  const Text scope(evidence.scope);
  Prose prose(sentence);
  find_names(prose, table);
  if (auto fault = find_dates(prose, table, scope)) return fault;
  if (auto fault = find_figures(prose, scope)) return fault;
  if (auto fault = find_stranger(prose, table, scope)) return fault;

  const Context context(prose, table);
  for (const Figure& figure : prose.figures) {
    check_interrupts();
    if (!traces(figure, context)) {
      return in_quotes(prose.typed(figure)) + " does not trace to the rows that it is said of";
    }
  }
  if (const std::optional<std::size_t> token = find_false_claim(context)) {
    return "the rows do not bear out " + in_quotes(prose.typed({*token, *token + 1}));
  }
  return std::nullopt;
}

}  // namespace

Check check_grounding(std::string_view sentence, const Evidence& evidence) {
  const std::optional<std::string> fault = find_fault(sentence, evidence);
  return {"numeric_grounding", !fault, fault.value_or("every figure traces to the rows")};
}

}  // namespace dst::model
