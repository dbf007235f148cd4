name: exchange
aliases: [exchange area]
source: {table: telecom.exchanges}
fields: [{name: id}, {name: ports, aliases: [capacity]}]
dimensions: [{name: name}, {name: county}]
