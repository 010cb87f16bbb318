data "zvirt_cluster" "this" {
  name = "Default"
}

data "zvirt_cpu_profile" "this" {
  name       = "Default"
  cluster_id = data.zvirt_cluster.this.id
}
