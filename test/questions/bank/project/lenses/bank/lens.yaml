name: bank
description: Customers, accounts, transactions, lending, cards and complaints across the branch network.
timezone: Europe/London
select:
  entities: "*"
  definitions: "*"
access: {allow: [{group: everyone}]}
not_computable:
  - {measure: net interest margin, aliases: [NIM], reason: funding costs are kept by Treasury}
  - {measure: profit, aliases: [profitability], reason: costs are in the general ledger}
not_for:
  - {ask: staff pay}
