data "zvirt_host" "first" {
  name = "host-01.example.com"
}

output "hardware_threads" {
  value = data.zvirt_host.first.cpus
}
