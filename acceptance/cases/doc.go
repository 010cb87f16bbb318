// Package cases holds the test cases that run both on the simulator and on a real engine: the life of each
// resource that is not SDN, and the changes of a VM.
//
// A case is HCL, and facts that the engine's API must show afterwards. Both refer to the engine through [Locals],
// and every name starts with local.prefix.
package cases
