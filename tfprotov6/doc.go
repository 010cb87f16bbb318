// Package tfprotov6 is the plugin protocol 6 server, with a file for each family
// of RPCs. It decodes requests, hands them to package lifecycle, and encodes what
// comes back. A failure is always a diagnostic: a Go error would make core drop
// the state that came with it.
package tfprotov6
