name: clinic
description: Appointments, patients and prescribing across the group's practices.
timezone: Europe/London
select:
  entities:
    # Write-offs are for the finance office.
    - name: appointment
      metrics: [appointment_count, revenue, average_fee, patients_seen, no_shows, no_show_rate, cancellations, average_rating]
    - "*"
  definitions: "*"
access: {allow: [{group: everyone}]}
not_computable:
  - {measure: profit, aliases: [margin], reason: running costs are kept in the accounts system}
not_for:
  - {ask: lab results}
