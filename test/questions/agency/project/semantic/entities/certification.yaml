name: certification
aliases: [cert, qualification]
source: {table: agency.certifications}
fields: [{name: id}]
dimensions: [{name: name}]
