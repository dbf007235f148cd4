name: wholesale
description: Customers, reps, products, orders and returns of the food wholesale business.
timezone: America/Chicago
select:
  entities: "*"
  definitions: "*"
access: {allow: [{group: everyone}]}
not_computable:
  - {measure: stock on hand, aliases: [inventory, stock level], reason: stock is kept in the warehouse system}
not_for:
  - {ask: rep commissions and pay}
