// Package action holds the Terraform actions on a VM: reboot, migrate and snapshot.
package action
