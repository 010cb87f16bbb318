// Package install tests `make install` and `make dist`.
package install
