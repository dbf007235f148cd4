name: recruiter
description: Clients, vacancies, candidates, applications, interviews and placements of the agency.
timezone: Europe/London
select:
  entities: "*"
  definitions: "*"
access: {allow: [{group: everyone}]}
not_computable:
  - {measure: commission, aliases: [bonus], reason: consultants' pay is kept in payroll}
not_for:
  - {ask: diversity monitoring}
