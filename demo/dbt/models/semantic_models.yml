semantic_models:
  - name: orders
    description: One row for each order, returned ones included.
    model: ref('orders')
    defaults: {agg_time_dimension: ordered_at}
    entities:
      - {name: purchase, type: primary, expr: id}
      - {name: customer, type: foreign, expr: customer_id, description: Empty for a guest checkout.}
      - {name: origin, type: foreign, expr: origin_country, description: Where the parcel is sent from.}
      - {name: destination, type: foreign, expr: ship_country, description: Where the parcel goes.}
    dimensions:
      - {name: ordered_at, label: Order date, type: time, type_params: {time_granularity: day}}
      - {name: shipped_at, label: Shipping date, type: time, type_params: {time_granularity: day}}
      - {name: status, type: categorical, description: "Placed, shipped, delivered or returned."}
      - {name: channel, type: categorical, description: "Web, app or phone."}
      - {name: coupon, type: categorical, description: The code given at checkout.}
      - {name: is_guest, label: Guest checkout, type: categorical, expr: customer_id is null}
      - name: basket_size
        type: categorical
        expr: case when total < 100 then 'small' when total < 600 then 'medium' else 'large' end
    measures:
      - {name: orders, agg: count, expr: id}
      - {name: shipments, agg: count, expr: shipped_at, agg_time_dimension: shipped_at}
      - {name: buyers, agg: count_distinct, expr: customer_id}
      - {name: coupon_orders, agg: sum_boolean, expr: coupon is not null}
      - {name: shipping_fees, agg: sum, expr: shipping_fee}
      - {name: average_order, agg: average, expr: total}
      - {name: smallest_order, agg: min, expr: total}
      - {name: largest_order, agg: max, expr: total}
      - {name: median_order, agg: median, expr: total}
      - {name: order_p90, agg: percentile, expr: total, agg_params: {percentile: 0.9}}
      - name: order_p25
        agg: percentile
        expr: total
        agg_params: {percentile: 0.25, use_discrete_percentile: true}
      - name: latest_baskets
        agg: sum
        expr: total
        non_additive_dimension: {name: ordered_at, window_choice: max, window_groupings: [customer]}

  - name: order_lines
    description: One row for each line of an order.
    model: ref('order_lines')
    defaults: {agg_time_dimension: sold_at}
    entities:
      - {name: order_line, type: primary, expr: order_id * 10 + line_number}
      - {name: purchase, type: foreign, expr: order_id}
      - {name: product, type: foreign, expr: product_id}
    dimensions:
      - {name: sold_at, label: Sale date, type: time, expr: ordered_at, type_params: {time_granularity: day}}
      - {name: quantity, type: categorical}
    measures:
      - {name: revenue, agg: sum, expr: quantity * unit_price}
      - {name: cost_of_goods, agg: sum, expr: quantity * unit_cost}
      - {name: units_sold, agg: sum, expr: quantity}

  - name: customers
    description: One row for each account. Test accounts are left out.
    model: ref('customers')
    defaults: {agg_time_dimension: signed_up_on}
    entities:
      - {name: customer, type: primary, expr: id}
      - {name: country, type: foreign}
    dimensions:
      - {name: signed_up_on, label: Sign-up date, type: time, type_params: {time_granularity: day}}
      - {name: first_ordered_at, label: First order date, type: time, type_params: {time_granularity: day}}
      - {name: city, type: categorical}
      - name: segment
        description: A customer who gave a company name is a business.
        type: categorical
        expr: case when company is null then 'consumer' else 'business' end
    measures:
      - {name: signups, agg: sum, expr: "1"}
      - {name: new_buyers, agg: count, expr: first_ordered_at, agg_time_dimension: first_ordered_at}

  - name: memberships
    description: The club tier that a customer held at each time.
    model: ref('memberships')
    primary_entity: membership
    entities:
      - {name: customer, type: natural, expr: customer_id}
    dimensions:
      - {name: tier, label: Club tier, type: categorical}
      - {name: valid_from, type: time, type_params: {time_granularity: day, validity_params: {is_start: true}}}
      - {name: valid_to, type: time, type_params: {time_granularity: day, validity_params: {is_end: true}}}

  - name: countries
    description: The countries that the shop markets in. A few orders go elsewhere.
    model: ref('countries')
    entities:
      - {name: country, type: primary, expr: code}
      - {name: origin, type: unique, expr: code}
      - {name: destination, type: unique, expr: code}
    dimensions:
      - {name: country_name, type: categorical, expr: name}
      - {name: region, type: categorical}
      - {name: in_eu, label: In the EU, type: categorical}

  - name: products
    description: The catalogue.
    model: ref('products')
    entities:
      - {name: product, type: primary, expr: id}
    dimensions:
      - {name: product_name, type: categorical, expr: name}
      - {name: category, type: categorical}
      - {name: is_premium, type: categorical, expr: list_price >= 200, description: Listed at €200 or more.}

  - name: stock_counts
    description: A full count every Monday. A product that is out of stock has no row.
    model: ref('stock_counts')
    primary_entity: stock_count
    defaults: {agg_time_dimension: counted_on}
    entities:
      - {name: product, type: foreign, expr: product_id}
    dimensions:
      - {name: counted_on, label: Count date, type: time, type_params: {time_granularity: day}}
      - {name: warehouse, type: categorical}
    measures:
      - {name: opening_stock, agg: sum, expr: units, non_additive_dimension: {name: counted_on, window_choice: min}}
      - {name: closing_stock, agg: sum, expr: units, non_additive_dimension: {name: counted_on, window_choice: max}}
      - name: last_seen_stock
        agg: sum
        expr: units
        non_additive_dimension: {name: counted_on, window_choice: max, window_groupings: [product]}
