name: telecom
description: Subscribers, contracts, billing, outages and support for the broadband network.
timezone: Europe/London
select:
  entities: "*"
  definitions: "*"
access: {allow: [{group: everyone}]}
not_computable:
  - {measure: NPS, aliases: [net promoter score], reason: the survey is run by an outside agency}
  - {measure: acquisition cost, aliases: [CAC], reason: marketing spend is not in this database}
not_for:
  - {ask: browsing history}
