left: membership
right: club
on: membership.club_id = club.id
relationship: many_to_one
verbs: [joined, belongs to]
