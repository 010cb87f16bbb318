# By name or by id.
terraform import zvirt_affinity_label.oracle oracle
