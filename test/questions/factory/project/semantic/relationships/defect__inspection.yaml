left: defect
right: inspection
on: defect.inspection_id = inspection.id
relationship: many_to_one
verbs: [found in]
