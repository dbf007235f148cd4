name: carhire
description: Rentals, fleet, customers, extras, damage and servicing across the firm's depots.
timezone: Europe/London
select:
  entities: "*"
  definitions: "*"
access: {allow: [{group: everyone}]}
not_computable:
  - {measure: profit, aliases: [margin], reason: overheads and depreciation are kept in the accounts system}
  - {measure: utilisation, aliases: [utilization], reason: days off the road are not recorded here}
not_for:
  - {ask: staff rotas and pay}
