terraform {
  required_providers {
    zvirt = {
      source  = "terraform.local/zvirt/zvirt"
      version = "~> 2.0"
    }
  }
}

variable "names" {
  description = "A VM is made for each."
  type        = set(string)
}

variable "memory_gib" {
  type    = number
  default = 2

  validation {
    condition     = var.memory_gib >= 1
    error_message = "A VM needs at least 1 GiB."
  }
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

resource "zvirt_vm" "this" {
  for_each    = var.names
  name        = each.key
  cluster_id  = data.zvirt_cluster.this.id
  template_id = data.zvirt_template.linux.id
  memory      = var.memory_gib * 1024 * 1024 * 1024
  wait_for_ip = "ipv4"

  nic = {
    nic1 = { vnic_profile_id = data.zvirt_vnic_profile.management.id }
  }

  initialization {
    host_name = "${each.key}.example.com"
  }
}

output "addresses" {
  value = { for name, vm in zvirt_vm.this : name => vm.ipv4_address }
}
