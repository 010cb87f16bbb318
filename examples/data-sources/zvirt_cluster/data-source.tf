data "zvirt_cluster" "default" {
  name = "Default"
}

output "compatibility_level" {
  value = data.zvirt_cluster.default.version
}
