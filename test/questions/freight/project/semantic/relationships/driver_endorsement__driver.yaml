left: driver_endorsement
right: driver
on: driver_endorsement.driver_id = driver.id
relationship: many_to_one
