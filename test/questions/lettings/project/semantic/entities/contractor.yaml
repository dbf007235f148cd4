name: contractor
aliases: [tradesperson, supplier]
source: {table: lettings.contractors}
fields:
  - {name: id}
  - {name: hourly_rate}
  - {name: insured_until, aliases: [insurance expiry, insurance]}
dimensions: [{name: name}, {name: trade}]
