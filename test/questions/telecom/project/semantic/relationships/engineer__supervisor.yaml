left: engineer
right: engineer
on: engineer.supervisor_id = engineer_supervisor.id
relationship: many_to_one
role: supervisor
aliases: [manager]
verbs: [reports to, supervised by]
