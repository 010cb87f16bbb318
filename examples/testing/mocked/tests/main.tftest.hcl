# OpenTofu reads main.tofutest.hcl instead of this file.
mock_provider "zvirt" {
  source = "../../../mocks" # from the module's directory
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
