name: college
description: Students, their courses and results, scholarships and housing.
timezone: America/Toronto
calendar: {fiscal_year_starts: september, fiscal_year_named_by: end}
select: {entities: "*", definitions: "*"}
access: {allow: [{group: everyone}]}
not_computable:
  - {measure: attendance, reason: registers are kept on paper}
  - {measure: acceptance rate, reason: applications are not in this database}
not_for:
  - {ask: disciplinary records}
