left: showing
right: screen
on: showing.screen_id = screen.id
relationship: many_to_one
verbs: [shown in, played in]
