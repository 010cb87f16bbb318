# By id, by name, or as CLUSTER_ID/NAME.
terraform import zvirt_affinity_group.database database
