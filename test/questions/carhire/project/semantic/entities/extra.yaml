name: extra
aliases: [add-on, optional extra]
source: {table: carhire.extras}
fields: [{name: id}, {name: list_price}]
dimensions: [{name: name}, {name: category}]
