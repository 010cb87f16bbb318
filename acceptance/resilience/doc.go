// Package resilience tests interrupts and kills, an engine that is busy or away, replies that mislead or are lost,
// and others who act on the same objects.
package resilience
