name: supplier
aliases: [vendor]
source: {table: wholesale.suppliers}
fields: [{name: id}]
dimensions: [{name: name}, {name: country}]
