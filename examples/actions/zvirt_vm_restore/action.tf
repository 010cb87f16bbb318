data "zvirt_vm" "web" {
  name = "web-1"
}

# terraform apply -invoke=action.zvirt_vm_restore.web
action "zvirt_vm_restore" "web" {
  config {
    vm_id                = data.zvirt_vm.web.id
    snapshot_description = "Before a release"

    # This disk was added after the snapshot, and stays as it is.
    keep_disks = ["logs"]
  }
}
