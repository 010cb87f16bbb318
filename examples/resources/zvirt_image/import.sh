# By id, or by alias if no other disk has it.
terraform import zvirt_image.cloud cloud
