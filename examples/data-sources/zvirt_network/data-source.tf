data "zvirt_datacenter" "main" {
  name = "Default"
}

data "zvirt_network" "management" {
  name          = "ovirtmgmt"
  datacenter_id = data.zvirt_datacenter.main.id
}
