#include "guard/values/repair.h"

#include <algorithm>
#include <map>

#include "base/strings.h"
#include "guard/values/no_data.h"
#include "text/format.h"
#include "text/tokens.h"
#include "text/words.h"

namespace dst::guard {
namespace {

using Kind = Standing::Kind;

const lens::Member& member_of(const lens::Lens& lens, MemberRef column) {
  return lens.entities[column.entity].members[column.member];
}

// "ship country", but "product name" for a member that is called just "name".
std::string column_words(const lens::Lens& lens, MemberRef column) {
  const lens::Entity& entity = lens.entities[column.entity];
  const std::string owner = text::singular(text::name_words(entity.name));
  const std::string member = text::name_words(entity.members[column.member].name);
  return entity.display == column.member && !member.starts_with(owner) ? owner + " " + member
                                                                       : member;
}

std::string shown(const std::string& value) {
  constexpr std::size_t widest = 80;
  return in_quotes(text::truncate(value, widest));
}

std::string shown_list(std::vector<std::string> values) {
  std::ranges::transform(values, values.begin(), shown);
  return join_list(std::move(values), "or");
}

std::string in_question_quotes(const std::string& value) {
  std::string quoted = "\"";
  for (const char c : value) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

// A model may have chosen a literal that the question does not hold.
std::string reworded(const lens::Lens& lens, const std::string& question, const ValueUse& use,
                     const std::string& value) {
  const std::vector<text::Token> tokens = text::tokenize(question);
  const std::string key = text::value_key(use.literal);
  const std::size_t most_tokens = text::tokenize(use.literal).size();
  for (std::size_t count = 1; count <= most_tokens && !key.empty(); ++count) {
    for (std::size_t first = 0; first + count <= tokens.size(); ++first) {
      const auto run = std::span(tokens).subspan(first, count);
      if (text::value_key(run) != key) continue;
      return question.substr(0, run.front().begin) + in_question_quotes(value) +
             question.substr(run.back().end);
    }
  }
  return question + " (" + column_words(lens, use.column) + " " + in_question_quotes(value) + ")";
}

Option option_for(const lens::Lens& lens, const Subject& subject, const ValueUse& use,
                  const std::string& value) {
  if (subject.query != nullptr && subject.reading) {
    const auto picked = substitute(lens, subject, {{{use.column, use.literal}, value}});
    if (picked) return {value, subject.reading(picked->substitutions)};
  }
  return {value, reworded(lens, subject.question, use, value)};
}

NonAnswer ask_about(const lens::Lens& lens, const Subject& subject, const ValueUse& use,
                    Standing standing) {
  const lens::Member& member = member_of(lens, use.column);
  const std::string column = column_words(lens, use.column);
  if (!member.dimension) standing.values.clear();
  if (standing.values.size() > max_options) standing.values.resize(max_options);

  NonAnswer question{
      .status = Status::clarification, .reason = "unknown_value", .term = member.name};
  for (const std::string& value : standing.values) {
    question.options.push_back(option_for(lens, subject, use, value));
  }
  if (standing.kind == Kind::several) {
    question.message = "More than one stored " + column + " is like " +
                       shown(use.typed.empty() ? use.literal : use.typed) +
                       ", and none is exactly that. " +
                       (member.dimension ? "Which do you mean?" : "Quote it as it is stored.");
    return question;
  }
  question.message = "No " + column + " in the data is " + shown(use.literal) +
                     "; that absence may itself be the answer. ";
  const std::vector<std::string> near = text::nearest(use.literal, standing.values, 3);
  if (!near.empty()) {
    question.message += "Did you mean " + shown_list(near) + "?";
  } else {
    question.message += question.options.empty() ? "If not, check the spelling and ask again."
                                                 : "If not, which stored value do you mean?";
  }
  return question;
}

}  // namespace

std::string describe_use(const lens::Lens& lens, const ValueUse& use) {
  return column_words(lens, use.column) + " " + shown(use.literal);
}

void read_unchecked(ValueProbe& probe, const std::vector<ValueUse>& uses) {
  std::map<MemberRef, std::vector<std::string>> by_column;
  for (const ValueUse& use : uses) by_column[use.column].push_back(use.literal);
  for (const auto& [column, literals] : by_column) probe.confirm(column, literals);

  const auto is_open = [&](const ValueUse& use) {
    const Standing standing = probe.standing(use.column, use.literal);
    return standing.kind == Kind::unchecked && !standing.tried;
  };
  for (const ValueUse& first : uses) {
    if (probe.reads() >= max_value_reads) return;
    if (!is_open(first)) continue;
    std::vector<std::string> literals;
    for (const ValueUse& use : uses) {
      if (use.column == first.column && is_open(use)) literals.push_back(use.literal);
    }
    probe.read(first.column, literals);
  }
}

ValueVerdict repair_or_ask(ValueProbe& probe, const Subject& subject,
                           const std::vector<ValueUse>& uses, Findings& findings) {
  const lens::Lens& lens = probe.lens();
  Substitutions substitutions;
  std::vector<std::string> notes;
  for (const ValueUse& use : uses) {
    if (use.authored) continue;
    const Standing standing = probe.standing(use.column, use.literal);
    if (standing.kind == Kind::absent && standing.values.empty()) {
      if (auto empty = empty_entity(probe, use.column.entity)) return std::move(*empty);
    }
    if (standing.kind == Kind::absent || standing.kind == Kind::several) {
      return ask_about(lens, subject, use, standing);
    }
    if (standing.kind != Kind::repairable) continue;
    substitutions[{use.column, use.literal}] = standing.values.front();
    notes.push_back("The " + describe_use(lens, use) + " was read as " +
                    shown(standing.values.front()) + ", which is how it is stored.");
  }
  if (substitutions.empty()) return {};

  std::optional<Repair> repair = substitute(lens, subject, substitutions);
  if (!repair) {
    const auto& [column, literal] = substitutions.begin()->first;
    return ask_about(lens, subject, {column, literal}, probe.standing(column, literal));
  }
  findings.notes.insert(findings.notes.end(), notes.begin(), notes.end());
  return std::move(*repair);
}

std::string doubt_about(ValueProbe& probe, const ValueUse& use) {
  const Standing standing = probe.standing(use.column, use.literal);
  const std::string value = describe_use(probe.lens(), use);
  if (standing.kind == Kind::stored) return "";
  if (standing.kind == Kind::unchecked) return "The " + value + " could not be checked.";
  if (use.authored) return "The query filters on the " + value + ", which no row holds.";
  const bool offers = member_of(probe.lens(), use.column).dimension && !standing.values.empty();
  return "The " + value + " was not found, in a column with too many values to list" +
         (offers ? "; " + shown_list(standing.values) + " is close." : ".");
}

void record_doubt(const std::string& check, const std::string& doubt, Findings& findings) {
  if (std::ranges::find(findings.notes, doubt) == findings.notes.end()) {
    findings.notes.push_back(doubt);
  }
  const auto earlier = std::ranges::find(findings.checks, check, &Check::name);
  if (earlier == findings.checks.end()) {
    findings.checks.push_back({check, false, doubt});
  } else if (earlier->reason.find(doubt) == std::string::npos) {
    earlier->reason += " " + doubt;
  }
}

}  // namespace dst::guard
