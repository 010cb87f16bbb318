data "zvirt_cluster" "default" {
  name = "Default"
}

data "zvirt_template" "linux" {
  name = "linux"
}

data "zvirt_storage_domain" "data" {
  name = "data"
}

resource "zvirt_vm" "db" {
  name        = "db"
  cluster_id  = data.zvirt_cluster.default.id
  template_id = data.zvirt_template.linux.id
}

resource "zvirt_disk" "tables" {
  alias             = "db-tables"
  storage_domain_id = data.zvirt_storage_domain.data.id
  size              = 100 * 1024 * 1024 * 1024
}

# If the VM is replaced, the disk moves to the new one with its data.
resource "zvirt_disk_attachment" "tables" {
  vm_id     = zvirt_vm.db.id
  disk_id   = zvirt_disk.tables.id
  interface = "virtio_scsi"
}
