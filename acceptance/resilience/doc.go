// Package resilience tests interrupts, a busy engine and replies that mislead.
package resilience
