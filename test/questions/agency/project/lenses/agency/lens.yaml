name: agency
description: Clients, projects, staff, timesheets, invoices and expenses of the consultancy.
timezone: Europe/London
select:
  entities: "*"
  definitions: "*"
access: {allow: [{group: everyone}]}
not_computable:
  - {measure: profit, aliases: [margin, profitability], reason: staff costs are kept in payroll}
not_for:
  - {ask: salaries and bonuses}
