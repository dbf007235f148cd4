left: contract
right: package
on: contract.package_id = package.id
relationship: many_to_one
verbs: [subscribed to, took, bought]
