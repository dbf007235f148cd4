name: inventory
description: What is in the warehouses, and what competitors charge for it.
timezone: Europe/Helsinki
select:
  entities: [stock_counts, warehouses, products, categories, competitor_prices]
  definitions: [category names]
access: {allow: [{group: everyone}]}
