name: customers
aliases: [client, shopper]
description: People who have an account. Guests who order without one are not here.
source: {table: shop.customers}
primary_key: id
display: name
population: Test accounts are left out.
population_filter: NOT customers.is_test
hide: [password_hash]
internal: [is_test]
fields:
  - {name: id}
  - {name: name}
  - {name: email}
  - {name: company}
  - {name: city}
  - {name: country}
  - {name: signed_up_on, aliases: [signup date]}
  - {name: is_test}
dimensions:
  - {name: name}
  - {name: company}
  - {name: city}
  - {name: country, description: 'Where the customer lives, as an ISO 3166 code.'}
  - {name: first_order_date, from: orders, agg: min, expr: orders.ordered_at}
