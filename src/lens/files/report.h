// What is wrong with a project, gathered so that all of it is told at once.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace dst::lens {

struct Place {
  std::string file;
  int line = 0;  // From 1; 0 for the file as a whole.
};

class Report {
 public:
  // Files that are stored were accepted once, and nobody is at hand to correct them.
  enum class Origin { applied, stored };

  Report() = default;
  explicit Report(Origin origin) : origin_(origin) {}

  void fault(const Place& place, const std::string& message);    // Stops the project.
  void warning(const Place& place, const std::string& message);  // Probably not what was meant.
  void notice(const Place& place, const std::string& message);   // Something is ignored.

  // A fault in files that are being applied. Stored ones load in spite of it.
  void slip(const Place& place, const std::string& message);
  [[nodiscard]] bool forgives_slips() const { return origin_ == Origin::stored; }

  // Each is "file:line: message", and is listed once however many lenses share the file.
  [[nodiscard]] const std::vector<std::string>& faults() const { return faults_; }
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }
  [[nodiscard]] const std::vector<std::string>& notices() const { return notices_; }

  // Throws one Error that lists the faults, if there are any.
  void throw_faults() const;

 private:
  void add(std::vector<std::string>& list, const Place& place, const std::string& message);

  Origin origin_ = Origin::applied;
  std::vector<std::string> faults_;
  std::vector<std::string> warnings_;
  std::vector<std::string> notices_;
  std::set<std::string> seen_;
};

// `; did you mean "x"?`, or the valid names where they are few, to end a message with.
std::string suggestion(std::string_view name, const std::vector<std::string>& valid);

}  // namespace dst::lens
