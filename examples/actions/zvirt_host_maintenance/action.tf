data "zvirt_host" "first" {
  name = "host-01.example.com"
}

# terraform apply -invoke=action.zvirt_host_maintenance.drain
action "zvirt_host_maintenance" "drain" {
  config {
    host_id = data.zvirt_host.first.id
    reason  = "New firmware"
  }
}

# terraform apply -invoke=action.zvirt_host_maintenance.resume
action "zvirt_host_maintenance" "resume" {
  config {
    host_id = data.zvirt_host.first.id
    state   = "up"
  }
}
