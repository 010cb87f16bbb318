# By id or by name.
terraform import zvirt_datacenter.north north
