data "zvirt_cluster" "this" {
  name = "Default"
}

data "zvirt_template" "linux" {
  name = "linux"
}

data "zvirt_storage_domain" "data" {
  name = "data"
}

resource "zvirt_vm" "app" {
  name            = "app"
  cluster_id      = data.zvirt_cluster.this.id
  template_id     = data.zvirt_template.linux.id
  keep_other_nics = true # keep the template's NIC

  # 1. These disks are deleted with the VM.
  disk = {
    boot  = { size = provider::zvirt::bytes("20GiB") } # the template's disk, grown
    cache = { size = provider::zvirt::bytes("5GiB") }  # a new disk
  }

  # 2. This disk outlives the VM, and is there at its first boot.
  disk_attachment {
    disk_id = zvirt_disk.data.id
  }
}

resource "zvirt_disk" "data" {
  alias             = "app-data"
  size              = provider::zvirt::bytes("100GiB")
  storage_domain_id = data.zvirt_storage_domain.data.id
}

# 3. This disk outlives the VM too, and is attached without editing the VM.
resource "zvirt_disk_attachment" "backup" {
  vm_id   = zvirt_vm.app.id
  disk_id = zvirt_disk.backup.id
}

resource "zvirt_disk" "backup" {
  alias             = "app-backup"
  size              = provider::zvirt::bytes("200GiB")
  storage_domain_id = data.zvirt_storage_domain.data.id
}
