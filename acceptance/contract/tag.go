package contract

var tagClauses = []clause{about("tags", tags)}

func tags(s *script) {
	s.post("/tags", `<tag><name>{name}</name><description>one</description></tag>`).
		gives(201, "name={name}", "description=one", "parent/@id={zero}").as("tag")
	s.post("/tags", `<tag><name>{name}</name></tag>`).refused(409, "The specified Tag name already exists.")
	s.post("/tags", `<tag><name>{name} x</name></tag>`).refused(400, "Invalid tag name. …, Attribute: …")
	s.post("/tags", `<tag><name>{name}-child</name><parent id="{tag}"/></tag>`).gives(201, "parent/@id={tag}").
		as("child")
	s.put("/tags/{tag}", `<tag><description></description></tag>`).gives(200, "name={name}", "description=")
	s.get("/tags").gives(200, "tag[@id={zero}]/name=root", "tag[@id={child}]/parent/@id={tag}")

	s.blankVM("vm", "")
	s.post("/vms/{vm}/tags", `<tag><name>{name}-none</name></tag>`).refused(404, "Entity not found: {name}-none")
	s.post("/vms/{vm}/tags", `<tag><name>{name}-child</name></tag>`).gives(201, "@id={child}")
	s.post("/vms/{vm}/tags", `<tag><name>{name}-child</name></tag>`).gives(201, "@id={child}")
	s.get("/vms/{vm}/tags").gives(200, "tag/@id={child}")
	s.get("/vms/{vm}?follow=tags").gives(200, "tags/tag/name={name}-child")
	s.get("/vms?search=tag={name}&case_sensitive=true").gives(200, "vm/@id={vm}")
	s.delete("/vms/{vm}/tags/{child}").gives(200)
	s.delete("/vms/{vm}/tags/{child}").findsNothing()

	// A tag takes its children with it, assigned or not.
	s.post("/vms/{vm}/tags", `<tag id="{child}"/>`).gives(201)
	s.delete("/tags/{tag}").gives(200)
	s.get("/tags/{child}").findsNothing()
	s.get("/vms/{vm}/tags").gives(200, "!tag")
}
