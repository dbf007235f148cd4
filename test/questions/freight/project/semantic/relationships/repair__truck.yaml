left: repair
right: truck
on: repair.truck_id = truck.id
relationship: many_to_one
