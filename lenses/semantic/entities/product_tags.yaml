name: product_tags
grain: one row for each tag on a product
source: {table: shop.product_tags}
primary_key: [product_id, tag_id]
fields: [{name: product_id}, {name: tag_id}]
