// Package access tests permissions, limited users, quotas and tags.
package access
