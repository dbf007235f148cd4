name: snack
aliases: [product, menu item]
source: {table: cinema.snacks}
fields:
  - {name: id}
  - {name: price}
dimensions:
  - {name: name}
  - {name: category, aliases: [snack category]}
  - {name: is_vegan, aliases: [vegan]}
