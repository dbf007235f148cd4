left: card
right: account
on: card.account_id = account.id
relationship: many_to_one
verbs: [linked to]
