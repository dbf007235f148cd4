left: consultant
right: consultant
on: consultant.manager_id = consultant_manager.id
relationship: many_to_one
role: manager
aliases: [team leader]
verbs: [reports to, managed by]
