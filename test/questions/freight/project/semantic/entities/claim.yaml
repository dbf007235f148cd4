name: claim
source: {table: freight.claims}
display: claim_number
default_time_field: filed_on
fields:
  - {name: id}
  - {name: claim_number}
  - {name: shipment_id}
  - {name: amount}
  - {name: filed_on, aliases: [filing date], verbs: [filed]}
  - {name: settled_on, aliases: [settlement date], verbs: [settled]}
dimensions: [{name: reason}]
metrics:
  - {name: claim_count, agg: count, better: lower}
  - {name: claimed_amount, aliases: [claims value], agg: sum, expr: claim.amount, format: currency, currency: USD}
