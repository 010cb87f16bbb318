data "zvirt_cluster" "this" {
  name = "Default"
}

data "zvirt_host" "licensed" {
  name = "host-01.example.com"
}

# A VM takes this one with affinity_label_ids = [zvirt_affinity_label.oracle.id].
resource "zvirt_affinity_label" "oracle" {
  name = "oracle"
}

resource "zvirt_affinity_label" "licensed" {
  name     = "licensed"
  host_ids = [data.zvirt_host.licensed.id]
}

resource "zvirt_affinity_group" "oracle" {
  name           = "oracle-on-licensed-hosts"
  cluster_id     = data.zvirt_cluster.this.id
  vm_label_ids   = [zvirt_affinity_label.oracle.id]
  host_label_ids = [zvirt_affinity_label.licensed.id]
  hosts_rule     = { affinity = "positive", enforcing = true }
}
