name: supplier
aliases: [vendor]
source: {table: factory.suppliers}
fields:
  - {name: id}
  - {name: payment_terms, aliases: [terms], unit: days}
  - {name: email, aliases: [email address]}
dimensions:
  - {name: name}
  - {name: country}
  - {name: is_certified, aliases: [ISO certified]}
