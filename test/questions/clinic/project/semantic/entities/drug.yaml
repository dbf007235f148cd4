name: drug
aliases: [medication, medicine]
source: {table: clinic.drugs}
fields: [{name: id}, {name: price, description: Of one pack.}]
dimensions: [{name: name}, {name: drug_class, aliases: [class]}]
