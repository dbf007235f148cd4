name: truck
aliases: [vehicle, rig]
source: {table: freight.trucks}
display: plate
fields: [{name: id}, {name: capacity, unit: pounds}, {name: odometer, unit: miles}]
dimensions: [{name: plate}, {name: make}, {name: fuel, aliases: [fuel type]}]
