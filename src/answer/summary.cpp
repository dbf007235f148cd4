#include "answer/summary.h"

#include <algorithm>
#include <vector>

#include "base/strings.h"
#include "language/en/prose/labels.h"
#include "language/en/prose/prose.h"
#include "text/format.h"
#include "text/words.h"

namespace dst::answer {
namespace {

using Figure = query::Output::Role;
using Row = std::vector<Cell>;

constexpr std::size_t max_named_rows = 3;
constexpr std::size_t max_listed_values = 5;
constexpr std::size_t max_named_columns = 6;
constexpr std::size_t max_label_width = 60;

std::string count_of(std::size_t count, const std::string& noun) {
  return text::format_number(std::to_string(count)) + ' ' +
         (count == 1 ? noun : en::plural_label(noun));
}

Cell without_sign(const Cell& number) {
  return number && number->starts_with('-') ? number->substr(1) : number;
}

class Summary {
 public:
  Summary(const lens::Lens& lens, const Served& served)
      : lens_(lens),
        query_(served.candidate.query),
        result_(served.result),
        rows_(served.result.rows),
        styles_(served.styles),
        figures_(columns_with(styles_, Style::Role::figure)) {
    for (std::size_t column = 0; column < styles_.size(); ++column) {
      const bool is_group =
          served.statement && served.statement->columns[column].role == Figure::group;
      if (!styles_[column].is_added) asked_.push_back(column);
      if (is_group) groups_.push_back(column);
      if (styles_[column].role == Style::Role::figure &&
          styles_[column].figure == Figure::measure) {
        measures_.push_back(column);
      }
    }
  }

  [[nodiscard]] std::string text() const {
    if (rows_.empty()) return result_.truncated ? "too large to return" : "none";
    if (!query_ || figures_.empty()) return listing();
    if (groups_.empty()) return figures_of(rows_.front(), false);
    if (is_whole(1)) return label_of(rows_.front()) + ", with " + figures_of(rows_.front());
    if (const auto column = ranked_column()) return ranking(*column);
    if (result_.truncated) return size();
    if (is_whole(max_named_rows)) return every_row();
    return breakdown();
  }

 private:
  [[nodiscard]] bool is_whole(std::size_t most_rows) const {
    return rows_.size() <= most_rows && !result_.truncated;
  }

  [[nodiscard]] std::string shown(const Row& row, std::size_t column) const {
    const std::string cell = display(row[column], styles_[column]);
    return is_numeric(result_.columns[column].type) ? cell : text::truncate(cell, max_label_width);
  }

  [[nodiscard]] std::string name_of(std::size_t column) const {
    const std::string& heading = styles_[column].heading;
    return heading.empty() ? text::name_words(result_.columns[column].name) : heading;
  }

  // "revenue $5.00", "65 tickets"
  [[nodiscard]] std::string with_name(const Row& row, std::size_t column) const {
    const std::string name = name_of(column);
    const bool counts = result_.columns[column].type == Type::integer && row[column] &&
                        row[column] != "1" && styles_[column].unit.empty() &&
                        styles_[column].format == lens::Metric::Format::number &&
                        name.find(' ') == std::string::npos && en::is_plural(name);
    return counts ? shown(row, column) + ' ' + name : name + ' ' + shown(row, column);
  }

  [[nodiscard]] std::string label_of(const Row& row) const {
    std::string label;
    for (const std::size_t column : groups_) {
      const Type type = result_.columns[column].type;
      const calendar::Grain bucket = styles_[column].grain;
      // A bare "true" or "3" names nothing.
      const bool bare =
          type == Type::boolean || (is_numeric(type) && bucket == calendar::Grain::none);
      const std::string prefix = bucket == calendar::Grain::week ? "the week of "
                                 : bare                          ? name_of(column) + ' '
                                                                 : "";
      const bool is_when = bucket >= calendar::Grain::week && is_time(type) && row[column];
      if (!label.empty()) label += is_when ? " in " : " / ";
      label += row[column] ? prefix + shown(row, column) : "no " + name_of(column);
    }
    const auto marks = columns_with(styles_, Style::Role::stale);
    return label + (!marks.empty() && row[marks.front()] == "true" ? " (stale)" : "");
  }

  // What one row stands for.
  [[nodiscard]] std::string noun() const {
    if (!query_) return "row";
    if (query_->rows && !query_->distinct) return en::entity_label(lens_, *query_->rows);
    const bool named = groups_.size() == 1 && styles_[groups_.front()].type != Type::boolean;
    return named ? en::Prose(lens_, false).group_noun(query_->keys.front().value) : "row";
  }

  [[nodiscard]] std::string size() const {
    return (result_.truncated ? "more than " : "") + count_of(rows_.size(), noun());
  }

  [[nodiscard]] std::string movement(const Row& row, std::size_t column) const {
    const auto difference = magnitude(row[column]);
    if (!difference) return "";
    if (*difference == 0) return ", unchanged";
    std::string amount = display(without_sign(row[column]), styles_[column]);
    if (amount.ends_with('%')) amount.replace(amount.size() - 1, 1, " points");
    return (*difference > 0 ? ", up " : ", down ") + amount;
  }

  // The phrase for a measure, with one more of the columns that are derived from it.
  [[nodiscard]] std::string extended(const std::string& phrase, const Row& row,
                                     std::size_t column) const {
    switch (styles_[column].figure) {
      case Figure::share:
        return row[column] ? shown(row, column) + " (" + phrase + ')' : phrase;
      case Figure::baseline:
        return phrase + " against " + shown(row, column);
      case Figure::difference:
        return phrase + movement(row, column);
      case Figure::growth:
        if (magnitude(row[column]).value_or(0) == 0) return phrase;
        return phrase + " (" + display(without_sign(row[column]), styles_[column]) + ')';
      default:
        return phrase + " (" + shown(row, column) + " so far)";
    }
  }

  // Straight after the headline, which has named them in order, they need no names.
  [[nodiscard]] std::string figures_of(const Row& row, bool with_names = true) const {
    const bool named = measures_.size() > 1 && (with_names || figures_.size() > measures_.size());
    std::vector<std::string> phrases;
    for (const std::size_t column : figures_) {
      if (styles_[column].figure == Figure::measure || phrases.empty()) {
        phrases.push_back(named ? with_name(row, column) : shown(row, column));
      } else {
        phrases.back() = extended(phrases.back(), row, column);
      }
    }
    return figures_.size() > measures_.size() ? join(phrases, "; ") : join_list(phrases, "and");
  }

  // One figure, named where it is not the only one that could be meant.
  [[nodiscard]] std::string figure_of(const Row& row, std::size_t column) const {
    if (styles_[column].figure == Figure::growth) return "growth of " + shown(row, column);
    if (styles_[column].figure == Figure::share) return "a share of " + shown(row, column);
    if (styles_[column].figure == Figure::difference)
      return "a difference of " + shown(row, column);
    return measures_.size() > 1 ? with_name(row, column) : shown(row, column);
  }

  [[nodiscard]] std::string every_row() const {
    std::vector<std::string> phrases;
    const bool brief = figures_.size() == 1;
    for (const Row& row : rows_) {
      phrases.push_back(brief ? figures_of(row) + " for " + label_of(row)
                              : "for " + label_of(row) + ", " + figures_of(row));
    }
    return brief ? join_list(phrases, "and") : join(phrases, "; ");
  }

  [[nodiscard]] std::optional<std::size_t> ranked_column() const {
    const std::optional<query::Top>& top = query_->top;
    if (!top || !top->within.empty() || top->cut == query::Top::Cut::place ||
        (!query_->order.empty() && query_->order.front() != top->order)) {
      return std::nullopt;
    }
    const auto figure = std::ranges::find(query_->figures, top->order.by);
    if (figure == query_->figures.end()) return std::nullopt;
    return figures_.at(figure - query_->figures.begin());
  }

  [[nodiscard]] std::vector<const Row*> level_with(const Row& first, std::size_t column) const {
    std::vector<const Row*> level;
    for (const Row& row : rows_) {
      if (same_figure(row[column], first[column])) level.push_back(&row);
    }
    return level;
  }

  [[nodiscard]] std::string names_of(const std::vector<const Row*>& rows) const {
    std::vector<std::string> names;
    const std::size_t named = rows.size() <= max_named_rows + 1 ? rows.size() : max_named_rows;
    for (std::size_t i = 0; i < named; ++i) names.push_back(label_of(*rows[i]));
    const bool may_be_more = result_.truncated && rows.size() == rows_.size();
    if (may_be_more) {
      names.emplace_back("perhaps others");
    } else if (named < rows.size()) {
      names.push_back(count_of(rows.size() - named, "other"));
    }
    return join_list(names, "and");
  }

  [[nodiscard]] std::string ranking(std::size_t column) const {
    const bool top = query_->top->order.descending;
    const std::vector<const Row*> leaders = level_with(rows_.front(), column);
    const std::string figure = figure_of(rows_.front(), column);
    if (leaders.size() > 1 || leaders.size() == rows_.size()) {
      return names_of(leaders) + (top ? " tie for first" : " tie for lowest") + " with " + figure;
    }
    const std::vector<const Row*> next = level_with(rows_[1], column);
    return names_of(leaders) + (top ? " leads with " : " is lowest with ") + figure +
           (top ? ", ahead of " : ", then ") + names_of(next) + " (" + shown(rows_[1], column) +
           (next.size() > 1 ? " each)" : ")");
  }

  [[nodiscard]] bool has_label(const Row& row) const {
    return std::ranges::all_of(groups_,
                               [&row](std::size_t column) { return row[column].has_value(); });
  }

  [[nodiscard]] std::string unlabelled_rows() const {
    std::vector<std::string> names;
    for (const std::size_t column : groups_) names.push_back(name_of(column));
    return "those with no " + join_list(names, "or");
  }

  // The highest, or the lowest where the rows rise. If the NULL group would have won, that is said.
  [[nodiscard]] std::string extreme(const Row* just_named = nullptr) const {
    const std::size_t column = figures_.front();
    const auto& order = query_->order;
    const bool rising =
        !order.empty() && order[0].by == query_->figures.front() && !order[0].descending;
    const auto merit = [&](const Row& row) {
      const std::optional<double> figure = magnitude(row[column]);
      return figure && rising ? -*figure : figure;
    };
    const Row* best = nullptr;
    std::optional<double> unlabelled;
    for (const Row& row : rows_) {
      if (!has_label(row)) {
        unlabelled = std::max(unlabelled, merit(row));
      } else if (merit(row) && (best == nullptr || merit(row) > merit(*best))) {
        best = &row;
      }
    }
    if (best == nullptr) return "";
    std::vector<const Row*> level = level_with(*best, column);
    std::erase_if(level, [this](const Row* row) { return !has_label(*row); });
    const std::string lead =
        unlabelled > merit(*best) ? "; apart from " + unlabelled_rows() + ", " : "; ";
    const std::string place = rising ? "lowest" : "highest";
    if (level.size() > 1) {
      return lead + names_of(level) + " tie for " + place + " with " + figure_of(*best, column);
    }
    if (best == just_named && lead == "; " && figures_.size() == 1) return ", the " + place;
    const bool is_all_said = measures_.size() == 1 && !is_trend();
    return lead + "the " + place + " is " + label_of(*best) + ", with " +
           (is_all_said ? figures_of(*best) : figure_of(*best, column));
  }

  [[nodiscard]] bool is_trend() const {
    return groups_.size() == 1 && styles_[groups_.front()].role == Style::Role::time;
  }

  [[nodiscard]] std::string breakdown() const {
    if (!is_trend()) return size() + extreme();
    const Row& latest =
        *std::ranges::max_element(rows_, {}, [this](const Row& row) { return row[groups_[0]]; });
    const calendar::Grain bucket = styles_[groups_[0]].grain;
    const bool on_a_day = bucket == calendar::Grain::none || bucket == calendar::Grain::day;
    return size() + (on_a_day ? ", ending on " : ", ending in ") + label_of(latest) + " with " +
           figures_of(latest) + extreme(&latest);
  }

  [[nodiscard]] std::string fields_of(const Row& row, std::size_t first = 0) const {
    std::vector<std::string> fields;
    for (std::size_t i = first; i < std::min(asked_.size(), max_named_columns); ++i) {
      const std::size_t column = asked_[i];
      fields.push_back(row[column] ? name_of(column) + ' ' + shown(row, column)
                                   : "no " + name_of(column));
    }
    if (asked_.size() > max_named_columns)
      fields.push_back(count_of(asked_.size() - max_named_columns, "more column"));
    return join_list(fields, "and");
  }

  // Whether the first column says which row of a list it is.
  [[nodiscard]] bool names_rows() const {
    return query_ && query_->rows && !query_->keys.empty() &&
           query_->keys[0].value == query::Value{query::Field{query_->rows}} &&
           lens_.entities[*query_->rows].display;
  }

  // "Ann", "order 17"
  [[nodiscard]] std::string first_cell(const Row& row) const {
    const bool is_number = names_rows() && is_numeric(result_.columns[0].type);
    return row[0] ? (is_number ? name_of(0) + ' ' : "") + shown(row, 0) : "none";
  }

  [[nodiscard]] std::string whole_row(const Row& row) const {
    if (asked_.size() == 1) return first_cell(row);
    return names_rows() ? first_cell(row) + " (" + fields_of(row, 1) + ')' : fields_of(row);
  }

  // A list, or the result of SQL that no Query explains: nothing is known of what its rows mean.
  [[nodiscard]] std::string listing() const {
    if (is_whole(1)) return whole_row(rows_.front());
    const bool is_ordered = !query_ || !query_->order.empty() || query_->top;
    if (asked_.size() > 1 && is_ordered)
      return size() + ", starting with " + whole_row(rows_.front());
    if (asked_.size() > 1 && !names_rows()) return size();
    const bool all = is_whole(max_listed_values);
    std::vector<std::string> values;
    for (const Row& row : rows_) {
      if (!all && values.size() == max_named_rows) break;
      values.push_back(first_cell(row));
    }
    return (all ? "" : size() + ", among them ") + join_list(values, "and");
  }

  const lens::Lens& lens_;
  const std::optional<query::Query>& query_;
  const Rows& result_;
  const std::vector<Row>& rows_;
  const std::vector<Style>& styles_;
  std::vector<std::size_t> figures_;
  std::vector<std::size_t> measures_;  // The figures that are not derived from another.
  std::vector<std::size_t> groups_;
  std::vector<std::size_t> asked_;  // All but those that were added to a list.
};

}  // namespace

std::string summarize(const lens::Lens& lens, const Served& served) {
  return Summary(lens, served).text();
}

}  // namespace dst::answer
