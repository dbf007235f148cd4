name: site
aliases: [clinic, practice]
source: {table: clinic.sites}
fields: [{name: id}]
dimensions: [{name: name}, {name: region}]
