left: prescription
right: drug
on: prescription.drug_id = drug.id
relationship: many_to_one
verbs: [prescribed]
