# By id or by name. An imported domain is never formatted.
terraform import zvirt_storage_domain.archive archive
