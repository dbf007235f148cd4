name: endorsement
source: {table: freight.endorsements}
fields: [{name: id}]
dimensions: [{name: name}]
