resource "zvirt_sdn_network" "external" {
  name             = "external"
  physical_network = "ovirtmgmt"
}

resource "zvirt_subnet" "external" {
  network_id = zvirt_sdn_network.external.id
  cidr       = "192.168.0.0/24"
  gateway_ip = "192.168.0.1"
}

resource "zvirt_router" "edge" {
  name = "edge"

  gateway = {
    network_id         = zvirt_sdn_network.external.id
    external_fixed_ips = { subnet_id = zvirt_subnet.external.id, ip_address = "192.168.0.200" }
    gateway_chassis    = [{ chassis_name = "host-01.example.com", priority = 0 }]
  }

  routes = [{ destination = "172.20.0.0/16", nexthop = "192.168.0.9" }]
}
