left: bill
right: contract
on: bill.contract_id = contract.id
relationship: many_to_one
verbs: [billed]
