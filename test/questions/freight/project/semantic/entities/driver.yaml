name: driver
source: {table: freight.drivers}
default_time_field: hired_on
fields:
  - {name: id}
  - {name: mentor_id}
  - {name: hourly_rate, aliases: [pay rate]}
  - {name: hired_on, aliases: [hire date], verbs: [hired]}
dimensions: [{name: name}, {name: employment_type}]
