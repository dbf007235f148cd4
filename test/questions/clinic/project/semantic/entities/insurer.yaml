name: insurer
aliases: [insurance company]
source: {table: clinic.insurers}
fields: [{name: id}]
dimensions: [{name: name}, {name: sector}]
