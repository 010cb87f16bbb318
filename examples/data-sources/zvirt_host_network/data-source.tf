data "zvirt_cluster" "main" {
  name = "Default"
}

data "zvirt_host" "first" {
  name = "host-01.example.com"
}

data "zvirt_network" "management" {
  name          = "ovirtmgmt"
  datacenter_id = data.zvirt_cluster.main.datacenter_id
}

data "zvirt_host_network" "this" {
  host_id    = data.zvirt_host.first.id
  network_id = data.zvirt_network.management.id
}
