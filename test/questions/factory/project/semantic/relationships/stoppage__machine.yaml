left: stoppage
right: machine
on: stoppage.machine_id = machine.id
relationship: many_to_one
