# By id or by name.
terraform import zvirt_mac_pool.lab lab
