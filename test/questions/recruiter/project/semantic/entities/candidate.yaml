name: candidate
aliases: [jobseeker]
source: {table: recruiter.candidates}
default_time_field: registered_on
fields:
  - {name: id}
  - {name: years_experience, aliases: [experience, years of experience], unit: years}
  - {name: expected_salary, aliases: [salary expectation]}
  - {name: phone, aliases: [phone number, mobile]}
  - {name: registered_on, aliases: [registration date], verbs: [registered, signed up]}
dimensions:
  - {name: name}
  - {name: city, aliases: [location]}
  - {name: source, aliases: [sourcing channel]}
metrics:
  - {name: candidate_count, aliases: [registrations, new candidates], agg: count}
