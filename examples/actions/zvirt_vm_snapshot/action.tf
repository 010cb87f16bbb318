data "zvirt_vm" "web" {
  name = "web-1"
}

action "zvirt_vm_snapshot" "web" {
  config {
    vm_id       = data.zvirt_vm.web.id
    description = "Before a release"
    keep_last   = 3
  }
}

# Each new release number takes a snapshot first.
resource "terraform_data" "release" {
  input = "1.4.0"

  lifecycle {
    action_trigger {
      events  = [before_update]
      actions = [action.zvirt_vm_snapshot.web]
    }
  }
}
