name: driver_endorsement
grain: one row for each endorsement on a driver's license
source: {table: freight.driver_endorsements}
fields: [{name: driver_id}, {name: endorsement_id}]
