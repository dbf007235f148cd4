use_when:
  - stock by warehouse
  - market price by product
