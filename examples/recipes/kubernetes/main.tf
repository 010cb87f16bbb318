variable "template" {
  default = "linux"
}

variable "cpu_cores" {
  default = 2
}

data "zvirt_cluster" "this" {
  name = "Default"
}

data "zvirt_template" "node" {
  name = var.template
}

data "zvirt_vnic_profile" "lan" {
  name       = "ovirtmgmt"
  cluster_id = data.zvirt_cluster.this.id
}

resource "zvirt_affinity_group" "apart" {
  name       = "k8s-apart"
  cluster_id = data.zvirt_cluster.this.id
  vms_rule   = { affinity = "negative" } # on different hosts, where possible
}

resource "zvirt_vm" "node" {
  for_each = {
    k8s-control-1 = "control", k8s-control-2 = "control", k8s-control-3 = "control"
    k8s-worker-1  = "worker", k8s-worker-2 = "worker"
  }

  name               = each.key
  cluster_id         = data.zvirt_cluster.this.id
  template_id        = data.zvirt_template.node.id
  memory             = provider::zvirt::bytes("4GiB")
  cpu_cores          = var.cpu_cores
  affinity_group_ids = each.value == "control" ? [zvirt_affinity_group.apart.id] : []

  # One node of each group at a time. The next waits until this one reports an address.
  restart_group = "k8s-${each.value}"
  wait_for_ip   = "ipv4"

  nic = {
    nic1 = { vnic_profile_id = data.zvirt_vnic_profile.lan.id }
  }

  initialization {
    host_name = each.key
  }
}
