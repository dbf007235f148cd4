left: employee
right: site
on: employee.site_id = site.id
relationship: many_to_one
verbs: [works at, based at]
