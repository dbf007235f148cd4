name: package
aliases: [plan, tariff, product]
source: {table: telecom.packages}
fields:
  - {name: id}
  - {name: download_speed, aliases: [speed], unit: Mbps}
  - {name: list_price, aliases: [price]}
dimensions: [{name: name}, {name: technology, aliases: [connection type]}]
