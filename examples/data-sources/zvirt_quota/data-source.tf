data "zvirt_datacenter" "this" {
  name = "Default"
}

data "zvirt_quota" "this" {
  name          = "Default"
  datacenter_id = data.zvirt_datacenter.this.id
}
