#include "model/provider/libcurl.h"

#include <dlfcn.h>

#include "base/error.h"

namespace dst::model {
namespace {

[[noreturn]] void fail_to_load() {
  const char* detail = dlerror();
  throw Error(sqlstate::wrong_state, "could not load libcurl",
              "Install libcurl 7.66 or later on the server, or reset dst.model_url and "
              "dst.embedding_url.",
              detail != nullptr ? detail : "");
}

template <class Function>
void bind(void* library, const char* name, Function& function) {
  function = reinterpret_cast<Function>(dlsym(library, name));
  if (function == nullptr) fail_to_load();
}

Libcurl load() {
  void* library = dlopen("libcurl.so.4", RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) fail_to_load();
  Libcurl curl{};
  bind(library, "curl_easy_init", curl.easy_init);
  bind(library, "curl_easy_cleanup", curl.easy_cleanup);
  bind(library, "curl_easy_setopt", curl.easy_setopt);
  bind(library, "curl_easy_getinfo", curl.easy_getinfo);
  bind(library, "curl_easy_strerror", curl.easy_strerror);
  bind(library, "curl_multi_init", curl.multi_init);
  bind(library, "curl_multi_cleanup", curl.multi_cleanup);
  bind(library, "curl_multi_add_handle", curl.multi_add_handle);
  bind(library, "curl_multi_remove_handle", curl.multi_remove_handle);
  bind(library, "curl_multi_perform", curl.multi_perform);
  bind(library, "curl_multi_poll", curl.multi_poll);
  bind(library, "curl_multi_info_read", curl.multi_info_read);
  bind(library, "curl_slist_append", curl.slist_append);
  bind(library, "curl_slist_free_all", curl.slist_free_all);
  bind(library, "curl_getdate", curl.getdate);
  return curl;
}

}  // namespace

const Libcurl& libcurl() {
  static const Libcurl curl = load();
  return curl;
}

}  // namespace dst::model
