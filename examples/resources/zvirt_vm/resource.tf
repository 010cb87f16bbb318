data "zvirt_cluster" "default" {
  name = "Default"
}

data "zvirt_template" "linux" {
  name = "linux"
}

data "zvirt_vnic_profile" "management" {
  name       = "ovirtmgmt"
  cluster_id = data.zvirt_cluster.default.id
}

resource "zvirt_vm" "web" {
  name        = "web"
  cluster_id  = data.zvirt_cluster.default.id
  template_id = data.zvirt_template.linux.id
  memory      = 4 * 1024 * 1024 * 1024
  cpu_sockets = 2

  # Stage what needs a restart for the next boot, instead of restarting.
  restart_policy = "defer"
  wait_for_ip    = "ipv4"

  nic = {
    nic1 = {
      interface       = "virtio"
      vnic_profile_id = data.zvirt_vnic_profile.management.id
    }
  }

  # "boot" came with the template, and is grown. "data" is new.
  disk = {
    boot = { size = 40 * 1024 * 1024 * 1024 }
    data = { size = 100 * 1024 * 1024 * 1024 }
  }

  initialization {
    host_name   = "web.example.com"
    user_name   = "deploy"
    dns_servers = ["192.0.2.53"]

    nic_configuration {
      name    = "eth0"
      address = "192.0.2.10"
      netmask = "24"
      gateway = "192.0.2.1"
    }
  }
}

# Null, and no error, while the guest reports no address.
output "address" {
  value = zvirt_vm.web.ipv4_address
}
