#include "model/provider/allowance.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>

namespace dst::model {
namespace {

struct Count {
  std::int64_t day = 0;
  std::int64_t calls = 0;
};

// The lock is held for one read and one write, and goes with the descriptor.
class LockedFile {
 public:
  explicit LockedFile(const std::string& path)
      : descriptor_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0640)) {
    while (descriptor_ >= 0 && flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) {
    }
  }
  ~LockedFile() {
    if (descriptor_ >= 0) close(descriptor_);
  }
  LockedFile(const LockedFile&) = delete;
  LockedFile& operator=(const LockedFile&) = delete;

  [[nodiscard]] Count read() const {
    Count count;
    return pread(descriptor_, &count, sizeof count, 0) == sizeof count ? count : Count{};
  }

  [[nodiscard]] bool write(const Count& count) const {
    return pwrite(descriptor_, &count, sizeof count, 0) == sizeof count;
  }

 private:
  int descriptor_;
};

}  // namespace

std::optional<Failure> take_call(const std::string& path, std::chrono::sys_days today, long limit) {
  if (limit < 0) return std::nullopt;
  const LockedFile file(path);
  const std::int64_t day = today.time_since_epoch().count();
  const Count before = file.read();
  const std::int64_t calls = before.day == day ? before.calls : 0;
  if (calls >= limit) {
    return Failure{"this role has used its daily limit of " + std::to_string(limit) +
                   " calls (dst.model_daily_calls)"};
  }
  if (!file.write({day, calls + 1})) return Failure{"the call could not be counted"};
  return std::nullopt;
}

}  // namespace dst::model
