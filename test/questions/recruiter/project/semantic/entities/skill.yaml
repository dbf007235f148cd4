name: skill
source: {table: recruiter.skills}
fields: [{name: id}]
dimensions: [{name: name}]
