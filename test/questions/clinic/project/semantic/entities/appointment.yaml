name: appointment
aliases: [visit]
source: {table: clinic.appointments}
display: reference
default_time_field: visit_on
fields:
  - {name: id}
  - {name: reference}
  - {name: patient_id}
  - {name: doctor_id}
  - {name: booked_on, aliases: [booking date], verbs: [booked]}
  - {name: visit_on, aliases: [visit date, appointment date]}
  - {name: cancelled_on, aliases: [cancellation date], verbs: [cancelled]}
  - {name: minutes, aliases: [duration, length], unit: minutes}
  - {name: fee, description: 0 unless the appointment was completed.}
  - {name: written_off}
  - {name: rating, description: 'From 1 to 5, if the patient gave one.'}
dimensions:
  - {name: status}
  - {name: visit_type, aliases: [type, appointment type]}
metrics:
  - {name: appointment_count, agg: count}
  - name: revenue
    aliases: [fee income, billings]
    agg: sum
    expr: appointment.fee
    format: currency
    currency: GBP
    better: higher
  - name: average_fee
    agg: avg
    expr: appointment.fee
    filters: appointment.status = 'completed'
    format: currency
    currency: GBP
  - name: patients_seen
    agg: count_distinct
    expr: appointment.patient_id
    filters: appointment.status = 'completed'
  - {name: no_shows, aliases: [DNAs], agg: count, filters: appointment.status = 'missed', better: lower}
  - name: no_show_rate
    aliases: [DNA rate]
    type: ratio
    numerator: no_shows
    denominator: appointment_count
    format: percent
    better: lower
  - {name: cancellations, agg: count, expr: appointment.cancelled_on, agg_time_field: cancelled_on}
  - {name: average_rating, aliases: [satisfaction], agg: avg, expr: appointment.rating, better: higher}
  - {name: write_offs, aliases: [bad debt], agg: sum, expr: appointment.written_off}
