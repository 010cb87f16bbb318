output "twenty_gibibytes" {
  value = provider::zvirt::bytes("20GiB") # 21474836480
}
