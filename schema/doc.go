// Package schema declares attributes, and derives from each declaration all that
// follows from it: the wire schema, validation, planned and refreshed values, and
// the typed Go value that a resource works with. It knows nothing of the engine.
//
// A resource declares a struct of [Value], [Set], [List] and [Map] fields with
// [Declare], and names its attributes by [Field]. The protocol server handles the same values, untyped, as [Data].
package schema
