variable "root_password" {
  description = "Without it, the host must trust the engine's SSH key."
  type        = string
  default     = null
  ephemeral   = true
}

variable "ipmi_password" {
  type      = string
  ephemeral = true
}

data "zvirt_cluster" "main" {
  name = "Default"
}

resource "zvirt_host" "fourth" {
  name             = "host-04"
  address          = "host-04.example.com"
  cluster_id       = data.zvirt_cluster.main.id
  root_password_wo = var.root_password

  fence_agents = [{
    type        = "ipmilan"
    address     = "host-04-ipmi.example.com"
    username    = "fence"
    password_wo = var.ipmi_password
    options     = { lanplus = "1" }
  }]
}
