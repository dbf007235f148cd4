metrics:
  # Sales
  - name: revenue
    label: Revenue
    description: What the goods sold for, after coupons and before returns and shipping.
    type: simple
    type_params: {measure: revenue}
  - name: orders
    label: Orders
    description: Orders placed, returned ones included.
    type: simple
    type_params: {measure: orders}
  - {name: units_sold, label: Units sold, type: simple, type_params: {measure: units_sold}}
  - {name: cost_of_goods, label: Cost of goods, type: simple, type_params: {measure: cost_of_goods}}
  - {name: coupon_orders, label: Coupon orders, type: simple, type_params: {measure: coupon_orders}}
  - name: shipments
    label: Shipments
    description: Orders, by the day on which they left the warehouse.
    type: simple
    type_params: {measure: shipments}
  - name: shipping_fees
    label: Shipping fees
    type: simple
    type_params: {measure: {name: shipping_fees, fill_nulls_with: 0}}
  - name: returns
    label: Returns
    description: Orders that came back, by order date. A day with none shows 0.
    type: simple
    type_params:
      measure:
        name: orders
        filter: "{{ Dimension('purchase__status') }} = 'returned'"
        join_to_timespine: true
        fill_nulls_with: 0
  - name: business_revenue
    label: Business revenue
    type: simple
    type_params: {measure: revenue}
    filter: "{{ Dimension('customer__segment', entity_path=['purchase']) }} = 'business'"
  - name: premium_app_revenue
    label: Premium revenue in the app
    type: simple
    type_params: {measure: {name: revenue, filter: "{{ Dimension('product__is_premium') }}"}}
    filter: "{{ Dimension('purchase__channel') }} = 'app'"
  - name: domestic_orders
    label: Domestic orders
    description: Orders that cross no border.
    type: simple
    type_params: {measure: orders}
    filter: "{{ Entity('origin') }} = {{ Entity('destination') }}"
  - name: same_day_shipments
    label: Same-day shipments
    type: simple
    type_params: {measure: shipments}
    filter: "{{ TimeDimension('purchase__shipped_at', 'day') }} = {{ TimeDimension('purchase__ordered_at', 'day') }}"
  - name: gross_profit
    label: Gross profit
    description: Revenue less the cost of the goods.
    type: derived
    type_params:
      expr: revenue - cost
      metrics: [revenue, {name: cost_of_goods, alias: cost}]
  - name: gross_margin
    label: Gross margin
    type: derived
    type_params:
      expr: gross_profit / nullif(revenue, 0)
      metrics: [gross_profit, revenue]
  - {name: coupon_rate, label: Coupon rate, type: ratio, type_params: {numerator: coupon_orders, denominator: orders}}
  - {name: units_per_order, label: Units per order, type: ratio, type_params: {numerator: units_sold, denominator: orders}}
  - name: app_share
    label: App share
    description: The app's part of online revenue.
    type: ratio
    type_params:
      numerator: {name: revenue, alias: app, filter: "{{ Dimension('purchase__channel') }} = 'app'"}
      denominator: {name: revenue, alias: online, filter: "{{ Dimension('purchase__channel') }} in ('app', 'web')"}

  # Order values
  - {name: average_order, label: Average order value, type: simple, type_params: {measure: average_order}}
  - {name: median_order, label: Median order value, type: simple, type_params: {measure: median_order}}
  - {name: smallest_order, label: Smallest order, type: simple, type_params: {measure: smallest_order}}
  - {name: largest_order, label: Largest order, type: simple, type_params: {measure: largest_order}}
  - {name: order_p25, label: Lower quartile of order value, type: simple, type_params: {measure: order_p25}}
  - {name: order_p90, label: Top decile of order value, type: simple, type_params: {measure: order_p90}}
  - name: latest_baskets
    label: Latest baskets
    description: What each customer ordered on their last day of ordering, added up.
    type: simple
    type_params: {measure: latest_baskets}

  # Trends
  - name: revenue_growth
    label: Revenue growth
    description: The change from a month before, as a fraction.
    type: derived
    type_params:
      expr: (revenue - earlier) / nullif(earlier, 0)
      metrics: [revenue, {name: revenue, alias: earlier, offset_window: 1 month}]
  - name: orders_weekly_change
    label: Change in orders from a week before
    type: derived
    type_params:
      expr: orders - earlier
      metrics: [orders, {name: orders, alias: earlier, offset_window: 1 week}]
  - name: gross_profit_14_days_ago
    label: Gross profit 14 days ago
    type: derived
    type_params:
      expr: earlier
      metrics: [{name: gross_profit, alias: earlier, offset_window: 14 days}]
  - name: orders_since_month_start
    label: Change in orders from the first of the month
    type: derived
    type_params:
      expr: orders - at_start
      metrics: [orders, {name: orders, alias: at_start, offset_to_grain: month}]
  - name: lifetime_revenue
    label: Lifetime revenue
    type: cumulative
    type_params: {measure: revenue, cumulative_type_params: {period_agg: last}}
  - name: revenue_month_to_date
    label: Revenue, month to date
    type: cumulative
    type_params: {measure: revenue, cumulative_type_params: {grain_to_date: month, period_agg: last}}
  - name: trailing_orders
    label: Orders in the last 7 days
    type: cumulative
    type_params: {measure: orders, cumulative_type_params: {window: 7 days, period_agg: average}}

  # Customers
  - name: buyers
    label: Buyers
    description: Customers who ordered. Guests are not counted.
    type: simple
    type_params: {measure: buyers}
  - {name: signups, label: Sign-ups, type: simple, type_params: {measure: signups}}
  - name: new_buyers
    label: New buyers
    description: Customers, by the day of their first order.
    type: simple
    type_params: {measure: {name: new_buyers, join_to_timespine: true}}
  - name: regulars
    label: Regulars
    description: Buyers who have placed more than ten orders in all.
    type: simple
    type_params: {measure: buyers}
    filter: "{{ Metric('orders', group_by=['customer']) }} > 10"
  - name: active_buyers
    label: Active buyers
    description: Customers who ordered in the last 30 days.
    type: cumulative
    type_params: {measure: buyers, cumulative_type_params: {window: 30 days, period_agg: first}}
  - name: activation_rate
    label: Activation rate
    description: The share of sign-ups who order within a year.
    type: conversion
    type_params:
      conversion_type_params:
        {entity: customer, base_measure: signups, conversion_measure: buyers, window: 365 days}
  - name: early_orders
    label: Early orders
    description: Orders within three months of the customer's first, that one included.
    type: conversion
    type_params:
      conversion_type_params:
        entity: customer
        base_measure: new_buyers
        conversion_measure: orders
        window: 3 months
        calculation: conversions

  # Stock
  - {name: opening_stock, label: Opening stock, type: simple, type_params: {measure: opening_stock}}
  - name: closing_stock
    label: Closing stock
    description: Units at the period's last count.
    type: simple
    type_params: {measure: closing_stock}
  - name: last_seen_stock
    label: Last seen stock
    description: Units at the last count that found each product.
    type: simple
    type_params: {measure: last_seen_stock}
