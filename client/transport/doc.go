// Package transport is the one path that every HTTP request takes: sign-in,
// rate limit, retry and logging. It knows nothing of what the requests mean.
package transport
