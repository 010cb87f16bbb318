# By id, by name, or as NETWORK_ID/NAME.
terraform import zvirt_vnic_profile.unfiltered unfiltered
