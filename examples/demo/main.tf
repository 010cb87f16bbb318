terraform {
  required_providers {
    zvirt = {
      source  = "terraform.local/zvirt/zvirt"
      version = "~> 2.0"
    }
  }
}

# The engine and the credentials come from ZVIRT_URL, ZVIRT_USERNAME, ZVIRT_PASSWORD and ZVIRT_CA_FILE.
provider "zvirt" {}

data "zvirt_cluster" "this" {
  name = "Default"
}

data "zvirt_template" "linux" {
  name = "linux"
}

data "zvirt_vnic_profile" "management" {
  name       = "ovirtmgmt"
  cluster_id = data.zvirt_cluster.this.id # each data center has an ovirtmgmt
}

data "zvirt_storage_domain" "data" {
  name = "data"
}

locals {
  GiB = 1024 * 1024 * 1024
}

resource "zvirt_disk" "data" {
  count             = 3
  alias             = "web-${count.index + 1}-data"
  storage_domain_id = data.zvirt_storage_domain.data.id
  size              = 50 * local.GiB
}

resource "zvirt_vm" "web" {
  count       = 3
  name        = "web-${count.index + 1}"
  cluster_id  = data.zvirt_cluster.this.id
  template_id = data.zvirt_template.linux.id
  memory      = 2 * local.GiB
  cpu_cores   = 2
  wait_for_ip = "ipv4"

  nic = {
    nic1 = {
      interface       = "virtio"
      vnic_profile_id = data.zvirt_vnic_profile.management.id
    }
  }

  # These go with the VM. The zvirt_disk above outlives it.
  disk = {
    boot = { size = 20 * local.GiB }
    logs = { size = 5 * local.GiB }
  }

  initialization {
    host_name = "web-${count.index + 1}.example.com"
    user_name = "deploy"
  }
}

resource "zvirt_disk_attachment" "data" {
  count   = 3
  vm_id   = zvirt_vm.web[count.index].id
  disk_id = zvirt_disk.data[count.index].id
}

output "addresses" {
  value = { for vm in zvirt_vm.web : vm.name => vm.ipv4_address }
}
