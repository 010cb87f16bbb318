// Package access simulates users, groups, roles, permissions, quotas and tags.
// Its endpoints are listed in routes.go.
package access
