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

variable "image" {
  description = "The path of a cloud image in qcow2 format."
  default     = "cloud.qcow2"
}

variable "vlan_is_on_hosts" {
  description = "Set this once an administrator has put the VLAN on the hosts. Until then the VMs cannot start, and stay down."
  default     = false
}

data "zvirt_cluster" "this" {
  name = "Default"
}

data "zvirt_storage_domain" "data" {
  name = "data"
}

data "zvirt_template" "blank" {
  name = "Blank"
}

# From the image to a template, by way of a VM that never runs.

resource "zvirt_image" "cloud" {
  alias             = "system"
  storage_domain_id = data.zvirt_storage_domain.data.id
  source_file       = var.image
}

resource "zvirt_vm" "builder" {
  name        = "app-builder"
  cluster_id  = data.zvirt_cluster.this.id
  template_id = data.zvirt_template.blank.id
  os_type     = "other_linux"
  power_state = "down"

  disk_attachment {
    disk_id  = zvirt_image.cloud.id
    bootable = true
  }

  # New content in the file makes a new image, and so a new builder and a new template.
  lifecycle {
    replace_triggered_by = [zvirt_image.cloud.id]
  }
}

resource "zvirt_template" "app" {
  name  = "app"
  vm_id = zvirt_vm.builder.id
  seal  = true
}

# The team's own VLAN. An administrator puts it on the hosts' interfaces.

resource "zvirt_network" "app" {
  name          = "app"
  datacenter_id = data.zvirt_cluster.this.datacenter_id
  cluster_ids   = [data.zvirt_cluster.this.id]
  vlan_id       = 120
}

resource "zvirt_vnic_profile" "app" {
  name       = "app"
  network_id = zvirt_network.app.id
}

# The rules that the fleet lives by.

resource "zvirt_tag" "production" {
  name = "production"
}

resource "zvirt_affinity_group" "apart" {
  name       = "app"
  cluster_id = data.zvirt_cluster.this.id
  vms_rule   = { affinity = "negative", enforcing = true }
}

resource "zvirt_quota" "team" {
  name          = "app-team"
  datacenter_id = data.zvirt_cluster.this.datacenter_id
  vcpu_limit    = 8
  memory_limit  = provider::zvirt::bytes("16GiB")
  storage_limit = provider::zvirt::bytes("200GiB")
}

resource "zvirt_vm" "app" {
  for_each = { app-1 = "192.0.2.11", app-2 = "192.0.2.12" }

  name        = each.key
  cluster_id  = data.zvirt_cluster.this.id
  template_id = zvirt_template.app.id
  clone       = true # a full copy, which lets the template be replaced
  memory      = provider::zvirt::bytes("4GiB")
  cpu_sockets = 2
  power_state = var.vlan_is_on_hosts ? "up" : "down"

  high_availability       = true
  lease_storage_domain_id = data.zvirt_storage_domain.data.id
  affinity_group_ids      = [zvirt_affinity_group.apart.id]
  restart_group           = "app"
  quota_id                = zvirt_quota.team.id
  tags                    = [zvirt_tag.production.name]

  nic = {
    nic1 = { vnic_profile_id = zvirt_vnic_profile.app.id }
  }

  disk = {
    (zvirt_image.cloud.alias) = { size = provider::zvirt::bytes("40GiB") }
  }

  initialization {
    host_name = "${each.key}.example.com"

    nic_configuration {
      name    = "eth0"
      address = each.value
      netmask = "24"
      gateway = "192.0.2.1"
    }
  }

  # A new template replaces no VM. Move one to it with -replace='zvirt_vm.app["app-1"]'.
  lifecycle {
    ignore_changes = [template_id]
  }
}

data "zvirt_role" "vm_manager" {
  name = "UserVmManager"
}

resource "zvirt_permission" "team" {
  for_each = zvirt_vm.app

  role_id        = data.zvirt_role.vm_manager.id
  principal_type = "group"
  principal_name = "developers@internal-authz"
  object_type    = "vm"
  object_id      = each.value.id
}
