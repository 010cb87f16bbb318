data "zvirt_cluster" "main" {
  name = "Default"
}

resource "zvirt_qos" "quarter" {
  name          = "quarter"
  datacenter_id = data.zvirt_cluster.main.datacenter_id
  type          = "cpu"
  cpu_limit     = 25
}

# A VM takes it with cpu_profile_id = zvirt_cpu_profile.batch.id.
resource "zvirt_cpu_profile" "batch" {
  name       = "batch"
  cluster_id = data.zvirt_cluster.main.id
  qos_id     = zvirt_qos.quarter.id
}
