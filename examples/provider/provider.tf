terraform {
  required_providers {
    zvirt = {
      source  = "terraform.local/zvirt/zvirt"
      version = "~> 2.0"
    }
  }
}

variable "engine" {
  description = "The engine's host name, such as engine.example.com."
  type        = string
}

# The password comes from ZVIRT_PASSWORD.
provider "zvirt" {
  url      = var.engine
  username = "admin@internal"
  ca_file  = "${path.module}/ca.pem"
}

data "zvirt_cluster" "default" {
  name = "Default"
}
