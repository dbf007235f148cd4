left: check
right: site
on: check.site_id = site.id
relationship: many_to_one
