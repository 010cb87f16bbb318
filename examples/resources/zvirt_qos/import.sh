# By id, by name, or as DATACENTER_ID/NAME.
terraform import zvirt_qos.guests guests
