data "zvirt_cluster" "main" {
  name = "Default"
}

resource "zvirt_sdn_network" "app" {
  name        = "app"
  cluster_ids = [data.zvirt_cluster.main.id]
}

# A way out for routers.
resource "zvirt_sdn_network" "external" {
  name             = "external"
  physical_network = "ovirtmgmt"
}
