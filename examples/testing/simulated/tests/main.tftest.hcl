# The provider connects to the engine in ZVIRT_URL. Set the variables that zvirt-sim writes.

run "create" {
  assert {
    condition     = zvirt_vm.db.status == "up" && zvirt_vm.db.ipv4_address != null
    error_message = "The VM should run and have an address."
  }
}

run "grow" {
  variables {
    cpu_cores  = 2
    data_gib   = 20
    first_disk = run.create.disk_id # OpenTofu cannot read an earlier run in an assertion
  }

  assert {
    condition     = zvirt_disk.data.id == var.first_disk
    error_message = "The disk was replaced, and its data lost."
  }

  assert {
    condition     = zvirt_vm.db.status == "up" && length(zvirt_vm.db.restart_pending) == 0
    error_message = "The VM should run with its new cores."
  }
}
