name: shipment
aliases: [load]
source: {table: freight.shipments}
display: waybill
default_time_field: picked_up_at
fields:
  - {name: id}
  - {name: waybill}
  - {name: shipper_id}
  - {name: driver_id, description: NULL when a partner carrier drove.}
  - {name: truck_id}
  - {name: origin_id}
  - {name: destination_id}
  - {name: picked_up_at, aliases: [pickup, pickup date], verbs: [picked up, collected]}
  - {name: due_at, aliases: [due date], verbs: [due]}
  - {name: delivered_at, aliases: [delivery date], verbs: [delivered, arrived]}
  - {name: weight, unit: pounds}
  - {name: distance, unit: miles}
  - {name: charge}
  - {name: fuel_cost}
dimensions:
  - {name: service, aliases: [service level]}
  - {name: cargo, aliases: [cargo type, commodity]}
metrics:
  - {name: shipment_count, agg: count}
  - name: revenue
    aliases: [freight charges]
    agg: sum
    expr: shipment.charge
    format: currency
    currency: USD
    better: higher
  - {name: fuel_spend, agg: sum, expr: shipment.fuel_cost, format: currency, currency: USD}
  - {name: contribution, type: derived, expr: "{revenue} - {fuel_spend}", format: currency, currency: USD}
  - {name: miles_driven, aliases: [mileage], agg: sum, expr: shipment.distance, unit: miles}
  - {name: weight_hauled, agg: sum, expr: shipment.weight, unit: pounds}
  - {name: revenue_per_mile, aliases: [RPM], type: ratio, numerator: revenue, denominator: miles_driven}
  - {name: active_shippers, aliases: [active customers], agg: count_distinct, expr: shipment.shipper_id}
  - {name: deliveries, agg: count, expr: shipment.delivered_at, agg_time_field: delivered_at}
  - name: on_time_rate
    aliases: [OTD, on-time performance]
    description: Of the shipments that have been delivered, dated by their pickup.
    agg: avg
    expr: (shipment.delivered_at <= shipment.due_at)::int
    format: percent
    better: higher
