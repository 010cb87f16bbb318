// Package storage tests disks, attachments, disk profiles and images.
package storage
