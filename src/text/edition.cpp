#include "text/edition.h"

#include <libstemmer.h>
#include <link.h>
#include <unicode/uversion.h>

#include <algorithm>
#include <array>
#include <span>

#include "base/digest.h"

namespace dst::text {
namespace {

// Snowball has no version to ask for. The notes of the file that it was loaded from hold the
// linker's build ID, and the sizes of the segments stand in where there is none.
int describe_stemmer(dl_phdr_info* file, std::size_t /*size*/, void* description) {
  const std::span segments(file->dlpi_phdr, file->dlpi_phnum);
  const auto stemmer = reinterpret_cast<ElfW(Addr)>(&sb_stemmer_stem) - file->dlpi_addr;
  const auto holds_stemmer = [&](const auto& segment) {
    return segment.p_type == PT_LOAD && stemmer - segment.p_vaddr < segment.p_memsz;
  };
  if (std::ranges::none_of(segments, holds_stemmer)) return 0;
  std::string& bytes = *static_cast<std::string*>(description);
  for (const auto& segment : segments) {
    bytes += std::to_string(segment.p_memsz) + ' ';
    if (segment.p_type != PT_NOTE) continue;
    bytes.append(reinterpret_cast<const char*>(file->dlpi_addr + segment.p_vaddr), segment.p_memsz);
  }
  return 1;
}

}  // namespace

std::string library_editions() {
  UVersionInfo icu;
  u_getVersion(icu);
  std::array<char, U_MAX_VERSION_STRING_LENGTH> icu_text{};
  u_versionToString(icu, icu_text.data());
  std::string stemmer;
  dl_iterate_phdr(describe_stemmer, &stemmer);
  return "ICU " + std::string(icu_text.data()) + ", Snowball " +
         std::to_string(static_cast<std::uint64_t>(digest(stemmer)));
}

}  // namespace dst::text
