name: employee_certification
grain: one row for each certification that an employee holds
source: {table: agency.employee_certifications}
fields: [{name: employee_id}, {name: certification_id}]
