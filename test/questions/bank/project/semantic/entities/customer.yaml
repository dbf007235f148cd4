name: customer
aliases: [client, account holder]
source: {table: bank.customers}
default_time_field: joined_on
fields:
  - {name: id}
  - {name: branch_id}
  - {name: age, unit: years}
  - {name: income, aliases: [annual income, earnings], description: Declared yearly income in pounds.}
  - {name: credit_score}
  - {name: email, aliases: [email address]}
  - {name: joined_on, aliases: [join date], verbs: [joined, onboarded, signed up]}
dimensions:
  - {name: name}
  - {name: segment, aliases: [customer segment], order: [basic, standard, premier, private]}
  - {name: occupation, aliases: [job, profession]}
metrics:
  - {name: customer_count, aliases: [new customers], agg: count}
  - {name: average_credit_score, agg: avg, expr: customer.credit_score, better: higher}
