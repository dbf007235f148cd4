name: prescription
aliases: [script]
grain: one row for each drug prescribed at an appointment
source: {table: clinic.prescriptions}
fields: [{name: id}, {name: appointment_id}, {name: drug_id}, {name: packs}, {name: cost}]
metrics:
  - {name: prescription_count, agg: count}
  - name: drug_spend
    aliases: [prescribing cost]
    agg: sum
    expr: prescription.cost
    format: currency
    currency: GBP
