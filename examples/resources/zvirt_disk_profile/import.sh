# By id, or by name if no other storage domain has one so named.
terraform import zvirt_disk_profile.archive archive
