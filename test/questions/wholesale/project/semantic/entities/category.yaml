name: category
aliases: [product category, product group]
source: {table: wholesale.categories}
fields: [{name: id}]
dimensions: [{name: name}, {name: storage, aliases: [storage type, temperature zone]}]
