name: finance
description: Returns, refunds and profit.
timezone: Europe/Helsinki
select:
  entities:
    - customers  # Their population leaves test accounts out of the orders too.
    - orders
    - order_lines
    - products
    - categories
  definitions: [export, category names]
# With no `access`, only the extension's owner and superusers may ask. To let a role in:
# access: {allow: [{group: accountants}]}
