name: restaurant
description: Sales, menu, staff, reservations and reviews across the group's restaurants.
timezone: America/Chicago
select:
  entities: "*"
  definitions: "*"
access: {allow: [{group: everyone}]}
not_computable:
  - {measure: labor cost, aliases: [labor percentage, payroll], reason: hours worked are kept in the scheduling system}
not_for:
  - {ask: inventory levels}
