name: finance
description: Returns, refunds and profit.
timezone: Europe/Helsinki
calendar:
  fiscal_year_starts: april
  periods: calendar  # "Last year" is the calendar's; "last fiscal year" and "FY2025" are not.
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
