data "zvirt_recycle_bin" "web" {
  name_pattern = "web-*"
  older_than   = "720h"
}

# terraform apply -invoke=action.zvirt_recycle_bin_purge.web
action "zvirt_recycle_bin_purge" "web" {
  config {
    ids = data.zvirt_recycle_bin.web.ids
  }
}
