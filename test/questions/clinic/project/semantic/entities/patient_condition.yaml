name: patient_condition
grain: one row for each long-term condition of a patient
source: {table: clinic.patient_conditions}
fields: [{name: patient_id}, {name: condition_id}]
