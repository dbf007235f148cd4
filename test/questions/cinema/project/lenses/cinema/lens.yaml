name: cinema
description: Films, showings, ticket sales, members and snack sales across the chain.
timezone: Europe/Dublin
select:
  entities: "*"
  definitions: "*"
access: {allow: [{group: everyone}]}
not_computable:
  - {measure: film hire, aliases: [film rental], reason: distributors' terms are kept by head office}
not_for:
  - {ask: staff rotas}
