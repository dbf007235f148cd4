left: guest
right: guest
on: guest.referrer_id = guest_referrer.id
relationship: many_to_one
role: referrer
verbs: [referred by, introduced by]
