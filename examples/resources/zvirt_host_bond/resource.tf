data "zvirt_host" "first" {
  name = "host-01.example.com"
}

# A network goes on it with interface = zvirt_host_bond.trunk.name.
resource "zvirt_host_bond" "trunk" {
  host_id = data.zvirt_host.first.id
  name    = "bond0"
  mode    = "802.3ad"
  members = ["eth2", "eth3"]
}
