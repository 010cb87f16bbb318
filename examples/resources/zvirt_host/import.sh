# By id, by name, or as CLUSTER_ID/NAME.
terraform import zvirt_host.fourth host-04
