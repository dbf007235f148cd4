left: employee_certification
right: certification
on: employee_certification.certification_id = certification.id
relationship: many_to_one
verbs: [holds, certified in]
