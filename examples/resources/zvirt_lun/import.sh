# By alias or by the id of the disk.
terraform import zvirt_lun.ledger ledger
