data "zvirt_datacenter" "default" {
  name = "Default"
}

output "quota_mode" {
  value = data.zvirt_datacenter.default.quota_mode
}
