terraform {
  required_providers {
    zvirt = {
      source  = "terraform.local/zvirt/zvirt"
      version = "~> 2.0"
    }
  }
}

variable "cpu_cores" {
  type    = number
  default = 1
}

variable "data_gib" {
  type    = number
  default = 10
}

data "zvirt_cluster" "this" {
  name = "Default"
}

data "zvirt_template" "linux" {
  name = "linux"
}

data "zvirt_vnic_profile" "management" {
  name       = "ovirtmgmt"
  cluster_id = data.zvirt_cluster.this.id
}

data "zvirt_storage_domain" "data" {
  name = "data"
}

resource "zvirt_disk" "data" {
  alias             = "test-db-data"
  storage_domain_id = data.zvirt_storage_domain.data.id
  size              = var.data_gib * 1024 * 1024 * 1024
}

resource "zvirt_vm" "db" {
  name        = "test-db"
  cluster_id  = data.zvirt_cluster.this.id
  template_id = data.zvirt_template.linux.id
  cpu_cores   = var.cpu_cores
  wait_for_ip = "ipv4"

  nic = {
    nic1 = { vnic_profile_id = data.zvirt_vnic_profile.management.id }
  }

  disk_attachment {
    disk_id = zvirt_disk.data.id
  }
}

output "disk_id" {
  value = zvirt_disk.data.id
}
