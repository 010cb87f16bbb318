package client

import "bytes"

// withoutLinks cuts the links to actions and collections out of a reply, in place. Nothing reads them, and they are
// half the work of decoding it. Text cannot pass for one, since the engine escapes "<" there.
func withoutLinks(reply []byte) []byte {
	kept := reply[:0]
	for {
		start := bytes.Index(reply, []byte("<link "))
		if start < 0 {
			return append(kept, reply...)
		}
		end := start + bytes.IndexByte(reply[start:], '>') + 1
		if end == start {
			return append(kept, reply...)
		}
		if reply[end-2] != '/' { // it has content
			start = end
		}
		kept, reply = append(kept, reply[:start]...), reply[end:]
	}
}
