name: doctor
aliases: [physician, clinician]
source: {table: clinic.doctors}
default_time_field: hired_on
fields:
  - {name: id}
  - {name: site_id}
  - {name: supervisor_id}
  - {name: hired_on, aliases: [hire date], verbs: [hired]}
  - {name: salary}
dimensions: [{name: name}, {name: specialty, aliases: [speciality]}]
metrics:
  - {name: payroll, agg: sum, expr: doctor.salary, format: currency, currency: GBP}
