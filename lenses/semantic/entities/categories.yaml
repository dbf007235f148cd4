name: categories
source: {table: shop.categories}
primary_key: id
fields: [{name: id}, {name: name}]
dimensions: [{name: name}]
