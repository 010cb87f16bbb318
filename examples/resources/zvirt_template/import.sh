# By id, by name for the base version, or as NAME/VERSION_NAME.
terraform import zvirt_template.web web/2026.1
