name: menu_item
aliases: [item, dish, product]
source: {table: restaurant.menu_items}
fields:
  - {name: id}
  - {name: price, aliases: [menu price]}
  - {name: unit_cost, aliases: [plate cost]}
  - {name: calories, unit: calories}
dimensions:
  - {name: name}
  - {name: category, aliases: [menu category, menu section]}
  - {name: vegetarian, aliases: [veggie]}
