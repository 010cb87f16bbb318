# By id, by name, or as CLUSTER_ID/NAME.
terraform import zvirt_cpu_profile.batch batch
