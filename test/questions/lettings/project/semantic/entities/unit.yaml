name: unit
aliases: [property, home]
source: {table: lettings.units}
display: code
fields:
  - {name: id}
  - {name: building_id}
  - {name: landlord_id}
  - {name: floor_area, aliases: [size], unit: square metres}
  - {name: asking_rent, aliases: [advertised rent], description: The monthly rent that we would market it at today.}
  - {name: gas_cert_expires_on, aliases: [gas certificate, gas safety certificate, gas cert], verbs: [expires], description: NULL where there is no gas.}
dimensions:
  - {name: code, aliases: [unit number]}
  - {name: unit_type, aliases: [property type]}
  - {name: bedrooms, aliases: [beds], unit: bedrooms}
  - {name: furnished}
  - {name: epc_rating, aliases: [EPC, energy rating]}
  - {name: occupied, from: lease, agg: any, filters: lease.status = 'active'}
metrics:
  - {name: unit_count, agg: count}
  - {name: occupied_units, agg: count, filters: unit.occupied}
  - {name: occupancy_rate, aliases: [occupancy], type: ratio, numerator: occupied_units, denominator: unit_count, format: percent, better: higher}
