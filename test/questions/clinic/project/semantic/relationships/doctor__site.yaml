left: doctor
right: site
on: doctor.site_id = site.id
relationship: many_to_one
verbs: [works at, based at]
