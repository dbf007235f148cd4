name: warehouses
source: {table: shop.warehouses}
primary_key: id
fields: [{name: id}, {name: name}]
dimensions: [{name: name}]
