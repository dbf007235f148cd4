left: reservation
right: site
on: reservation.site_id = site.id
relationship: many_to_one
verbs: [booked at]
