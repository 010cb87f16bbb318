data "zvirt_templates" "linux" {
  name_pattern = "linux"
}

output "latest_version" {
  value = reverse(data.zvirt_templates.linux.ids)[0]
}
