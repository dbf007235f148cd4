#include "pg/edge/boundary.h"

#include <exception>
#include <new>

#include "base/error.h"
#include "pg/edge/encoding.h"
#include "pg/edge/postgres.h"

namespace dst::pg {
namespace {

// The copy gets a context of its own, since a rollback may delete the current one.
ErrorData* take_error(MemoryContext resume_in) {
  MemoryContextSwitchTo(AllocSetContextCreate(TopMemoryContext, "dst error", ALLOCSET_SMALL_SIZES));
  ErrorData* data = CopyErrorData();
  FlushErrorState();
  MemoryContextSwitchTo(resume_in);
  return data;
}

void free_error(ErrorData* data) { MemoryContextDelete(GetMemoryChunkContext(data)); }

// Runs inside a catch block, so it must not raise: with no memory left the text is dropped.
char* copy_quietly(const char* text) {
  if (text == nullptr || *text == '\0') return nullptr;
  const std::size_t size = std::strlen(text) + 1;
  if (!AllocSizeIsValid(size)) return nullptr;
  void* copy = palloc_extended(size, MCXT_ALLOC_NO_OOM);
  return copy == nullptr ? nullptr : static_cast<char*>(std::memcpy(copy, text, size));
}

ErrorData copy_server_error(const ErrorData& original) {
  ErrorData copy = original;
  for (char** text : {&copy.message, &copy.detail, &copy.detail_log, &copy.hint, &copy.context,
                      &copy.backtrace, &copy.schema_name, &copy.table_name, &copy.column_name,
                      &copy.datatype_name, &copy.constraint_name, &copy.internalquery}) {
    *text = copy_quietly(*text);
  }
  // The server keeps these by pointer until it has reported the error.
  for (const char** text :
       {&copy.filename, &copy.funcname, &copy.domain, &copy.context_domain, &copy.message_id}) {
    *text = copy_quietly(*text);
  }
  return copy;
}

ErrorData own_error(int code, const char* message, const char* detail = "", const char* hint = "") {
  ErrorData data{};
  data.sqlerrcode = code;
  data.message = copy_quietly(message);
  data.detail = copy_quietly(detail);
  data.hint = copy_quietly(hint);
  return data;
}

int packed_sqlstate(const std::string& code) {
  if (code.size() != 5) return ERRCODE_INTERNAL_ERROR;
  return MAKE_SQLSTATE(code[0], code[1], code[2], code[3], code[4]);
}

void report(int level, int code, const char* message, const char* detail, const char* hint) {
  const auto given = [](const char* text) { return text != nullptr && *text != '\0'; };
  ereport(level, (errcode(code), errmsg_internal("%s", given(message) ? to_message(message) : "?"),
                  given(detail) ? errdetail_internal("%s", to_message(detail)) : 0,
                  given(hint) ? errhint("%s", to_message(hint)) : 0));
}

std::string utf8_or_empty(const char* text) { return text == nullptr ? "" : from_server(text); }

}  // namespace

bool ServerError::is_cancel() const { return data_->sqlerrcode == ERRCODE_QUERY_CANCELED; }

Failure ServerError::failure() const {
  return {unpack_sql_state(data_->sqlerrcode), utf8_or_empty(data_->message),
          utf8_or_empty(data_->detail), utf8_or_empty(data_->hint), data_->cursorpos};
}

void detail::call_server(void (*work)(void*), void* state) {
  MemoryContext context = CurrentMemoryContext;
  ErrorData* volatile error = nullptr;
  std::exception_ptr exception;
  PG_TRY();
  {
    // An exception that left PG_TRY would leave the server's jump buffer dangling.
    try {
      work(state);
    } catch (...) {
      exception = std::current_exception();
    }
  }
  PG_CATCH();
  { error = take_error(context); }
  PG_END_TRY();
  if (error != nullptr) throw ServerError(std::shared_ptr<ErrorData>(error, free_error));
  if (exception) std::rethrow_exception(exception);
}

void detail::call_extension(void (*work)(void*), void* state) {
  ErrorData error{};
  bool from_server = false;
  try {
    work(state);
    return;
  } catch (const ServerError& caught) {
    error = copy_server_error(caught.data());
    from_server = true;
  } catch (const Error& caught) {
    error = own_error(packed_sqlstate(caught.code), caught.what(), caught.detail.c_str(),
                      caught.hint.c_str());
  } catch (const std::bad_alloc&) {
    error = own_error(ERRCODE_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& caught) {
    error = own_error(ERRCODE_INTERNAL_ERROR, "internal error in dst", caught.what());
  } catch (...) {
    error = own_error(ERRCODE_INTERNAL_ERROR, "internal error in dst");
  }
  // Only here, with the exception destroyed, may the server longjmp.
  if (from_server) ReThrowError(&error);
  report(ERROR, error.sqlerrcode, error.message, error.detail, error.hint);
}

void notice(const std::string& message, const std::string& hint, const std::string& detail) {
  server([&] {
    report(NOTICE, ERRCODE_SUCCESSFUL_COMPLETION, message.c_str(), detail.c_str(), hint.c_str());
  });
}

void warning(const std::string& message, const std::string& hint) {
  server([&] { report(WARNING, ERRCODE_WARNING, message.c_str(), "", hint.c_str()); });
}

void log_line(const std::string& message) {
  server([&] {
    ereport(LOG_SERVER_ONLY, (errmsg_internal("%s", to_message(message.c_str())), errhidestmt(true),
                              errhidecontext(true)));
  });
}

}  // namespace dst::pg
