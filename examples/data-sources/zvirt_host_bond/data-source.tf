data "zvirt_host" "first" {
  name = "host-01.example.com"
}

data "zvirt_host_bond" "this" {
  host_id = data.zvirt_host.first.id
  name    = "bond0"
}
