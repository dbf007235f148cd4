// Requests as text, read on the test shop or on a variant of it.
#pragma once

#include <gmock/gmock.h>

#include <chrono>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>

#include "base/error.h"
#include "base/json.h"
#include "query/forms/json.h"
#include "query/forms/request.h"
#include "support/shop.h"

namespace dst::query {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

// JSON with ' for ", which is easier to read in a C++ string.
inline std::string json_text(std::string text) {
  std::ranges::replace(text, '\'', '"');
  return text;
}

class FormsTest : public testing::Test {
 protected:
  [[nodiscard]] Interpretation interpret(const std::string& request) const {
    lens::CalendarSource calendars;
    return read_request(lens, *parse_request(json_text(request)),
                        {{std::chrono::year(2025) / 6 / 15, calendars}});
  }

  [[nodiscard]] Query query(const std::string& request) const {
    Outcome<Query> result = interpret(request).result;
    if (const auto* stop = std::get_if<NonAnswer>(&result)) throw std::logic_error(stop->message);
    return std::get<Query>(std::move(result));
  }

  // From the body of the full form.
  [[nodiscard]] Query full(const std::string& body) const {
    return query("{'query': {" + body + "}}");
  }

  [[nodiscard]] NonAnswer stop(const std::string& request) const {
    return std::get<NonAnswer>(interpret(request).result);
  }

  // The body of the request's full form.
  [[nodiscard]] std::string body_of(const std::string& request) const {
    std::string text = print_ordered_json(to_json(lens, query(request))["query"]);
    std::ranges::replace(text, '"', '\'');
    return text.substr(1, text.size() - 2);
  }

  // "22023: message (hint)"
  [[nodiscard]] std::string error(const std::string& request) const {
    try {
      static_cast<void>(interpret(request));
    } catch (const Error& error) {
      return error.code + ": " + error.what() + (error.hint.empty() ? "" : " (" + error.hint + ")");
    }
    return "no error";
  }

  lens::Entity& entity(const std::string& name) {
    return lens.entities[test::entity_id(lens, name)];
  }

  lens::Lens lens = test::shop_lens();
};

}  // namespace dst::query
