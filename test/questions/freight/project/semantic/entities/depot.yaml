name: depot
aliases: [terminal]
source: {table: freight.depots}
fields: [{name: id}, {name: docks}]
dimensions: [{name: name}, {name: state}]
