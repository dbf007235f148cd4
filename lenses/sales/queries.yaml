use_when:
  - revenue by country last quarter
  - top 5 products by units sold
  - how many customers never bought tents
