// Package contract is what the provider relies on of an engine, written as raw
// requests with the status, the fault and the fields of each reply. The same
// expectations hold on oVirt and on the simulator. They come from oVirt alone:
// when the two disagree, the simulator is what changes.
//
// A case is a short script, in a file named for its subject:
//
//	s.post("/tags", `<tag><name>{name}</name></tag>`).gives(201, "parent/@id={zero}").as("tag")
//	s.post("/tags", `<tag><name>{name}</name></tag>`).refused(409, "The specified Tag name already exists.")
//	s.delete("/tags/{tag}").gives(200)
//
// A word in braces stands for a value: {name} is the case's own name for what it
// makes, {cluster} and its like are the ids of the site's objects, and the rest
// are kept from earlier replies. What a case makes is deleted when it ends.
package contract
