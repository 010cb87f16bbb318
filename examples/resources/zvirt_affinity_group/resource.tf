data "zvirt_cluster" "main" {
  name = "Default"
}

# VMs join with affinity_group_ids = [zvirt_affinity_group.database.id].
resource "zvirt_affinity_group" "database" {
  name       = "database"
  cluster_id = data.zvirt_cluster.main.id
  vms_rule   = { affinity = "negative", enforcing = true }
}
