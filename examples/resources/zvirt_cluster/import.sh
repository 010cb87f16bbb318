# By id or by name.
terraform import zvirt_cluster.batch batch
