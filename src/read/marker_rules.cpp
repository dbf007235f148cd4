// The grammar's markers: words that shape a question and name nothing. grammar.h gives the
// notation.
#include "read/grammar.h"

namespace dst::read {
namespace {

using M = Meaning;
constexpr Category marker = Category::marker;

constexpr Rule marker_table[] = {
    {marker, M::filler,
     "can|could|would|will you; can|could|may i; thank you; many thanks; let 's"},
    {marker, M::filler, "i? 'd|would like|love to? see|know|get?; i? want|need to? see|know|get?"},
    {marker, M::filler,
     "let me|us see|know; do you know; i wonder; tell me|us about?; to see|know"},
    {marker, M::filler,
     "i was|am|'m wondering|curious; would you mind telling|showing|giving me|us; good "
     "morning|afternoon|evening; hi|hello|hey team|all|everyone; when|if you get|have "
     "moment|chance|minute|second; quick question"},
    {marker, M::filler, "all of?; any|some|those|these|they|them|ones|overall|exist|exists|i"},
    {marker, M::filler,
     "in total|all|general; of|for|over? all time; in database|system; on record|file"},
    {marker, M::filler,
     "so far; to date; currently; still; right now; at all; combined; with us; "
     "respectively|corresponding|too; as well",
     1},
    {marker, M::filler, "record|records|rows", 8},
    {marker, M::the_figure, "total|totals|count|counts|number; as count|number|total", 8},
    {marker, M::closing, "current|latest|closing|ending; at|by|as? of? end|close of; as of|at", 4},
    {marker, M::apiece, "each|apiece; for|in|on|of? each of them; for|in|on each one?", 8},
    {marker, M::apiece, "HAVE to|in? it; in|from|on|for it; it HAVE|got|received|gets|receives", 8},
    {marker, M::apiece, "in|of|for|from that MEMBER|ENTITY", 8, "again"},
    {marker, M::on_average, "on average"},
    {marker, M::filler,
     "PREP|as|by|to|using|per|with? ASIDE; according to ASIDE; in terms of ASIDE"},
    {marker, M::filler,
     "i am|'m PREP|with? ASIDE; ASIDE 's view|definition?; ASIDE wants|needs|asks|asked for?; "
     "meaning|ie ASIDE; i mean ASIDE; as in ASIDE"},
    {marker, M::filler,
     "break down|out; breakdown|distribution|split of?; view|overview|summary of; broken down"},

    {marker, M::preposition, "PREP; by|to; PREP|by all of?; back in", 1},
    {marker, M::auxiliary, "do|does|did|can"},
    {marker, M::copula, "is|are|was|were|be|been|being|'s|'re; go|goes|went"},
    {marker, M::copula,
     "come|comes|came|coming in?; take|takes|took|taken place; occur|occurred|happened"},
    {marker, M::copula, "make|makes|made|making|generate|generates|generated|generating", 3},
    {marker, M::copula, "earn|earns|earned|get|gets|got|receive|receives|received|produce|produced",
     3},
    {marker, M::copula, "bring|brings|brought|take|takes|took in?; account|accounts|accounted for",
     3},
    {marker, M::copula,
     "make|makes|made up; contribute|contributes|contributed; drive|drives|drove", 3},
    {marker, M::copula,
     "represent|represents|look|looks like?; see|saw|done; amount|amounts|amounted|come|comes|came "
     "to; stand|stands|stood at; add|adds|added up to; worth",
     3},
    {marker, M::relative, "that|who|which|whom|whose|where", 1},
    {marker, M::conjunction, "and|alongside; as well as; along|together with; next to"},
    {marker, M::contrast, "but"},
    {marker, M::possessive, "their|its|his|her; with|including their|its|his|her"},

    {marker, M::which, "which|what; which of"},
    {marker, M::who, "who; by whom"},
    {marker, M::when, "when; on? what|which date"},
    {marker, M::how_much, "how much money?; how big|large|high?; how BE we doing on|with"},
    {marker, M::how_many, "how many of?; how often; how many times; COUNT them?", 2},
    {marker, M::show, "list|enumerate|identify me|out|of? of?; name the|all|some|me"},
    {marker, M::command,
     "show|give|get|find|display|return|fetch|provide|retrieve|pull me|us|out|up?"},
    {marker, M::command, "calculate|compute|determine|report|plot|chart|graph|group me|us?"},
    {marker, M::command, "summarize|summarise|select|sort|order|break|split; send me|us; put", 3},
    {marker, M::command, "do have any?", 3},
    {marker, M::showing, "showing"},
    {marker, M::details,
     "information|info|details|detail|everything about|on?; all columns|fields|data"},
    {marker, M::distinct, "DISTINCT"},

    {marker, M::share, "share|shares|percentage|percent|proportion|fraction|portion|%|pct"},
    {marker, M::share,
     "as? share|percentage|percent|proportion|% of total|whole|overall; as "
     "share|percentage|percent|proportion|fraction"},
    {marker, M::share, "share|percentage|percent|proportion|% breakdown|split"},
    {marker, M::part_follows, "for which; made up by those"},
    {marker, M::compare, "compare|comparing|contrast; comparison of?"},
    {marker, M::versus, "VERSUS", 2},
    {marker, M::previous, "VERSUS|from|over|on|than in? previous|prior|preceding BUCKET|period",
     -2},
    {marker, M::previous, "VERSUS|from|over|on|than in? BUCKET|period before|earlier", -2},
    {marker, M::year_earlier,
     "VERSUS|from|than in? same BUCKET|period|time of|in? last|previous|prior year", -2},
    {marker, M::year_earlier,
     "VERSUS|from|than in? same BUCKET|period|time year earlier|ago|before", -2},
    {marker, M::same, "MOVEMENT"},
    {marker, M::change_over, "year over|on year; yoy", 0, "year"},
    {marker, M::change_over, "quarter over|on quarter; qoq", 0, "quarter"},
    {marker, M::change_over, "month over|on month; mom", 0, "month"},
    {marker, M::change_over, "week over|on week; wow", 0, "week"},
    {marker, M::change_over, "day over|on day", 0, "day"},
    {marker, M::cumulative, "cumulative|cumulatively|accumulated|running total|sum?"},
    {marker, M::over_time,
     "changed|change|trended|evolved|developed? over time; trend|trends|trending|trended|evolved"},
    {marker, M::dated_by, "dated by ATTR"},
    {marker, M::in_unit, "in UNIT", 1},
    {marker, M::in_unit, "in dollars|usd|$", 0, "USD"},
    {marker, M::in_unit, "in euros|eur", 0, "EUR"},
    {marker, M::in_unit, "in pounds|gbp", 0, "GBP"},
    {marker, M::with_empty, "counting|including those|ones with none|zero"},
    {marker, M::without_empty, "leaving out those with none; excluding those|ones with none|zero"},

    {marker, M::follow_up, "what|how about; now|then|ok|okay; same thing? but?; only|just", 1},
    {marker, M::follow_up, "break|split that|it|this down|out|up?; that|it|this", 2},
    {marker, M::follow_up,
     "make|change|switch that|it|this to?; restrict|limit|narrow|filter that|it|this? down? to", 2},
    {marker, M::next_period, "BUCKET before|earlier that?", 2, "back"},
    {marker, M::next_period, "BUCKET after|later that?", 2, "on"},
    {marker, M::instead, "instead"},
};

}  // namespace

std::span<const Rule> marker_rules() { return marker_table; }

}  // namespace dst::read
