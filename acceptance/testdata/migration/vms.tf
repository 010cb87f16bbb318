variable "site" {}

variable "uplink" {
  default = "nic1"
}

data "zvirt_vnic_profile" "office" {
  name = "ovirtmgmt"
}

resource "zvirt_vm" "single" {
  name        = "single"
  cluster_id  = local.cluster
  template_id = local.linux
  power_state = "up"

  disk_attachment {
    alias     = "boot"
    interface = "virtio"
    size      = 10 * local.GiB
  }

  nic {
    name            = var.uplink
    interface       = "virtio"
    vnic_profile_id = data.zvirt_vnic_profile.office.id
  }
}

resource "zvirt_vm" "double" {
  name        = "double"
  cluster_id  = local.cluster
  template_id = local.linux

  nic {
    name            = "nic1"
    interface       = "virtio"
    vnic_profile_id = data.zvirt_vnic_profile.office.id
  }

  nic {
    name            = "backup"
    interface       = "e1000"
    vnic_profile_id = local.profile
  }
}

resource "zvirt_vm" "guarded" {
  name        = "guarded"
  cluster_id  = local.cluster
  template_id = local.linux

  # Порт с постоянным адресом
  nic {
    name            = "nic1"
    interface       = "virtio"
    vnic_profile_id = var.site.profile

    sdn_port {
      security_groups_enabled = true
      security_group_ids      = [var.site.group]

      fixed_ip {
        subnet_id  = var.site.subnets[0]
        ip_address = "172.16.0.9"
      }

      mac_learning = true
    }
  }
}

resource "zvirt_vm" "offline" {
  name        = "offline"
  cluster_id  = local.cluster
  template_id = local.linux
  nic         = []
}

module "app" {
  source   = "./modules/vm"
  cluster  = local.cluster
  template = local.linux
  nics     = [{ name = "nic1", interface = "virtio", vnic_profile_id = local.profile }]
}

output "nics" {
  value = {
    first    = tolist(zvirt_vm.single.nic)[0].interface
    count    = length(zvirt_vm.double.nic)
    learning = zvirt_vm.guarded.nic[0].sdn_port[0].mac_learning
    address  = tolist(zvirt_vm.guarded.nic)[0].sdn_port[0].fixed_ip[0].ip_address
  }
}
