name: plant
aliases: [site, facility]
source: {table: factory.plants}
fields: [{name: id}, {name: headcount, aliases: [employees]}]
dimensions: [{name: name}, {name: state}]
