// Package port is the sdn_port of a VM's NIC: its settings, and how they are read from and written to the port.
package port
