# state.json is what release 2.0.0 wrote for this manifest. Every later release must open it, so neither file changes.

variable "outer_network" {}
variable "outer_subnet" {}

variable "serial_console" {
  default = true
}

resource "zvirt_disk" "data" {
  alias             = "data"
  description       = "Данные" # removable
  storage_domain_id = local.data
  size              = local.GiB
  backup            = "incremental"
  permanently       = false
}

resource "zvirt_vm" "web" {
  name              = "web"
  description       = "Витрина" # removable
  cluster_id        = local.cluster
  template_id       = local.linux
  clone             = true
  memory            = 2 * local.GiB
  custom_properties = { sndbuf = "0" }
  serial_console    = var.serial_console
  restart_policy    = "defer"
  restart_group     = "front"
  timeouts          = { update = "15m" }

  nic = {
    nic1 = { vnic_profile_id = local.profile }
    nic2 = { interface = "e1000", linked = false }
  }

  disk_attachment {
    alias = "boot"
    size  = 12 * local.GiB
  }

  disk_attachment { disk_id = zvirt_disk.data.id } # removable

  initialization {
    host_name   = "web"
    password    = "example"
    dns_servers = ["192.0.2.53"]

    nic_configuration {
      name    = "eth0"
      address = "192.0.2.7"
      netmask = "24"
    }
  }
}

resource "zvirt_router" "edge" {
  name   = "edge"
  routes = [{ destination = "172.20.0.0/16", nexthop = "198.51.100.9" }] # removable

  gateway = {
    network_id         = var.outer_network
    external_fixed_ips = { subnet_id = var.outer_subnet, ip_address = "198.51.100.2" }
    gateway_chassis    = [{ chassis_name = "host-01.example.com", priority = 1 }]
  }
}
