data "zvirt_cluster" "main" {
  name = "Default"
}

data "zvirt_hosts" "up" {
  cluster_id = data.zvirt_cluster.main.id
  status     = "up"
}

output "host_ids" {
  value = data.zvirt_hosts.up.ids
}
