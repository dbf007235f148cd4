name: condition
aliases: [diagnosis]
source: {table: clinic.conditions}
fields: [{name: id}]
dimensions: [{name: name}]
