name: patient
source: {table: clinic.patients}
default_time_field: registered_on
population: Dummy records for training are left out.
population_filter: NOT patient.is_dummy
internal: [is_dummy]
fields:
  - {name: id}
  - {name: insurer_id}
  - {name: age, unit: years}
  - {name: phone, aliases: [phone number]}
  - {name: registered_on, aliases: [registration date], verbs: [registered, joined]}
  - {name: is_dummy}
dimensions: [{name: name}, {name: gender, aliases: [sex]}, {name: city, aliases: [town]}]
metrics:
  - {name: registrations, aliases: [new patients], agg: count}
