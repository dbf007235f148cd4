name: department
aliases: [dept]
source: {table: college.departments}
fields: [{name: id}, {name: budget}]
dimensions: [{name: name}, {name: campus}]
