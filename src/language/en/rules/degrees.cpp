// Words that rank, compare and sort. A label with commas lists what a member may be called.
#include "language/en/rules/rules.h"

namespace dst::en {

const std::string_view degree_rules = R"rules(
SUPER = top|highest|greatest|leading|peak : degree("size", "down")
SUPER = bottom|lowest : degree("size", "up")
SUPER = [!at] most : degree("quantity", "down")
SUPER = [!at] fewest|least : degree("quantity", "up")
SUPER = maximum|max : degree("extreme", "down") +2
SUPER = minimum|min : degree("extreme", "up") +2
SUPER = largest|biggest : degree("size", "down", "size,total,amount")
SUPER = most valuable : degree("size", "down", "size,value,total,amount,price") +1
SUPER = longest serving|standing : degree("age", "up")
SUPER = smallest : degree("size", "up", "size,total,amount")
SUPER = longest : degree("size", "down", "length,duration,runtime,distance")
SUPER = shortest : degree("size", "up", "length,duration,runtime,distance,height")
SUPER = most expensive|costly ; priciest|costliest|dearest ; highest priced
  : degree("size", "down", "price,cost,amount")
SUPER = cheapest ; least expensive|costly ; lowest priced : degree("size", "up", "price,cost,amount")
SUPER = heaviest : degree("size", "down", "weight")
SUPER = lightest : degree("size", "up", "weight")
SUPER = tallest : degree("size", "down", "height")
SUPER = highest : degree("size", "down", "height,elevation,altitude") +1
SUPER = most populous|populated : degree("size", "down", "population")
SUPER = least populous|populated : degree("size", "up", "population")
SUPER = highest|best|top paid|earning|paying : degree("size", "down", "salary,wage,pay") +1
SUPER = lowest|worst|least paid|earning|paying : degree("size", "up", "salary,wage,pay") +1
SUPER = highest|best|top rated : degree("size", "down", "rating") +1
SUPER = lowest|worst rated : degree("size", "up", "rating") +1
SUPER = oldest|eldest : degree("size", "down", "age")
SUPER = youngest : degree("size", "up", "age")
SUPER = oldest|eldest : degree("size", "up", "birth date,date of birth,birth year,year of birth") +1
SUPER = youngest : degree("size", "down", "birth date,date of birth,birth year,year of birth") +1
SUPER = oldest : degree("age", "up") +2
SUPER = newest : degree("age", "down")
SUPER = latest ; most recent|recently : degree("time", "down")
SUPER = earliest : degree("time", "up")
SUPER = last : degree("turn", "down")
SUPER = first ; very first ; first ever : degree("turn", "up")
SUPER = best|strongest ; best|top performing : degree("merit", "down")
SUPER = worst|weakest ; worst performing : degree("merit", "up")
SUPER = most common|frequent|commonly|frequently|often ; commonest
  ; most commonly|frequently|often|widely? used : degree("frequency", "down")
SUPER = least common|frequent|commonly|frequently|often ; rarest
  ; least commonly|frequently|often? used : degree("frequency", "up")
SUPER = busiest : degree("demand", "down")
SUPER = quietest : degree("demand", "up")
SUPER = most popular : degree("demand", "down") +2
SUPER = least popular : degree("demand", "up") +2
SUPER = SUPERLATIVE : degree("size", "down")
SUPER = SUPERLATIVE : degree("size", "up") +1
DEGREE = SUPER : SUPER
DEGREE = SUPER [!most|fewest|least] NUMBER ; NUMBER SUPER ; top NUMBER SUPER : top(SUPER, NUMBER)
DEGREE = ORDINAL SUPER : place(SUPER, ORDINAL)
DEGREE = top SUPER : SUPER +1

MORE = more|greater|higher|larger|bigger : sign(">")
MORE = less|fewer|lower|smaller : sign("<")
MORE = longer : sign(">", "length,duration,runtime,distance")
MORE = shorter : sign("<", "length,duration,runtime,distance,height")
MORE = more expensive ; pricier|dearer : sign(">", "price,cost")
MORE = cheaper ; less expensive : sign("<", "price,cost")
MORE = older : sign(">", "age")
MORE = younger : sign("<", "age")
MORE = taller : sign(">", "height")
MORE = higher : sign(">", "height,elevation,altitude") +1
MORE = heavier : sign(">", "weight")
MORE = lighter : sign("<", "weight")
MORE = larger|bigger : sign(">", "size,total,amount") +1
MORE = smaller : sign("<", "size,total,amount") +1
SIGN = MORE than : MORE
SIGN = MORE then ; MORE [greater|older|younger|bigger|larger|smaller] : MORE +4
SIGN = MORE than or equal to ; equal to or MORE than : or_equal(MORE)
SIGN = no|not MORE than : at_odds(MORE) -1
SIGN = over|above|>|beyond|exceeding|exceeds|exceed|exceeded ; in excess of ; upwards|north of
  : sign(">")
SIGN = under|below|< : sign("<")
SIGN = at least ; >= ; minimum of : sign(">=")
SIGN = at most ; <= ; up to ; maximum of : sign("<=")
SIGN = exactly|precisely|=|equals ; equal|equals to : sign("=")
LATER = after|past ; later than : sign(">")
LATER = before ; earlier than ; prior to : sign("<")
LATER = on or after : sign(">=")
LATER = on or before : sign("<=")
OR_MORE = or|and more|above|over|higher|greater|up|larger ; + : sign(">=")
OR_MORE = or|and less|fewer|below|under|lower|smaller : sign("<=")
OR_MORE = or|and older : sign(">=", "age")
OR_MORE = or|and younger : sign("<=", "age")
OR_MORE = or|and longer : sign(">=", "length,duration,runtime,distance")
OR_MORE = or|and shorter : sign("<=", "length,duration,runtime,distance")

# Verbs that say which member a comparison is of.
MEASURES = cost|costs|costing ; priced at? : "price,cost"
MEASURES = weigh|weighs|weighing|weighed : "weight"
MEASURES = last|lasts|lasting|lasted|run|runs|ran : "length,duration,runtime"
MEASURES = take|takes|took|taking : "duration,length" +2
MEASURES = earn|earns|earning|earned ; BE? paid : "salary,wage,pay"
MEASURES = make|makes : "salary,wage,pay" +3
MEASURES = aged : "age"
MEASURES = worth : "total,amount,price,value"

# "How ...?"
GAUGE = old : "age"
GAUGE = tall : "height"
GAUGE = high : "height,elevation,altitude"
GAUGE = long : "length,duration,runtime,distance"
GAUGE = far : "distance"
GAUGE = heavy : "weight"
GAUGE = big|large : "size,area,capacity"
GAUGE = expensive : "price,cost"

DOWN = descending|desc|decreasing ; reverse|reversed
UP = ascending|asc|increasing
WAY = highest|largest|biggest|most first : degree("quantity", "down")
WAY = lowest|smallest|fewest|least first : degree("quantity", "up")
WAY = in? DOWN order? ; descendingly
  ; from? highest|high|largest|large|most|greatest|top to
    lowest|low|smallest|small|least|fewest|bottom : degree("size", "down")
WAY = in? UP order? ; ascendingly
  ; from? lowest|low|smallest|small|least|fewest to highest|high|largest|large|most|greatest
  : degree("size", "up")
WAY = from? oldest|old to youngest|young : degree("size", "down", "age")
WAY = from? youngest|young to oldest|old : degree("size", "up", "age")
WAY = newest|latest first ; most recent first ; in reverse chronological order
  ; from? newest|latest to oldest|earliest : degree("time", "down")
WAY = oldest|earliest first ; chronologically ; in chronological order
  ; from? oldest|earliest|early to newest|latest|late : degree("time", "up")
WAY = starting|beginning from|with SUPER one|ones? : SUPER +1
WAY = alphabetically|lexicographically UP? ; from? a to z
  ; in|by UP? alphabetical|alphabetic|lexicographic|lexicographical UP? order|ordering
  : degree("position", "up")
WAY = alphabetically DOWN ; DOWN alphabetically ; from? z to a
  ; in|by DOWN alphabetical|alphabetic|lexicographic|lexicographical order|ordering
  ; in alphabetical|alphabetic DOWN order : degree("position", "down")

MOVE = change|changes|difference : movement("any")
MOVE = percentage|percent|% change ; change rate : movement("any rate")
MOVE = increase|increases|rise|gain|jump : movement("up")
MOVE = percentage|percent|%? growth rate? ; percentage|percent|% increase|rise|gain
  : movement("up rate")
MOVE = decrease|decreases|drop|decline|fall|dip : movement("down")
MOVE = percentage|percent|% decrease|drop|decline|fall : movement("down rate")
MOVED = change|changed|changes : movement("any")
MOVED = increase|increased|increasing|rise|rose|risen|rising|jumped|up ; go|went|gone up
  : movement("up")
MOVED = grow|grows|grew|grown|growing : movement("up rate")
MOVED = decrease|decreased|decreasing|drop|dropped|decline|declined|declining|fall|fell|fallen
  ; falling|down ; go|went|gone down : movement("down")
MOVED = shrink|shrank|shrunk|shrinking : movement("down rate")
PACE = fastest : degree("size", "down")
PACE = slowest : degree("size", "up")
)rules";

}  // namespace dst::en
