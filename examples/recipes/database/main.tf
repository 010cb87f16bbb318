data "zvirt_cluster" "this" {
  name = "Default"
}

data "zvirt_template" "linux" {
  name = "linux"
}

data "zvirt_host" "this" {
  name = "host-01.example.com"
}

data "zvirt_storage_domain" "block" {
  name = "block"
}

data "zvirt_vnic_profile" "management" {
  name       = "ovirtmgmt"
  cluster_id = data.zvirt_cluster.this.id
}

resource "zvirt_vm" "db" {
  name        = "db"
  cluster_id  = data.zvirt_cluster.this.id
  template_id = data.zvirt_template.linux.id
  memory      = provider::zvirt::bytes("16GiB")
  hugepages   = provider::zvirt::bytes("2MiB")
  cpu_sockets = 2
  cpu_cores   = 2

  # A plan that would restart the VM fails.
  restart_policy = "never"

  # Pins name CPUs and NUMA nodes of this host.
  placement_policy_affinity = "pinned"
  placement_policy_host_ids = [data.zvirt_host.this.id]
  cpu_pinning               = { 0 = "2", 1 = "3", 2 = "34", 3 = "35" }

  numa_nodes = [
    { cpus = [0, 1], memory = provider::zvirt::bytes("8GiB"), host_nodes = [0], tune_mode = "strict" },
    { cpus = [2, 3], memory = provider::zvirt::bytes("8GiB"), host_nodes = [1], tune_mode = "strict" },
  ]

  graphics = []
  sound    = false
  watchdog = { action = "reset" }

  disk = {
    data = {
      size              = provider::zvirt::bytes("100GiB")
      storage_domain_id = data.zvirt_storage_domain.block.id
      format            = "raw"
      sparse            = false
      interface         = "virtio_scsi"
    }
  }

  nic = {
    nic1 = { vnic_profile_id = data.zvirt_vnic_profile.management.id }
  }
}
