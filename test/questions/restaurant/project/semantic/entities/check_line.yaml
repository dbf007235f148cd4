name: check_line
aliases: [line, line item]
grain: one row for each menu item on a check
source: {table: restaurant.check_lines}
fields: [{name: id}, {name: check_id}, {name: menu_item_id}, {name: quantity}, {name: amount}, {name: cost}]
metrics:
  - {name: sales, aliases: [revenue, takings], agg: sum, expr: check_line.amount, format: currency, currency: USD, better: higher}
  - {name: units_sold, aliases: [portions, quantity sold, units], agg: sum, expr: check_line.quantity, better: higher}
  - {name: cost_of_goods, aliases: [COGS], agg: sum, expr: check_line.cost, format: currency, currency: USD, better: lower}
  - {name: gross_profit, aliases: [GP], type: derived, expr: "{sales} - {cost_of_goods}", format: currency, currency: USD, better: higher}
  - {name: gross_margin, aliases: [margin], type: ratio, numerator: gross_profit, denominator: sales, format: percent, better: higher}
