data "zvirt_cluster" "main" {
  name = "Default"
}

resource "zvirt_network" "backend" {
  name          = "backend"
  datacenter_id = data.zvirt_cluster.main.datacenter_id
  cluster_ids   = [data.zvirt_cluster.main.id]
  vlan_id       = 120
  mtu           = 9000
}

resource "zvirt_vnic_profile" "backend" {
  name       = "backend"
  network_id = zvirt_network.backend.id
}
