left: project
right: employee
on: project.lead_id = employee_lead.id
relationship: many_to_one
role: lead
aliases: [project lead, project manager]
verbs: [led by, leads, run by]
