// The two crossings between the server's errors, which longjmp, and C++ exceptions.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>

struct ErrorData;

namespace dst::pg {

// A server error as a value, in UTF-8.
struct Failure {
  std::string code;  // The SQLSTATE.
  std::string message;
  std::string detail;
  std::string hint;
  int position = 0;  // In characters of the query, from 1; 0 if there is none.
};

// A server error on its way through C++. It is no std::exception, because only a subtransaction's
// rollback makes it safe to go on: let it pass, or use attempt() of pg/edge/transaction.h.
class ServerError {
 public:
  explicit ServerError(std::shared_ptr<ErrorData> data) : data_(std::move(data)) {}

  [[nodiscard]] const ErrorData& data() const { return *data_; }
  [[nodiscard]] bool is_cancel() const;
  [[nodiscard]] Failure failure() const;

 private:
  std::shared_ptr<ErrorData> data_;
};

namespace detail {
void call_server(void (*work)(void*), void* state);
void call_extension(void (*work)(void*), void* state);

template <class Work>
void invoke(void* work) {
  (*static_cast<Work*>(work))();
}

template <class Work>
auto cross(void (*crossing)(void (*)(void*), void*), Work& work) {
  using Result = decltype(work());
  if constexpr (std::is_void_v<Result>) {
    crossing(invoke<Work>, &work);
  } else {
    static_assert(std::is_trivially_destructible_v<Result>, "a longjmp would skip its destructor");
    Result result{};
    auto keep = [&] { result = work(); };
    crossing(invoke<decltype(keep)>, &keep);
    return result;
  }
}
}  // namespace detail

// Goes around every call of the server, and throws its error as a ServerError. `work` must hold
// no object with a destructor while it calls the server.
template <class Work>
auto server(Work work) {
  return detail::cross(detail::call_server, work);
}

// Goes around all that the server calls, and raises any exception as an SQL error.
template <class Work>
auto entry(Work work) {
  return detail::cross(detail::call_extension, work);
}

// Messages for the client, and a line for the server log alone.
void notice(const std::string& message, const std::string& hint = {},
            const std::string& detail = {});
void warning(const std::string& message, const std::string& hint = {});
void log_line(const std::string& message);

}  // namespace dst::pg
