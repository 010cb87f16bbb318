data "zvirt_network" "management" {
  name = "ovirtmgmt"
}

# For VMs that move an address between them, as keepalived does.
resource "zvirt_vnic_profile" "unfiltered" {
  name           = "unfiltered"
  network_id     = data.zvirt_network.management.id
  network_filter = "none"
}
