// Package attachment is zvirt_disk_attachment, and the rules for attaching that a VM's own blocks share.
package attachment
