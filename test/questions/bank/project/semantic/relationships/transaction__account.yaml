left: transaction
right: account
on: transaction.account_id = account.id
relationship: many_to_one
verbs: [posted to]
