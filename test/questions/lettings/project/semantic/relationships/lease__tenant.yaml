left: lease
right: tenant
on: lease.tenant_id = tenant.id
relationship: many_to_one
verbs: [signed, holds]
