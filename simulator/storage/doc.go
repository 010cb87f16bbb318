// Package storage simulates disks, their attachments and profiles, image transfers and the imageio service.
// Its endpoints are listed in routes.go.
package storage
