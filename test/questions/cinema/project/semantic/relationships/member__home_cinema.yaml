left: member
right: cinema
on: member.home_cinema_id = cinema_home.id
relationship: many_to_one
role: home
aliases: [home site]
verbs: [registered at]
