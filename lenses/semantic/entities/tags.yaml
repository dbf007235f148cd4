name: tags
source: {table: shop.tags}
primary_key: id
fields: [{name: id}, {name: name}]
dimensions: [{name: name}]
