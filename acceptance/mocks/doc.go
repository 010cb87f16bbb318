// Package mocks writes the mock data in /mocks from the catalog, and tests it and examples/testing on both CLIs.
package mocks
