name: subscriber
aliases: [customer, account, sub]
source: {table: telecom.subscribers}
display: name
default_time_field: joined_on
fields:
  - {name: id}
  - {name: account_no, aliases: [account number]}
  - {name: exchange_id}
  - {name: email, aliases: [email address]}
  - {name: joined_on, aliases: [join date], verbs: [joined, signed up]}
dimensions:
  - {name: name}
  - {name: segment, aliases: [customer type]}
  - {name: payment_method}
  - {name: vulnerable, description: On the priority services register.}
metrics:
  - {name: subscriber_count, agg: count}
  - {name: sign_ups, aliases: [signups, new subscribers, new customers], agg: count}
