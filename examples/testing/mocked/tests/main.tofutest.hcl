# OpenTofu reads this file instead of main.tftest.hcl. The block is what the module needs of mocks/zvirt.tofutest.hcl.
mock_provider "zvirt" {
  mock_data "zvirt_cluster" {
    defaults = { id = "ae7dfd2a-4d98-59e7-9ec6-8ae37dc5d29a" }
  }

  mock_data "zvirt_template" {
    defaults = { id = "d7f71a96-cd04-5f8a-8322-1bc5115e2c02" }
  }

  mock_data "zvirt_vnic_profile" {
    defaults = { id = "0919f8fe-e7db-585c-a1ae-cf32428b3ffb" }
  }

  mock_resource "zvirt_vm" {
    defaults = { ipv4_address = "192.0.2.10" }
  }
}

variables {
  names = ["web-1", "web-2"]
}

run "refuses_too_little_memory" {
  command = plan

  variables {
    memory_gib = 0.5
  }

  expect_failures = [var.memory_gib]
}

run "names_each_guest" {
  command = plan

  assert {
    condition     = zvirt_vm.this["web-2"].initialization.host_name == "web-2.example.com"
    error_message = "The guest is not named after its VM."
  }
}

run "lists_the_addresses" {
  assert {
    condition     = output.addresses == { web-1 = "192.0.2.10", web-2 = "192.0.2.10" }
    error_message = "Each VM should have the mock address."
  }
}
