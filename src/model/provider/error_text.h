// What a provider said of a failure, made fit for the server's log.
#pragma once

#include <string>
#include <string_view>

namespace dst::model {

// The message of an error reply as one short line of ASCII, with no word that shows the key or a
// part of it.
std::string error_text(std::string_view body, std::string_view key);

}  // namespace dst::model
