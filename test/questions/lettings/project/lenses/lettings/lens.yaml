name: lettings
description: Buildings, units, leases, rent and repairs across the managed portfolio.
timezone: Europe/London
select:
  entities: "*"
  definitions: "*"
access: {allow: [{group: everyone}]}
not_computable:
  - {measure: rental yield, aliases: [yield], reason: property values are not in this database}
not_for:
  - {ask: viewings and enquiries}
