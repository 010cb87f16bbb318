data "zvirt_cluster" "default" {
  name = "Default"
}

data "zvirt_vnic_profile" "management" {
  name       = "ovirtmgmt"
  cluster_id = data.zvirt_cluster.default.id
}
