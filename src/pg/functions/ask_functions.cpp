// The functions that return a whole response: dst_ask, dst_explain, dst_show and dst_then.
#include <chrono>
#include <optional>

#include "answer/output/json.h"
#include "answer/output/terminal.h"
#include "base/error.h"
#include "pg/ask/ask.h"
#include "pg/edge/encoding.h"
#include "pg/edge/function.h"
#include "pg/edge/settings.h"
#include "pg/functions/request.h"

namespace dst::pg {
namespace {

// What dst_then goes on from. Another role on the same connection does not inherit it.
struct Conversation {
  Oid user = InvalidOid;
  Oid outer_user = InvalidOid;  // Tells apart the callers of a SECURITY DEFINER function.
  answer::Request next;
};

Conversation conversation;

void remember(const answer::Request& request, const answer::Response& response) {
  const bool lens_chosen = !request.lens.empty() || response.trace.route_method == "picked";
  open_conversation();
  conversation = {GetUserId(),
                  GetOuterUserId(),
                  {.lens = lens_chosen ? response.lens : "",
                   .as_of = request.as_of,
                   .follows = response.reading}};
}

std::string show(const answer::Response& response) {
  const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
  return answer::to_terminal(
      response, speaks_unicode() ? answer::Glyphs::unicode : answer::Glyphs::ascii, now);
}

}  // namespace

DST_FUNCTION(dst_ask, call) {
  if (call.is_null(0)) return call.null();
  answer::Request request = request_of(call);
  request.follows = call.optional_text(3).value_or("");
  return call.result(answer::to_json(ask(request, Tracing::kept)));
}

DST_FUNCTION(dst_explain, call) {
  if (call.is_null(0)) return call.null();
  answer::Request request = request_of(call);
  request.explain = true;
  return call.result(answer::to_json(ask(request, Tracing::none)));
}

DST_FUNCTION(dst_show, call) {
  if (call.is_null(0)) return call.null();
  const answer::Request request = request_of(call);
  const answer::Response response = ask(request, Tracing::kept);
  remember(request, response);
  return call.result(show(response));
}

DST_FUNCTION(dst_then, call) {
  if (call.is_null(0)) return call.null();
  if (!conversation_is_open() || conversation.user != GetUserId() ||
      conversation.outer_user != GetOuterUserId()) {
    throw Error(
        sqlstate::wrong_state, "there is no earlier question on this connection",
        "Ask one with dst_show first. To follow on from dst_ask, pass its reading as follows.");
  }
  answer::Request request = conversation.next;
  request.question = call.text(0);
  const answer::Response response = ask(request, Tracing::kept);
  // A slip of the keyboard does not end the conversation.
  if (response.status != Status::declined && response.status != Status::refused) {
    remember(request, response);
  }
  return call.result(show(response));
}

}  // namespace dst::pg
