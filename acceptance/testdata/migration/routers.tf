resource "zvirt_router" "edge" {
  name = "edge"

  gateway {
    network_id = var.site.outer_network

    external_fixed_ips {
      ip_address = "198.51.100.2"
      subnet_id  = var.site.outer_subnet
    }

    gateway_chassis {
      chassis_name = "host-02.example.com"
      priority     = 3
    }
  }

  # Офисная подсеть
  interface {
    subnet_id = var.site.subnets[0]
  }

  nat_rule {
    type        = "dnat"
    external_ip = "198.51.100.3"
    logical_ip  = "172.16.0.9"
  }

  dynamic "nat_rule" {
    for_each = { "198.51.100.4" = "172.16.0.0/24" }
    content {
      type        = "snat"
      external_ip = nat_rule.key
      logical_ip  = nat_rule.value
    }
  }
}

resource "zvirt_router" "numbered" {
  count = 1
  name  = "numbered-${count.index}"

  interface {
    subnet_id = var.site.subnets[count.index + 1]
  }
}

module "lab" {
  source = "./modules/net"
  subnet = var.site.subnets[2]
}

output "gateway" {
  value = tolist(zvirt_router.edge.gateway)[0].external_fixed_ips[0].ip_address
}
