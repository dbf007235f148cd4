name: rental_extra
grain: one row for each extra sold with a rental
source: {table: carhire.rental_extras}
fields: [{name: rental_id}, {name: extra_id}, {name: amount}]
metrics:
  - {name: extras_sold, agg: count}
  - {name: extras_revenue, aliases: [add-on revenue, ancillary revenue], agg: sum, expr: rental_extra.amount, format: currency, currency: GBP, better: higher}
