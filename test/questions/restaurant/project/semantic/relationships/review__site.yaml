left: review
right: site
on: review.site_id = site.id
relationship: many_to_one
verbs: [reviewed]
