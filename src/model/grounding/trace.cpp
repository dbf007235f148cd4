// The ways in which a figure may come from the rows. Each is open only where the words around the
// figure say so, which keeps a false figure from matching by chance.
#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "model/grounding/context.h"
#include "text/word_list.h"
#include "text/words.h"

namespace dst::model::grounding {
namespace {

using Unit = Figure::Unit;

constexpr std::string_view dollars = "USD CAD AUD NZD SGD HKD MXN";
constexpr std::string_view total_words =
    "total totals totalling totaling overall all altogether "
    "combined together across sum";
constexpr std::string_view average_words = "average averaged averages averaging mean";

class Tracer {
 public:
  Tracer(const Figure& figure, const Context& context)
      : figure_(figure),
        context_(context),
        prose_(context.prose),
        table_(context.table),
        clause_(prose_.clause_at(figure.begin)),
        sentence_(prose_.sentence_at(figure.begin)),
        subject_(context.subject(figure)),
        own_names_(context.names_in(clause_)),
        direction_(context.direction_of(figure)),
        series_(context.series_at(figure)) {}

  [[nodiscard]] bool run() const {
    if (figure_.unit == Unit::rank) return is_rank();
    if (figure_.unit == Unit::times) return is_multiple();
    if (is_difference()) return true;
    const bool level = !is_said_as_change();
    return (level && is_count()) || std::ranges::any_of(series_, [&](const Series* series) {
             check_interrupts();
             if (is_of_other_period(*series)) return false;
             if (!level) return series->change && is_cell(*series);
             return is_cell(*series) || is_total(*series) || is_average(*series) ||
                    is_share(*series) || is_quotient(*series);
           });
  }

 private:
  [[nodiscard]] const std::string& word_before() const { return prose_.word(figure_.begin - 1); }

  // "rose by 5", "up 5%", "5 more", "a drop of 5"
  [[nodiscard]] bool is_said_as_change() const {
    if (figure_.unit == Unit::points && prose_.typed(figure_).ends_with("percentage points")) {
      return true;
    }
    if (!direction_) return false;
    const std::size_t at = direction_->token;
    if (at >= figure_.end) return !is_one_of(prose_.word(at), "ahead behind above below up down");
    if (word_before() == "by") return prose_.word(figure_.begin - 2) != "followed";
    return direction_->over_time &&
           (at + 1 == figure_.begin || (at + 2 == figure_.begin && word_before() == "of"));
  }

  [[nodiscard]] bool has_currency_of(const Series& series) const {
    return figure_.currency.empty() || figure_.currency == series.currency ||
           (figure_.dollar_sign && is_one_of(series.currency, dollars));
  }

  // A negative number needs its sign or a word for it, and a change its direction.
  [[nodiscard]] bool says_signed(Number actual, bool is_change) const {
    const int sign = is_change && direction_ ? direction_->sign : 0;
    if (figure_.value < 0) return figure_.says(actual);
    if (actual >= 0) return (sign >= 0 || actual == 0) && figure_.says(actual);
    return (sign < 0 || prose_.holds(clause_, "loss lost negative minus deficit")) &&
           figure_.says(-actual);
  }

  [[nodiscard]] bool says(const Series& series, std::optional<Number> actual,
                          bool is_change = false) const {
    if (!actual || !has_currency_of(series)) return false;
    is_change = is_change || series.change;
    if (figure_.unit != Unit::plain && series.fraction)
      return says_signed(*actual * 100, is_change);
    if (figure_.unit == Unit::percent && !series.percentage) return false;
    if (series.fraction && figure_.step >= 1 && *actual != figure_.value) return false;
    return says_signed(*actual, is_change);
  }

  // Where columns are named for periods, the figure's own period picks the column.
  [[nodiscard]] bool is_of_other_period(const Series& series) const {
    const auto names = [&](const Series& of) {
      return std::ranges::any_of(prose_.dates, [&](const Date& date) {
        return clause_.holds(date.begin) && of.period == date.period;
      });
    };
    return series.period && !names(series) && std::ranges::any_of(table_.series, names);
  }

  [[nodiscard]] bool is_cell(const Series& series) const {
    if (prose_.holds(clause_, "together combined") && !listed_rows().empty()) return false;
    const auto said = [&](std::size_t row) { return says(series, series.values[row]); };
    if (prose_.holds(clause_, "both each tied")) {
      if (const RowSet listed = listed_rows(); !listed.empty()) {
        return std::ranges::all_of(listed, said);
      }
    }
    if (subject_ && std::ranges::any_of(*subject_, said)) return true;
    const bool names_a_row = std::ranges::any_of(
        own_names_, [&](const Name* name) { return name->rows.size() < table_.size; });
    return !names_a_row && std::ranges::any_of(unnamed_rows(series), said);
  }

  // The rows that words other than labels can point at.
  [[nodiscard]] RowSet unnamed_rows(const Series& series) const {
    RowSet rows;
    for (std::size_t row = 0; row < table_.size; ++row) {
      if (table_.size == 1 || !table_.has_name(row)) rows.push_back(row);
    }
    const std::vector<std::size_t> ranked = ranking(series);
    if (ranked.empty()) return rows;
    const Stretch reach = subject_ ? clause_ : sentence_;
    const bool range = prose_.holds(sentence_, "range ranged ranges ranging varied");
    if (range || prose_.holds(reach, high_words) ||
        (!subject_ && prose_.holds(reach, "top high"))) {
      rows.push_back(ranked.front());
    }
    if (range || prose_.holds(reach, low_words)) rows.push_back(ranked.back());

    const RowSet line = table_.timeline(subject_ && !subject_->empty() ? subject_->front() : 0);
    if (line.empty()) return rows;
    if (word_before() == "to" && !subject_) rows.push_back(line.back());
    if (word_before() == "from" || prose_.holds(clause_, "before earlier previous prior")) {
      rows.push_back(line.front());
      const auto at = subject_ ? std::ranges::find_first_of(line, *subject_) : line.end() - 1;
      if (at != line.begin() && at != line.end()) rows.push_back(*(at - 1));
    }
    return rows;
  }

  // "A, B and C" just before the figure.
  [[nodiscard]] RowSet listed_rows() const {
    const std::vector<const Name*> before = context_.names_in({sentence_.begin, figure_.begin});
    if (before.empty()) return {};
    const std::vector<const Name*> list = context_.list_ending_in(*before.back());
    return list.size() > 1 ? rows_of(list) : RowSet();
  }

  // The sets of rows whose sum the figure may speak of, short of all of them.
  [[nodiscard]] std::vector<RowSet> parts(const Series& series) const {
    std::vector<RowSet> parts = {listed_rows()};
    if (subject_ && (parts[0].empty() || !prose_.holds(clause_, "together combined"))) {
      parts.push_back(*subject_);
    }
    const RowSet named = rows_of(context_.names_in({0, figure_.begin}));
    if (prose_.holds(clause_, "together combined")) parts.push_back(named);
    if (prose_.holds(sentence_, "rest remaining remainder other others") && !table_.truncated) {
      const RowSet all = table_.all_rows();
      std::ranges::set_difference(all, named, std::back_inserter(parts.emplace_back()));
    }
    for (const Figure& count : prose_.figures) {
      if (!sentence_.holds(count.begin) || prose_.word(count.begin - 1) != "top") continue;
      std::vector<std::size_t> top = ranking(series);
      if (count.value >= 0 && count.value < top.size())
        top.resize(static_cast<std::size_t>(count.value));
      parts.push_back(std::move(top));
    }
    return parts;
  }

  [[nodiscard]] bool may_speak_of_all(std::string_view cues) const {
    if (table_.truncated) return false;
    if (!subject_ || subject_->size() == table_.size) return true;
    const bool of_the = prose_.word(figure_.begin - 2) == "out" ||
                        prose_.word(figure_.begin - 2) + " " + word_before() == "of the" ||
                        prose_.word(figure_.begin - 2) + " " + word_before() == "the total";
    const bool named_first = !context_.names_in({clause_.begin, figure_.begin}).empty();
    const bool named_next = !context_.names_in({figure_.end, figure_.end + 2}).empty();
    return of_the || (!named_first && !named_next && prose_.holds(clause_, cues));
  }

  [[nodiscard]] bool is_total(const Series& series) const {
    if (series.label && !prose_.holds(clause_, total_words)) return false;
    if (prose_.holds(clause_, average_words) || prose_.holds(clause_, "both each")) return false;
    const bool of_one_row = prose_.holds(clause_, high_words) || prose_.holds(clause_, low_words);
    if (!of_one_row && may_speak_of_all(total_words) &&
        says(series, sum(series, table_.all_rows()))) {
      return true;
    }
    return std::ranges::any_of(parts(series),
                               [&](const RowSet& rows) { return says(series, sum(series, rows)); });
  }

  [[nodiscard]] bool is_average(const Series& series) const {
    if (!prose_.holds(clause_, average_words) || table_.truncated) return false;
    std::vector<RowSet> sets = parts(series);
    if (may_speak_of_all(average_words)) sets.push_back(ranking(series));
    return std::ranges::any_of(sets, [&](const RowSet& rows) {
      const std::optional<Number> total = sum(series, rows);
      return total && says(series, *total / static_cast<Number>(rows.size()));
    });
  }

  [[nodiscard]] bool is_share(const Series& series) const {
    if (figure_.unit != Unit::percent || table_.truncated || table_.size < 2) return false;
    // Where the query gives shares, its total may hold rows that the result does not.
    const auto gives_shares = [](const Series& other) { return other.stems.contains("share"); };
    if (series.fraction || series.percentage || series.change || series.label ||
        std::ranges::any_of(table_.series, gives_shares)) {
      return false;
    }
    const Number total = sum(series, table_.all_rows()).value_or(0);
    return total > 0 && std::ranges::any_of(parts(series), [&](const RowSet& rows) {
             const std::optional<Number> part = sum(series, rows);
             return part && figure_.says(100 * *part / total);
           });
  }

  // One figure of a row over another: "12 per order", "5% of the orders".
  [[nodiscard]] bool is_quotient(const Series& series) const {
    const bool percent = figure_.unit == Unit::percent;
    if (percent ? prose_.word(figure_.end) != "of" : !prose_.holds(clause_, "per average")) {
      return false;
    }
    if (!subject_ && table_.size != 1) return false;
    const RowSet rows = subject_.value_or(RowSet{0});
    return std::ranges::any_of(table_.series, [&](const Series& other) {
      const Number own = sum(series, rows).value_or(0);
      const Number theirs = sum(other, rows).value_or(0);
      if (&other == &series || other.label || own == 0 || theirs == 0) return false;
      if (!percent) return says(series, own / theirs) || says(other, theirs / own);
      return other.currency == series.currency &&
             figure_.says(100 * std::min(own, theirs) / std::max(own, theirs));
    });
  }

  [[nodiscard]] bool is_difference() const {
    if (!direction_ || is_one_of(word_before(), "to from at")) return false;
    const bool follows_change = word_before() == "(" || word_before() == "or";
    if (!is_said_as_change() && !follows_change && direction_->sign != 0) return false;
    return std::ranges::any_of(context_.contrasts(*direction_, series_), [&](const Contrast& pair) {
      Number gap = pair.value - pair.base;
      if (direction_->sign == 0 && figure_.value >= 0) gap = std::fabs(gap);
      if (figure_.unit != Unit::percent) return says(*pair.series, gap, true);
      return pair.base != 0 && says_signed(100 * gap / std::fabs(pair.base), true);
    });
  }

  [[nodiscard]] bool is_multiple() const {
    const bool over_time = prose_.typed(figure_).ends_with("ed");
    return std::ranges::any_of(context_.contrasts({figure_.begin, 0, over_time}, series_),
                               [&](const Contrast& pair) {
                                 return pair.base != 0 && figure_.says(pair.value / pair.base);
                               });
  }

  // "5 countries", "the top 3", "the other 2"
  [[nodiscard]] bool is_count() const {
    if (figure_.unit != Unit::plain || !figure_.currency.empty()) return false;
    const auto size = static_cast<Number>(table_.size);
    if (is_one_of(word_before(), "top bottom first")) return figure_.value <= size;
    const std::string& noun = prose_.word(figure_.end);
    const auto is_named_by_noun = [&](const auto& column) {
      return column.stems.contains(text::stem(noun));
    };
    const auto is_measure = [&](const Series& at) { return !at.label && is_named_by_noun(at); };
    if (std::ranges::any_of(table_.series, is_measure)) return false;
    const auto named = static_cast<Number>(rows_of(context_.names_in({0, figure_.begin})).size());
    if (is_one_of(word_before(), "other remaining") || is_one_of(noun, "other others")) {
      return !table_.truncated && figure_.value == size - named;
    }
    if (word_before() == "these" && figure_.value == named) return true;

    const bool counts_rows = is_one_of(noun, "row rows result results") ||
                             std::ranges::any_of(table_.labels, is_named_by_noun);
    const bool counts_things = noun != text::singular(noun) || noun == "different";
    const bool named_first = !context_.names_in({clause_.begin, figure_.begin}).empty();
    if (!counts_rows && (!counts_things || named_first || table_.labels.empty())) return false;
    if (table_.truncated) return figure_.hedge == Figure::Hedge::above && figure_.value <= size;
    return figure_.says(size) || std::ranges::any_of(table_.labels, [&](const Labels& labels) {
             return is_named_by_noun(labels) && figure_.says(static_cast<Number>(labels.distinct));
           });
  }

  [[nodiscard]] bool is_rank() const {
    if (!subject_) return false;
    const bool from_below = prose_.holds({figure_.end, figure_.end + 1}, low_words);
    return std::ranges::any_of(series_, [&](const Series* series) {
      const std::vector<std::size_t> ranked = ranking(*series);
      if (series->label || figure_.value < 1 || figure_.value > ranked.size()) return false;
      const auto place = static_cast<std::size_t>(figure_.value);
      const std::size_t holder = ranked[from_below ? ranked.size() - place : place - 1];
      return std::ranges::any_of(*subject_, [&](std::size_t row) {
        return series->values[row] == series->values[holder];
      });
    });
  }

  const Figure& figure_;
  const Context& context_;
  const Prose& prose_;
  const Table& table_;
  const Stretch clause_;
  const Stretch sentence_;
  const std::optional<RowSet> subject_;
  const std::vector<const Name*> own_names_;
  const std::optional<Direction> direction_;
  const std::vector<const Series*> series_;
};

}  // namespace

bool traces(const Figure& figure, const Context& context) { return Tracer(figure, context).run(); }

}  // namespace dst::model::grounding
