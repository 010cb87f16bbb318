// Package permission is zvirt_permission.
package permission
