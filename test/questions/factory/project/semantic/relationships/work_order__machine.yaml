left: work_order
right: machine
on: work_order.machine_id = machine.id
relationship: many_to_one
verbs: [ran, run on]
