list "zvirt_disk_profile" "all" {
  provider = zvirt
}
