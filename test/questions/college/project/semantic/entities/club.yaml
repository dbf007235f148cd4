name: club
aliases: [society]
source: {table: college.clubs}
fields: [{name: id}]
dimensions: [{name: name}, {name: category}]
