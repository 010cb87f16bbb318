data "zvirt_cluster" "main" {
  name = "Default"
}

data "zvirt_host" "first" {
  name = "host-01.example.com"
}

resource "zvirt_network" "backup" {
  name          = "backup"
  datacenter_id = data.zvirt_cluster.main.datacenter_id
  vlan_id       = 200
  cluster_ids   = [data.zvirt_cluster.main.id]
}

resource "zvirt_host_network" "backup" {
  host_id            = data.zvirt_host.first.id
  network_id         = zvirt_network.backup.id
  interface          = "eth1"
  ipv4_boot_protocol = "static"
  ipv4_address       = "192.0.2.11/24"
}
