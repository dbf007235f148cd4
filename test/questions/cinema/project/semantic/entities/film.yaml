name: film
aliases: [movie]
source: {table: cinema.films}
display: title
default_time_field: released_on
fields:
  - {name: id}
  - {name: runtime, aliases: [running time, length], unit: minutes}
  - {name: critic_score, aliases: [review score], description: 'Out of 100, once the film has been reviewed.'}
  - {name: released_on, aliases: [release date], verbs: [released, came out]}
dimensions:
  - {name: title}
  - {name: genre}
  - {name: certificate, aliases: [cert, age rating], order: [G, PG, 12A, 15A, "16", "18"]}
  - {name: distributor}
  - {name: director}
  - {name: language}
