# By name or by id.
terraform import zvirt_tag.production production
