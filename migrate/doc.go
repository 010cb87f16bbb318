// Package migrate rewrites manifests written for provider 1.x into the 2.0 syntax.
//
// [Plan] reads a root module and the local modules that it calls, and works out their new text in two passes: first
// the expressions that read a changed attribute, then the blocks themselves. Both splice the source text, so whatever
// they do not touch stays byte for byte. Anything whose meaning could change is left alone and becomes a [Finding].
// [Result.Write] is the only function that changes a file.
package migrate
