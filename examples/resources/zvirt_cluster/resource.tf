data "zvirt_datacenter" "main" {
  name = "Default"
}

resource "zvirt_cluster" "batch" {
  name              = "batch"
  datacenter_id     = data.zvirt_datacenter.main.id
  scheduling_policy = "evenly_distributed"
  memory_overcommit = 150
  ballooning        = true
}
