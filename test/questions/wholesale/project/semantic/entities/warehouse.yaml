name: warehouse
aliases: [depot, DC, distribution center]
source: {table: wholesale.warehouses}
fields: [{name: id}, {name: capacity, unit: pallets}]
dimensions: [{name: name}, {name: state}]
