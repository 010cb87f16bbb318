# state.json is what release 2.1.0 wrote for this manifest. Every later release must open it, so neither file changes.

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

  affinity_label_ids = [zvirt_affinity_label.fast.id]
  watchdog           = { action = "reset" }
  disk               = { logs = { size = local.GiB } }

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

resource "zvirt_affinity_label" "fast" {
  name = "fast"
}

resource "zvirt_vm_pool" "desks" {
  name        = "desks"
  cluster_id  = local.cluster
  template_id = local.linux
  size        = 1
}

resource "zvirt_load_balancer" "front" {
  name       = "front"
  router_id  = zvirt_router.edge.id
  ip_address = "198.51.100.80"
  port       = 80
  members    = [{ ip_address = "198.51.100.81", port = 8080 }]
}

resource "zvirt_role" "operator" {
  name    = "operator"
  permits = ["login", "run_vm"]
}

resource "zvirt_mac_pool" "lab" {
  name   = "lab"
  ranges = [{ from = "02:00:00:00:00:00", to = "02:00:00:00:00:ff" }]
}

resource "zvirt_datacenter" "east" {
  name = "east"
}

resource "zvirt_cluster" "east" {
  name          = "east"
  datacenter_id = zvirt_datacenter.east.id
  mac_pool_id   = zvirt_mac_pool.lab.id
  cpu_type      = "Intel Cascadelake Server Family"
}

resource "zvirt_qos" "half" {
  name          = "half"
  datacenter_id = zvirt_datacenter.east.id
  type          = "cpu"
  cpu_limit     = 50
}

resource "zvirt_cpu_profile" "slow" {
  name       = "slow"
  cluster_id = zvirt_cluster.east.id
  qos_id     = zvirt_qos.half.id
}

resource "zvirt_host" "one" {
  name         = "one"
  address      = "one.example.com"
  cluster_id   = zvirt_cluster.east.id
  fence_agents = [{ type = "ipmilan", address = "192.0.2.61", username = "admin", password_wo = "example", password_wo_version = 1 }]
}

resource "zvirt_host_bond" "trunk" {
  host_id = zvirt_host.one.id
  name    = "bond0"
  mode    = "802.3ad"
  members = ["eth1", "eth2"]
}

resource "zvirt_network" "storage" {
  name                  = "storage"
  datacenter_id         = zvirt_datacenter.east.id
  vlan_id               = 20
  cluster_ids           = [zvirt_cluster.east.id]
  migration_cluster_ids = [zvirt_cluster.east.id]
}

resource "zvirt_host_network" "storage" {
  host_id            = zvirt_host.one.id
  network_id         = zvirt_network.storage.id
  interface          = zvirt_host_bond.trunk.name
  ipv4_boot_protocol = "static"
  ipv4_address       = "192.0.2.5/24"
}

resource "zvirt_storage_domain" "files" {
  name              = "files"
  datacenter_id     = zvirt_datacenter.east.id
  host_id           = zvirt_host.one.id
  nfs               = { address = "nfs.example.com", path = "/exports/files" }
  format_on_destroy = true
}
