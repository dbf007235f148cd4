name: vehicle
aliases: [car]
source: {table: carhire.vehicles}
display: registration
default_time_field: purchased_on
fields:
  - {name: id}
  - {name: depot_id}
  - {name: seats}
  - {name: odometer, aliases: [mileage, odometer reading], unit: miles}
  - {name: daily_rate, aliases: [day rate], description: The published price of one day's hire.}
  - {name: purchase_price}
  - {name: purchased_on, aliases: [purchase date], verbs: [bought, purchased, acquired]}
  - {name: mot_due_on, aliases: [MOT date, MOT due date, MOT], description: Empty for newer vehicles.}
dimensions:
  - {name: registration, aliases: [reg, number plate]}
  - {name: make, aliases: [manufacturer, brand]}
  - {name: model}
  - {name: class, aliases: [vehicle class, car group]}
  - {name: fuel, aliases: [fuel type]}
  - {name: transmission, aliases: [gearbox]}
  - {name: colour, aliases: [color]}
metrics:
  - {name: fleet_size, aliases: [vehicle count], agg: count}
  - {name: fleet_value, agg: sum, expr: vehicle.purchase_price, format: currency, currency: GBP}
