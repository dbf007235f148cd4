name: membership
grain: one row for each student in a club
source: {table: college.club_members}
fields: [{name: student_id}, {name: club_id}]
