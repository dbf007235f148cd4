name: freight
description: Shipments, the fleet that carries them, and the claims that follow.
timezone: America/Chicago
calendar: {week_starts: sunday}
select: {entities: "*", definitions: "*"}
access: {allow: [{group: everyone}]}
not_computable:
  - {measure: emissions, aliases: [carbon footprint, CO2], reason: fuel burned is not recorded}
not_for:
  - {ask: payroll}
